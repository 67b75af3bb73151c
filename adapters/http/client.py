"""A client of one service."""

import random
import ssl
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from importlib.metadata import version
from typing import Any, Self, TypeVar

import httpx2

from adapters.http.pacing import HttpPolicy, pace_of, retry_after
from adapters.http.replies import OutageError, RefusedError, RemoteNotFoundError, Reply, TransientError
from adapters.http.secrets import Secrets
from domain.errors import InputError

T = TypeVar("T")
Params = Mapping[str, str | int | float]

_TRANSIENT_STATUSES = frozenset({408, 425, 429, *range(500, 600)})
_MAX_REDIRECTS = 10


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
        transport: httpx2.BaseTransport | None = None,
    ) -> None:
        self.service = service
        self.policy = policy
        self._base = _base_url(service, base_url)
        self._interval = policy.wait_scale / requests_per_second
        self._pace = pace_of(service, base_url)
        self._secrets = Secrets(service, secret_headers or {}, secret_params or {})
        self._client = httpx2.Client(
            headers={"User-Agent": f"whel-graph/{version('whel-graph')}", **(headers or {})},
            timeout=policy.timeout_seconds,
            verify=_tls(),
            transport=transport,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(self, path: str = "", params: Params | None = None, *, accept: Collection[int] = ()) -> Reply:
        return self.request("GET", path, lambda reply: reply, params=params, accept=accept)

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
        failures = 0
        reached = progress()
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
        return " ".join(self._secrets.hidden_in(text).split())[:300]

    def _send(self, method: str, path: str, options: dict[str, Any]) -> httpx2.Response:
        url = httpx2.URL(f"{str(self._base).rstrip('/')}/{path.lstrip('/')}") if path else self._base
        if params := {**(options.get("params") or {}), **self._secrets.params}:
            url = url.copy_merge_params(params)
        request = self._client.build_request(method, url, **(options | {"params": None}))
        request.headers.update(self._secrets.headers)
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
            self._secrets.remove_from(request)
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
            return TransientError(f"HTTP {status}", retry_after(response.headers.get("Retry-After", "")))
        if status in (404, 410):
            what = self.redact(path.partition("?")[0]) or "such address"
            return RemoteNotFoundError(f"{self.service} has no {what} (HTTP {status}).")
        is_page = "html" in response.headers.get("Content-Type", "")
        words = "" if is_page else self.redact(self._body(response).decode(errors="replace"))
        said = f": {words}" if words else ""
        return RefusedError(f"{self.service} refused the request (HTTP {status}{said}). {self._remedy(status)}", status)

    def _remedy(self, status: int) -> str:
        if status not in (401, 403):
            return "Check the request and its address."
        if self._secrets.headers or self._secrets.params:
            return "Check its key and your access."
        return "A firewall or a proxy may be turning this program away. Check its address, or try another network."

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


@cache
def _tls() -> ssl.SSLContext:
    """Loading the trusted certificates costs more than a request, so clients share them."""
    return httpx2.create_ssl_context()
