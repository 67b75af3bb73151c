"""Claims, who made them, and their histories. The database itself refuses to alter or delete an entry."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, astuple, dataclass, replace

from pydantic import TypeAdapter

from claim_verdicts.vocabulary import CanonicalClaim, Entry, Utterance
from domain.errors import NotFoundError, StorageError
from domain.identifiers import content_id
from knowledge_graph.service import Service
from stores.database import Database, utc_now

FORMAT = 1

_ENTRY = TypeAdapter(Entry)


@dataclass(frozen=True, slots=True)
class ClaimRecord:
    """Utterances and entries stand the oldest first."""

    claim: CanonicalClaim
    utterances: tuple[Utterance, ...]
    history: tuple[Entry, ...]


class ClaimLedger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, said: Iterable[tuple[CanonicalClaim, Utterance]]) -> set[str]:
        """The ids that are new. A claim keeps its first wording, and the same utterance is kept once."""
        new = set()
        with self._database.transaction(write=True) as db:
            for claim, utterance in said:
                row = (*astuple(claim), utc_now())
                if db.execute("INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?)", row).rowcount:
                    new.add(claim.id)
                value = json.dumps(asdict(utterance))
                db.execute(
                    "INSERT OR IGNORE INTO claim_utterances VALUES (NULL, ?, ?, ?, ?)",
                    (content_id(claim.id, value), claim.id, FORMAT, value),
                )
        return new

    def append(self, claim_id: str, following: Callable[[Sequence[Entry]], Entry | None]) -> None:
        """Add what `following` makes of the history so far. No other writer comes between the two."""
        with self._database.transaction(write=True) as db:
            entry = following(_read_one(db, claim_id).history)
            if entry:
                value = _ENTRY.dump_json(entry, exclude={"number", "recorded_at"}).decode()
                db.execute("INSERT INTO claim_history VALUES (NULL, ?, ?, ?, ?)", (claim_id, utc_now(), FORMAT, value))

    def record(self, claim_id: str) -> ClaimRecord:
        with self._database.transaction() as db:
            return _read_one(db, claim_id)

    def records(self) -> list[ClaimRecord]:
        """Every claim, the newest first."""
        with self._database.transaction() as db:
            return _read(db, None)


def _read_one(db: sqlite3.Connection, claim_id: str) -> ClaimRecord:
    found = _read(db, claim_id.strip().lower()) if claim_id.isascii() else []
    if found:
        return found[0]
    raise NotFoundError(f"There is no claim {claim_id[:100]!r}. `whel claims list` shows the ids.")


def _read(db: sqlite3.Connection, claim_id: str | None) -> list[ClaimRecord]:
    where = "?1 IS NULL" if claim_id is None else "claim_id = ?1"
    utterances: defaultdict[str, list[Utterance]] = defaultdict(list)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for row in db.execute(f"SELECT * FROM claim_utterances WHERE {where} ORDER BY seq", (claim_id,)):
        utterances[row["claim_id"]].append(Utterance(**json.loads(_value(row))))
    for row in db.execute(f"SELECT * FROM claim_history WHERE {where} ORDER BY seq", (claim_id,)):
        entry = replace(_ENTRY.validate_json(_value(row)), number=row["seq"], recorded_at=row["recorded_at"])
        entries[row["claim_id"]].append(entry)
    rows = db.execute(
        f"SELECT claim_id, text, drug, condition FROM claims WHERE {where} ORDER BY rowid DESC", (claim_id,)
    )
    claims = [CanonicalClaim(*row) for row in rows]
    return [ClaimRecord(claim, tuple(utterances[claim.id]), tuple(entries[claim.id])) for claim in claims]


def _value(row: sqlite3.Row) -> str:
    if row["format"] > FORMAT:
        raise StorageError("The workspace holds claims recorded by a newer Whel Graph. Upgrade Whel Graph.")
    return str(row["value"])


def ledger_of(service: Service) -> ClaimLedger:
    return ClaimLedger(service.workspace.database)
