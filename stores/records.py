"""JSON values by key, in the workspace database: cached replies and the latest audits."""

import json
from dataclasses import dataclass
from typing import Any

from stores.database import Database, utc_now


@dataclass(frozen=True, slots=True)
class Record:
    value: Any
    stored_at: str


class Shelf:
    """One named set of records. A `put` is on disk when it returns."""

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name

    def get(self, key: str) -> Record | None:
        with self._database.transaction() as db:
            row = db.execute("SELECT * FROM records WHERE shelf = ? AND key = ?", (self._name, key)).fetchone()
        return Record(json.loads(row["value"]), row["stored_at"]) if row else None

    def all(self) -> dict[str, Record]:
        with self._database.transaction() as db:
            rows = db.execute("SELECT * FROM records WHERE shelf = ? ORDER BY key", (self._name,)).fetchall()
        return {row["key"]: Record(json.loads(row["value"]), row["stored_at"]) for row in rows}

    def put(self, key: str, value: Any) -> None:
        with self._database.transaction(write=True) as db:
            db.execute(
                "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", (self._name, key, json.dumps(value), utc_now())
            )

    def delete(self, key: str) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM records WHERE shelf = ? AND key = ?", (self._name, key))
