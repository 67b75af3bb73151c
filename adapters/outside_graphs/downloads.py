"""The public graphs and score tables, fetched from their publishers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from adapters.downloads import download
from adapters.http import HttpClient, HttpPolicy, RefusedError, Reply, TransientError
from domain.errors import InputError
from domain.outside_graphs import Source

BASE_URLS: Mapping[Source, str] = {
    Source.DRKG: "https://dgl-data.s3-us-west-2.amazonaws.com",
    Source.PRIMEKG: "https://dataverse.harvard.edu",
    Source.MATRIX: "https://huggingface.co",
}

_SCORES = "everycure/matrix-scores"
_SHARD = re.compile(r"data/scores/([\w-]+\.parquet)")
_REVISION = re.compile(r"[0-9a-f]{40}")


@dataclass(frozen=True, slots=True)
class _Remote:
    path: str
    name: str
    start: bytes


def download_graphs(
    names: Iterable[str], out: Path, policy: HttpPolicy, base_urls: Mapping[Source, str] | None = None
) -> list[Path]:
    """Fetch each named source into a folder of its own under `out`, and give the files. Finished ones are kept."""
    urls = {**BASE_URLS, **(base_urls or {})}
    files = []
    for source in downloadable(names):
        with HttpClient(source.label, urls[source], policy) as client:
            for remote in _remotes(source, client, out / source):
                target = out / source / remote.name
                download(client, remote.path, target, check=_starts_rightly(remote))
                files.append(target)
    return files


def downloadable(names: Iterable[str]) -> list[Source]:
    """The sources of these names. Call it first to refuse a wrong name before any other long download."""
    sources = []
    for name in dict.fromkeys(name.strip().lower() for name in names):
        if name == Source.TXGNN:
            raise InputError("TxGNN publishes no score table. Export one as CSV, then run `whel validation load FILE`.")
        if name not in BASE_URLS:
            raise InputError(f"There is no graph {name!r} to download. Choose from {', '.join(BASE_URLS)}.")
        sources.append(Source(name))
    return sources


def _remotes(source: Source, client: HttpClient, folder: Path) -> list[_Remote]:
    if source is Source.DRKG:
        return [_Remote("dataset/DRKG/drkg.tar.gz", "drkg.tar.gz", b"\x1f\x8b")]
    if source is Source.PRIMEKG:
        return [_Remote("api/access/datafile/6180620", "kg.csv", b"relation,")]
    revision, paths = client.request("GET", f"api/datasets/{_SCORES}", _listing)
    # Shards of two revisions must never be loaded as one table.
    others = sorted(entry.name for entry in folder.glob("revision-*") if entry.name != f"revision-{revision[:12]}")
    if others:
        raise InputError(f"MATRIX has a newer revision than {folder / others[0]}. Delete that folder, and fetch again.")
    shards = [
        _Remote(f"datasets/{_SCORES}/resolve/{revision}/{path}", f"revision-{revision[:12]}/{match[1]}", b"PAR1")
        for path in sorted(paths)
        if (match := _SHARD.fullmatch(path))
    ]
    if not shards:
        raise RefusedError(f"{_SCORES} has no Parquet file under data/scores. Download its scores yourself.")
    return [
        *shards,
        _Remote("api/datasets/everycure/drug-list/parquet/default/train/0.parquet", "drug-list.parquet", b"PAR1"),
    ]


def _listing(reply: Reply) -> tuple[str, list[str]]:
    body = reply.json()
    try:
        if _REVISION.fullmatch(body["sha"]):
            return body["sha"], [str(file["rfilename"]) for file in body["siblings"]]
    except (KeyError, TypeError):
        pass
    raise TransientError("its answer does not list the dataset's files")


def _starts_rightly(remote: _Remote) -> Callable[[Path], None]:
    """A sign-in or error page under HTTP 200 must not be kept as the graph."""

    def check(file: Path) -> None:
        with file.open("rb") as stream:
            if stream.read(len(remote.start)) != remote.start:
                raise TransientError(f"what came is not {remote.name}")

    return check
