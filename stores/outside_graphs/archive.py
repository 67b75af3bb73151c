"""One outside source on disk: a ZIP file of its manifest and its Parquet parts."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import to_json

from domain.outside_graphs import Contents, NodeKind
from stores.outside_graphs.schema import NODE_PROPERTIES, edge_properties
from stores.parquet import ARROW_TYPES, END, START

FORMAT_VERSION = 2
DESCRIPTION = "manifest.json"


def folder_of(name: str, head: str | None = None, tail: str | None = None) -> str:
    """Where the parts of a label lie, or those of a relationship type between two labels."""
    return "/".join(filter(None, (name, head, tail))) + "/"


def write_archive(path: Path, contents: Contents, *, converted_from: str | None = None) -> None:
    """`converted_from` is the digest of the Ladybug file that it stands for."""
    description = {"format": FORMAT_VERSION, "converted_from": converted_from, "manifest": contents.manifest}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(DESCRIPTION, to_json(description))
        for kind in NodeKind:
            nodes = [node for node in contents.nodes if node.kind is kind]
            columns = {name: [getattr(node, name) for node in nodes] for name in NODE_PROPERTIES}
            _add(archive, folder_of(kind), pa.table(columns, _arrow_schema(NODE_PROPERTIES)))
        for batch in contents.edges:
            schema = _arrow_schema({START: "str", END: "str", **edge_properties(batch.meaning)})
            table = batch.table.rename_columns(schema.names).cast(schema)
            _add(archive, folder_of(batch.meaning, batch.head, batch.tail), table)


def _add(archive: zipfile.ZipFile, folder: str, table: pa.Table) -> None:
    if len(table):
        data = io.BytesIO()
        pq.write_table(table, data, compression="zstd")
        archive.writestr(f"{folder}{len(archive.filelist):05}.parquet", data.getvalue())


def _arrow_schema(properties: Mapping[str, str]) -> pa.Schema:
    return pa.schema({name: ARROW_TYPES[declared] for name, declared in properties.items()})
