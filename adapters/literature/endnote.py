"""EndNote's two formats: XML, which Zotero and Mendeley write too, and the tagged text of `.enw` files."""

import re
from xml.etree.ElementTree import Element

from adapters.literature.author_names import parse_author
from adapters.literature.export_records import (
    ExportRecord,
    accession_pmids,
    marked_pmids,
    pmcid_in,
    stated_dois,
    with_linked_ids,
)
from adapters.literature.safe_xml import flat_text
from adapters.literature.tagged_fields import TaggedRecord, starting_at, tagged_fields
from domain.cited_ids import Scheme
from domain.references import stated_reference

ENDNOTE_TAGGED_START = re.compile(r"^%0 [A-Z]", re.MULTILINE)

_LINE = re.compile(r"%(\S)(?: (.*))?")
# Each field's tags in the text, and its paths in the XML. The first that is filled is used.
_FIELDS = {
    "key": ("F", ("rec-number",)),
    "title": ("T", ("titles/title",)),
    "authors": ("A", ("contributors/authors/author",)),
    "container": ("JB", ("titles/secondary-title", "periodical/full-title", "titles/alt-title", "periodical/abbr-1")),
    "year": ("D8", ("dates/year", "dates/pub-dates/date")),
    "doi": ("R", ("electronic-resource-num",)),
    "accession": ("M", ("accession-num",)),
    "database": ("~W", ("remote-database-name", "remote-database-provider")),
    "links": ("U", ("urls/related-urls/url", "urls/web-urls/url")),
    "custom2": ("2", ("custom2",)),
    "custom3": ("3", ("custom3",)),
    "abstract": ("X", ("abstract",)),
    "keywords": ("K", ("keywords/keyword",)),
    "types": ("9", ("work-type",)),
}


def is_endnote_xml(root: Element) -> bool:
    """Other programs' XML has `<record>` elements too, with other fields."""
    return any(
        record.find("titles") is not None or record.find("ref-type") is not None for record in root.iter("record")
    )


def read_endnote_xml(root: Element) -> list[ExportRecord]:
    def fields(element: Element) -> TaggedRecord:
        return TaggedRecord(
            (name, [flat_text(found)])
            for name, (_, paths) in _FIELDS.items()
            for path in paths
            for found in element.iterfind(path)
        )

    return [_record(fields(element), number) for number, element in enumerate(root.iter("record"), 1)]


def read_endnote_tagged(text: str, source: str) -> list[ExportRecord]:
    def fields(tagged: TaggedRecord) -> TaggedRecord:
        return TaggedRecord((name, [value]) for name, (tags, _) in _FIELDS.items() for value in tagged.all(*tags))

    groups = starting_at("0", tagged_fields(text, _LINE))
    return [_record(fields(TaggedRecord(group)), number) for number, group in enumerate(groups, 1)]


def _record(record: TaggedRecord, number: int) -> ExportRecord:
    claims = {
        "title": record.first("title"),
        "first_author": record.first("authors"),
        "container": record.first("container"),
        "year": record.first("year"),
    }
    origin = " ".join(record.all("database", "links"))
    # The DOI's field also takes a publisher's own article number.
    ids = stated_dois(value for value in record.all("doi") if "10." in value)
    ids += accession_pmids(record.all("accession"), origin)
    ids += marked_pmids(record.all("accession", "custom3", "links"))
    if "scopus" in origin.lower():
        ids += [(Scheme.PMID, value) for value in record.all("custom2") if value.isdecimal()]
    key = f"record {record.first('key') or number}"
    return ExportRecord(
        cited=stated_reference(key, with_linked_ids(ids, record.all("links")), claims),
        authors=tuple(map(parse_author, record.all("authors"))),
        abstract=record.first("abstract"),
        keywords=tuple(record.all("keywords")),
        types=tuple(record.all("types")),
        pmcid=pmcid_in(record.first("custom2")),
    )
