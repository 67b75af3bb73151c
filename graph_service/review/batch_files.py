"""A table of decisions, such as the queue's own TSV with an `action` column filled in."""

from dataclasses import dataclass
from pathlib import Path

from adapters.tables import Row, read_table
from domain.errors import InputError, NotFoundError
from domain.resolution import ChoiceKind
from domain.review import Action, ReviewItem, Topic
from graph_service.review.deciding import Prepared, Ruling, Sitting, check_batch, record
from graph_service.service import Service

_MAX_BYTES = 16 * 2**20


@dataclass(frozen=True, slots=True)
class Applied:
    items: list[ReviewItem]
    rows_without_action: int


def apply_file(service: Service, reviewer: str, path: Path) -> Applied:
    table = read_table(path, ("item", "action"), ("to", "kind", "topic", "note"), {"item": ["id"]}, _MAX_BYTES)
    check_batch(len(table))
    sitting = Sitting(service, reviewer)
    batch = [each for each in table.convert(lambda row: _prepared(sitting, row)) if each]
    return Applied(record(service, batch), len(table) - len(batch))


def _prepared(sitting: Sitting, row: Row) -> Prepared | None:
    action, kind = row.optional_choice("action", Action), row.optional_choice("kind", ChoiceKind)
    to = tuple(part.strip() for part in (row.optional_text("to") or "").split("|") if part.strip())
    if action is None:
        if to or kind:
            raise row.error("action", f"the row has a choice but no action. Write one of {', '.join(Action)}.")
        return None
    topic, note = row.optional_choice("topic", Topic), row.optional_text("note")
    try:
        return sitting.prepare(Ruling(item=row.text("item"), action=action, to=to, kind=kind, topic=topic, note=note))
    except NotFoundError as error:
        raise InputError(str(error)) from None
