"""Who may call the API, and what a request may carry. Every request passes here before any route."""

import base64
import binascii
import codecs
import hmac
import ipaddress
import re
from functools import lru_cache

from pydantic_core import from_json
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.people import Actor, Role
from graph_service.api.access import ACTOR_KEY
from graph_service.api.problems import Problem, problem, respond
from knowledge_graph.settings import Settings

HEALTH_PATHS = frozenset({"/healthz", "/readyz"})
# These take a body, but store nothing, spend nothing and end quickly. Any other POST always needs the token.
READING_POSTS = frozenset({"/v1/support", "/v1/resolve", "/v1/score", "/v1/sex-equity"})

# A batch of papers is far larger than any other body.
_UPLOAD, _UPLOAD_FACTOR = re.compile(r"/v1/studies/[^/]+/documents"), 16
_READING_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="Whel Graph", Bearer'}


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._token = settings.api_token.get_secret_value().encode() if settings.api_token else None
        self._is_our_host = lru_cache(64)(self._check_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        known = self._token is None or hmac.compare_digest(_credential(headers.get(b"authorization", b"")), self._token)
        scope[ACTOR_KEY] = Actor(None, Role.ADMIN if known else None)
        refusal = None if scope["path"] in HEALTH_PATHS else self._check_caller(scope, headers)
        if refusal is None and scope["method"] not in _READING_METHODS:
            body = self._check_write(scope, headers) or await self._read_json(receive, self._limit(scope))
            if isinstance(body, Problem):
                refusal = body
            else:
                receive = _replaying(body, receive)
        answer = self._app if refusal is None else respond(refusal, _CHALLENGE if refusal.status == 401 else None)
        return await answer(scope, receive, send)

    def _check_caller(self, scope: Scope, headers: dict[bytes, bytes]) -> Problem | None:
        if not self._is_our_host(headers.get(b"host", b"")):
            return problem(400, "This server does not answer to that host name. Add it to WHEL_ALLOWED_HOSTS.")
        reads = scope["method"] in _READING_METHODS or scope["path"] in READING_POSTS
        if self._token is None or (reads and self._settings.public_reads):
            return None
        if hmac.compare_digest(_credential(headers.get(b"authorization", b"")), self._token):
            return None
        return problem(401, "This needs the server's WHEL_API_TOKEN. Send it as `Authorization: Bearer TOKEN`.")

    def _check_host(self, header: bytes) -> bool:
        """Without a token, a page elsewhere could reach us by pointing its own host name at 127.0.0.1."""
        allowed, host = self._settings.allowed_hosts, header.decode("latin-1").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if self._token and not allowed:
            return True
        return is_loopback(name) or any(entry.lower() in (name, host, "*") for entry in allowed)

    def _check_write(self, scope: Scope, headers: dict[bytes, bytes]) -> Problem | None:
        """A browser sends JSON to another origin only if CORS allows it, whereas it sends a form anywhere."""
        origin = headers.get(b"origin", b"").decode("latin-1")
        foreign = origin and origin.partition("://")[2].encode("latin-1") != headers.get(b"host")
        if foreign and self._token is None and not {origin, "*"} & set(self._settings.cors_origins):
            return problem(403, "Pages of that origin may not call this server. Add it to WHEL_CORS_ORIGINS.")
        media_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
        if media_type != b"application/json" and (media_type or scope["method"] == "POST"):
            return problem(415, "Send the request as JSON, with `Content-Type: application/json`.")
        if headers.get(b"content-encoding", b"identity").lower() != b"identity":
            return problem(415, "Compressed requests are not taken. Send plain JSON.")
        length, limit = headers.get(b"content-length", b""), self._limit(scope)
        return _too_large(limit) if length.isdigit() and float(length) > limit else None

    def _limit(self, scope: Scope) -> int:
        return self._settings.max_body_bytes * (_UPLOAD_FACTOR if _UPLOAD.fullmatch(scope["path"]) else 1)

    async def _read_json(self, receive: Receive, limit: int) -> bytes | Problem:
        """Refuses what Python's own parser would let in: NaN, lone surrogates and nesting beyond 200 levels."""
        chunks, size, more = [], 0, True
        while more:
            message = await receive()
            chunks.append(message.get("body", b""))
            size, more = size + len(chunks[-1]), message.get("more_body", False)
            if size > limit:
                return _too_large(limit)
        body = b"".join(chunks).removeprefix(codecs.BOM_UTF8)
        try:
            from_json(body or b"null", allow_inf_nan=False)
        except ValueError as error:
            return problem(400, f"The body is not valid UTF-8 JSON, or is nested over 200 levels deep: {error}.")
        return body


def _too_large(limit: int) -> Problem:
    return problem(413, f"The body is over {limit:,} bytes. Send it in parts, or raise WHEL_MAX_BODY_BYTES.")


def _credential(header: bytes) -> bytes:
    """A bearer token, or the password of a browser's login box."""
    scheme, _, value = header.strip().partition(b" ")
    if scheme.lower() != b"basic":
        return value.strip() if scheme.lower() == b"bearer" else b""
    try:
        return base64.b64decode(value).partition(b":")[2]
    except binascii.Error:
        return b""


def _replaying(body: bytes, receive: Receive) -> Receive:
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay
