"""The standard library's HTTP client, for a service whose firewall turns away httpx's TLS handshake.

Only the connection differs. Redirects, retries, limits and redaction stay with `HttpClient`.
"""

import urllib.request
from collections.abc import Iterator
from http.client import HTTPException, HTTPResponse
from urllib.error import URLError

import httpx2

_CHUNK_BYTES = 2**16


class UrllibTransport(httpx2.BaseTransport):
    def __init__(self) -> None:
        # Unlike `build_opener`, this follows no redirect and raises for no status.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.ProxyHandler())
        self._opener.add_handler(urllib.request.HTTPHandler())
        self._opener.add_handler(urllib.request.HTTPSHandler())
        self._opener.add_handler(urllib.request.UnknownHandler())

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        outgoing = urllib.request.Request(
            str(request.url.copy_with(userinfo=b"")),
            data=request.read() or None,
            headers=dict(request.headers),
            method=request.method,
        )
        try:
            response = self._opener.open(outgoing, timeout=request.extensions["timeout"]["read"])
        except (OSError, HTTPException) as error:
            raise _translated(error) from None
        headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in response.getheaders()]
        return httpx2.Response(response.status, headers=headers, stream=_Body(response))


class _Body(httpx2.SyncByteStream):
    def __init__(self, response: HTTPResponse) -> None:
        self._response = response

    def __iter__(self) -> Iterator[bytes]:
        try:
            while chunk := self._response.read1(_CHUNK_BYTES):
                yield chunk
        except (OSError, HTTPException) as error:
            raise _translated(error) from None
        if self._response.length:
            raise httpx2.ReadError("the body is shorter than announced")

    def close(self) -> None:
        self._response.close()


def _translated(error: Exception) -> httpx2.TransportError:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return httpx2.ReadTimeout("timed out")
    if isinstance(error, URLError):
        return httpx2.ConnectError(str(cause))
    return httpx2.ReadError(type(error).__name__)
