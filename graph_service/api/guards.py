"""Who may call the server. Every request passes here before any route."""

import base64
import ipaddress
from functools import lru_cache
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from domain.errors import StorageError
from domain.people import STRANGER, Actor
from graph_service.api.access import (
    ACTOR_KEY,
    READING_METHODS,
    SESSION_COOKIE,
    SIGN_IN_PATH,
    is_for_anyone,
    only_reads,
)
from graph_service.api.bodies import read_json, replaying
from graph_service.api.problems import Problem, problem, problem_of, respond
from graph_service.web.rendering import is_browsing, render_sign_in
from knowledge_graph.people.sessions import Authenticator
from knowledge_graph.settings import Settings

HEALTH_PATHS = frozenset({"/healthz", "/readyz"})


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings, authenticator: Authenticator) -> None:
        self._app = app
        self._settings = settings
        self._authenticator = authenticator
        self._is_listed_host = lru_cache(64)(self._check_host_is_listed)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        refusal = None if scope["path"] in HEALTH_PATHS else await self._admit(Request(scope))
        if refusal is None and scope["method"] not in READING_METHODS:
            body = await read_json(scope, receive, self._settings.max_body_bytes)
            if isinstance(body, Problem):
                refusal = respond(body)
            else:
                receive = replaying(body, receive)
        return await (refusal or self._app)(scope, receive, send)

    async def _admit(self, request: Request) -> Response | None:
        """Notes who is acting, and returns the refusal if there is one."""
        try:
            actor = await self._identify(request)
        except StorageError as error:
            return respond(problem_of(error))
        request.scope[ACTOR_KEY] = actor
        is_open = self._authenticator.was_open()
        if not self._is_our_host(request.headers.get("host", ""), is_open=is_open):
            return respond(problem(400, "This server does not answer to that host name. Add it to WHEL_ALLOWED_HOSTS."))
        for_anyone = is_for_anyone(request.scope["path"])
        is_public = for_anyone or (self._settings.public_reads and only_reads(request.scope))
        if actor is STRANGER and not is_public:
            return self._ask_to_sign_in(request)
        # A token is sent on purpose. A cookie, or nothing at all, a browser sends for any page that asks.
        needs_no_token = is_open or actor.has_session or for_anyone
        if needs_no_token and request.method not in READING_METHODS and self._is_from_another_site(request):
            return respond(problem(403, "Pages of that origin may not call this server. Add it to WHEL_CORS_ORIGINS."))
        return None

    async def _identify(self, request: Request) -> Actor:
        authorization = request.headers.get("authorization", "")
        cookie = "" if request.scope["path"].startswith("/static/") else request.cookies.get(SESSION_COOKIE, "")
        # A browser keeps sending what was once typed into its login box, so a later sign-in comes before that.
        if cookie and not authorization.lower().startswith("bearer "):
            actor = await run_in_threadpool(self._authenticator.identify, "", cookie)
            if actor is not STRANGER:
                return actor
        token = _token(authorization)
        known = self._authenticator.identify_quickly(token)
        return known or await run_in_threadpool(self._authenticator.identify, token, "")

    def _is_our_host(self, host: str, *, is_open: bool) -> bool:
        """A page elsewhere could reach an open server by pointing its own host name at 127.0.0.1."""
        return not (is_open or self._settings.allowed_hosts) or self._is_listed_host(host.lower())

    def _check_host_is_listed(self, host: str) -> bool:
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        return is_loopback(name) or any(entry.lower() in (name, host, "*") for entry in self._settings.allowed_hosts)

    def _is_from_another_site(self, request: Request) -> bool:
        origin = request.headers.get("origin")
        # A proxy may rewrite Host, but the browser's own word that the page is ours cannot be forged by a page.
        if not origin or request.headers.get("sec-fetch-site") == "same-origin":
            return False
        is_ours = origin.partition("://")[2] == request.headers.get("host")
        return not (is_ours or {origin, "*"} & set(self._settings.cors_origins))

    def _ask_to_sign_in(self, request: Request) -> Response:
        """Where there are users, people get the sign-in page, and no login box in front of it."""
        has_users = self._authenticator.had_users()
        uses_sign_in_page = has_users or SESSION_COOKIE in request.cookies
        if is_browsing(request):
            query = request.scope["query_string"].decode("latin-1")
            wanted = request.scope["path"] + (f"?{query}" if query else "")
            if uses_sign_in_page:
                return RedirectResponse(f"{SIGN_IN_PATH}?{urlencode({'next': wanted})}", 303)
            response: Response = render_sign_in(request, wanted, status_code=401)
        else:
            needed = "a personal token" if has_users else "the server's WHEL_API_TOKEN"
            response = respond(problem(401, f"This needs {needed}. Send it as `Authorization: Bearer TOKEN`."))
        # Each challenge has its own header, since Chromium ignores one that holds two.
        if not (uses_sign_in_page and "x-requested-with" in request.headers):
            response.headers.append("WWW-Authenticate", 'Basic realm="Whel Graph"')
        response.headers.append("WWW-Authenticate", "Bearer")
        return response


def _token(header: str) -> str:
    """A bearer token, or the password of a browser's login box."""
    scheme, _, value = header.strip().partition(" ")
    try:
        if scheme.lower() == "basic":
            return base64.b64decode(value).partition(b":")[2].decode()
        return value.strip().encode("latin-1").decode() if scheme.lower() == "bearer" else ""
    except ValueError:
        return ""
