"""Where open copies of papers and their supplements are, and fetching them."""

import ipaddress
import socket
from urllib.parse import quote, urlsplit

import httpx2
from pydantic import BaseModel

from adapters.http import HttpClient, HttpPolicy, OutageError, RefusedError, RemoteNotFoundError
from adapters.literature.replies import checked

UNPAYWALL_URL = "https://api.unpaywall.org/v2"
EUROPE_PMC_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"

_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")


class Location(BaseModel):
    url_for_pdf: str | None = None
    url: str | None = None
    license: str | None = None


class OpenAccess(BaseModel):
    is_oa: bool
    oa_locations: list[Location] = []


class Unpaywall:
    def __init__(self, base_url: str, policy: HttpPolicy, contact: str) -> None:
        self.http = HttpClient("Unpaywall", base_url, policy, requests_per_second=5, secret_params={"email": contact})
        self._home = urlsplit(base_url)[:2]

    def find(self, doi: str) -> OpenAccess | None:
        try:
            return self.http.request("GET", quote(doi, safe=""), checked(lambda r: OpenAccess.model_validate(r.json())))
        except RemoteNotFoundError:
            return None

    def download(self, url: str) -> bytes:
        """The address comes from a third party, so it must be public HTTPS, or on the Unpaywall server itself."""
        try:
            is_home = urlsplit(url)[:2] == self._home
            if not is_home:
                _require_public(httpx2.URL(url))
        except (ValueError, httpx2.InvalidURL):
            raise RefusedError("The copy's address is not a URL.") from None
        with _PublicClient("The copy's host", url, self.http.policy, requests_per_second=1) as client:
            return client.get().content


class EuropePmc:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("Europe PMC", base_url, policy)

    def supplements(self, pmcid: str) -> bytes | None:
        """A zip file of an open article's supplements, if it has any."""
        path = f"{quote(pmcid, safe='')}/supplementaryFiles"
        content = self.http.get(path, {"includeInlineImage": "false"}, accept=(404,)).content
        return content if content.startswith(b"PK") else None


class _PublicClient(HttpClient):
    def _redirected(self, request: httpx2.Request) -> httpx2.Request:
        _require_public(request.url)
        return super()._redirected(request)


def is_public(address: str) -> bool:
    """An IPv6 address that wraps an IPv4 address is judged by that one."""
    found = ipaddress.ip_address(address)
    if isinstance(found, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(found.packed[-4:]) if found in _NAT64 else None
        found = found.ipv4_mapped or found.sixtofour or translated or found
    return found.is_global and not (found.is_multicast or found.is_reserved)


def _require_public(url: httpx2.URL) -> None:
    try:
        found = socket.getaddrinfo(url.host, None) if url.scheme == "https" else []
    except (OSError, UnicodeError):
        raise OutageError(f"The host {url.host} cannot be found.") from None
    if not found or not all(is_public(str(entry[4][0])) for entry in found):
        raise RefusedError("The copy is not at a public HTTPS address, and was not fetched.")
