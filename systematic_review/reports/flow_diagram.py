"""The PRISMA flow diagram."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from textwrap import shorten
from typing import TYPE_CHECKING

from domain.errors import UnavailableError
from systematic_review.contents.prisma import Flow
from systematic_review.pooling.plots import ImageFormat

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LISTED = 5
_WIDTH, _BOX, _LINE, _PAD, _GAP = 6.6, 3.0, 0.17, 0.1, 0.28  # inches


@dataclass(frozen=True, slots=True)
class Stage:
    """The lines of a box on the way down, and of the box beside it with what left the review there."""

    kept: tuple[str, ...]
    removed: tuple[str, ...] = ()


def stages(flow: Flow) -> list[Stage]:
    waiting = {"Not yet screened": flow.unscreened, "Unsure": flow.unsure}
    excluded = _box("Records excluded", flow.excluded, flow.excluded_by_reason)
    return [
        Stage(
            _box("Records identified", flow.identified, flow.identified_by_source), _box("Duplicates", flow.duplicates)
        ),
        Stage(
            _box("Records to screen", flow.records),
            (*excluded, *(_box(*each)[0] for each in waiting.items() if each[1])),
        ),
        Stage(_box("Reports sought", flow.sought), _box("Not retrieved", flow.not_retrieved)),
        Stage(
            _box("Reports assessed", flow.assessed), _box("Not eligible", flow.ineligible, flow.ineligible_by_reason)
        ),
        Stage((*_box("Studies included", flow.included_trials), *_box("Reports of them", flow.included_reports))),
    ]


def draw_flow(flow: Flow, image_format: ImageFormat) -> bytes:
    if find_spec("matplotlib") is None:
        raise UnavailableError("The flow diagram needs matplotlib. In Whel Graph's clone, run: pip install '.[plots]'")
    from systematic_review.pooling.plots import canvas

    return canvas.render(lambda: _figure(stages(flow)), image_format)


def _box(title: str, count: int, parts: Mapping[str, int] | None = None) -> tuple[str, ...]:
    listed = list((parts or {}).items())
    if rest := sum(number for _, number in listed[_LISTED:]):
        listed[_LISTED:] = [("other", rest)]
    names = ((shorten(name.replace("_", " "), 34, placeholder="…"), number) for name, number in listed)
    return (f"{title} (n = {count:,})", *(f"{name}: {number:,}" for name, number in names))


def _figure(rows: list[Stage]) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    heights = [2 * _PAD + _LINE * max(len(row.kept), len(row.removed)) for row in rows]
    total = sum(heights) + _GAP * (len(rows) - 1) + 2 * _PAD
    figure = Figure(figsize=(_WIDTH, total))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(total, 0))
    axes.set_axis_off()
    arrow, top, right = {"arrowstyle": "-|>", "color": "0.2", "shrinkA": 0, "shrinkB": 0}, _PAD, _WIDTH - _PAD - _BOX
    for row, height in zip(rows, heights, strict=True):
        middle = top + height / 2
        for left, lines, shade in ((_PAD, row.kept, "#eef3f8"), (right, row.removed, "white")):
            if lines:
                axes.add_patch(Rectangle((left, top), _BOX, height, facecolor=shade, edgecolor="0.2", linewidth=0.8))
                axes.text(left + _PAD, middle, "\n".join(lines), va="center", size=9, linespacing=1.3, parse_math=False)
        if row.removed:
            axes.annotate("", (right, middle), (_PAD + _BOX, middle), arrowprops=arrow)
            axes.annotate("", (_PAD + _BOX / 2, top + height + _GAP), (_PAD + _BOX / 2, top + height), arrowprops=arrow)
        top += height + _GAP
    return figure
