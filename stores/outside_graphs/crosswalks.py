"""The crosswalks in a workspace: a Parquet file of links each, with its description in the file's metadata."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import TypeAdapter

from domain.errors import NotFoundError, StorageError
from domain.identifiers import content_id
from domain.outside_graphs import Crosswalk, Link
from stores.outside_graphs.files import writing

FORMAT_VERSION = 1

_CROSSWALK = TypeAdapter(Crosswalk)


class CrosswalkStore:
    def __init__(self, outside_folder: Path) -> None:
        self._folder = outside_folder / "crosswalks"

    def all(self) -> list[Crosswalk]:
        return sorted(map(_description, self._folder.glob("*.parquet")), key=lambda crosswalk: crosswalk.file.name)

    def links(self, crosswalk: Crosswalk) -> list[Link]:
        path = self._file(crosswalk.file.name)
        with _reading(path):
            columns = pq.ParquetFile(path).read().to_pydict()
        return list(zip(columns["one"], columns["other"], strict=True))

    def write(self, crosswalk: Crosswalk, links: Sequence[Link]) -> None:
        metadata = {"format_version": str(FORMAT_VERSION), "crosswalk": _CROSSWALK.dump_json(crosswalk)}
        schema = pa.schema({"one": pa.string(), "other": pa.string()}, metadata)
        with writing(self._file(crosswalk.file.name)) as file:
            pq.write_table(pa.table([[link[0] for link in links], [link[1] for link in links]], schema=schema), file)

    def remove(self, name: str) -> None:
        try:
            self._file(name).unlink()
        except FileNotFoundError:
            raise NotFoundError(f"Nothing named {name!r} is loaded. `whel validation sources` lists what is.") from None

    def _file(self, name: str) -> Path:
        return self._folder / f"{content_id(name)}.parquet"


def _description(path: Path) -> Crosswalk:
    with _reading(path):
        metadata = pq.read_schema(path).metadata or {}
        if int(metadata[b"format_version"]) > FORMAT_VERSION:
            raise StorageError(f"{path} was written by a newer Whel Graph. Upgrade Whel Graph, or delete the file.")
        return _CROSSWALK.validate_json(metadata[b"crosswalk"])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, KeyError, ValueError) as error:
        raise StorageError(f"The crosswalk {path} is damaged. Delete it, and load its source file again.") from error
