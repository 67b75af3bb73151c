"""Systematic reviews in the workspace database, each a set of typed parts."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from domain.errors import ConflictError, NotFoundError, StorageError
from knowledge_graph.service import Service
from stores.database import Database, utc_now
from systematic_review.storage.memory import Memory, memory_of

T = TypeVar("T")

# Each write gives its part a new random revision, by which every process knows whether its memory still holds.
_REVISIONS = "revisions"
_UNCHANGED_PARTS = ""  # the key of the revision that stands for the parts which have none of their own
_UPSERT = (
    "INSERT INTO study_parts VALUES (NULL, ?1, ?2, ?3, ?4, ?5) "
    "ON CONFLICT (study_id, part, key) DO UPDATE SET format = ?4, value = ?5"
)


@dataclass(frozen=True)
class Part(Generic[T]):
    """One kind of value that a review holds by key: a dataclass, or anything else that pydantic can write as JSON.

    A new field with a default needs nothing more. Raise `format` for a change that an earlier release would misread.
    """

    name: str
    kind: type[T]
    format: int = 1

    @cached_property
    def codec(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)


class StoredStudy:
    """One review within one transaction. A part with a single value leaves the key out."""

    def __init__(self, db: sqlite3.Connection, row: sqlite3.Row, memory: Memory) -> None:
        self._db = db
        self.id: str = row["id"]
        self.created_at: str = row["created_at"]
        self.updated_at: str = row["updated_at"]
        self.memory = memory
        stored = db.execute("SELECT key, value FROM study_parts WHERE study_id = ? AND part = ?", (self.id, _REVISIONS))
        self._revisions: dict[str, str] = dict(stored.fetchall())
        self._written: set[str] = set()

    def revision(self, part: Part[T]) -> str:
        """It changes whenever the part does."""
        return self._revisions.get(part.name) or self._revisions.get(_UNCHANGED_PARTS) or self.updated_at

    def all(self, part: Part[T]) -> Mapping[str, T]:
        """In the order in which the keys were first stored. The database is read only if the part has changed."""
        query = "SELECT * FROM study_parts WHERE study_id = ? AND part = ? ORDER BY seq"

        def read() -> dict[str, T]:
            return {row["key"]: self._read(part, row) for row in self._db.execute(query, (self.id, part.name))}

        return self.remembered(part.name, self.revision(part), read)

    def remembered(self, name: str, version: Hashable, compute: Callable[[], T]) -> T:
        """A value that follows from the stored parts, computed once for each `version`."""
        return self.memory.get(name, version, compute)

    def get(self, part: Part[T], key: str = "") -> T | None:
        query = "SELECT * FROM study_parts WHERE study_id = ? AND part = ? AND key = ?"
        row = self._db.execute(query, (self.id, part.name, key)).fetchone()
        return self._read(part, row) if row else None

    def log_from(self, part: Part[T], first_key: str) -> dict[str, T]:
        """The entries of a log from one of them on. NOT INDEXED makes SQLite start at that row, not at the first."""
        query = "SELECT * FROM study_parts NOT INDEXED WHERE seq >= ? AND study_id = ? AND part = ? ORDER BY seq"
        rows = self._db.execute(query, (int(first_key), self.id, part.name))
        return {row["key"]: self._read(part, row) for row in rows}

    def put(self, part: Part[T], value: T, key: str = "") -> None:
        self._db.execute(_UPSERT, (self.id, part.name, key, part.format, part.codec.dump_json(value).decode()))
        self._revise(part.name)

    def append(self, part: Part[T], value: T) -> str:
        """Add to a log, and return the entry's key, which is its row's number."""
        key = str(self._db.execute("SELECT coalesce(max(seq), 0) + 1 FROM study_parts").fetchone()[0])
        self.put(part, value, key)
        return key

    def delete(self, part: Part[T], key: str = "") -> None:
        query = "DELETE FROM study_parts WHERE study_id = ? AND part = ? AND key = ?"
        if self._db.execute(query, (self.id, part.name, key)).rowcount:
            self._revise(part.name)

    def store_revisions(self) -> None:
        """The last step of a write."""
        if not self._written:
            return
        if _UNCHANGED_PARTS not in self._revisions:
            self._revise(_UNCHANGED_PARTS)
        for name in self._written:
            self._db.execute(_UPSERT, (self.id, _REVISIONS, name, 1, self._revisions[name]))
        self._db.execute("UPDATE studies SET updated_at = ? WHERE id = ?", (utc_now(), self.id))

    def _revise(self, name: str) -> None:
        self._revisions[name] = f'"{uuid4().hex}"'  # as JSON, like every other value
        self._written.add(name)

    def _read(self, part: Part[T], row: sqlite3.Row) -> T:
        where = f"The part {part.name!r} of the review {self.id!r}"
        if row["format"] > part.format:
            raise StorageError(f"{where} was written by a newer Whel Graph. It was left untouched. Upgrade Whel Graph.")
        try:
            return part.codec.validate_json(row["value"])
        except ValidationError:
            raise StorageError(f"{where} is damaged. Restore the workspace database from a backup.") from None


class Studies:
    """A writer holds the database's lock throughout: read, check and write in one block, and do slow work outside."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def create(self, study_id: str) -> Iterator[StoredStudy]:
        with self._database.transaction(write=True) as db:
            if not db.execute("INSERT OR IGNORE INTO studies VALUES (?1, ?2, ?2)", (study_id, utc_now())).rowcount:
                raise ConflictError(f"There is a review {study_id!r} already. Go on with it, or choose another id.")
            study = self._find(db, study_id)
            yield study
            study.store_revisions()

    @contextmanager
    def open(self, study_id: str, *, write: bool = False) -> Iterator[StoredStudy]:
        with self._database.transaction(write=write) as db:
            study = self._find(db, study_id)
            yield study
            study.store_revisions()

    def ids(self) -> list[str]:
        with self._database.transaction() as db:
            return [row["id"] for row in db.execute("SELECT id FROM studies ORDER BY id")]

    def _find(self, db: sqlite3.Connection, study_id: str) -> StoredStudy:
        wanted = study_id.strip().lower().encode(errors="replace").decode()
        row = db.execute("SELECT * FROM studies WHERE id = ?", (wanted,)).fetchone()
        if row is None:
            raise NotFoundError(
                f"There is no review {wanted[:100]!r}. `whel study list` and GET /v1/studies list them."
            )
        return StoredStudy(db, row, memory_of(self._database.path, row["id"]))


def studies_of(service: Service) -> Studies:
    return Studies(service.workspace.database)
