"""The evidence board: the plots, tables and notes that a report is made from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.errors import InputError, NotFoundError, TooLargeError
from domain.identifiers import content_id
from knowledge_graph.service import Service
from systematic_review.checks.records import Label
from systematic_review.pooling.plots import ImageFormat, Plot, draw
from systematic_review.reports.document import BoardItem, Heading, ItemKind
from systematic_review.reports.exhibits import default_label
from systematic_review.reports.runs import Run
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import BOARD, Synthesis, load_synthesis

MAX_ITEMS = 100
MAX_NOTE_CHARACTERS = 4000

Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NOTE_CHARACTERS, pattern=r"[^\W_]")]
_SECTIONS = {ItemKind.SEARCHES: Heading.METHODS, ItemKind.NOTE: Heading.DISCUSSION}


class Pin(BaseModel):
    """Pinning the same thing again changes its label and its section."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: ItemKind
    run: int | None = Field(None, description="For a plot or a table of results. Default: the latest run.")
    text: Note | None = Field(None, description="For a note.")
    label: Label | None = None
    section: Heading | None = None


def pin(service: Service, study_id: str, asked: Pin) -> BoardItem:
    state = load_synthesis(service, study_id)
    if (asked.kind is ItemKind.NOTE) != (asked.text is not None):
        raise InputError("A note needs a text, and nothing else takes one.")
    if asked.run is not None and not asked.kind.is_of_a_run:
        raise InputError(f"An item of the kind {asked.kind} belongs to no run. Leave the run out.")
    if asked.kind.is_of_a_run and not state.runs:
        raise InputError(f"Nothing is pooled yet. Run `whel study pool {state.review.id}`.")
    run = state.run(max(state.runs) if asked.run is None else asked.run) if asked.kind.is_of_a_run else None
    if run:
        _check_showable(asked.kind, run)
    item = _item(asked.kind, run, asked.text)
    with studies_of(service).open(study_id, write=True) as study:
        board = study.all(BOARD)
        if item.id not in board and len(board) >= MAX_ITEMS:
            raise TooLargeError(f"The board holds {MAX_ITEMS} items. Unpin one first.")
        item = board.get(item.id, item)
        item = replace(item, label=asked.label or item.label, section=asked.section or item.section)
        study.put(BOARD, item, item.id)
    return item


def unpin(service: Service, study_id: str, item_id: str) -> BoardItem:
    with studies_of(service).open(study_id, write=True) as study:
        item = _find(list(study.all(BOARD).values()), item_id)
        study.delete(BOARD, item.id)
    return item


def items_for_report(state: Synthesis, item_ids: Sequence[str]) -> list[BoardItem]:
    """The items named, or else the whole board. With no exhibit pinned, the flow and the forest plots are shown."""
    items = [_find(state.board, item_id) for item_id in dict.fromkeys(item_ids)] or list(state.board)
    for item in items:
        if item.run and not state.is_current(state.runs[item.run]):
            raise InputError(
                f"The data have changed since run {item.run}, which {item.label!r} shows. Pin a new run, and take "
                f"this one off with `whel study unpin {state.review.id} {item.id}`."
            )
    if item_ids or any(item.kind is not ItemKind.NOTE for item in items):
        return items
    runs = [state.main_runs[each.name] for each in state.outcomes if each.name in state.main_runs]
    return [_item(ItemKind.PRISMA), *(_item(ItemKind.FOREST, run) for run in runs), *items]


def _item(kind: ItemKind, run: Run | None = None, text: str | None = None) -> BoardItem:
    run_id = run.id if run else None
    key = content_id(kind, str(run_id), text or "")[:6]
    return BoardItem(key, kind, _SECTIONS.get(kind, Heading.RESULTS), default_label(kind, run), run_id, text)


def _find(board: Sequence[BoardItem], item_id: str) -> BoardItem:
    if item := next((each for each in board if each.id == item_id), None):
        return item
    raise NotFoundError(f"The board has no item {item_id[:60]!r}. `whel study board` lists them.")


def _check_showable(kind: ItemKind, run: Run) -> None:
    """Now, and not when a report is exported."""
    if kind in (ItemKind.LEAVE_ONE_OUT, ItemKind.BAUJAT) and run.result.k < 2:
        raise InputError(f"Run {run.id} has one study, and {kind} needs two or more.")
    if kind.value in tuple(Plot):
        draw(run.result, Plot(kind), ImageFormat.SVG)
