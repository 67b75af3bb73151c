"""Telling who sent a request, from a token or a session's cookie."""

import hashlib
import hmac
import secrets
import time
from datetime import UTC, datetime, timedelta
from functools import cached_property

from filelock import FileLock
from itsdangerous import BadSignature, TimestampSigner

from domain.errors import StorageError, WhelError
from domain.people import STRANGER, UNNAMED_ADMIN, Actor
from knowledge_graph.people.credentials import TOKEN_PREFIX, digest, is_password
from knowledge_graph.people.throttle import Throttle
from knowledge_graph.settings import Settings
from stores.files import staged
from stores.workspace import Workspace

_KEY_FILE = "session.key"
_RECHECK_SECONDS = 1.0


class WrongPasswordError(WhelError):
    """The name or the password is not right. Which one is not said."""


def signing_key(workspace: Workspace) -> str:
    """Made with the first user, or the first session."""
    path = workspace.home / _KEY_FILE
    workspace.home.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            with staged(path) as draft:
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_hex(32), encoding="ascii")
    return path.read_text(encoding="ascii")


class Authenticator:
    """One for each server. `exposed` says that other machines can reach it, so that it never stands open.

    A cookie holds a session's random id, signed with the time at which it began. The session is also stored, so that
    signing out, a new password or removing the user ends it at once.
    """

    def __init__(self, workspace: Workspace, settings: Settings, *, exposed: bool = False) -> None:
        self.workspace = workspace
        self.session_seconds = round(settings.session_hours * 3600)
        self._exposed = exposed
        self._server_token = settings.api_token.get_secret_value() if settings.api_token else None
        self._throttle = Throttle()
        self._has_users = False
        self._checked_state: object = None

    @property
    def has_server_token(self) -> bool:
        return self._server_token is not None

    def is_open(self) -> bool:
        """Whether anyone who can reach the server may do anything."""
        return not (self.has_users() or self.has_server_token or self._exposed)

    def was_open(self) -> bool:
        """As `is_open`, by what identifying the request found. It reads no file, so it never blocks."""
        return not (self.has_server_token or self._exposed or self._has_users)

    def had_users(self) -> bool:
        return self._has_users

    def has_users(self) -> bool:
        """Every request asks, so the database is read only once it has changed, or once a second."""
        state = self._database_state()
        if state != self._checked_state:
            self._has_users = self._read_has_users()
            self._checked_state = state
        return self._has_users

    def identify_quickly(self, token: str) -> Actor | None:
        """The actor, where no file must be read to tell."""
        if self._server_token is not None:
            return UNNAMED_ADMIN if self._is_server_token(token) else None
        return UNNAMED_ADMIN if self.was_open() and self._database_state() == self._checked_state else None

    def identify(self, token: str, cookie: str) -> Actor:
        if self.is_open() or self._is_server_token(token):
            return UNNAMED_ADMIN
        user = self.workspace.people.user_of_token(digest(token)) if token.startswith(TOKEN_PREFIX) else None
        if user:
            return Actor(user.name, user.role)
        session_id = self._session_id(cookie)
        if session_id is None:
            return STRANGER
        user = self.workspace.people.user_of_session(digest(session_id))
        if user:
            return Actor(user.name, user.role, has_session=True)
        if self._server_token and self.workspace.people.has_session(self._token_session_digest(session_id)):
            return Actor(None, UNNAMED_ADMIN.role, has_session=True)
        return STRANGER

    def check_password(self, name: str | None, password: str, *, address: str) -> None:
        """Without a name, the password is the server's token. Raises WrongPasswordError or TooManyAttemptsError."""
        self._throttle.attempt(name or "", address)
        if name is None and not self._is_server_token(password):
            raise WrongPasswordError("That is not this server's token.")
        if name is not None and not is_password(password, self.workspace.people.password_hash(name)):
            raise WrongPasswordError("The name or the password is not right.")
        self._throttle.succeeded(name or "", address)

    def begin_session(self, name: str | None) -> str:
        """The cookie for a user, or for the holder of the server's token, whose password has been checked."""
        session_id = secrets.token_urlsafe(32)
        stored = self._token_session_digest(session_id) if name is None else digest(session_id)
        expired = datetime.now(UTC) - timedelta(seconds=self.session_seconds)
        self.workspace.people.add_session(stored, name, drop_before=expired.strftime("%Y-%m-%dT%H:%M:%SZ"))
        return self._signer.sign(session_id).decode()

    def end_session(self, cookie: str) -> None:
        session_id = self._session_id(cookie)
        if session_id is not None:
            self.workspace.people.remove_session(digest(session_id))
            self.workspace.people.remove_session(self._token_session_digest(session_id))

    @cached_property
    def _signer(self) -> TimestampSigner:
        return TimestampSigner(signing_key(self.workspace), salt="session", digest_method=hashlib.sha256)

    def _session_id(self, cookie: str) -> str | None:
        try:
            return self._signer.unsign(cookie, max_age=self.session_seconds).decode() if cookie else None
        except BadSignature:
            return None

    def _token_session_digest(self, session_id: str) -> str:
        """It covers the token, so that changing the token ends the sessions that were begun with it."""
        return digest(f"{session_id} {self._server_token}")

    def _is_server_token(self, given: str) -> bool:
        if self._server_token is None:
            return False
        return hmac.compare_digest(given.encode(errors="replace"), self._server_token.encode(errors="replace"))

    def _database_state(self) -> object:
        period = time.monotonic() // _RECHECK_SECONDS
        try:
            status = self.workspace.database.path.stat()
        except OSError:
            return period
        return period, status.st_mtime_ns, status.st_size

    def _read_has_users(self) -> bool:
        """A lost database must not open a server that had users. The key's file shows that it may have had."""
        may_have_users = (self.workspace.home / _KEY_FILE).exists()
        if not (may_have_users or self.workspace.database.path.exists()):
            return False
        try:
            return self.workspace.people.has_users()
        except StorageError:
            return may_have_users
