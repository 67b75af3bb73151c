"""References as JSON: Whel's manifest and sources, a list of flat objects, or the CSL JSON of Zotero and Pandoc."""

import json
from collections.abc import Iterator
from typing import Any

from adapters.expansion import refuse_dense_json
from adapters.literature.export_records import Export
from adapters.literature.reference_columns import ID_COLUMNS, field_of, fields_named
from adapters.literature.reference_rows import read_rows
from adapters.literature.reference_tables import read_reference_table
from domain.characters import fit_for_utf8
from domain.errors import InputError
from domain.references import within_limit

_LISTS = ("citations", "sources", "references")
_MAY_BE_NESTED = (None, "keywords", "types", "abstract", "database", "accession", "trial_numbers")


def read_json(text: str, source: str, limit: int, *, needs_ids: bool) -> Export:
    refuse_dense_json(text, source)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", "") == "Extra data":  # JSON Lines
            return read_reference_table(text.encode(), source, limit, needs_ids=needs_ids)
        cause = "it nests too deep" if isinstance(error, RecursionError) else error
        raise InputError(f"{source} is not valid JSON ({cause}). Mend it, or export it again.") from None
    if isinstance(value, dict):
        lists = [value[name] for name in _LISTS if name in value] or [[value]]
        if not all(isinstance(entries, list) for entries in lists):
            raise InputError(f"In {source}, {' or '.join(_LISTS)} must be a list of objects.")
        value = [entry for entries in lists for entry in entries]
    within_limit(len(value), source, limit)
    rows = [(f"row {number}", _cells(entry, f"{source}, entry {number}")) for number, entry in enumerate(value, 1)]
    if not any(fields_named(cells) & {*ID_COLUMNS, "title"} for _, cells in rows):
        return Export(())
    return read_rows(rows, source)


def _cells(entry: Any, place: str) -> dict[str, str]:
    if not isinstance(entry, dict):
        raise InputError(f"{place} is not an object. Write each reference as {{...}}.")
    cells: dict[str, str] = {}
    for label, value in _flattened(entry, place):
        field = field_of(label)
        if field == "authors" and isinstance(value, list):
            value = "; ".join(map(_name, value))
        if field == "year" and isinstance(value, dict):  # CSL's {"date-parts": [[2019, 3]]}
            value = json.dumps(value)
        if isinstance(value, list | dict | bool) and field not in _MAY_BE_NESTED:
            raise InputError(f"{place}: {label[:40]!r} must be text or a number.")
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = "; ".join(value)
        if value is not None:
            cells.setdefault(fit_for_utf8(label), fit_for_utf8(str(value)))
    return cells


def _name(author: Any) -> str:
    if not isinstance(author, dict):
        return str(author)
    family = " ".join(str(author[part]) for part in ("non-dropping-particle", "family") if author.get(part))
    whole = author.get("literal") or author.get("name") or ""
    return f"{family}, {author.get('given') or ''}" if family else str(whole)


def _flattened(entry: dict[str, Any], place: str) -> Iterator[tuple[str, Any]]:
    """The manifest nests a reference's ids and its claims."""
    for label, value in entry.items():
        if label not in ("identifiers", "claimed_metadata"):
            yield label, value
        elif isinstance(value, dict):
            yield from value.items()
        elif value is not None:
            raise InputError(f'{place}: {label} must be an object, such as {{"pmid": "8350884"}}.')
