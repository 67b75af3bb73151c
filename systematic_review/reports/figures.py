"""The flow diagram and the traffic lights as pictures. Lengths are in inches. Call `require_plots` before importing."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from systematic_review.appraisal.risk_of_bias import BiasDomain, BiasRow, RiskOfBias
from systematic_review.contents.prisma import Flow
from systematic_review.pooling.plots import ImageFormat
from systematic_review.pooling.plots.canvas import INK, MUTED, label, render, width_inches, wrapped
from systematic_review.reports.flow_diagram import Count, stages

_WIDTH = 6.6
_BOX_WIDTH = 3.0
_LINE = 0.17
_PADDING = 0.1
_ARROW_LENGTH = 0.28
_ARROW = {"arrowstyle": "-|>", "color": "0.2", "shrinkA": 0, "shrinkB": 0}

_LIGHT_ROW = 0.28
_LIGHT_COLUMN = 0.5
# The face and the symbol's colour. They differ in lightness too, for print in grey.
_LIGHTS = {
    RiskOfBias.LOW: ("#2e8b57", "white"),
    RiskOfBias.SOME_CONCERNS: ("#f2c230", INK),
    RiskOfBias.HIGH: ("#b3261e", "white"),
    None: ("#e4e4e4", MUTED),
}


def draw_flow(flow: Flow, image_format: ImageFormat) -> bytes:
    return render(lambda: _flow_figure(flow), image_format)


def draw_traffic_lights(rows: Sequence[BiasRow], image_format: ImageFormat) -> bytes:
    return render(lambda: _traffic_lights(rows), image_format)


def _sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """Its coordinates are inches from the top left corner."""
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure, axes


def _flow_figure(flow: Flow) -> Figure:
    rows = [(_lines(stage.kept), _lines(stage.removed)) for stage in stages(flow)]
    heights = [2 * _PADDING + _LINE * max(len(kept), len(removed)) for kept, removed in rows]
    figure, axes = _sheet(_WIDTH, sum(heights) + _ARROW_LENGTH * (len(rows) - 1) + 2 * _PADDING)
    right = _WIDTH - _PADDING - _BOX_WIDTH
    centre = _PADDING + _BOX_WIDTH / 2
    top = _PADDING
    for (kept, removed), height in zip(rows, heights, strict=True):
        bottom = top + height
        _box(axes, kept, left=_PADDING, top=top, height=height, shade="#eef3f8")
        if removed:
            _box(axes, removed, left=right, top=top, height=height, shade="white")
            axes.annotate("", (right, top + height / 2), (_PADDING + _BOX_WIDTH, top + height / 2), arrowprops=_ARROW)
            axes.annotate("", (centre, bottom + _ARROW_LENGTH), (centre, bottom), arrowprops=_ARROW)
        top = bottom + _ARROW_LENGTH
    return figure


def _lines(counts: Sequence[Count]) -> list[tuple[str, str]]:
    """Each line with its font weight. A long label goes on over more lines, and is never cut."""
    lines = []
    for count in counts:
        lines.append((count.heading, "bold"))
        for name, number in count.parts:
            first, *further = wrapped(f"{name}: {number:,}", _BOX_WIDTH - 4 * _PADDING)
            lines += [(first, "normal"), *((f"   {line}", "normal") for line in further)]
    return lines


def _box(axes: Axes, lines: Sequence[tuple[str, str]], *, left: float, top: float, height: float, shade: str) -> None:
    axes.add_patch(Rectangle((left, top), _BOX_WIDTH, height, facecolor=shade, edgecolor="0.2", linewidth=0.8))
    first_line = top + (height - _LINE * (len(lines) - 1)) / 2
    for number, (text, weight) in enumerate(lines):
        axes.text(left + _PADDING, first_line + _LINE * number, text, va="center", weight=weight)


def _traffic_lights(rows: Sequence[BiasRow]) -> Figure:
    names = [label(row.label, limit=80) for row in rows]
    first_column = _PADDING + max(map(width_inches, ("Study", *names))) + _LIGHT_COLUMN * 0.8
    headers = [*(f"D{number}" for number in range(1, len(BiasDomain) + 1)), "Overall"]
    columns = [first_column + _LIGHT_COLUMN * number for number in range(len(headers))]
    width = max(columns[-1] + _LIGHT_COLUMN * 0.8, 4.6)
    key_top = _LIGHT_ROW * (len(rows) + 1.8)
    figure, axes = _sheet(width, key_top + _LINE * len(BiasDomain) + _PADDING)
    axes.text(_PADDING, _LIGHT_ROW * 0.6, "Study", weight="bold", va="center")
    for x, header in zip(columns, headers, strict=True):
        axes.text(x, _LIGHT_ROW * 0.6, header, weight="bold", ha="center", va="center")
    for y in (_LIGHT_ROW * 1.05, _LIGHT_ROW * (len(rows) + 1.15)):
        axes.plot([_PADDING, width - _PADDING], [y, y], color=INK, linewidth=0.6)
    for number, (name, row) in enumerate(zip(names, rows, strict=True)):
        y = _LIGHT_ROW * (number + 1.6)
        axes.text(_PADDING, y, name, va="center")
        for x, risk in zip(columns, (*row.domains, row.overall), strict=True):
            _light(axes, x, y, risk, points=14)
    for number, domain in enumerate(BiasDomain):
        axes.text(_PADDING, key_top + _LINE * number, f"{headers[number]}: {domain.label}", size=7.5, va="center")
    for number, risk in enumerate(_LIGHTS):
        y = key_top + _LINE * number
        _light(axes, width - 1.3, y, risk, points=10)
        axes.text(width - 1.15, y, risk.label if risk else "Not assessed", size=7.5, va="center")
    return figure


def _light(axes: Axes, x: float, y: float, risk: RiskOfBias | None, points: float) -> None:
    face, ink = _LIGHTS[risk]
    axes.plot(x, y, "o", markersize=points, color=face, markeredgewidth=0)
    symbol = risk.symbol if risk else "?"
    axes.text(x, y, symbol, color=ink, size=points * 0.7, weight="bold", ha="center", va="center_baseline")
