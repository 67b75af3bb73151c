"""The Arrow types of BioCypher's Parquet parts."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from domain.errors import InputError
from domain.graph import GraphSchema, TypeSchema

START = ":START_ID"
END = ":END_ID"

ARROW_TYPES = {
    "str": pa.string(),
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "str[]": pa.list_(pa.string()),
}


def parts(folder: Path, kind: TypeSchema) -> list[Path]:
    return sorted(folder.glob(f"{kind.name}-part*.parquet"))


def apply_declared_types(folder: Path, schema: GraphSchema) -> None:
    """BioCypher infers each part's types from its values, so parts disagree and an empty column has no type."""
    for kind in (*schema.nodes, *schema.edges):
        for part in parts(folder, kind):
            inferred = pq.read_schema(part)
            declared = pa.schema((name, ARROW_TYPES[kind.properties.get(name, "str")]) for name in inferred.names)
            if inferred.types == declared.types:
                continue
            try:
                pq.write_table(pq.ParquetFile(part).read().cast(declared), part, compression="zstd")
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
                raise InputError(
                    f"A property of {kind.name} does not fit its type in schema_config.yaml: {error}"
                ) from None
