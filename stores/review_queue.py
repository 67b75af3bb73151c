"""The review queue's storage. Decisions are only ever appended; an undoing is one more of them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from domain.errors import ConflictError, NotFoundError
from domain.identifiers import content_id
from domain.resolution import Candidate, lapse_notice
from domain.review_queue import TOPICS_LISTED_APART, Action, Decision, Flag, ReviewItem, ReviewStatus, Topic
from stores.database import Database, utc_now

_STATUS = {
    Action.ACCEPT: ReviewStatus.ACCEPTED,
    Action.OVERRIDE: ReviewStatus.OVERRIDDEN,
    Action.REJECT: ReviewStatus.REJECTED,
}


class ReviewQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def raise_flags(self, raised_by: str, flags: Iterable[Flag]) -> None:
        """Make these the items that one check (such as "build") has open, in place of its earlier ones.

        An undecided item that no check raises any more shows as cleared. A decided one stays raised, so that an
        undoing opens it again. Nothing is deleted.
        """
        with self._database.transaction(write=True) as db:
            earlier = _read(db, "i.id IN (SELECT item_id FROM review_raisers WHERE raised_by = ?1)", raised_by)
            db.executemany(
                "DELETE FROM review_raisers WHERE item_id = ? AND raised_by = ?",
                [(item.id, raised_by) for item in earlier if item.status is ReviewStatus.OPEN],
            )
            rejected = {item.id: item for item in earlier if item.status is ReviewStatus.REJECTED}
            for flag in flags:
                seen = rejected.get(flag.id)
                if seen:  # keep what the reviewer saw
                    flag = replace(flag, reason=seen.reason, detail=seen.detail, candidates=seen.candidates)
                _store(db, flag, "REPLACE")
                db.execute("INSERT OR IGNORE INTO review_raisers VALUES (?, ?)", (flag.id, raised_by))

    def items(self, topic: Topic | None = None) -> list[ReviewItem]:
        """The items of a topic, or of all topics but those that are listed apart."""
        if topic is None:
            return [item for item in self.all_items() if item.topic not in TOPICS_LISTED_APART]
        with self._database.transaction() as db:
            return _read(db, "i.topic = ?1", topic)

    def all_items(self) -> list[ReviewItem]:
        with self._database.transaction() as db:
            return _read(db, "?1 IS NULL", None)

    def revision(self) -> tuple[int, ...]:
        """It changes whenever an item is added or decided."""
        with self._database.transaction() as db:
            counts = db.execute("SELECT (SELECT count(*) FROM review_items), (SELECT count(*) FROM review_decisions)")
            return tuple(counts.fetchone())

    def knowledge_choices(self) -> dict[str, dict[str, Any]]:
        """What stands on gene names and textbook rows, by topic and key, in the form that a snapshot keeps."""
        choices: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for topic in (Topic.GENE_NAME, Topic.TEXTBOOK):
            for item in self.items(topic):
                if item.decision:
                    ids = item.decision.value.get("ids", [])
                    choices[topic.value][item.key] = {"action": item.decision.action.value, "ids": ids}
        return dict(choices)

    def find(self, topic: Topic, key: str) -> ReviewItem | None:
        with self._database.transaction() as db:
            found = _read(db, "i.id = ?1", content_id(topic, key))
        return found[0] if found else None

    def item(self, item_id: str) -> ReviewItem:
        with self._database.transaction() as db:
            return _read_one(db, item_id)

    def decide(
        self,
        decisions: Sequence[Decision],
        new_flags: Iterable[Flag] = (),
        *,
        withdrawn: Mapping[int, int] | None = None,
    ) -> list[ReviewItem]:
        """Record all the decisions or none. `new_flags` adds the items of decisions that were made elsewhere.

        `withdrawn` gives, by an undo's position in `decisions`, the number of the decision that it withdraws.
        """
        with self._database.transaction(write=True) as db:
            for flag in new_flags:
                _store(db, flag, "IGNORE")
            for position, decision in enumerate(decisions):
                _check(_read_one(db, decision.item_id), decision, (withdrawn or {}).get(position))
                db.execute(
                    "INSERT INTO review_decisions "
                    "VALUES (NULL, :item_id, :action, :reviewer, :decided_at, :value, :note)",
                    asdict(decision) | {"value": json.dumps(dict(decision.value), sort_keys=True)},
                )
            return [_read_one(db, decision.item_id) for decision in decisions]


def _check(item: ReviewItem, decision: Decision, withdraws: int | None) -> None:
    standing = item.decision
    if standing is not None and withdraws not in (None, standing.number):
        raise ConflictError(
            f"Item {item.id} ({item.text!r}) has been decided again: decision {standing.number} by "
            f"{standing.reviewer} at {standing.decided_at} now stands, not decision {withdraws}."
        )
    if decision.action is Action.UNDO and standing is None:
        raise ConflictError(f"Item {item.id} ({item.text!r}) has no decision to undo.")
    if decision.action is not Action.UNDO and standing is not None and item.status is not ReviewStatus.OPEN:
        raise ConflictError(
            f"Item {item.id} ({item.text!r}) was {item.status} by {standing.reviewer} at {standing.decided_at}. "
            "Undo that decision first."
        )


def _store(db: sqlite3.Connection, flag: Flag, on_conflict: str) -> None:
    lists = (flag.pipelines, flag.conditions, [asdict(candidate) for candidate in flag.candidates])
    db.execute(
        f"INSERT OR {on_conflict} INTO review_items VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, "
        "coalesce((SELECT raised_at FROM review_items WHERE id = ?1), ?10))",
        (flag.id, flag.topic, flag.key, flag.text, flag.reason, flag.detail, *map(json.dumps, lists), utc_now()),
    )


def _read_one(db: sqlite3.Connection, item_id: str) -> ReviewItem:
    found = _read(db, "i.id = ?1", item_id)
    if found:
        return found[0]
    raise NotFoundError(f"There is no review item {item_id!r}. `whel queue list` shows the ids.")


def _read(db: sqlite3.Connection, where: str, value: str | None) -> list[ReviewItem]:
    histories: defaultdict[str, list[Decision]] = defaultdict(list)
    for row in db.execute(
        f"SELECT d.* FROM review_decisions d JOIN review_items i ON i.id = d.item_id WHERE {where} ORDER BY d.seq",
        (value,),
    ):
        history = histories[row["item_id"]]
        history.append(_decision(row, number=len(history) + 1))
    rows = db.execute(
        "SELECT i.*, EXISTS (SELECT 1 FROM review_raisers r WHERE r.item_id = i.id) AS raised "
        f"FROM review_items i WHERE {where} ORDER BY i.topic, i.key",
        (value,),
    )
    return [_item(row, histories[row["id"]]) for row in rows]


def _decision(row: sqlite3.Row, *, number: int) -> Decision:
    return Decision(
        item_id=row["item_id"],
        action=Action(row["action"]),
        reviewer=row["reviewer"],
        decided_at=row["decided_at"],
        value=json.loads(row["value"]),
        note=row["note"],
        number=number,
    )


def _item(row: sqlite3.Row, history: list[Decision]) -> ReviewItem:
    standing = history[-1] if history and history[-1].action is not Action.UNDO else None
    return ReviewItem(
        id=row["id"],
        topic=Topic(row["topic"]),
        key=row["key"],
        text=row["text"],
        reason=row["reason"],
        detail=row["detail"],
        pipelines=tuple(json.loads(row["pipelines"])),
        conditions=tuple(json.loads(row["conditions"])),
        candidates=tuple(Candidate(**candidate) for candidate in json.loads(row["candidates"])),
        status=_status(row, standing),
        raised_at=row["raised_at"],
        decision=standing,
        history=tuple(history),
    )


def _status(row: sqlite3.Row, standing: Decision | None) -> ReviewStatus:
    if standing is None:
        return ReviewStatus.OPEN if row["raised"] else ReviewStatus.CLEARED
    lapsed = row["raised"] and row["detail"] == lapse_notice(standing.value.get("ids", ()))
    return ReviewStatus.OPEN if lapsed else _STATUS[standing.action]
