"""One small request to each source, for `whel doctor --online`."""

from collections.abc import Callable
from functools import partial

from adapters.fetch import drugcentral_file, mondo_file
from adapters.fetch.chembl_api import ChemblApi
from adapters.fetch.opentargets_api import OpenTargetsApi
from adapters.fetch.opentargets_files import listed_parts
from adapters.fetch.settings import FetchSettings
from adapters.http import HttpClient, HttpPolicy
from domain.errors import UnavailableError

_GZIP_MARK = b"\x1f\x8b"
_OBO_MARK = b"format-version:"


def probes(settings: FetchSettings, policy: HttpPolicy) -> dict[str, Callable[[], str]]:
    """By service, a function that says what it found or raises an error that says what differs."""

    def asking(service: str, url: str, ask: Callable[[HttpClient], str]) -> str:
        with HttpClient(service, url, policy) as http:
            return ask(http)

    services: dict[str, tuple[str, Callable[[HttpClient], str]]] = {
        "Open Targets": (settings.opentargets_api_url, lambda http: OpenTargetsApi(http).probe()),
        "Open Targets' download site": (settings.opentargets_files_url, _opentargets_files),
        "ChEMBL": (settings.chembl_url, lambda http: ChemblApi(http).probe()),
        "Mondo": (settings.mondo_url, partial(_file_start, path=mondo_file.LATEST, mark=_OBO_MARK)),
        "DrugCentral": (settings.drugcentral_url, partial(_file_start, path=drugcentral_file.PATH, mark=_GZIP_MARK)),
    }
    return {service: partial(asking, service, url, ask) for service, (url, ask) in services.items()}


def _opentargets_files(http: HttpClient) -> str:
    if not http.request("GET", "latest/output/target/", listed_parts):
        raise UnavailableError("Its latest release lists no Parquet part under output/target/. Its layout has changed.")
    return "It lists the parts of its latest release."


def _file_start(http: HttpClient, *, path: str, mark: bytes) -> str:
    """The connection is closed after the first bytes, so a large file is not downloaded."""
    name = path.rpartition("/")[2]

    def first_bytes() -> bytes:
        with http.stream("GET", path, ()) as response:
            return next(iter(response.iter_bytes(len(mark))), b"")

    if not http.retry(first_bytes).startswith(mark):
        raise UnavailableError(f"What it serves as {name} is another kind of file. Check its address.")
    return f"It serves {name}."
