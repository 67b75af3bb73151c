"""The evidence board: the plots, tables and notes that a report is made from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.errors import InputError, NotFoundError, TooLargeError
from domain.identifiers import content_id
from knowledge_graph.service import Service
from systematic_review.checks.records import Label
from systematic_review.pooling.plots import MAX_FOREST_STUDIES, ImageFormat, Plot, can_draw, draw
from systematic_review.reports.document import BoardItem, Heading, ItemKind
from systematic_review.reports.exhibits import default_label
from systematic_review.reports.runs import Run
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import BOARD, Synthesis, load_synthesis

MAX_ITEMS = 100
MAX_NOTE_CHARACTERS = 4000
BOARD_COLUMNS = ("id", "kind", "section", "label", "run", "text", "stale")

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
    replaces: str | None = Field(
        None, description="A pin to take off. Its label and section carry over, and `run` defaults to its outcome's."
    )


def list_board(state: Synthesis) -> list[BoardItem]:
    """In the order of pinning, with the stale ones marked."""
    return [replace(item, stale=state.staleness(item)) for item in state.board]


def board_row(item: BoardItem) -> tuple[object, ...]:
    return tuple(getattr(item, column) for column in BOARD_COLUMNS)


def pin(service: Service, study_id: str, asked: Pin) -> BoardItem:
    state = load_synthesis(service, study_id)
    if (asked.kind is ItemKind.NOTE) != (asked.text is not None):
        raise InputError("A note needs a text, and nothing else takes one.")
    replaced = _find(state.board, asked.replaces) if asked.replaces else None
    run = _run_to_pin(state, asked, replaced)
    item = _item(asked.kind, run, asked.text)
    with studies_of(service).open(study_id, write=True) as study:
        if replaced:
            study.delete(BOARD, replaced.id)
        board = study.all(BOARD)
        if item.id not in board and len(board) >= MAX_ITEMS:
            raise TooLargeError(f"The board holds {MAX_ITEMS} items. Unpin one first.")
        earlier = replaced if replaced and replaced.kind is item.kind else board.get(item.id, item)
        item = replace(
            item,
            label=asked.label or earlier.label,
            section=asked.section or earlier.section,
            further_analysis=run is not None and not state.is_main_result(run),
        )
        study.put(BOARD, item, item.id)
    return replace(item, stale=state.staleness(item))


def unpin(service: Service, study_id: str, item_id: str) -> BoardItem:
    with studies_of(service).open(study_id, write=True) as study:
        item = _find(list(study.all(BOARD).values()), item_id)
        study.delete(BOARD, item.id)
    return item


def items_for_report(state: Synthesis, item_ids: Sequence[str]) -> tuple[list[BoardItem], list[BoardItem]]:
    """The items to show, and the stale pins that are left out.

    The flow is always shown. Unless items are named, so are the risks of bias and each outcome's main forest plot.
    """
    board = list_board(state)
    chosen = [_find(board, item_id) for item_id in dict.fromkeys(item_ids)] or board
    fresh = [item for item in chosen if not item.stale]
    usual = [_item(ItemKind.PRISMA)]
    if not item_ids:
        if any(appraisal.domains for appraisal in state.appraisals.values()):
            usual.append(_item(ItemKind.RISK_OF_BIAS))
        usual += [_item(ItemKind.FOREST, run) for run in state.main_runs_in_order if run.result.k <= MAX_FOREST_STUDIES]

    def subject(item: BoardItem) -> tuple[ItemKind, str | None]:
        return item.kind, state.result_fingerprint(state.runs[item.run]) if item.run else None

    pinned = {subject(item): item for item in fresh}
    shown = [pinned.get(subject(item), item) for item in usual]
    return [*shown, *(item for item in fresh if item not in shown)], [item for item in chosen if item.stale]


def _run_to_pin(state: Synthesis, asked: Pin, replaced: BoardItem | None) -> Run | None:
    if not asked.kind.is_of_a_run:
        if asked.run is not None:
            raise InputError(f"An item of the kind {asked.kind} belongs to no run. Leave the run out.")
        return None
    if not state.runs:
        raise InputError("Nothing is pooled yet. Pool the outcomes first.")
    if asked.run is None and replaced and replaced.run:
        outcome = state.runs[replaced.run].outcome.name
        if outcome not in state.main_runs:
            raise InputError(f"{outcome} has no result that is up to date. Pool it again first.")
        run = state.main_runs[outcome]
    else:
        run = state.run(max(state.runs) if asked.run is None else asked.run)
    _check_showable(asked.kind, run)
    return run


def _item(kind: ItemKind, run: Run | None = None, text: str | None = None) -> BoardItem:
    run_id = run.id if run else None
    return BoardItem(
        id=content_id(kind, str(run_id), text or "")[:6],
        kind=kind,
        section=_SECTIONS.get(kind, Heading.RESULTS),
        label=default_label(kind, run),
        run=run_id,
        text=text,
    )


def _find(board: Sequence[BoardItem], item_id: str) -> BoardItem:
    for item in board:
        if item.id == item_id:
            return item
    raise NotFoundError(f"The board has no item {item_id[:60]!r}. Someone may have taken it off already.")


def _check_showable(kind: ItemKind, run: Run) -> None:
    """Now, and not when a report is exported."""
    if kind in (ItemKind.LEAVE_ONE_OUT, ItemKind.BAUJAT) and run.result.k < 2:
        raise InputError(f"Run {run.id} has one study, and {kind} needs two or more.")
    if kind.value in tuple(Plot) and can_draw():
        draw(run.result, Plot(kind), ImageFormat.SVG)
