"""Resolving a list of names, given directly or in a file."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from adapters.tables import decode, parse_table, read_bytes
from adapters.tables.columns import key
from domain.errors import InputError, TooLargeError
from domain.resolution import Resolution
from knowledge_graph.resolution.outcomes import label_of as label_of
from knowledge_graph.resolution.resolver import Resolver

MAX_NAMES = 100_000
COLUMNS = ("name", "status", "kind", "ids", "resolved_as", "method", "qualifiers", "reason", "detail", "candidates")

_MAX_BYTES = 32 * 2**20


class NameType(StrEnum):
    DRUG = "drug"
    CONDITION = "condition"


_HEADERS = {
    NameType.DRUG: ("drug", "drug name", "intervention", "compound", "medication", "name", "names"),
    NameType.CONDITION: ("condition", "condition name", "disease", "name", "names"),
}


def resolve_names(resolver: Resolver, kind: NameType, names: Sequence[str]) -> list[Resolution]:
    """One answer for each name, in order, by the served snapshot's registry and decisions. Nothing is queued."""
    if len(names) > MAX_NAMES:
        raise TooLargeError(
            f"Up to {MAX_NAMES:,} names are resolved at once, and these are {len(names):,}. Split them."
        )
    resolve = resolver.drug if kind is NameType.DRUG else resolver.condition
    return [resolve(name.encode(errors="replace").decode()) for name in names]


def read_names(path: Path, kind: NameType, column: str | None = None) -> list[str]:
    """A table's column of names. A .txt file is a plain list, a name a line, unless a column is asked for."""
    data = read_bytes(path, _MAX_BYTES)
    if column is None and path.name.lower().removesuffix(".gz").endswith(".txt"):
        lines = [line.strip() for line in decode(data, str(path)).splitlines() if line.strip()]
        if not any("\t" in line for line in lines):
            return lines[1:] if lines and key(lines[0]) in map(key, _HEADERS[kind]) else lines
    wanted = [column] if column else _HEADERS[kind]
    table = parse_table(data, str(path), optional=wanted, max_bytes=_MAX_BYTES)
    found = next((name for name in wanted if name in table.columns), None)
    if found is None:
        raise InputError(
            f"{path} has no column {wanted[0]!r}; found {', '.join(map(repr, table.columns[:20]))}. "
            "Name the column with --column, or save a plain list, a name a line, as .txt."
        )
    return table.convert(lambda row: row.optional_text(found) or "")


def row_of(found: Resolution) -> tuple[object, ...]:
    """The cells under `COLUMNS`."""
    return (
        found.name,
        found.status,
        found.kind,
        found.ids,
        label_of(found),
        found.method,
        found.qualifiers,
        found.reason,
        found.detail,
        [candidate.id_and_label for candidate in found.candidates],
    )
