"""The Baujat plot: which studies disagree with the rest, and which move the result."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from domain.errors import InputError
from literature.pooling.notes import MAX_LEAVE_ONE_OUT
from literature.pooling.plots.canvas import ACCENT, FONT_POINTS, label
from literature.pooling.results import Baujat, MetaAnalysis

_MOST_LABELS = 15
_LABEL_CHARACTERS = 32
_PLACES = (
    (5, 0, "left", "center"),
    (-5, 0, "right", "center"),
    (0, 4, "center", "bottom"),
    (0, -5, "center", "top"),
    (4, 3, "left", "bottom"),
    (4, -3, "left", "top"),
    (-4, 3, "right", "bottom"),
    (-4, -3, "right", "top"),
)


def figure(result: MetaAnalysis) -> Figure:
    points = [(study.study, study.baujat) for study in result.studies if study.baujat]
    if not points:
        raise InputError(f"A Baujat plot needs 2 to {MAX_LEAVE_ONE_OUT} studies that can each be left out in turn.")
    page = Figure(figsize=(5.2, 4.4), layout="constrained")
    axes = page.add_subplot()
    xs, ys = [point.x for _, point in points], [point.y for _, point in points]
    right, top = max(xs) or 1.0, max(ys) or 1.0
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
    _name_points(axes, sorted(points, key=lambda each: -((each[1].x / right) ** 2) - (each[1].y / top) ** 2))
    return page


def _name_points(axes: Axes, points: Sequence[tuple[str, Baujat]]) -> None:
    """Name the farthest studies first, each where it covers nothing and stands by no other study's point."""
    centres = [axes.transData.transform((point.x, point.y)) for _, point in points]
    dots = [Bbox.from_bounds(x, y, 0, 0).padded(3.5 * axes.figure.dpi / 72) for x, y in centres]
    written: list[Bbox] = []
    for index, (study, point) in enumerate(points[:_MOST_LABELS]):
        taken = [*written, *dots[:index], *dots[index + 1 :]]
        for dx, dy, across, up in _PLACES:
            name = label(study, _LABEL_CHARACTERS)
            text = axes.annotate(
                name, (point.x, point.y), (dx, dy), textcoords="offset points", ha=across, va=up, size=FONT_POINTS - 1
            )
            box = text.get_window_extent().padded(1)
            if axes.bbox.contains(*box.min) and axes.bbox.contains(*box.max) and not box.count_overlaps(taken):
                written.append(box)
                break
            text.remove()
