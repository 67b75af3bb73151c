"""Writing an export into a folder."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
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
    """`left_out` counts what the format cannot hold.

    `signals_left_out` gives its signals by reason: `class`, `combination`, `not_a_drug` or `needs_review`.
    """

    snapshot: str
    format: Format
    files: tuple[Path, ...]
    left_out: dict[str, int]
    signals_left_out: dict[str, int] = field(default_factory=dict)


def export(service: "Service", name: str, folder: Path, *, overwrite: bool = False) -> Export:
    """No file appears until all are written."""
    if name.lower() not in list(Format):
        raise InputError(f"{name[:50]!r} is no export format. Choose from {', '.join(Format)}.")
    from knowledge_graph.exports.kgx import signals_left_out
    from stores.files import move_into_place, staging_folder

    chosen = Format(name.lower())
    graph = service.graph()
    try:
        with staging_folder(folder) as staging:
            left_out = _write(graph, chosen, staging)
            files = {written: folder / written.name for written in sorted(staging.iterdir())}
            taken = [path for path in files.values() if path.exists()]
            if taken and not overwrite:
                raise InputError(f"{taken[0]} exists. Choose another folder, or ask to overwrite it (--overwrite).")
            for written, path in files.items():
                move_into_place(written, path)
    except OSError as error:
        raise StorageError(f"The export cannot be written in {folder}: {error}. Name a folder with room.") from error
    return Export(
        snapshot=graph.snapshot.id,
        format=chosen,
        files=tuple(files.values()),
        left_out=left_out,
        signals_left_out=signals_left_out(graph) if chosen is Format.KGX else {},
    )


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
