"""Open Targets' datasets, from its download site."""

import hashlib
import re
import shutil
from functools import cached_property, partial
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pyarrow as pa
import pyarrow.parquet as pq

from adapters.downloads import download
from adapters.http import HttpClient, RemoteNotFoundError, Reply, TransientError
from domain.errors import UnavailableError

# Each under its names from the newest release back.
REQUIRED = (
    ("disease",),
    ("target",),
    ("drug_molecule",),
    ("drug_mechanism_of_action",),
    ("clinical_indication", "drug_indication", "known_drug"),
)
OPTIONAL = ("openfda_significant_adverse_drug_reactions", "drug_warning")

_PART = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.=+ -]{0,150}\.parquet")
_CHECKSUM = re.compile(r"^([0-9a-f]{40})\s+\*?(?:\./)?output/(.+?)\s*$", re.MULTILINE)


class _Links(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.targets: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            self.targets.append(dict(attrs).get("href") or "")


class OpenTargetsFiles:
    """Parts wait in `cache`, laid out like the dataset folders, until a whole dataset is there."""

    def __init__(self, http: HttpClient, release: str, cache: Path) -> None:
        self._http = http
        self._release = release
        self._cache = cache

    def fetch(self, root: Path) -> dict[str, int]:
        """Put the datasets under `root`, and give the rows of each. An optional one that is absent is left out."""
        rows = {}
        for names in (*REQUIRED, *((name,) for name in OPTIONAL)):
            for name in names:
                if parts := self.parts_of(name):
                    (root / name).mkdir(parents=True)
                    rows[name] = sum(_row_count(Path(shutil.copy(part, root / name))) for part in parts)
                    break
            if names in REQUIRED and not rows.get(name):
                raise UnavailableError(
                    f"{self._http.service} has no rows of {' or '.join(names)} under {self._release}/output/. "
                    "A new release may still be uploading: try again later, or check WHEL_OPENTARGETS_FILES_URL."
                )
        return rows

    def parts_of(self, name: str) -> list[Path]:
        """A dataset's parts in the cache, each downloaded and checked. There are none if the release lacks it."""
        return self._http.retry(partial(self._dataset, name))

    @property
    def has_checksums(self) -> bool:
        return bool(self._checksums)

    def _dataset(self, name: str) -> list[Path]:
        """One attempt at a dataset. Part names change, even within a release, so each attempt lists them anew."""
        try:
            parts = self._http.request("GET", f"{self._release}/output/{name}/", listed_parts)
        except RemoteNotFoundError:
            parts = []
        vouched = {path.rpartition("/")[2] for path in self._checksums if path.rpartition("/")[0] == name}
        missing = set(filter(_PART.fullmatch, vouched)) - set(parts)
        if missing and vouched.issuperset(parts):
            raise TransientError(f"the listing of {name} lacks {min(missing)}, which the release's checksums name")
        for number, part in enumerate(parts, 1):
            self._http.policy.notify(f"Open Targets {self._release}: {name}, part {number} of {len(parts)}")
            self._part(f"{name}/{part}")
        return [self._cache / name / part for part in parts]

    def _part(self, path: str) -> None:
        target = self._cache / path
        check = partial(_check, sha1=self._checksums.get(path))
        try:
            check(target)
        except TransientError:  # not there yet, or the release has been corrected since it was kept
            target.unlink(missing_ok=True)
        try:
            download(self._http, f"{self._release}/output/{quote(path)}", target, check=check)
        except RemoteNotFoundError:
            raise TransientError(f"{path} is listed but not there") from None

    @cached_property
    def _checksums(self) -> dict[str, str]:
        """SHA-1 by path under output/, where the release publishes them."""
        try:
            text = self._http.get(f"{self._release}/release_data_integrity").text
        except RemoteNotFoundError:
            return {}
        return {path: sha1 for sha1, path in _CHECKSUM.findall(text)}


def listed_parts(reply: Reply) -> list[str]:
    """Only plain file names are taken from the page, so no link can lead to another host or folder."""
    links = _Links(reply.text).targets
    if not links:
        raise TransientError("its answer is not a directory listing")
    try:
        names = {unquote(urlsplit(link).path.rpartition("/")[2]) for link in links}
    except ValueError:
        raise TransientError("its directory listing has a broken link") from None
    return sorted(filter(_PART.fullmatch, names))


def _check(path: Path, sha1: str | None) -> None:
    _row_count(path)
    with path.open("rb") as file:
        if sha1 and hashlib.file_digest(file, "sha1").hexdigest() != sha1:
            raise TransientError(f"{path.stem} does not match the release's checksum")


def _row_count(path: Path) -> int:
    try:
        return int(pq.read_metadata(path).num_rows)
    except (pa.ArrowException, OSError):
        raise TransientError(f"{path.stem} is not a Parquet file") from None
