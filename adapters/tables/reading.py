"""From a file in any of the formats to a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

from adapters.expansion import refuse_dense, refuse_dense_json
from adapters.tables.columns import Columns, Record, shown
from adapters.tables.delimited import read_delimited
from adapters.tables.json_lines import is_json, read_json_lines
from adapters.tables.numbers import Notation
from adapters.tables.rows import Row, RowError, Table, refuse
from adapters.tables.text import MAX_BYTES, decode, read_bytes, unpack
from adapters.tables.workbook import read_workbook
from domain.errors import InputError, TooLargeError

MAX_ROWS = 1_000_000

_RULE = re.compile(r"[-=_]{3}[-=_\s]*")
_XLSX_START = b"PK\x03\x04"
_XLS_START = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether unpacked bytes are no text, and are for `parse_table` to read or to refuse with a remedy."""
    return data.startswith((_XLSX_START, _XLS_START))


def read_table(
    path: Path,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """Read CSV, TSV, XLSX or JSON Lines, gzipped or not, telling them apart by content.

    Headers match in any case and spacing. `aliases` gives a column's other names: `{"drug": ["intervention"]}`.
    A header with no rows under it is an empty table.
    """
    return parse_table(
        data=read_bytes(path, max_bytes),
        source=str(path),
        required=required,
        optional=optional,
        aliases=aliases,
        max_bytes=max_bytes,
    )


def parse_table(
    data: bytes,
    source: str,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] | None = None,
    max_bytes: int = MAX_BYTES,
) -> Table:
    """As `read_table`, from bytes; `source` names them in errors."""
    columns = Columns(required, optional, aliases or {})
    data = unpack(data, source, max_bytes)
    if data.startswith(_XLS_START):
        raise InputError(f"{source} is an old .xls workbook or has a password. Save it as plain .xlsx or as CSV.")
    if data.startswith(_XLSX_START):
        sheet, source = read_workbook(data, source, columns, max_bytes)
        return _table(*_under_header(sheet, source, columns), source, columns)
    text = decode(data, source)
    if is_json(text, source):
        refuse_dense_json(text, source)
        return _table(*read_json_lines(text, source, columns), source, columns)
    records, separator = read_delimited(text, source, columns)
    refuse_dense(text, separator, source)
    header, body = _under_header(records, source, columns)
    if header and not columns.missing(header.cells):
        _refuse_overflow(header, body, source, separator)
    return _table(header, body, source, columns, decimal_mark="," if separator == ";" else ".")


def _under_header(records: Iterable[Record], source: str, columns: Columns) -> tuple[Record | None, list[Record]]:
    rows = list(islice(records, MAX_ROWS + 1))
    _limit(rows, source)
    if (header := columns.header(rows)) is None:
        return None, []
    return header, [row for row in rows if row.line > header.line and not _is_layout(row.cells, header.cells)]


def _limit(rows: Sequence[Record], source: str) -> None:
    if len(rows) > MAX_ROWS:
        raise TooLargeError(f"{source} has more than {MAX_ROWS:,} rows. Split it into smaller files.")


def _is_layout(cells: Sequence[str], header: Sequence[str]) -> bool:
    """A ruled line, a comment, or the header again where two files were joined."""
    first = cells[0].lstrip("\ufeff")
    if len(header) > 1 and first == header[0] and cells[1:] == header[1:]:
        return True
    if len(header) > 1 and first.startswith("# ") and not any(cells[1:]):
        return True
    return first.startswith(("-", "=", "_")) and bool(_RULE.fullmatch("".join(cells)))


def _refuse_overflow(header: Record, body: Sequence[Record], source: str, separator: str) -> None:
    """Cells beyond the header mean that a separator split a value and moved its neighbours into wrong columns."""
    width = len(header.cells)
    refuse(
        [
            RowError(
                f"{source}, line {line}: {shown(extra)} stands beyond the header's {width} columns. "
                f"Put quotation marks round any value that holds {separator!r}, or name the column."
            )
            for line, cells in body
            if (extra := next(filter(str.strip, cells[width:]), None))
        ]
    )


def _table(
    header: Record | None, body: Sequence[Record], source: str, columns: Columns, decimal_mark: str = "."
) -> Table:
    if header is None:
        needed = f" that names {', '.join(columns.required)}" if columns.required else ""
        raise InputError(f"{source} is empty. It needs a header{needed}, and rows under it.")
    _limit(body, source)
    place = f"{source}, line {header.line}"
    columns.require(header.cells, place)
    positions = columns.positions(header.cells, place)
    notation = Notation([record.cells for record in body], decimal_mark)
    return Table(source, tuple(positions), tuple(Row(source, *record, positions, notation) for record in body))
