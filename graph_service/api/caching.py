"""ETags, for the answers that depend on the snapshot alone."""

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.version import VERSION

_KEY = "whel.etag"


class NotModified(Exception):
    """The caller's copy is current."""


def tag_answer(request: Request, state: str) -> None:
    """Name the state that the answer is made from. The release is added, since a newer one may answer better."""
    if request.method == "GET":
        etag = f'"{state}-{VERSION}"'
        request.scope[_KEY] = etag
        held = request.headers.get("if-none-match")
        if held and {etag, "*"} & {tag.strip().removeprefix("W/") for tag in held.split(",")}:
            raise NotModified


def install_caching(app: FastAPI) -> None:
    @app.exception_handler(NotModified)
    async def not_modified(_: Request, error: NotModified) -> Response:
        return Response(status_code=304)

    app.add_middleware(_Headers)


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message["headers"] = [*message.get("headers", ()), (b"x-content-type-options", b"nosniff")]
                if _KEY in scope and message["status"] in (200, 304):
                    headers += [(b"etag", scope[_KEY].encode()), (b"cache-control", b"no-cache")]
            await send(message)

        await self._app(scope, receive, add_headers)
