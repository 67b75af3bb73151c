"""Tables of references: CSV, TSV, workbooks, JSON Lines, Markdown, and Embase's CSV with a field on each row."""

import re
from collections.abc import Iterator

from adapters.literature.export_records import Export
from adapters.literature.reference_columns import CLAIM_COLUMNS, ID_COLUMNS, LABELS, Header, fields_named
from adapters.literature.reference_rows import read_rows
from adapters.tables import Row, parse_table
from adapters.tables.columns import HEADER_SEARCH_ROWS, Columns
from adapters.tables.delimited import read_delimited
from adapters.tables.text import MAX_BYTES
from domain.errors import InputError
from domain.references import within_limit

_LONGEST_LABEL_WORDS = 4
_FIELD_ROW = re.compile(r'^"?(TITLE|AUTHOR NAMES|SOURCE|DOI)"?[,;\t]', re.MULTILINE)
# A header, its ruled line, and the rows below.
_MARKDOWN_TABLE = re.compile(r"^ *\|.*\n *\|[-:| ]+\n(?: *\|.*(?:\n|$))+", re.MULTILINE)


def has_header(text: str) -> bool:
    """Whether a line near the top names the columns of a table of references."""
    top = text.lstrip().split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]
    for number, line in enumerate(top):
        if line.lstrip().startswith("|") or line.rstrip().endswith("."):
            continue
        cells = re.split(r"[,;\t|]", line[:20_000])
        fields = fields_named(cells)
        has_ids = not fields.isdisjoint(ID_COLUMNS)
        if len(fields) >= 3 and (has_ids or "title" in fields):
            return True
        is_terse = all(len(cell.split()) <= _LONGEST_LABEL_WORDS for cell in cells)
        if has_ids and is_terse and (number == 0 or (len(fields) > 1 and number < 10)):
            return True
    return False


def read_reference_table(data: bytes, source: str, limit: int, *, needs_ids: bool) -> Export:
    table = parse_table(data, source, optional=LABELS, max_bytes=MAX_BYTES)
    fields = fields_named(table.columns)
    if fields.isdisjoint(ID_COLUMNS) and (needs_ids or "title" not in fields) and "accession" not in fields:
        wanted = ID_COLUMNS if needs_ids else ("title", "pmid", "doi")
        what = "ids" if needs_ids else "titles or ids"
        raise InputError(f"{source} has no column of {what}. Its header must name one of {', '.join(wanted)}.")
    within_limit(len(table), source, limit)
    header = Header(table.columns)

    def cells(row: Row) -> dict[str, str]:
        known = {label: row.optional_text(label) or "" for label in header.known}
        return known | {label: row.raw(label) for label in header.claim_like}

    return read_rows(((f"row {number}", row) for number, row in enumerate(table.convert(cells), 1)), source)


def has_fields_by_row(text: str) -> bool:
    starts = set(_FIELD_ROW.findall(text))
    return "TITLE" in starts and len(starts) > 1


def read_fields_by_row(text: str, source: str) -> Export:
    """Each row is a field's name and its values, and a record begins at its title."""
    records: list[dict[str, str]] = []
    rows, _ = read_delimited(text, source, Columns((), ("title",), {}))
    for _, (label, *values) in rows:
        if label == "TITLE":
            records.append({})
        if records:
            separator = "; " if label != "ABSTRACT" else " "
            kept = values[:1] if label in ("MEDLINE PMID", "DOI") else values
            records[-1].setdefault(label, separator.join(filter(None, kept)))
    return read_rows(((f"record {number}", record) for number, record in enumerate(records, 1)), source)


def take_markdown_tables(text: str, source: str) -> tuple[Export, str]:
    """The rows of a text's tables that have columns of ids and of claims, and the text with those lines left blank."""
    rows: list[tuple[str, dict[str, str]]] = []
    lines = text.split("\n")
    for first, labels, body in _markdown_tables(text):
        fields = fields_named(labels)
        if fields.isdisjoint(ID_COLUMNS) or fields.isdisjoint(CLAIM_COLUMNS):
            continue
        for index, cells in enumerate(body, first + 2):
            rows.append((f"line {index + 1}", dict(zip(labels, cells, strict=False))))
        lines[first : first + 2 + len(body)] = [""] * (2 + len(body))
    return read_rows(rows, source), "\n".join(lines)


def _markdown_tables(text: str) -> Iterator[tuple[int, list[str], list[list[str]]]]:
    """Each table's first line, counted from 0, its labels and its rows."""
    line = 0
    position = 0
    for table in _MARKDOWN_TABLE.finditer(text):
        line += text.count("\n", position, table.start())
        position = table.start()
        labels, _, *body = (
            [cell.strip(" *_`") for cell in re.split(r"(?<!\\)\|", row.strip())[1:]]
            for row in table[0].rstrip("\n").split("\n")
        )
        yield line, labels, body
