"""ChEMBL's SQLite file, whole or a subset, opened for reading."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from adapters.contract import SourceFolder
from domain.errors import InputError
from domain.graph import Origin


class ChemblFile:
    def __init__(self, sources: SourceFolder) -> None:
        self.path = _find_database(sources.path / "chembl")
        self.tables = {name.lower() for (name,) in self.query("SELECT name FROM sqlite_master")}
        if "molecule_dictionary" not in self.tables:
            raise InputError(f"{self.path} has no molecule_dictionary table. Use ChEMBL's SQLite download.")
        self.origin = Origin("ChEMBL", self._release() or sources.release("chembl"), "CC BY-SA 3.0", "chembl")

    def query(self, sql: str) -> Iterator[tuple[Any, ...]]:
        try:
            # `immutable` keeps SQLite from writing journal files beside a source.
            with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?immutable=1", uri=True)) as connection:
                yield from connection.execute(sql)
        except sqlite3.Error as error:
            raise InputError(f"{self.path} cannot be read as ChEMBL ({error}). Download it again.") from error

    def columns(self, table: str) -> set[str]:
        return {name.lower() for (name,) in self.query(f"SELECT name FROM pragma_table_info('{table}')")}

    def or_null(self, table: str, *columns: str) -> str:
        """The columns as a SELECT list, with NULL in place of any that this file lacks."""
        present = self.columns(table)
        return ", ".join(f"{table}.{column}" if column in present else "NULL" for column in columns)

    def _release(self) -> str | None:
        names = [name for (name,) in self.query("SELECT name FROM version")] if "version" in self.tables else []
        matches = (re.match(r"chembl_(\d+)", str(name), re.IGNORECASE) for name in (*names, self.path.name))
        return next((match[1] for match in matches if match), None)


def _find_database(folder: Path) -> Path:
    found = sorted(path for path in folder.rglob("*") if path.suffix in (".db", ".sqlite") and path.name[0] != ".")
    if not found:
        raise InputError(f"{folder} has no .db file. Unpack ChEMBL's SQLite download there, or run `whel fetch`.")
    if len(found) > 1:
        names = ", ".join(path.name for path in found)
        raise InputError(f"{folder} has several databases ({names}). Keep only one there.")
    return found[0]
