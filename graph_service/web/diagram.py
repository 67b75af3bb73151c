"""Where the boxes and arrows of the drug -> target -> pathway -> condition diagram go, in the SVG's own units."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from domain.support import MAX_PATHS, Level, Path, Support, Thresholds
from graph_service.web.chains import Chain, Link, Step, action_of, chains_of, link_of
from graph_service.web.formats import sentence

# Counts and ranges in the diagram hold only if it is drawn from all the paths.
EVERY_PATH = Thresholds(max_paths=MAX_PATHS)

_BOXES_IN_A_COLUMN = 8
_WIDTH, _TOP, _GAP, _PADDING, _LINE = 1100, 34, 18, 11, 18
# Text is wrapped without a font to measure it by, so these are generous.
_TITLE_LETTER, _DETAIL_LETTER, _CAPITAL = 8.0, 6.7, 1.25
_MOST_LINES = 4
_ACTION_RUN, _LINK_RUN = 92, 165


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
        return max(self.height, 2 * 14 * len(self.action), 56 if self.link else 0) + _GAP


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
    chains, columns = _that_fit(chains_of(support.paths)), _COLUMNS[support.level]
    rows = [(*chain.steps, Step(support.condition, sentence(condition_name))) for chain in chains]
    stacks = [
        [_box(step, columns, depth, _through(step, depth, rows, chains)) for step in steps]
        for depth, steps in enumerate(_untangled(rows))
    ]
    height = max(sum(box.room for box in stack) for stack in stacks)
    placed = [{box.step: box for box in _spread(stack, height)} for stack in stacks]
    arrows = (
        _arrow(start, end) for row in rows for start, end in pairwise(placed[d][step] for d, step in enumerate(row))
    )
    boxes = [box for stack in placed for box in stack.values()]
    undrawn = support.path_count - sum(len(chain.paths) for chain in chains)
    return Diagram(_WIDTH, _TOP + height, columns, boxes, list(dict.fromkeys(arrows)), _strands(chains), undrawn)


def _that_fit(chains: Sequence[Chain]) -> list[Chain]:
    shown: list[set[Step]] = [set() for _ in chains[0].steps]
    kept = []
    for chain in chains:
        grown = [steps | {step} for steps, step in zip(shown, chain.steps, strict=True)]
        if max(map(len, grown)) <= _BOXES_IN_A_COLUMN:
            shown = grown
            kept.append(chain)
    return kept


def _untangled(rows: Sequence[tuple[Step, ...]]) -> list[list[Step]]:
    """Each column's steps, put level with their neighbours so that few arrows cross."""
    order = [list(dict.fromkeys(steps)) for steps in zip(*rows, strict=True)]
    inner = range(len(order) - 2)
    for depth, beside in [*((d, d + 1) for d in reversed(inner)), *((d + 1, d) for d in inner)]:
        places = defaultdict(list)
        for row in rows:
            places[row[depth]].append(order[beside].index(row[beside]))
        order[depth].sort(key={step: fmean(each) for step, each in places.items()}.__getitem__)
    return order


def _through(step: Step, depth: int, rows: Sequence[tuple[Step, ...]], chains: Sequence[Chain]) -> list[Path]:
    return [path for row, chain in zip(rows, chains, strict=True) if row[depth] == step for path in chain.paths]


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
    boxes, top = [], float(_TOP)
    for box in stack:
        boxes.append(replace(box, middle=round(top + (box.room + spare) / 2)))
        top += box.room + spare
    return boxes


def _arrow(start: Box, end: Box) -> Arrow:
    """Level where a label stands on it, and curved in between."""
    left, right = start.column.x + start.column.width, end.column.x - 2
    bend_from, bend_to = left + (_LINK_RUN if start.link else 0), right - (_ACTION_RUN if end.action else 10)
    half = (bend_from + bend_to) // 2
    curve = f"C{half} {start.middle} {half} {end.middle} {bend_to} {end.middle}"
    return Arrow(f"M{left} {start.middle}H{bend_from}{curve}H{right}", bool(start.link and start.link.warning))


def _strands(chains: Sequence[Chain]) -> list[Strand]:
    drugs = defaultdict(list)
    for chain in chains:
        drugs[action_of(chain.paths), chain.steps[1:], link_of(chain.paths)].append(chain.steps[0].title)
    return [Strand(names, *shared) for shared, names in drugs.items()]
