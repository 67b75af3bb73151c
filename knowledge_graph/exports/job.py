"""Writing an export into a folder."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from domain.errors import InputError, StorageError

if TYPE_CHECKING:
    from knowledge_graph.served import ServedGraph
    from knowledge_graph.service import Service


class Format(StrEnum):
    KGX = "kgx"
    GRAPHML = "graphml"
    CSV = "csv"
    XLSX = "xlsx"


@dataclass(frozen=True, slots=True)
class Export:
    """`left_out` counts what the format cannot hold."""

    snapshot: str
    format: Format
    files: tuple[Path, ...]
    left_out: dict[str, int]


def export(service: "Service", name: str, folder: Path, *, overwrite: bool = False) -> Export:
    """No file appears until all are written."""
    if name.lower() not in list(Format):
        raise InputError(f"{name[:50]!r} is no export format. Choose from {', '.join(Format)}.")
    chosen, graph = Format(name.lower()), service.graph()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".whel-export-", dir=folder) as staging:
            left_out = _write(graph, chosen, Path(staging))
            files = {written: folder / written.name for written in sorted(Path(staging).iterdir())}
            if not overwrite and (taken := [path for path in files.values() if path.exists()]):
                raise InputError(f"{taken[0]} exists. Choose another folder, or ask to overwrite it (--overwrite).")
            for written, path in files.items():
                written.replace(path)
    except OSError as error:
        raise StorageError(f"The export cannot be written in {folder}: {error}. Name a folder with room.") from error
    return Export(graph.snapshot.id, chosen, tuple(files.values()), left_out)


def _write(graph: "ServedGraph", chosen: Format, folder: Path) -> dict[str, int]:
    from adapters.tables.writing import write_csv, write_workbook
    from knowledge_graph.exports.tables import TABLES

    match chosen:
        case Format.KGX:
            from knowledge_graph.exports.kgx import write_kgx

            return write_kgx(graph, folder)
        case Format.GRAPHML:
            from knowledge_graph.exports.networks import write_graphml

            write_graphml(graph.snapshot, folder / "whel.graphml")
        case Format.CSV:
            for name, (columns, rows) in TABLES.items():
                (folder / f"{name}.csv").write_bytes(write_csv(columns, rows(graph)).encode("utf-8-sig"))
        case Format.XLSX:
            sheets = {name: (columns, rows(graph)) for name, (columns, rows) in TABLES.items()}
            (folder / "whel.xlsx").write_bytes(write_workbook(sheets))
    return {}
