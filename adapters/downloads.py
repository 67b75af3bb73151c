"""Large files over HTTP. A download carries on where it broke off, in this run or in a later one."""

import re
import time
from collections.abc import Callable
from pathlib import Path

import httpx2

from adapters.http import HttpClient, Params, RefusedError, TransientError

MAX_DOWNLOAD_BYTES = 8 * 2**30

_CONTENT_RANGE = re.compile(r"bytes ([0-9]+)-[0-9]+/([0-9]+)")
_SECONDS_BETWEEN_REPORTS = 5


def download(
    client: HttpClient,
    path: str,
    target: Path,
    *,
    params: Params | None = None,
    check: Callable[[Path], object] | None = None,
    max_bytes: int = MAX_DOWNLOAD_BYTES,
) -> None:
    """Make `target`, unless it is there: it appears only when whole, and until then is `<target>.part`.

    `check` looks at the finished bytes, and raises `TransientError` to have them fetched again from the start.
    """
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = _Partial(target)

    def attempt() -> None:
        with client.stream("GET", path, (416,), params=params, headers=partial.request_headers()) as response:
            _receive(client, response, partial, max_bytes)
        try:
            if check:
                check(partial.file)
        except TransientError:
            partial.discard()
            raise

    client.retry(attempt, progress=partial.size)
    partial.file.replace(target)
    partial.discard()


class _Partial:
    """The bytes so far, and the ETag or date of the file that they are the start of."""

    def __init__(self, target: Path) -> None:
        self.name = target.name
        self.file = target.with_name(target.name + ".part")
        self._validator = target.with_name(target.name + ".part.validator")

    def size(self) -> int:
        return self.file.stat().st_size if self.file.exists() else 0

    def validator(self) -> str:
        return self._validator.read_text("ascii", "ignore") if self._validator.exists() else ""

    def request_headers(self) -> dict[str, str]:
        # Ranges count the bytes on the wire, so those must be the file's own.
        headers = {"Accept-Encoding": "identity"}
        if self.size() and self.validator():
            headers |= {"Range": f"bytes={self.size()}-", "If-Range": self.validator()}
        return headers

    def restart(self, validator: str) -> None:
        self.file.write_bytes(b"")
        self._validator.write_text(validator, "ascii", "ignore")

    def discard(self) -> None:
        self.file.unlink(missing_ok=True)
        self._validator.unlink(missing_ok=True)


def _receive(client: HttpClient, response: httpx2.Response, partial: _Partial, max_bytes: int) -> None:
    total = _position(response, partial)
    reported = time.monotonic()
    with partial.file.open("ab", buffering=0) as file:
        for chunk in response.iter_bytes():
            if max(total or 0, file.tell() + len(chunk)) > max_bytes:
                partial.discard()
                raise RefusedError(f"{client.service}: {partial.name} is over the limit of {max_bytes:,} bytes.")
            file.write(chunk)
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                whole = f" of {total / 1e6:,.0f}" if total else ""
                client.policy.notify(f"{client.service}: {partial.name}, {file.tell() / 1e6:,.0f}{whole} MB")
    if total is not None and partial.size() != total:
        raise TransientError(f"{partial.size():,} of {total:,} bytes of {partial.name} came")


def _position(response: httpx2.Response, partial: _Partial) -> int | None:
    """Make the partial file end where this response begins, and give the whole file's size if that is known."""
    etag = response.headers.get("ETag", "")
    validator = etag if etag.startswith('"') else response.headers.get("Last-Modified", "")
    if response.status_code not in (206, 416):
        encoded = response.headers.get("Content-Encoding", "identity") != "identity"
        partial.restart("" if encoded else validator)
        length = response.headers.get("Content-Length", "")
        return int(length) if length.isdecimal() and not encoded else None
    span = _CONTENT_RANGE.fullmatch(response.headers.get("Content-Range", ""))
    if not span or int(span[1]) != partial.size() or validator not in ("", partial.validator()):
        partial.discard()
        raise TransientError(f"{partial.name} cannot be resumed")
    return int(span[2])
