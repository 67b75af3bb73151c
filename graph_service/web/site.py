"""Adding the explorer to the application."""

import importlib
import json
import pkgutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, cast

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from domain.errors import WhelError
from graph_service.web import pages
from graph_service.web.rendering import is_browsing, is_page, render, render_sign_in

_Handler = Callable[[Request, Any], Awaitable[Response]]


def install_explorer(app: FastAPI) -> None:
    """Call it after the API's error handlers are installed: an error page says what their problem details say."""
    names = [module.name for module in pkgutil.iter_modules(pages.__path__)]
    modules = [importlib.import_module(f"{pages.__name__}.{name}") for name in names]
    for module in modules:
        app.include_router(module.router)
    app.state.navigation = sorted(module.NAVIGATION for module in modules if hasattr(module, "NAVIGATION"))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (WhelError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _with_error_page(cast(_Handler, app.exception_handlers[kind])))


def _with_error_page(answer_as_api: _Handler) -> _Handler:
    async def answer(request: Request, error: Exception) -> Response:
        response = await answer_as_api(request, error)
        if not (is_page(request) or (isinstance(error, HTTPException) and is_browsing(request))):
            return response
        if response.status_code == 401:
            return render_sign_in(request, request.scope["path"], status_code=401)
        no_such_page = isinstance(error, HTTPException) and error.status_code == 404
        detail = "There is no page at this address." if no_such_page else json.loads(bytes(response.body))["detail"]
        status = response.status_code
        unbuilt = status == 503 and not request.app.state.service.workspace.snapshots.current_id()
        return render(request, "error.html", status_code=status, status=status, detail=detail, unbuilt=unbuilt)

    return answer
