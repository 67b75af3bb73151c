"""Every error as RFC 9457 problem details."""

from collections.abc import Mapping, Sequence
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
# Written out, since Python's names for the statuses change between its versions.
_CODES = {
    400: "bad_request",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    415: "unsupported_media_type",
    422: "invalid_input",
    429: "too_many_requests",
    500: "internal_error",
    503: "unavailable",
}


@dataclass(frozen=True, slots=True)
class FieldAtFault:
    """`name` is a parameter, or a path into the body such as `pairs.0.drug`."""

    name: str
    detail: str


@dataclass(frozen=True, slots=True)
class Problem:
    """RFC 9457 problem details. `code` is stable and meant for programs; `detail` is for people and may change."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    fields: tuple[FieldAtFault, ...]


@dataclass(frozen=True, slots=True)
class FailedPair:
    """An item of a batch that could not be answered."""

    drug: str
    condition: str
    error: Problem


def problem(status: int, detail: str, code: str | None = None, fields: Sequence[FieldAtFault] = ()) -> Problem:
    return Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=_encodable(detail),
        code=code or _CODES.get(status, "error"),
        fields=tuple(FieldAtFault(_encodable(field.name), _encodable(field.detail)) for field in fields),
    )


def _encodable(text: str) -> str:
    """A caller's text may hold half of a surrogate pair."""
    return text.encode(errors="replace").decode()


def problem_of(error: WhelError) -> Problem:
    status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 503)
    fields = [FieldAtFault(name, str(error)) for name in error.fields]
    return problem(status, str(error), code=error.code, fields=fields)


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
        fields = []
        reasons = []
        for fault in error.errors()[:_FIELDS_SHOWN]:
            place, *path = map(str, fault["loc"])  # such as "query", "limit"
            message = fault["msg"].removeprefix("Value error, ").removesuffix(".")
            fields.append(FieldAtFault(name=".".join(path) or place, detail=f"{message}."))
            reasons.append(f"{'.'.join([place, *path])}: {message}")
        return respond(problem(422, f"The request is not valid. {'; '.join(reasons)}.", fields=fields))

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        hint = ". /openapi.json lists the routes." if error.status_code in (404, 405) else ""
        return respond(problem(error.status_code, f"{error.detail}{hint}"), error.headers)

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        detail = f"Whel Graph failed unexpectedly. The server's log has the cause, under request id {request_id.get()}."
        return respond(problem(500, detail))
