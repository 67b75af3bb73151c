"""Where the boxes and arrows of the drug -> target -> pathway -> condition diagram go, in the SVG's own units."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from domain.effect_direction import DirectionCall
from domain.support import MAX_PATHS, Level, Path, Support, Thresholds
from graph_service.web.chains import Chain, Link, Step, action_of, chains_of, link_of
from graph_service.web.formats import sentence

# Counts and ranges in the diagram hold only if it is drawn from all the paths.
EVERY_PATH = Thresholds(max_paths=MAX_PATHS)

_BOXES_IN_A_COLUMN = 8
_WIDTH = 1100
_TOP = 34
_GAP = 18
_PADDING = 11
_LINE = 18
_LABEL_LINE = 14
_LINK_HEIGHT = 56
# Text is wrapped without a font to measure it by, so these are generous.
_TITLE_LETTER = 8.0
_DETAIL_LETTER = 6.7
_CAPITAL = 1.25
_MOST_LINES = 4
# The level stretches of an arrow, on which its labels stand.
_ACTION_RUN = 92
_LINK_RUN = 165


class Column(NamedTuple):
    kind: str
    heading: str
    x: int
    width: int


_COLUMNS = {
    Level.TARGET: (
        Column("drug", "Drug", 1, 170),
        Column("target", "Acts on", 350, 270),
        Column("condition", "Is linked to", 915, 184),
    ),
    Level.INTERACTION: (
        Column("drug", "Drug", 1, 160),
        Column("target", "Acts on", 300, 200),
        Column("gene", "Interacts with", 590, 120),
        Column("condition", "Is linked to", 935, 164),
    ),
    Level.PATHWAY: (
        Column("drug", "Drug", 1, 135),
        Column("target", "Acts on", 255, 150),
        Column("pathway", "In the pathway", 445, 185),
        Column("gene", "With the gene", 670, 92),
        Column("condition", "Is linked to", 962, 137),
    ),
}


@dataclass(frozen=True, slots=True)
class Box:
    """`action` labels the arrow that arrives at a target, and `link` the arrow that leaves for the condition."""

    step: Step
    column: Column
    title: list[str]
    detail: list[str]
    action: list[str]
    link: Link | None
    middle: float = 0

    @property
    def height(self) -> int:
        return _LINE * (len(self.title) + len(self.detail)) + 2 * _PADDING

    @property
    def room(self) -> int:
        """Its share of the column's height: labels stand on the arrows, and may be taller than the box."""
        return max(self.height, 2 * _LABEL_LINE * len(self.action), _LINK_HEIGHT if self.link else 0) + _GAP


class Arrow(NamedTuple):
    outline: str
    circular: bool


class Strand(NamedTuple):
    """A chain in words, for a narrow screen and a screen reader. Drugs that act alike share one."""

    drugs: list[str]
    action: str
    steps: tuple[Step, ...]
    link: Link


@dataclass(frozen=True, slots=True)
class Diagram:
    """`undrawn` counts the paths for which a column had no room."""

    width: int
    height: int
    columns: Sequence[Column]
    boxes: list[Box]
    arrows: list[Arrow]
    strands: list[Strand]
    undrawn: int


def diagram_of(support: Support, condition_name: str) -> Diagram | None:
    if not (support.level and support.paths):
        return None
    columns = _COLUMNS[support.level]
    chains = _that_fit(chains_of(support.paths, support.direction.reasons))
    condition = Step(support.condition, sentence(condition_name))
    paths_by_row = {(*chain.steps, condition): chain.paths for chain in chains}

    stacks = [
        [_box(step, columns, depth, _paths_through(step, depth, paths_by_row)) for step in steps]
        for depth, steps in enumerate(_untangled(list(paths_by_row)))
    ]
    height = max(sum(box.room for box in stack) for stack in stacks)
    placed = [{box.step: box for box in _spread(stack, height)} for stack in stacks]

    arrows = []
    for row in paths_by_row:
        boxes = [placed[depth][step] for depth, step in enumerate(row)]
        arrows += [_arrow(start, end) for start, end in pairwise(boxes)]
    return Diagram(
        width=_WIDTH,
        height=_TOP + height,
        columns=columns,
        boxes=[box for stack in placed for box in stack.values()],
        arrows=list(dict.fromkeys(arrows)),
        strands=_strands(chains),
        undrawn=support.path_count - sum(len(chain.paths) for chain in chains),
    )


def _that_fit(chains: Sequence[Chain]) -> list[Chain]:
    """Where there is no room for all, those that oppose are kept first, and then the strongest."""
    shown: list[set[Step]] = [set() for _ in chains[0].steps]
    kept = []
    for chain in sorted(chains, key=lambda chain: chain.steps[1].call is not DirectionCall.OPPOSED):
        grown = [steps | {step} for steps, step in zip(shown, chain.steps, strict=True)]
        if max(map(len, grown)) <= _BOXES_IN_A_COLUMN:
            shown = grown
            kept.append(chain)
    return sorted(kept, key=chains.index)


def _untangled(rows: Sequence[tuple[Step, ...]]) -> list[list[Step]]:
    """Each column's steps, put level with their neighbours so that few arrows cross."""
    order = [list(dict.fromkeys(steps)) for steps in zip(*rows, strict=True)]
    inner = range(len(order) - 2)
    leftwards = [(depth, depth + 1) for depth in reversed(inner)]
    rightwards = [(depth + 1, depth) for depth in inner]
    for depth, beside in leftwards + rightwards:
        neighbour_places = defaultdict(list)
        for row in rows:
            neighbour_places[row[depth]].append(order[beside].index(row[beside]))
        mean_place = {step: fmean(places) for step, places in neighbour_places.items()}
        order[depth].sort(key=lambda step: mean_place[step])
    return order


def _paths_through(step: Step, depth: int, paths_by_row: Mapping[tuple[Step, ...], Sequence[Path]]) -> list[Path]:
    return [path for row, paths in paths_by_row.items() if row[depth] == step for path in paths]


def _box(step: Step, columns: Sequence[Column], depth: int, paths: Sequence[Path]) -> Box:
    inner = columns[depth].width - 2 * _PADDING
    return Box(
        step=step,
        column=columns[depth],
        title=_wrapped(step.title, inner / _TITLE_LETTER),
        detail=_wrapped(step.detail or "", inner / _DETAIL_LETTER),
        action=_wrapped(action_of(paths), _ACTION_RUN / _DETAIL_LETTER) if depth == 1 else [],
        link=link_of(paths) if depth == len(columns) - 2 else None,
    )


def _wrapped(text: str, letters: float) -> list[str]:
    mostly_capitals = 2 * sum(map(str.isupper, text)) > len(text)
    width = round(letters / _CAPITAL if mostly_capitals else letters)
    return textwrap.wrap(text, width, max_lines=_MOST_LINES, placeholder=" …")


def _spread(stack: Sequence[Box], height: int) -> list[Box]:
    spare = (height - sum(box.room for box in stack)) / len(stack)
    boxes = []
    top = float(_TOP)
    for box in stack:
        boxes.append(replace(box, middle=round(top + (box.room + spare) / 2)))
        top += box.room + spare
    return boxes


def _arrow(start: Box, end: Box) -> Arrow:
    """Level where a label stands on it, and curved in between."""
    left = start.column.x + start.column.width
    right = end.column.x - 2
    bend_from = left + (_LINK_RUN if start.link else 0)
    bend_to = right - (_ACTION_RUN if end.action else 10)
    half = (bend_from + bend_to) // 2
    curve = f"C{half} {start.middle} {half} {end.middle} {bend_to} {end.middle}"
    return Arrow(f"M{left} {start.middle}H{bend_from}{curve}H{right}", bool(start.link and start.link.warning))


def _strands(chains: Sequence[Chain]) -> list[Strand]:
    drugs = defaultdict(list)
    for chain in chains:
        drugs[action_of(chain.paths), chain.steps[1:], link_of(chain.paths)].append(chain.steps[0].title)
    return [Strand(names, *shared) for shared, names in drugs.items()]
