"""Every error as RFC 9457 problem details."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from domain.errors import ConflictError, InputError, NotFoundError, TooLargeError, WhelError
from graph_service.operation.logs import request_id
from knowledge_graph.signals.pairs import Unanswered

MEDIA_TYPE = "application/problem+json"
_STATUSES = ((TooLargeError, 413), (InputError, 422), (NotFoundError, 404), (ConflictError, 409))
_FIELDS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Problem:
    """RFC 9457 problem details."""

    type: str
    title: str
    status: int
    detail: str


@dataclass(frozen=True, slots=True)
class FailedPair:
    """An item of a batch that could not be answered."""

    drug: str
    condition: str
    error: Problem


def problem(status: int, detail: str) -> Problem:
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail.encode(errors="replace").decode())


def problem_of(error: WhelError) -> Problem:
    return problem(next((status for kind, status in _STATUSES if isinstance(error, kind)), 503), str(error))


def failed_pair(pair: Unanswered) -> FailedPair:
    return FailedPair(pair.drug, pair.condition, problem_of(pair.error))


def respond(body: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), body.status, headers, MEDIA_TYPE)


def install_handlers(app: FastAPI) -> None:
    @app.exception_handler(WhelError)
    async def expected(_: Request, error: WhelError) -> Response:
        return respond(problem_of(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        fields = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:_FIELDS_SHOWN]]
        return respond(problem(422, f"The request is not valid. {'; '.join(fields)}."))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        hint = ". /openapi.json lists the routes." if error.status_code in (404, 405) else ""
        return respond(problem(error.status_code, f"{error.detail}{hint}"), error.headers)

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        detail = f"Whel Graph failed unexpectedly. The server's log has the cause, under request id {request_id.get()}."
        return respond(problem(500, detail))
