"""What holds for every route: compression, warnings about parameters, and a file name for every download."""

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graph_service.api.listing import TSV
from graph_service.api.parameter_warnings import parameter_warnings

# Browsers hide these from a page of another origin unless they are listed.
EXPOSED_HEADERS = ("ETag", "X-Request-ID", "X-Total-Count", "X-Truncated", "Warning", "Content-Disposition")


def install_contract(app: FastAPI) -> None:
    app.add_middleware(_Headers)
    # A page may hold a secret beside text that a stranger chose, and its compressed length would then betray it.
    uncompressed = (*DEFAULT_EXCLUDED_CONTENT_TYPES, "text/html")
    app.add_middleware(GZipMiddleware, minimum_size=1024, compresslevel=4, exclude_content_types=uncompressed)


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start" and getattr(scope.get("route"), "include_in_schema", False):
                headers = MutableHeaders(scope=message)
                for warning in parameter_warnings(scope):
                    headers.append("Warning", f'299 - "{warning}"')
                if headers.get("content-type", "").startswith(TSV):
                    headers.setdefault("Content-Disposition", f'attachment; filename="{_file_name(scope)}"')
            await send(message)

        await self._app(scope, receive, add_headers)


def _file_name(scope: Scope) -> str:
    """From the route's fixed parts alone, so that nothing a caller wrote reaches the header."""
    parts = [part for part in scope["route"].path.split("/") if part not in ("", "v1") and "{" not in part]
    return "-".join(parts).removesuffix(".tsv") + ".tsv"
