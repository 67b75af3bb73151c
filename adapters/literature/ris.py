"""RIS, in the forms that the databases and reference managers write."""

import re
from collections.abc import Iterator

from adapters.literature.author_names import parse_author
from adapters.literature.export_records import (
    ExportRecord,
    StatedId,
    accession_pmids,
    marked_pmids,
    pmcid_in,
    stated_dois,
    with_linked_ids,
)
from adapters.literature.tagged_fields import Field, TaggedRecord, starting_at, tagged_fields
from domain.cited_ids import Scheme
from domain.errors import InputError
from domain.references import stated_reference

RIS_START = re.compile(r"^[ \t]*TY {1,2}[-–](?: |$)", re.MULTILINE)

# An indented line is a tag only with both spaces, since a wrapped abstract can begin "HR - ".
_LINE = re.compile(r"(?:[ \t]+(?=..  ))?([A-Z][A-Z0-9]) {1,2}[-–](?: (.*))?")
_TITLES = ("TI", "T1", "CT")
_CONTAINERS = ("JF", "T2", "JO", "JA", "J2", "J1", "BT")
_AUTHORS = ("AU", "A1")
_DESCRIBING = frozenset({*_TITLES, *_AUTHORS, "DO", "AB", "N2"})


def read_ris(text: str, source: str) -> list[ExportRecord]:
    groups = _records(tagged_fields(text, _LINE), source)
    return [_record(TaggedRecord(fields), number) for number, fields in enumerate(groups, 1)]


def _records(fields: list[Field], source: str) -> Iterator[list[Field]]:
    """A record ends at `ER`, so fields may stand before its `TY`. Where `ER` is missing, the next `TY` ends it."""
    for block in _between_ends(fields):
        tags = [tag for tag, _ in block]
        if tags.count("TY") <= 1:
            if "TY" in tags or _DESCRIBING.intersection(tags):
                yield block
        elif _DESCRIBING.intersection(tags[: tags.index("TY")]):
            raise InputError(
                f"In {source}, a record has no `ER  - ` line and fields stand before `TY  - `, so it is unclear "
                "whose they are. End each record with `ER  - `."
            )
        else:
            yield from starting_at("TY", block)


def _between_ends(fields: list[Field]) -> Iterator[list[Field]]:
    block: list[Field] = []
    for field in fields:
        if field[0] == "ER":
            yield block
            block = []
        else:
            block.append(field)
    yield block


def _record(record: TaggedRecord, number: int) -> ExportRecord:
    claims = {
        "title": record.first(*_TITLES),
        "first_author": record.first(*_AUTHORS),
        "container": record.first(*_CONTAINERS),
        "year": record.first("PY", "Y1", "DA"),
    }
    links = record.all("UR", "L2", "L3", "M3", "AN")
    if re.match(r"https?://", claims["container"] or ""):  # CENTRAL's record of a registered trial
        links.append(claims.pop("container") or "")
    ids = with_linked_ids([*stated_dois(record.all("DO", "DI")), *_pmids(record)], links)
    return ExportRecord(
        cited=stated_reference(record.first("ID") or f"record {number}", ids, claims),
        authors=tuple(map(parse_author, record.all(*_AUTHORS))),
        abstract=record.first("AB", "N2"),
        keywords=tuple(record.all("KW")),
        types=tuple(record.all("M3")),
        pmcid=pmcid_in(record.first("C2")),
    )


def _pmids(record: TaggedRecord) -> list[StatedId]:
    """RIS has no tag for a PMID. Each database borrows one, which others use for numbers of their own."""
    origin = " ".join(record.all("DB", "DP", "UR")).lower()
    tags = ["PM"]
    if "scopus" in origin:
        tags.append("C2")
    if "embase" in origin:
        tags.append("C5")
    return [
        *((Scheme.PMID, number) for number in record.all(*tags) if number.isdecimal()),
        *accession_pmids(record.all("AN"), origin),
        *marked_pmids(record.all("C3", "AN", "N1", "L2", "UR")),
    ]
