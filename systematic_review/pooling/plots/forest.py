"""The forest plot: a table with the effects drawn between its columns. Lengths are in inches."""

import math
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from domain.errors import TooLargeError
from systematic_review.pooling.plots import MAX_FOREST_STUDIES
from systematic_review.pooling.plots.axis import effect_axis
from systematic_review.pooling.plots.canvas import ACCENT, FONT_POINTS, INK, MUTED, label, width_inches
from systematic_review.pooling.plots.forest_table import Column, footnotes, left_columns, right_columns
from systematic_review.pooling.results import MetaAnalysis, PooledStudy

_ROW = 0.2
_GAP = 0.2
_MARGIN = 0.15
_PLOT_WIDTH = 2.9
_POOLED_GAP = 0.5  # this and the next two are in rows
_AXIS_ROWS = 3.3
_NOTE_ROWS = 0.8
_LARGEST_SQUARE_POINTS = 9.5
_SMALLEST_SQUARE_POINTS = 2.0
_LONGEST_INTERVAL = 3


def figure(result: MetaAnalysis) -> Figure:
    if result.k > MAX_FOREST_STUDIES:
        raise TooLargeError(
            f"A forest plot holds {MAX_FOREST_STUDIES} studies, and there are {result.k}. Try a funnel plot."
        )
    left = left_columns(result)
    right = right_columns(result)
    notes = list(footnotes(result))
    title = label(result.outcome or "", 80)
    plot_left = _MARGIN + sum(column.width_inches + _GAP for column in left)
    width = plot_left + _PLOT_WIDTH + sum(column.width_inches + _GAP for column in right) + _MARGIN
    width = max(width, width_inches(title, bold=True) + 2 * _MARGIN)
    # Rows count down from the first study, at 0.
    top = -4.3 if title else -3.0
    axis_row = _pooled_row(result) + (1.8 if result.prediction else 0.8)
    bottom = axis_row + _AXIS_ROWS + _NOTE_ROWS * len(notes) + 0.3
    page = Figure(figsize=(width, (bottom - top) * _ROW))
    table = page.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(bottom, top))
    table.set_axis_off()
    table.text(_MARGIN, top + 0.9, title, weight="bold", va="center")
    _write_columns(table, result, left, _MARGIN, labels_first=True)
    _write_columns(table, result, right, plot_left + _PLOT_WIDTH + _GAP, labels_first=False)
    for row in (-0.7, result.k - 0.3):
        table.add_line(Line2D([_MARGIN, width - _MARGIN], [row, row], color=INK, linewidth=0.6))
    for line, note in enumerate(notes):
        table.text(_MARGIN, axis_row + _AXIS_ROWS + _NOTE_ROWS * (line + 0.5), note, size=FONT_POINTS - 0.5)
    _draw_effects(
        table.inset_axes((plot_left, -0.7, _PLOT_WIDTH, axis_row + 0.7), transform=table.transData), result, axis_row
    )
    return page


def _pooled_row(result: MetaAnalysis) -> float:
    return result.k + _POOLED_GAP


def _write_columns(table: Axes, result: MetaAnalysis, columns: list[Column], x: float, labels_first: bool) -> None:
    for position, column in enumerate(columns):
        is_names = labels_first and position == 0
        at = x if is_names else x + column.width_inches
        lines = [(-1.3 - 0.75 * up, text, "bold") for up, text in enumerate(reversed(column.header.split("\n")))]
        lines += [(row, text, "normal") for row, text in enumerate(column.cells)]
        lines += [(_pooled_row(result), column.pooled, "bold"), (_pooled_row(result) + 1, column.prediction, "normal")]
        for row, text, weight in lines:
            table.text(at, row + 0.2, text, ha="left" if is_names else "right", weight=weight)
        x += column.width_inches + _GAP


def _draw_effects(axes: Axes, result: MetaAnalysis, axis_row: float) -> None:
    low, high = _limits(result)
    effect_axis(axes, result.measure, low, high)
    axes.set(ylim=(axis_row, -0.7), yticks=[], facecolor="none")
    axes.spines["left"].set_visible(False)
    for edge, side, text in ((0, "left", "← Lower with treatment"), (1, "right", "Higher with treatment →")):
        axes.annotate(
            text,
            (edge, 0),
            xytext=(0, -38),
            xycoords="axes fraction",
            textcoords="offset points",
            ha=side,
            color=MUTED,
            size=7,
        )
    axes.axvline(0, color=MUTED, linewidth=0.7, zorder=1)
    row = _pooled_row(result)
    axes.plot([result.estimate] * 2, [-0.7, row], color=ACCENT, linewidth=0.7, linestyle=(0, (3, 3)), zorder=1)
    heaviest = max(study.weight_percent for study in result.studies)
    for position, study in enumerate(result.studies):
        _draw_interval(axes, position, study.ci_low, study.ci_high, colour=INK, thickness=0.8)
        _draw_square(axes, position, study, heaviest)
    corners = [result.ci_low, result.estimate, result.ci_high, result.estimate]
    axes.fill(corners, [row, row - 0.38, row, row + 0.38], color=ACCENT, linewidth=0.5)
    prediction = result.prediction
    if prediction:
        _draw_interval(axes, row + 1, prediction.low, prediction.high, colour=ACCENT, thickness=2.0)


def _limits(result: MetaAnalysis) -> tuple[float, float]:
    """Every estimate and the line of no effect are in view. An interval far longer than the rest is cut short."""
    points = [0.0, result.ci_low, result.ci_high, *(study.estimate for study in result.studies)]
    ends = [end for study in result.studies for end in (study.ci_low, study.ci_high)]
    ends += [result.prediction.low, result.prediction.high] if result.prediction else []
    overhang = _LONGEST_INTERVAL * median(study.ci_high - study.estimate for study in result.studies)
    low = max(min(*points, *ends), min(points) - overhang)
    high = min(max(*points, *ends), max(points) + overhang)
    margin = 0.04 * (high - low)
    return low - margin, high + margin


def _draw_interval(axes: Axes, row: float, low: float, high: float, colour: str, thickness: float) -> None:
    left, right = axes.get_xlim()
    axes.plot([max(low, left), min(high, right)], [row, row], color=colour, linewidth=thickness, solid_capstyle="butt")
    for is_cut, end, arrow in ((low < left, left, "<"), (high > right, right, ">")):
        if is_cut:
            axes.plot(end, row, marker=arrow, markersize=3 + thickness, color=colour, clip_on=False)


def _draw_square(axes: Axes, row: int, study: PooledStudy, heaviest: float) -> None:
    """Area follows weight. The square is pale so that an interval shorter than it still shows."""
    side = max(_SMALLEST_SQUARE_POINTS, _LARGEST_SQUARE_POINTS * math.sqrt(study.weight_percent / heaviest))
    axes.plot(study.estimate, row, "s", markersize=side, color="#8fadc9", markeredgewidth=0, zorder=1.5)
    axes.plot(study.estimate, row, "|", markersize=3.5, color=INK, markeredgewidth=0.8)
