"""Users, their tokens and their sessions. Secrets arrive here already hashed."""

import sqlite3

from domain.errors import ConflictError, NotFoundError
from domain.identifiers import fold
from domain.people import PersonalToken, User, UserRole
from stores.database import Database, utc_now


class PeopleStore:
    """Names that differ only in case or spacing are one user."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def has_users(self) -> bool:
        with self._database.transaction() as db:
            return db.execute("SELECT 1 FROM users LIMIT 1").fetchone() is not None

    def users(self) -> list[User]:
        with self._database.transaction() as db:
            return [_user(db, row) for row in db.execute("SELECT * FROM users ORDER BY key").fetchall()]

    def user(self, name: str) -> User:
        with self._database.transaction() as db:
            return _user(db, _row(db, name))

    def password_hash(self, name: str) -> str | None:
        with self._database.transaction() as db:
            row = db.execute("SELECT password_hash FROM users WHERE key = ?", (fold(name),)).fetchone()
        return row["password_hash"] if row else None

    def add(self, name: str, role: UserRole, password_hash: str | None) -> User:
        with self._database.transaction(write=True) as db:
            added = db.execute(
                "INSERT OR IGNORE INTO users (key, name, role, password_hash, created_at) VALUES (?, ?, ?, ?, ?)",
                (fold(name), name, role, password_hash, utc_now()),
            )
            if not added.rowcount:
                raise ConflictError(f"There is a user {name!r} already. Choose another name, or change that user.")
            return _user(db, _row(db, name))

    def remove(self, name: str) -> User:
        with self._database.transaction(write=True) as db:
            row = _row(db, name)
            removed = _user(db, row)
            db.execute("DELETE FROM sessions WHERE user_key = ?", (row["key"],))
            db.execute("DELETE FROM user_tokens WHERE user_key = ?", (row["key"],))
            db.execute("DELETE FROM users WHERE key = ?", (row["key"],))
            return removed

    def set_role(self, name: str, role: UserRole) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("UPDATE users SET role = ? WHERE key = ?", (role, _row(db, name)["key"]))

    def set_password(self, name: str, password_hash: str) -> None:
        """It ends the user's sessions, since whoever knew the old password may hold one."""
        with self._database.transaction(write=True) as db:
            key = _row(db, name)["key"]
            db.execute("UPDATE users SET password_hash = ? WHERE key = ?", (password_hash, key))
            db.execute("DELETE FROM sessions WHERE user_key = ?", (key,))

    def add_token(self, name: str, label: str, digest: str) -> None:
        with self._database.transaction(write=True) as db:
            added = db.execute(
                "INSERT OR IGNORE INTO user_tokens VALUES (?, ?, ?, ?)",
                (digest, _row(db, name)["key"], label, utc_now()),
            )
            if not added.rowcount:
                raise ConflictError(f"{name} has a token labelled {label!r}. Revoke it, or choose another label.")

    def remove_token(self, name: str, label: str) -> None:
        with self._database.transaction(write=True) as db:
            key = _row(db, name)["key"]
            if not db.execute("DELETE FROM user_tokens WHERE user_key = ? AND label = ?", (key, label)).rowcount:
                raise NotFoundError(f"{name} has no token labelled {label[:100]!r}. `whel users list` shows them.")

    def user_of_token(self, digest: str) -> User | None:
        with self._database.transaction() as db:
            row = db.execute(
                "SELECT users.* FROM users JOIN user_tokens ON user_key = key WHERE digest = ?", (digest,)
            ).fetchone()
            return _user(db, row) if row else None

    def add_session(self, digest: str, name: str | None, *, drop_before: str) -> None:
        """`name` is None for the holder of the server's token. Sessions begun before `drop_before` have expired."""
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM sessions WHERE created_at < ?", (drop_before,))
            key = None if name is None else _row(db, name)["key"]
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (digest, key, utc_now()))

    def has_session(self, digest: str) -> bool:
        with self._database.transaction() as db:
            return db.execute("SELECT 1 FROM sessions WHERE digest = ?", (digest,)).fetchone() is not None

    def user_of_session(self, digest: str) -> User | None:
        with self._database.transaction() as db:
            row = db.execute(
                "SELECT users.* FROM users JOIN sessions ON user_key = key WHERE digest = ?", (digest,)
            ).fetchone()
            return _user(db, row) if row else None

    def remove_session(self, digest: str) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM sessions WHERE digest = ?", (digest,))


def _row(db: sqlite3.Connection, name: str) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute("SELECT * FROM users WHERE key = ?", (fold(name),)).fetchone()
    if row is None:
        raise NotFoundError(f"There is no user {name[:200]!r}. `whel users list` shows them.")
    return row


def _user(db: sqlite3.Connection, row: sqlite3.Row) -> User:
    tokens = db.execute("SELECT label, created_at FROM user_tokens WHERE user_key = ? ORDER BY label", (row["key"],))
    return User(
        name=row["name"],
        role=UserRole(row["role"]),
        has_password=row["password_hash"] is not None,
        tokens=tuple(PersonalToken(token["label"], token["created_at"]) for token in tokens),
        created_at=row["created_at"],
    )
