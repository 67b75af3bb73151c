"""The one HTTP layer: rate limits, time-outs, retries and size limits. adapters.downloads adds large files.

A 404 raises `RemoteNotFoundError`. Everything else that goes wrong is an `UnavailableError`, so that an outage can
never be taken for "does not exist". No message or log line holds a query string or a secret.
"""

import json
import logging
import random
import re
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, Self, TypeVar
from urllib.parse import quote, quote_plus

import httpx2

from domain.errors import InputError, NotFoundError, UnavailableError

T = TypeVar("T")
Params = Mapping[str, str | int | float]

_TRANSIENT_STATUSES = frozenset({408, 425, 429, *range(500, 600)})
_MAX_REDIRECTS = 10


class OutageError(UnavailableError):
    """The service gave no usable answer in any attempt."""


class RefusedError(UnavailableError):
    """The service turned the request down, or its answer is over a limit. Asking again will not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class RemoteNotFoundError(NotFoundError):
    """The service answered 404 or 410."""


class TransientError(Exception):
    """Raise this from a `parse` function to have the request sent again, as for an error under HTTP 200."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class HttpPolicy:
    """`wait_scale` multiplies every pause: rate limits, backoff and Retry-After."""

    timeout_seconds: float = 60.0
    attempts: int = 6
    max_wait_seconds: float = 120.0
    wait_scale: float = 1.0
    max_reply_bytes: int = 64 * 2**20
    notify: Callable[[str], None] = logging.getLogger(__name__).info


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def json(self) -> Any:
        """Call this inside `parse`, where a body that is not JSON (a proxy's error page) counts as a failed attempt."""
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise TransientError("its answer is not JSON") from None


class _Pace:
    """Spaces out the requests of every client and thread that talks to one service."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next = 0.0

    def wait(self, interval: float) -> None:
        with self._lock:
            time.sleep(max(0.0, self._next - time.monotonic()))
            self._next = max(self._next, time.monotonic() + interval)

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)


_PACES: dict[tuple[str, str], _Pace] = {}


class HttpClient:
    """A client of one service, safe to share between threads.

    `secret_headers` and `secret_params` go with each request to the base URL's own host, and to no other.
    """

    def __init__(
        self,
        service: str,
        base_url: str,
        policy: HttpPolicy,
        *,
        requests_per_second: float = 3.0,
        headers: Mapping[str, str] | None = None,
        secret_headers: Mapping[str, str] | None = None,
        secret_params: Mapping[str, str] | None = None,
    ) -> None:
        self.service = service
        self.policy = policy
        self._base = _base_url(service, base_url)
        self._interval = policy.wait_scale / requests_per_second
        self._pace = _PACES.setdefault((service, base_url), _Pace())
        self._secret_headers = {name: value.strip() for name, value in (secret_headers or {}).items()}
        self._secret_params = dict(secret_params or {})
        if not all(value.isascii() and value.isprintable() for value in self._secret_headers.values()):
            raise InputError(f"The key for {service} holds characters that no key has. Copy it again.")
        self._client = httpx2.Client(
            headers={"User-Agent": f"whel-graph/{version('whel-graph')}", **(headers or {})},
            timeout=policy.timeout_seconds,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(self, path: str = "", params: Params | None = None, *, accept: Collection[int] = ()) -> Reply:
        return self.request("GET", path, lambda reply: reply, params=params, accept=accept)

    def get_json(self, path: str = "", params: Params | None = None) -> Any:
        return self.request("GET", path, Reply.json, params=params)

    def request(
        self,
        method: str,
        path: str,
        parse: Callable[[Reply], T],
        *,
        params: Params | None = None,
        headers: Mapping[str, str] | None = None,
        json: object = None,
        form: Params | None = None,
        accept: Collection[int] = (),
    ) -> T:
        """Send a request that is safe to repeat until `parse` takes the reply without a `TransientError`.

        `path` is added to the base URL as it is: quote any part that a user wrote. Error statuses listed in `accept`
        reach `parse` like a 200.
        """

        def attempt() -> T:
            with self.stream(method, path, accept, params=params, headers=headers, json=json, data=form) as response:
                reply = Reply(response.status_code, response.headers, self._body(response))
            return parse(reply)

        return self.retry(attempt)

    def retry(self, attempt: Callable[[], T], progress: Callable[[], int] = int) -> T:
        """Call `attempt` until it succeeds. Failures are counted afresh whenever `progress` reaches a new height."""
        failures, reached = 0, progress()
        while True:
            try:
                return attempt()
            except TransientError as error:
                failures = 1 if progress() > reached else failures + 1
                reached = max(reached, progress())
                self._back_off(error, failures)

    @contextmanager
    def stream(self, method: str, path: str, accept: Collection[int], **options: Any) -> Iterator[httpx2.Response]:
        """One attempt, with its body still to be read. Use it inside `retry`."""
        try:
            with closing(self._send(method, path, options)) as response:
                if not response.is_success and response.status_code not in accept:
                    raise self._failure(response, path)
                yield response
        except httpx2.TimeoutException:
            raise TransientError(f"no answer in {self.policy.timeout_seconds:g} s") from None
        except httpx2.ConnectError as error:
            raise TransientError(f"no connection to {self._base.host}: {error}") from None
        except httpx2.HTTPError as error:
            raise TransientError(f"the transfer broke off: {type(error).__name__}") from None
        except httpx2.InvalidURL:
            raise RefusedError(f"The request to {self.service} is too long or cannot be put in a URL.") from None

    def redact(self, text: str) -> str:
        """A short line of a service's own words, without the secrets that it may echo."""
        secrets = [*self._secret_params.values(), *(value.split(" ")[-1] for value in self._secret_headers.values())]
        for secret in filter(None, secrets):
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = text.replace(spelling, "[hidden]")
        return " ".join(text.split())[:300]

    def _send(self, method: str, path: str, options: dict[str, Any]) -> httpx2.Response:
        url = httpx2.URL(f"{str(self._base).rstrip('/')}/{path.lstrip('/')}") if path else self._base
        if params := {**(options.get("params") or {}), **self._secret_params}:
            url = url.copy_merge_params(params)
        request = self._client.build_request(method, url, **(options | {"params": None}))
        request.headers.update(self._secret_headers)
        for _ in range(_MAX_REDIRECTS):
            self._pace.wait(self._interval)
            response = self._client.send(request, stream=True)
            if response.next_request is None:
                return response
            response.close()
            request = self._redirected(response.next_request)
        raise RefusedError(f"{self.service} redirects without end. Check its address.")

    def _redirected(self, request: httpx2.Request) -> httpx2.Request:
        if request.url.scheme not in ("https", self._base.scheme):
            raise RefusedError(f"{self.service} redirects to an address that is not HTTPS. Check its address.")
        if (request.url.scheme, request.url.netloc) != (self._base.scheme, self._base.netloc):
            for name in self._secret_headers:
                request.headers.pop(name, None)
            for name in self._secret_params.keys() & request.url.params.keys():
                request.url = request.url.copy_remove_param(name)
        return request

    def _body(self, response: httpx2.Response) -> bytes:
        # The client's time-out is for each read, which a reply that trickles in would never reach.
        deadline = time.monotonic() + 5 * self.policy.timeout_seconds
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > self.policy.max_reply_bytes:
                raise RefusedError(
                    f"{self.service} sent more than {self.policy.max_reply_bytes:,} bytes in one answer. "
                    "Ask for less, or raise WHEL_HTTP_MAX_REPLY_BYTES."
                )
            if time.monotonic() > deadline:
                raise TransientError("its answer came too slowly")
        return bytes(body)

    def _failure(self, response: httpx2.Response, path: str) -> Exception:
        status = response.status_code
        if status in _TRANSIENT_STATUSES:
            return TransientError(f"HTTP {status}", _retry_after(response.headers.get("Retry-After", "")))
        if status in (404, 410):
            what = self.redact(path.partition("?")[0]) or "such address"
            return RemoteNotFoundError(f"{self.service} has no {what} (HTTP {status}).")
        is_page = "html" in response.headers.get("Content-Type", "")
        words = "" if is_page else self.redact(self._body(response).decode(errors="replace"))
        remedy = "Check its key and your access." if status in (401, 403) else "Check the request and its address."
        return RefusedError(
            f"{self.service} refused the request (HTTP {status}{words and ': '}{words}). {remedy}", status
        )

    def _back_off(self, error: TransientError, failures: int) -> None:
        cause = self.redact(str(error))
        if failures >= self.policy.attempts:
            tries = "1 attempt" if failures == 1 else f"{failures} attempts"
            raise OutageError(f"{self.service} is not available ({cause}; {tries}). Try again later.") from None
        asked = error.retry_after or 0.0
        if asked > self.policy.max_wait_seconds:
            raise OutageError(f"{self.service} asks for a pause of {asked:.0f} s ({cause}). Try again then.") from None
        backoff = min(2.0 ** (failures - 1) * random.uniform(0.75, 1.25), self.policy.max_wait_seconds)
        seconds = max(asked, backoff) * self.policy.wait_scale
        self.policy.notify(f"{self.service}: {cause}; trying again in {seconds:.0f} s")
        self._pace.hold(seconds)


def _base_url(service: str, address: str) -> httpx2.URL:
    try:
        url = httpx2.URL(address.strip())
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"The address of {service} is not a URL. Set one that starts with https:// or http://.")
    return url


def _retry_after(header: str) -> float | None:
    """Seconds to wait, from a number of seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", header.strip()):
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None


def _without_query(record: logging.LogRecord) -> bool:
    """httpx2 logs each URL, and some services take their key in the query string."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            part.copy_with(query=None, userinfo=b"") if isinstance(part, httpx2.URL) else part for part in record.args
        )
    return True


logging.getLogger("httpx2").addFilter(_without_query)
