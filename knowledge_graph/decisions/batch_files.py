"""A table of decisions, such as the queue's own TSV with an `action` column filled in."""

from dataclasses import dataclass
from pathlib import Path

from adapters.tables import Row, read_table
from domain.errors import InputError, NotFoundError
from domain.resolution import ChoiceKind
from domain.review_queue import Action, ReviewItem, Topic
from knowledge_graph.decisions.deciding import Prepared, RulingChecker, check_batch, record
from knowledge_graph.decisions.handlers import Ruling, TopicHandlers
from knowledge_graph.service import Service

_MAX_BYTES = 16 * 2**20
_OPTIONAL_COLUMNS = ("to", "kind", "topic", "note")


@dataclass(frozen=True, slots=True)
class Applied:
    items: list[ReviewItem]
    rows_without_action: int


def apply_file(service: Service, reviewer: str, path: Path, *, handlers: TopicHandlers) -> Applied:
    table = read_table(path, ("item", "action"), _OPTIONAL_COLUMNS, {"item": ["id"]}, _MAX_BYTES)
    check_batch(len(table))
    checker = RulingChecker(service, reviewer, handlers=handlers)
    batch = [prepared for prepared in table.convert(lambda row: _prepared(checker, row)) if prepared]
    return Applied(record(service, batch, handlers=handlers), len(table) - len(batch))


def _prepared(checker: RulingChecker, row: Row) -> Prepared | None:
    action = row.optional_choice("action", Action)
    kind = row.optional_choice("kind", ChoiceKind)
    to = tuple(part.strip() for part in (row.optional_text("to") or "").split("|") if part.strip())
    if action is None:
        if to or kind:
            raise row.error("action", f"the row has a choice but no action. Write one of {', '.join(Action)}.")
        return None
    ruling = Ruling(
        item=row.text("item"),
        action=action,
        to=to,
        kind=kind,
        topic=row.optional_choice("topic", Topic),
        note=row.optional_text("note"),
    )
    try:
        return checker.prepare(ruling)
    except NotFoundError as error:
        raise InputError(str(error)) from None
