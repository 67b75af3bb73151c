"""What the body of a request may be: JSON of a limited size."""

import codecs
import re

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.types import Message, Receive, Scope

from graph_service.api.access import is_for_anyone
from graph_service.api.problems import Problem, problem

# Papers and exports of search results are far larger than any other body. They go to a review or to a job.
_UPLOAD_PATH = re.compile(r"/v1/studies/[^/]+/(documents|imports(/batch)?)|/v1/jobs/[^/]+")
_UPLOAD_FACTOR = 16
_SIGN_IN_BYTES = 16 * 2**10


async def read_json(scope: Scope, receive: Receive, max_bytes: int) -> bytes | Problem:
    """Refuses what Python's own parser would let in: NaN, lone surrogates and nesting beyond 200 levels."""
    limit = _limit(scope["path"], max_bytes)
    refusal = _check_headers(scope, limit)
    if refusal:
        return refusal
    received = bytearray()
    has_more = True
    while has_more:
        message = await receive()
        received += message.get("body", b"")
        has_more = message.get("more_body", False)
        if len(received) > limit:
            return _too_large(limit)
    body = bytes(received).removeprefix(codecs.BOM_UTF8)
    try:
        from_json(body or b"null", allow_inf_nan=False)
    except ValueError as error:
        return problem(400, f"The body is not valid UTF-8 JSON, or is nested over 200 levels deep: {error}.")
    return body


def replaying(body: bytes, receive: Receive) -> Receive:
    """Gives the application the body that has been read already."""
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay


def _limit(path: str, max_bytes: int) -> int:
    if is_for_anyone(path):
        return _SIGN_IN_BYTES
    return max_bytes * _UPLOAD_FACTOR if _UPLOAD_PATH.fullmatch(path) else max_bytes


def _check_headers(scope: Scope, limit: int) -> Problem | None:
    """A browser sends JSON to another origin only if CORS allows it, whereas it sends a form anywhere."""
    headers = Headers(scope=scope)
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type != "application/json" and (media_type or scope["method"] == "POST"):
        return problem(415, "Send the request as JSON, with `Content-Type: application/json`.")
    if headers.get("content-encoding", "identity").lower() != "identity":
        return problem(415, "Compressed requests are not taken. Send plain JSON.")
    length = headers.get("content-length", "")
    return _too_large(limit) if length.isdecimal() and float(length) > limit else None


def _too_large(limit: int) -> Problem:
    return problem(413, f"The body is over {limit:,} bytes. Send it in parts, or raise WHEL_MAX_BODY_BYTES.")
