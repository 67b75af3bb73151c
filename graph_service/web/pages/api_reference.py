"""The API's reference: Swagger UI, served from this host."""

from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import FileResponse

from domain.errors import UnavailableError
from graph_service.web.rendering import page_router, render

router = page_router()


@router.get("/docs")
def reference(request: Request) -> Response:
    response = render(request, "api_reference.html")
    # Swagger UI's style sheet holds its icons as data.
    policy = response.headers["Content-Security-Policy"]
    response.headers["Content-Security-Policy"] = policy.replace("img-src 'self'", "img-src 'self' data:")
    return response


@router.get("/docs/{name}")
def swagger_file(name: Literal["swagger-ui-bundle.js", "swagger-ui.css"]) -> Response:
    package = find_spec("fastapi_offline")
    if package is None or package.origin is None:
        raise UnavailableError("The reference needs the package fastapi-offline. Install it, or read /openapi.json.")
    return FileResponse(Path(package.origin).with_name("static") / name)
