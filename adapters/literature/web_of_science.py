"""The Web of Science's plain text: a two-letter tag, a space and the value."""

import re

from adapters.literature.author_names import parse_author
from adapters.literature.export_records import ExportRecord, marked_pmids, stated_dois
from adapters.literature.tagged_fields import Field, TaggedRecord, starting_at, tagged_fields
from domain.cited_ids import Scheme
from domain.references import stated_reference

# The kind of publication, such as J for a journal's article, and the next tag.
WEB_OF_SCIENCE_START = re.compile(r"^PT [A-Z] *\n+[A-Z][A-Z0-9] ", re.MULTILINE)

_LINE = re.compile(r"([A-Z][A-Z0-9])(?: (.*))?")
_ONE_A_LINE = ("AU", "AF", "CA")


def read_web_of_science(text: str, source: str) -> list[ExportRecord]:
    groups = starting_at("PT", tagged_fields(text, _LINE))
    return [_record(fields, number) for number, fields in enumerate(groups, 1)]


def _record(fields: list[Field], number: int) -> ExportRecord:
    record = TaggedRecord(fields)
    names = TaggedRecord((tag, [line]) for tag, lines in fields if tag in _ONE_A_LINE for line in lines)
    authors = [name for name in names.all("AF") or names.all("AU") or names.all("CA") if name != "[Anonymous]"]
    claims = {
        "title": record.first("TI"),
        "first_author": authors[0] if authors else None,
        "container": record.first("SO", "JI", "J9"),
        "year": record.first("PY", "EA"),
    }
    ids = [*stated_dois(record.all("DI")), (Scheme.PMID, record.first("PM") or ""), *marked_pmids(record.all("UT"))]
    return ExportRecord(
        cited=stated_reference(record.first("UT") or f"record {number}", ids, claims),
        authors=tuple(map(parse_author, authors)),
        abstract=record.first("AB"),
        keywords=tuple(keyword for listed in record.all("DE") for keyword in listed.split("; ")),
        types=tuple(kind for listed in record.all("DT") for kind in listed.split("; ")),
    )
