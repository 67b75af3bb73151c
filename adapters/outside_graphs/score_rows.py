"""The rows of TxGNN's and MATRIX's score tables, in one shape."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.primekg import bare_id
from domain.errors import InputError

ROW = pa.schema(
    {
        "drug": pa.string(),
        "drug_name": pa.string(),
        "disease": pa.string(),
        "disease_name": pa.string(),
        "relation": pa.string(),
        "score": pa.float64(),
        "rank": pa.int64(),
        "quantile_rank": pa.float64(),
        "known": pa.bool_(),
    }
)

_BATCH_ROWS = 100_000
_MATRIX_NUMBERS = {"transformed_treat_score": "score", "rank_drug": "rank", "quantile_rank": "quantile_rank"}
_MATRIX_FLAGS = ("is_known_positive", "is_known_negative")
_MATRIX = ("source", "target", *_MATRIX_NUMBERS, *_MATRIX_FLAGS)
_TRUE = ("true", "t", "yes", "y", "1", "1.0", "-1", "-1.0")
# One entry of a dictionary as pandas writes it into a cell: 'DB00331': 1.2 or 'DB00331': np.float32(1.2).
_ENTRY = re.compile(r"""['"](DB[0-9]+)['"]\)?\s*:\s*(?:[a-z][\w.]*\()?([^\s,)}]+)""")

_Row = dict[str, Any]


def matrix_rows(file: InputFile) -> Iterator[pa.Table]:
    return _matrix_parquet(file) if file.is_parquet else _batched(_matrix_text(file))


def txgnn_rows(file: InputFile) -> Iterator[pa.Table]:
    return _batched(_txgnn_by_disease(file) if "prediction" in file.columns else _txgnn_by_pair(file))


def _batched(rows: Iterator[_Row]) -> Iterator[pa.Table]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield pa.Table.from_pylist(batch, ROW)


def _matrix_parquet(file: InputFile) -> Iterator[pa.Table]:
    """The full release has 40 million rows, which never become Python objects."""
    for batch in file.batches(_MATRIX):
        names = {"source": "drug", "target": "disease"} | _MATRIX_NUMBERS
        columns = {name: batch[label] for label, name in names.items() if label in batch.column_names}
        try:
            flags = [batch[flag].cast(pa.bool_()) for flag in _MATRIX_FLAGS if flag in batch.column_names]
            if flags:
                columns["known"] = pc.or_kleene(flags[0], flags[-1])
            columns["relation"] = pa.repeat("treat score", len(batch))
            table = pa.table(
                [columns.get(field.name, pa.nulls(len(batch))).cast(field.type) for field in ROW], ROW.names
            )
        except pa.ArrowException as error:
            raise InputError(f"{file.path} has a column of the wrong type ({error}). Export it again.") from None
        for name in ("score", "quantile_rank"):
            table = table.set_column(
                ROW.names.index(name), name, pc.if_else(pc.is_finite(table[name]), table[name], None)
            )
        yield table


def _matrix_text(file: InputFile) -> Iterator[_Row]:
    has_flags = not file.columns.isdisjoint(_MATRIX_FLAGS)
    for line, (drug, disease, score, rank, quantile, *flags) in file.rows(_MATRIX, _MATRIX_NUMBERS):
        place = _number(file, line, rank)
        if place is not None and not (place.is_integer() and 0 <= place < 2**31):
            raise file.error(line, f"rank_drug is {rank}. Write a whole number.")
        yield {
            "drug": drug,
            "disease": disease,
            "relation": "treat score",
            "score": _number(file, line, score),
            "rank": place and int(place),
            "quantile_rank": _number(file, line, quantile),
            "known": any(flag.lower() in _TRUE for flag in flags) if has_flags else None,
        }


def _txgnn_by_pair(file: InputFile) -> Iterator[_Row]:
    score_column = "txgnn_score" if "txgnn_score" in file.columns else "score"
    columns = ("drugbank_id", "drug_name", "disease_id", "disease_name", "relation", score_column, "label")
    for line, (drug, drug_name, disease, name, relation, score, label) in file.rows(columns, [score_column]):
        yield {
            "drug": drug,
            "drug_name": drug_name or None,
            "disease": bare_id(disease) or name,
            "disease_name": name or None,
            "relation": _relation(file, line, relation),
            "score": _number(file, line, score),
            "known": label.lower() in _TRUE if label else None,
        }


def _txgnn_by_disease(file: InputFile) -> Iterator[_Row]:
    """TxGNN's own DataFrame saved as CSV: a row a disease, with a dictionary of every drug's score."""
    for line, (disease, name, relation, scores, labels) in file.rows(
        ("id", "name", "relation", "prediction", "labels")
    ):
        entries = _ENTRY.findall(scores)
        if not scores.endswith("}") or len(entries) != scores.count(":"):
            raise file.error(
                line, "Prediction is not a whole {DrugBank id: score}. A spreadsheet cuts such long cells."
            )
        known = {drug: label in _TRUE for drug, label in _ENTRY.findall(labels)}
        row = {"disease": bare_id(disease), "disease_name": name or None, "relation": _relation(file, line, relation)}
        for drug, score in entries:
            yield row | {"drug": drug, "score": _number(file, line, score), "known": known.get(drug)}


def _relation(file: InputFile, line: int, cell: str) -> str:
    """A contraindication score must never pass for an indication score, so the file's name is heeded too."""
    text = cell.lower() or file.path.name.lower()
    if "contra" in text:
        return "contraindication score"
    if re.search("off.?label", text):
        return "off-label score"
    if cell and "indication" not in text:
        raise file.error(
            line, f"the relation {cell[:60]!r} is not known. Write indication, contraindication or off-label."
        )
    return "indication score"


def _number(file: InputFile, line: int, cell: str) -> float | None:
    if cell.lower() in ("", "na", "null", "none"):
        return None
    try:
        number = float(cell)
    except ValueError:
        raise file.error(line, f"{cell[:60]!r} is not a number. Write digits, or leave the cell empty.") from None
    return number if math.isfinite(number) else None
