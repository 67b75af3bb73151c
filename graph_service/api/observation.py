"""Every request gets an id, a line in the log and a count."""

import logging
import re
import secrets
import time
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graph_service.operation.logs import request_id
from graph_service.operation.metrics import Metrics

_USABLE_ID = re.compile(rb"[\w.-]{1,64}")
_METHODS = frozenset(HTTPMethod)
_log = logging.getLogger("whel")


class Observation:
    """Only a route's template is recorded. Paths and queries name drugs and conditions, which can be personal."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = dict(scope["headers"]).get(b"x-request-id", b"")
        identity = given.decode() if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(identity)
        status = 500
        began = time.perf_counter()

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", identity.encode())]
            await send(message)

        try:
            await self._app(scope, receive, send_marked)
        finally:
            self._record(scope, status, time.perf_counter() - began)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route = getattr(scope.get("route"), "path", "none")
        self._metrics.observe(method, route, status, seconds)
        fields = {"method": method, "route": route, "status": status, "milliseconds": round(seconds * 1000, 1)}
        _log.info("request", extra={"fields": fields})
