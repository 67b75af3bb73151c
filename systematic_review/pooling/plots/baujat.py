"""The Baujat plot: which studies disagree with the rest, and which move the result."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from domain.errors import InputError
from systematic_review.pooling.notes import MAX_LEAVE_ONE_OUT
from systematic_review.pooling.plots.canvas import ACCENT, FONT_POINTS, MUTED, label
from systematic_review.pooling.results import Baujat, MetaAnalysis

_MOST_LABELS = 15
_LABEL_CHARACTERS = 32
_DOT_POINTS = 3.5
_NEAR_POINTS = 5
_FAR_POINTS = (18, 32, 48)
_ACROSS = ((1, 0), (-1, 0))
_DIRECTIONS = ((0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7), (0, 1), (0, -1), *_ACROSS)
_PLACES = [(_NEAR_POINTS, *way) for way in _ACROSS] + [(far, *way) for far in _FAR_POINTS for way in _DIRECTIONS]


def figure(result: MetaAnalysis) -> Figure:
    points = [(study.study, study.baujat) for study in result.studies if study.baujat]
    if not points:
        raise InputError(f"A Baujat plot needs 2 to {MAX_LEAVE_ONE_OUT} studies that can each be left out in turn.")
    page = Figure(figsize=(5.2, 4.4), layout="constrained")
    axes = page.add_subplot()
    xs = [point.x for _, point in points]
    ys = [point.y for _, point in points]
    right = max(xs) or 1.0
    top = max(ys) or 1.0
    axes.set(xlim=(-0.03 * right, 1.1 * right), ylim=(-0.04 * top, 1.1 * top))
    axes.set_xlabel("Squared standardised residual" if result.model.is_random else "Contribution to heterogeneity (Q)")
    axes.set_ylabel("Influence on the pooled effect")
    axes.grid(color="#ebebeb", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.scatter(xs, ys, s=24, color=ACCENT, edgecolor="white", linewidth=0.5)
    if result.outcome:
        axes.set_title(label(result.outcome), loc="left", size=FONT_POINTS, weight="bold")
    page.draw_without_rendering()
    page.set_layout_engine("none")
    _name_points(axes, sorted(points, key=lambda named: -((named[1].x / right) ** 2) - (named[1].y / top) ** 2))
    return page


def _name_points(axes: Axes, points: Sequence[tuple[str, Baujat]]) -> None:
    """Name the farthest studies first. A name stands beside its point or, in a crowd, at the end of a line."""
    pixels = axes.figure.dpi / 72
    centres = [axes.transData.transform((point.x, point.y)) for _, point in points]
    dots = [Bbox.from_bounds(x, y, 0, 0).padded(_DOT_POINTS * pixels) for x, y in centres]
    names: list[Bbox] = []
    lines: list[Path] = []
    for index, (study, _) in enumerate(points[:_MOST_LABELS]):
        centre = centres[index]
        others = [*dots[:index], *dots[index + 1 :]]
        text = axes.text(0, 0, label(study, _LABEL_CHARACTERS), size=FONT_POINTS - 1, ha="center", va="center")
        half = np.array(text.get_window_extent().size) / 2
        for distance, *direction in _PLACES:
            end = centre + distance * pixels * np.array(direction)
            middle = end + np.sign(direction) * half
            line = Path(np.array([centre, end]))
            box = Bbox([middle - half, middle + half]).padded(pixels)
            in_the_way = [*names, *(dot for dot in others if not dot.contains(*centre))]
            if _is_free(axes, box, [*names, *others], lines) and not any(map(line.intersects_bbox, in_the_way)):
                to_data = axes.transData.inverted().transform
                text.set_position(tuple(to_data(middle)))
                if distance > _NEAR_POINTS:
                    axes.plot(*to_data([centre, end]).T, color=MUTED, linewidth=0.5, zorder=0.9)
                names.append(box)
                lines.append(line)
                break
        else:
            text.remove()


def _is_free(axes: Axes, box: Bbox, taken: Sequence[Bbox], lines: Sequence[Path]) -> bool:
    inside = axes.bbox.contains(*box.min) and axes.bbox.contains(*box.max)
    return inside and not any(map(box.overlaps, taken)) and not any(line.intersects_bbox(box) for line in lines)
