"""The workspace's one SQLite database, for what people decide and what costs money.

SQLite takes an empty or missing file for a new database. So each database has a random id, which is also kept in a
file beside it: a database that is emptied, deleted or swapped for another no longer matches, and is refused.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from domain.errors import StorageError
from stores.files import staged
from stores.migrations import MIGRATIONS

VERSION = len(MIGRATIONS)
ID_FILE = "DATABASE_ID"
LOSS_REMEDY = (
    "Put the right file back, or restore a backup with `whel restore`. "
    "To go on without what it held, run `whel adopt-database`."
)


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Database:
    """Safe to share between threads and processes: each transaction has a connection of its own.

    `must_exist` says whether other files show that there was a database, for workspaces that have no id file yet.
    """

    def __init__(self, path: Path, *, must_exist: Callable[[], bool] = lambda: False) -> None:
        self.path = path
        self._id_path = path.with_name(ID_FILE)
        self._must_exist = must_exist

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Commit on success and roll back on any failure. A writer holds the lock from the start."""
        with self._explained(), closing(self._open()) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.execute("COMMIT")

    def check_integrity(self) -> None:
        """Raises StorageError if the file is damaged, emptied, missing, or another workspace's."""
        with self.transaction() as connection:
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)

    def adopt(self) -> None:
        """Take the file as this workspace's database, whatever it lacks. If it is empty or missing, start anew."""
        with self._explained(), self._setting_up(), closing(_connect(self.path)) as connection:
            self._migrate(connection)
            self._record_id(connection)

    def refuse_newer(self) -> None:
        """Without writing anything. Other faults are left for whatever uses the database to report."""
        read_only = f"{self.path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(read_only, uri=True)) as connection:
            self._version(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(
                f"The workspace database {self.path} cannot be used: {error}. "
                "Check its permissions and the free disk space, or restore it from a backup."
            ) from error

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():
            self._create()
        recorded_id = self._recorded_id()
        connection = _connect(self.path)
        try:
            self._check_identity(connection, recorded_id)
            self._migrate(connection)
            if recorded_id is None:
                with suppress(OSError), self._setting_up():  # a workspace may be read-only
                    self._record_id(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _create(self) -> None:
        """It appears whole, so that an empty file always means a loss."""
        with self._setting_up():
            if self.path.exists():
                return
            if self._recorded_id() or self._must_exist():
                raise self._lost("is missing")
            with staged(self.path) as draft, closing(_connect(draft)) as connection:
                self._migrate(connection)

    def _check_identity(self, connection: sqlite3.Connection, recorded_id: str | None) -> None:
        if self._version(connection) == 0:
            raise self._lost("has been emptied, or replaced by a file that is not Whel Graph's")
        if recorded_id and _id_of(connection) != recorded_id:
            raise self._lost("has been replaced by another")

    def _lost(self, how: str) -> StorageError:
        return StorageError(
            f"The workspace database {self.path} {how}. It held the decisions, reviews, claims and users. {LOSS_REMEDY}"
        )

    def _setting_up(self) -> FileLock:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_name("database.lock"))

    def _recorded_id(self) -> str | None:
        try:
            return self._id_path.read_text(encoding="ascii", errors="replace").strip() or None
        except FileNotFoundError:
            return None

    def _record_id(self, connection: sqlite3.Connection) -> None:
        with staged(self._id_path) as draft:
            draft.write_text(f"{_id_of(connection)}\n", encoding="ascii")

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) == VERSION:
            return
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[self._version(connection) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
        connection.execute("COMMIT")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StorageError(
                f"{self.path} was written by a newer Whel Graph (database version {version}; this one reads up to "
                f"{VERSION}). It was left untouched. Upgrade Whel Graph."
            )
        return version


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=30, isolation_level=None)
    connection.row_factory = sqlite3.Row
    return connection


def _id_of(connection: sqlite3.Connection) -> str | None:
    """None for a database that release 0.1.0 wrote."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'identity'").fetchone():
        return None
    row = connection.execute("SELECT id FROM identity").fetchone()
    return row["id"] if row else None
