"""The workspace's one SQLite database, for what people decide and what costs money."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from domain.errors import StorageError

# Entry n takes a database from version n to n + 1. A released entry is never edited: add another.
_MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE review_items (
            id TEXT PRIMARY KEY, topic TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, reason TEXT NOT NULL,
            detail TEXT, pipelines TEXT NOT NULL, conditions TEXT NOT NULL, candidates TEXT NOT NULL,
            raised_at TEXT NOT NULL)""",
        """CREATE TABLE review_raisers (
            item_id TEXT NOT NULL REFERENCES review_items, raised_by TEXT NOT NULL,
            PRIMARY KEY (item_id, raised_by))""",
        """CREATE TABLE review_decisions (
            seq INTEGER PRIMARY KEY, item_id TEXT NOT NULL REFERENCES review_items, action TEXT NOT NULL,
            reviewer TEXT NOT NULL, decided_at TEXT NOT NULL, value TEXT NOT NULL, note TEXT)""",
        "CREATE INDEX review_decisions_by_item ON review_decisions (item_id)",
        """CREATE TABLE records (
            shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, stored_at TEXT NOT NULL,
            PRIMARY KEY (shelf, key))""",
    ),
    (
        "CREATE TABLE studies (id TEXT PRIMARY KEY, created_at TEXT NOT NULL, updated_at TEXT NOT NULL)",
        """CREATE TABLE study_parts (
            seq INTEGER PRIMARY KEY, study_id TEXT NOT NULL REFERENCES studies, part TEXT NOT NULL,
            key TEXT NOT NULL, format INTEGER NOT NULL, value TEXT NOT NULL, UNIQUE (study_id, part, key))""",
    ),
    (
        """CREATE TABLE claims (
            claim_id TEXT PRIMARY KEY, text TEXT NOT NULL, drug TEXT, condition TEXT, created_at TEXT NOT NULL)""",
        """CREATE TABLE claim_utterances (
            seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, claim_id TEXT NOT NULL REFERENCES claims,
            format INTEGER NOT NULL, value TEXT NOT NULL)""",
        """CREATE TABLE claim_history (
            seq INTEGER PRIMARY KEY, claim_id TEXT NOT NULL REFERENCES claims, recorded_at TEXT NOT NULL,
            format INTEGER NOT NULL, value TEXT NOT NULL)""",
        "CREATE INDEX claim_utterances_by_claim ON claim_utterances (claim_id)",
        "CREATE INDEX claim_history_by_claim ON claim_history (claim_id)",
        """CREATE TRIGGER claim_history_is_never_altered BEFORE UPDATE ON claim_history
            BEGIN SELECT RAISE(ABORT, 'the history of claims is append-only'); END""",
        """CREATE TRIGGER claim_history_is_never_deleted BEFORE DELETE ON claim_history
            BEGIN SELECT RAISE(ABORT, 'the history of claims is append-only'); END""",
    ),
    (
        """CREATE TABLE jobs (
            seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, title TEXT NOT NULL,
            subject TEXT NOT NULL, listed INTEGER NOT NULL, runner TEXT NOT NULL, state TEXT NOT NULL,
            message TEXT NOT NULL, done INTEGER, total INTEGER, link TEXT, result TEXT, started_by TEXT,
            cancel_requested INTEGER NOT NULL DEFAULT 0, restarts INTEGER NOT NULL DEFAULT 0,
            created_at TEXT NOT NULL, ended_at TEXT)""",
        "CREATE INDEX jobs_by_subject ON jobs (subject)",
        # Parameters can hold whole files. Kept apart, they are not written again with each step of progress.
        "CREATE TABLE job_parameters (job_id TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE users (
            key TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, password_hash TEXT,
            created_at TEXT NOT NULL, removed_at TEXT)""",
        """CREATE TABLE user_tokens (
            digest TEXT PRIMARY KEY, user_key TEXT NOT NULL REFERENCES users, label TEXT NOT NULL,
            created_at TEXT NOT NULL, UNIQUE (user_key, label))""",
        "CREATE TABLE sessions (digest TEXT PRIMARY KEY, user_key TEXT REFERENCES users, created_at TEXT NOT NULL)",
    ),
)
VERSION = len(_MIGRATIONS)


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Database:
    """Safe to share between threads and processes: each transaction has a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Commit on success and roll back on any failure. A writer holds the lock from the start."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as connection:
                connection.row_factory = sqlite3.Row
                self._migrate(connection)
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise StorageError(
                f"The workspace database {self.path} cannot be used: {error}. "
                "Check its permissions and the free disk space, or restore it from a backup."
            ) from error

    def copy_to(self, path: Path) -> None:
        with self.transaction() as source, closing(sqlite3.connect(path)) as copy:
            source.backup(copy)

    def check_integrity(self) -> None:
        with self.transaction() as connection:
            if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)

    def refuse_newer(self) -> None:
        """Without writing anything. Other faults are left for whatever uses the database to report."""
        read_only = f"{self.path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(read_only, uri=True)) as connection:
            self._version(connection)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) == VERSION:
            return
        connection.execute("BEGIN IMMEDIATE")
        for statements in _MIGRATIONS[self._version(connection) :]:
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
