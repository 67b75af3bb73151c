"""Mondo's OBO file, from its releases on GitHub."""

import re
from pathlib import Path

from adapters.downloads import download
from adapters.http import HttpClient, RemoteNotFoundError, TransientError
from domain.errors import NotFoundError, UnavailableError

LATEST = "latest/download/mondo.obo"

_VERSION = re.compile(rb"^data-version: \S*?([0-9]{4}-[0-9]{2}-[0-9]{2})", re.MULTILINE)
_HEADER_BYTES = 2**16


def fetch_mondo(http: HttpClient, release: str | None, target: Path) -> str:
    """Download that release, or else the latest, and give the release that the file says it is."""
    try:
        download(http, f"download/v{release}/mondo.obo" if release else LATEST, target, check=_date)
    except RemoteNotFoundError:
        raise NotFoundError(
            f"Mondo has no mondo.obo in the release {release or 'that is latest'}. "
            "Give --mondo-release the date of a release, or check WHEL_MONDO_URL."
        ) from None
    found = _date(target)
    if release not in (None, found):
        target.unlink()
        raise UnavailableError(f"Mondo's download of {release} says that it is {found}. Ask for {found} instead.")
    return found


def _date(path: Path) -> str:
    with path.open("rb") as file:
        version = _VERSION.search(file.read(_HEADER_BYTES))
    if version is None:
        raise TransientError("its download is not an OBO file with a data-version")
    return version[1].decode()
