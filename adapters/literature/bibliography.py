"""The references of a file in any of the formats, told apart by content."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from adapters.expansion import refuse_dense_json
from adapters.literature.bibtex import BIBTEX_START, read_bibtex
from adapters.literature.prose_references import read_prose
from adapters.literature.reference_rows import ALIASES, COLUMNS, ID_COLUMNS, read_rows
from adapters.literature.tagged_exports import NBIB_START, RIS_START, read_nbib, read_ris
from adapters.tables import decode, parse_table
from adapters.tables.columns import Columns
from adapters.tables.json_lines import JSON_START
from domain.characters import fit_for_utf8
from domain.cited_ids import Scheme
from domain.errors import InputError
from domain.references import MAX_REFERENCES, Bibliography, stated_reference, within_limit

MAX_BIBLIOGRAPHY_BYTES = 32 * 2**20

_COLUMNS = Columns((), COLUMNS, ALIASES)
_LISTS = ("citations", "sources", "references")
_FENCED = re.compile(r"```\w*\n((?:(?!```).)*+)```", re.DOTALL)
_PMID_LIST = re.compile(r"\s*(?:[0-9]{1,9}[\s,;]*+)++")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson")
_HEADER_LINES = 10
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u2060\x1a"))


def read_bibliography(data: bytes, source: str, limit: int = MAX_REFERENCES) -> Bibliography:
    """`source` names the bytes in errors. Finding no reference is an error, so that a misread file cannot pass."""
    if data.startswith(b"%PDF") or (data.startswith(b"PK") and b"word/document.xml" in data):
        raise InputError(f"{source} is a PDF or Word file. Save it as plain text or Markdown.")
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    found = _table(data, source, limit) if is_workbook else _from_text(decode(data, source), source, limit)
    within_limit(len(found.references), source, limit)
    if not found.references:
        raise InputError(
            f"No reference that can be checked was found in {source}. Give Whel's manifest or sources table, "
            "RIS, NBIB, BibTeX, a table with a pmid or doi column, or text that cites ids such as PMID:8350884."
        )
    return found


def _from_text(text: str, source: str, limit: int) -> Bibliography:
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text).translate(_INVISIBLE))
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if fenced := _FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if JSON_START.match(text):
        return _json(text, source, limit)
    formats = ((RIS_START, read_ris), (NBIB_START, read_nbib), (BIBTEX_START, read_bibtex))
    if len(present := [(start, read) for start, read in formats if start.search(text)]) > 1:
        raise InputError(f"{source} mixes RIS, NBIB or BibTeX records. Give each format a file of its own.")
    for start, read in present:
        within_limit(len(start.findall(text)), source, limit)
        return Bibliography(tuple(read(text)))
    if _PMID_LIST.fullmatch(text):
        within_limit(len(pmids := re.findall(r"[0-9]+", text)), source, limit)
        return Bibliography(tuple(stated_reference(pmid, [(Scheme.PMID, pmid)], {}) for pmid in pmids))
    if source.lower().removesuffix(".gz").endswith(_TABLE_SUFFIXES) or _has_header(text):
        return _table(text.encode(), source, limit)
    return Bibliography(tuple(read_prose(text)))


def _has_header(text: str) -> bool:
    for number, line in enumerate(text.lstrip().split("\n", _HEADER_LINES)[:_HEADER_LINES]):
        cells = re.split(r"[,;\t]", line[:5000])
        names = set(_COLUMNS.names(cells)) - {None}
        if names & {*ID_COLUMNS} and (len(names) > 1 or number == 0) and all(len(cell.split()) <= 4 for cell in cells):
            return not line.rstrip().endswith(".")
    return False


def _table(data: bytes, source: str, limit: int) -> Bibliography:
    table = parse_table(data, source, optional=COLUMNS, aliases=ALIASES, max_bytes=MAX_BIBLIOGRAPHY_BYTES)
    if not set(table.columns) & {*ID_COLUMNS}:
        raise InputError(f"{source} has no column of ids. Its header must name one of {', '.join(ID_COLUMNS)}.")
    within_limit(len(table), source, limit)
    rows = table.convert(lambda row: {name: row.optional_text(name) or "" for name in COLUMNS})
    return read_rows(((f"row {number}", row) for number, row in enumerate(rows, 1)), source)


def _json(text: str, source: str, limit: int) -> Bibliography:
    refuse_dense_json(text, source)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") == "Extra data":  # JSON Lines
            return _table(text.encode(), source, limit)
        cause = "it nests too deep" if isinstance(error, RecursionError) else error
        raise InputError(f"{source} is not valid JSON ({cause}). Mend it, or export it again.") from None
    if isinstance(value, dict):
        lists = [value[name] for name in _LISTS if name in value] or [[value]]
        if not all(isinstance(each, list) for each in lists):
            raise InputError(f"In {source}, {' or '.join(_LISTS)} must be a list of objects.")
        value = [entry for each in lists for entry in each]
    within_limit(len(value), source, limit)
    rows = [(f"row {number}", _row(entry, f"{source}, entry {number}")) for number, entry in enumerate(value, 1)]
    if not any(row.keys() & {*ID_COLUMNS, "title"} for _, row in rows):
        rows = []
    return read_rows(rows, source)


def _row(entry: Any, place: str) -> dict[str, str]:
    if not isinstance(entry, dict):
        raise InputError(f"{place} is not an object. Write each reference as {{...}}.")
    pairs = list(_flattened(entry, place))
    row: dict[str, str] = {}
    for name, (label, value) in zip(_COLUMNS.names([label for label, _ in pairs]), pairs, strict=True):
        if name == "authors" and isinstance(value, list) and all(isinstance(each, str) for each in value):
            value = "; ".join(value)
        if name and isinstance(value, list | dict | bool):
            raise InputError(f"{place}: {label[:40]!r} must be text or a number.")
        if name and value is not None:
            row.setdefault(name, fit_for_utf8(str(value)))
    return row


def _flattened(entry: dict[str, Any], place: str) -> Iterator[tuple[str, Any]]:
    """The manifest nests a reference's ids and its claims."""
    for label, value in entry.items():
        if label not in ("identifiers", "claimed_metadata"):
            yield label, value
        elif isinstance(value, dict):
            yield from value.items()
        elif value is not None:
            raise InputError(f'{place}: {label} must be an object, such as {{"pmid": "8350884"}}.')
