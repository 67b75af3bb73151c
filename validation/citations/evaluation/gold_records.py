"""The real records that the comparison is measured on."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ValidationError

from adapters.literature.bibliography import read_bibliography
from adapters.literature.pubmed_xml import parse_pubmed_xml
from adapters.tables import read_bytes, read_table
from domain.errors import InputError
from domain.markup import plain_text
from domain.publications import Author, Publication
from domain.references import Reference, year_in
from validation.citations.words import words


class _Canonical(BaseModel):
    title: str
    first_author_surname: str | None
    container_title: str | None
    year: int | None


class _Result(BaseModel):
    key: str
    identifier_type: str
    identifier_value: str
    canonical: _Canonical


class _Audit(BaseModel):
    results: list[_Result]


def whel_references(data: Path) -> list[tuple[Reference, Publication | None]]:
    """Each reference of Whel's manifest, with the metadata that Whel's own audit recorded for it."""
    folder = data / "whel" / "citations"
    path = folder / "citation-audit-snapshot.json"
    try:
        recorded = {result.key: _recorded(result) for result in _Audit.model_validate_json(read_bytes(path)).results}
    except ValidationError:
        raise InputError(f"{path} is not Whel's citation audit. Copy it again.") from None
    return [(reference, recorded.get(reference.key)) for reference in _references(folder / "whel-citations.json")]


def real_records(data: Path) -> list[Publication]:
    """One for each title, in a fixed order: PubMed's XML, databases' exports, and two gold sets."""
    responses = data / "literature" / "responses"
    gold = data / "literature" / "gold"
    xml = sorted([*responses.glob("ncbi/efetch_*"), *responses.glob("ncbi/records_*")])
    exports = sorted([*responses.glob("exports/*.nbib"), *responses.glob("exports/*.ris")])
    records = [record for path in xml for record in parse_pubmed_xml(read_bytes(path), str(path))]
    lists = (*exports, gold / "screening" / "cohen2006_Estrogens.csv.gz")
    records += [_as_record(reference) for path in lists for reference in _references(path)]
    records += _valid_citations(gold / "citations" / "chatgpt_citations_checked.jsonl.gz")
    by_title = {words(record.title): record for record in reversed(records) if words(record.title)}
    return [by_title[title] for title in sorted(by_title)]


def _references(path: Path) -> tuple[Reference, ...]:
    return read_bibliography(read_bytes(path), str(path)).references


def _recorded(result: _Result) -> Publication:
    """Of a DOI the audit keeps Crossref's earliest date alone, so it is a record without an issue date."""
    found = result.canonical
    return Publication(
        title=plain_text(found.title),
        authors=(Author(found.first_author_surname),) if found.first_author_surname else (),
        container=found.container_title,
        years=(found.year,) if found.year else (),
        awaits_issue=result.identifier_type == "doi",
    )


def _as_record(reference: Reference) -> Publication:
    family, comma, given = (reference.first_author or "").partition(",")
    return Publication(
        title=plain_text(reference.title or ""),
        authors=(Author(family.strip(), given.strip() or None),) if comma else (),
        container=reference.container,
        years=(reference.year,) if reference.year else (),
    )


def _valid_citations(path: Path) -> Iterator[Publication]:
    for row in read_table(path, required=("label", "fields")):
        if row.text("label") == "VALID":
            fields = json.loads(row.text("fields"))
            given, _, family = fields.get("author", "").split(" and ")[0].rpartition(". ")
            cited = Reference("", title=fields.get("title"), container=fields.get("journal"))
            yield _as_record(replace(cited, first_author=f"{family}, {given}", year=year_in(fields.get("year", ""))))
