"""Systematic reviews in the workspace database, each a set of typed parts."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from domain.errors import ConflictError, NotFoundError, StorageError
from knowledge_graph.service import Service
from stores.database import Database, utc_now

T = TypeVar("T")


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

    def __init__(self, db: sqlite3.Connection, row: sqlite3.Row) -> None:
        self._db = db
        self.id: str = row["id"]
        self.created_at: str = row["created_at"]
        self.updated_at: str = row["updated_at"]

    def all(self, part: Part[T]) -> dict[str, T]:
        """In the order in which the keys were first stored."""
        query = "SELECT * FROM study_parts WHERE study_id = ? AND part = ? ORDER BY seq"
        return {row["key"]: self._read(part, row) for row in self._db.execute(query, (self.id, part.name))}

    def get(self, part: Part[T], key: str = "") -> T | None:
        query = "SELECT * FROM study_parts WHERE study_id = ? AND part = ? AND key = ?"
        row = self._db.execute(query, (self.id, part.name, key)).fetchone()
        return self._read(part, row) if row else None

    def put(self, part: Part[T], value: T, key: str = "") -> None:
        self._db.execute(
            "INSERT INTO study_parts VALUES (NULL, ?1, ?2, ?3, ?4, ?5) "
            "ON CONFLICT (study_id, part, key) DO UPDATE SET format = ?4, value = ?5",
            (self.id, part.name, key, part.format, part.codec.dump_json(value).decode()),
        )

    def append(self, part: Part[T], value: T) -> str:
        """Add to a log, and return the entry's key."""
        key = str(self._db.execute("SELECT coalesce(max(seq), 0) + 1 FROM study_parts").fetchone()[0])
        self.put(part, value, key)
        return key

    def delete(self, part: Part[T], key: str = "") -> None:
        query = "DELETE FROM study_parts WHERE study_id = ? AND part = ? AND key = ?"
        self._db.execute(query, (self.id, part.name, key))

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
            yield _find(db, study_id)

    @contextmanager
    def open(self, study_id: str, *, write: bool = False) -> Iterator[StoredStudy]:
        with self._database.transaction(write=write) as db:
            study = _find(db, study_id)
            if write:
                db.execute("UPDATE studies SET updated_at = ? WHERE id = ?", (utc_now(), study.id))
            yield study

    def ids(self) -> list[str]:
        with self._database.transaction() as db:
            return [row["id"] for row in db.execute("SELECT id FROM studies ORDER BY id")]


def _find(db: sqlite3.Connection, study_id: str) -> StoredStudy:
    wanted = study_id.strip().lower().encode(errors="replace").decode()
    if row := db.execute("SELECT * FROM studies WHERE id = ?", (wanted,)).fetchone():
        return StoredStudy(db, row)
    raise NotFoundError(f"There is no review {wanted[:100]!r}. `whel study list` and GET /v1/studies list them.")


def studies_of(service: Service) -> Studies:
    return Studies(service.workspace.database)
