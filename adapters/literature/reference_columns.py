"""What the columns of a table of references are called, by Whel and by the databases and screening tools."""

import re
from collections.abc import Iterable, Mapping

from adapters.tables.columns import key
from domain.references import year_in

# Each field's labels, the best first. A table may have several of them, such as a year and a date.
# The two-letter ones are the tags of the Web of Science's and Ovid's tables; the dotted ones are OpenAlex's.
_LABELS = {
    "external_id": ("external_id", "identifier"),
    "pmid": ("pmid", "pubmed id", "medline pmid", "ids.pmid", "pubmed", "PM"),
    "doi": ("doi", "ids.doi", "digital object identifier", "doi link", "doi url", "DI", "DO"),
    "arxiv": ("arxiv", "arxiv id"),
    "pmcid": ("pmcid", "pmc", "ids.pmcid", "pubmed central id"),
    "nct": ("nct", "nct id", "nct number"),
    "chembl": ("chembl", "chembl id"),
    "url": ("url", "link", "study url"),
    "key": ("key", "central id", "covidence #", "UT", "UT (Unique WOS ID)", "eid", "pui", "id"),
    "source_type": ("source_type",),
    "title": (
        "title",
        "article title",
        "document title",
        "paper title",
        "primary title",
        "study title",
        "display_name",
        "TI",
    ),
    "first_author": ("first_author", "first_author_surname"),
    "authors": (
        *("authors", "author", "author names", "author full names", "contributors"),
        *("authorships.author.display_name", "authorships.raw_author_name", "AU", "AF"),
    ),
    "container": (
        *("container", "container title", "journal", "journal title", "journal name", "journal/book", "source title"),
        *("publication title", "primary_location.source.display_name", "primary_location_display_name", "venue"),
        *("host_venue_display_name", "secondary title", "periodical", "publication", "JN"),
    ),
    "source": ("source", "SO"),
    "year": (
        *(
            "year",
            "publication year",
            "published year",
            "year published",
            "year of publication",
            "pub year",
            "PY",
            "YR",
        ),
        *("publication date", "date of publication", "date published", "pub date", "cover date", "issued"),
    ),
    "text": ("text", "raw_text"),
    "retrieved": ("retrieved", "retrieved_at"),
    "accession": ("accession number", "AN", "UI"),
    "database": ("database", "longDbName", "shortDbName", "DB"),
    "abstract": ("abstract", "abstract note", "brief summary", "AB"),
    "keywords": ("keywords", "author keywords", "subjects", "index keywords", "DE"),
    "types": ("publication type", "document type", "docType", "DT"),
    "trial_numbers": ("clinical trial numbers",),
}
LABELS = tuple(label for labels in _LABELS.values() for label in labels)
ID_COLUMNS = ("external_id", "pmid", "doi", "arxiv", "pmcid", "nct", "chembl", "url")
CLAIM_COLUMNS = ("title", "first_author", "authors", "container", "year")

_FIELD_OF = {key(label): field for field, labels in _LABELS.items() for label in labels}
_RANK = {key(label): rank for rank, label in enumerate(LABELS)}
# Words of a label that may describe the paper, in English and in the languages that spreadsheets most often have.
_CLAIM_WORDS = re.compile(
    r"t[ií]t(?:le|el|re|ul|ol)|aut(?:ho|o|eu)r|writ(?:er|ten)|journal|revista|zeitschrift|source|publi(?:cation|shed)"
    r"|\b(?:year|jahr|ann[eé]e|a[nñ]o|date|vol|volume|issue|pages?|paper|article|citation|reference|name|doi|pmid)\b"
)
# Words which show that the label is about something else, as in "Author Address" or "Date Added".
_OTHER_WORDS = re.compile(
    r"\b(?:ids?|keywords?|address\w*|affiliations?|institutions?|countr\w+|counts?|links?|urls?|types?|language|stage"
    r"|added|modified|created?|updated?|entry|access\w*|export\w*|issn|orcids?|emails?|funders?|topics?|concepts?|is)\b"
)


def field_of(label: str) -> str | None:
    return _FIELD_OF.get(key(label[:200]))


def fields_named(labels: Iterable[str]) -> set[str]:
    return {field for field in map(field_of, labels) if field}


class Header:
    """Sorts the cells of a table's rows into fields, and notes the labels of the claims that it leaves out."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._fields = {label: field_of(label) for label in labels}
        self.known = sorted(filter(self._fields.get, self._fields), key=lambda label: _RANK[key(label)])
        self.claim_like = [label for label, field in self._fields.items() if not field and _is_claim_like(label)]

    def sort(self, cells: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
        """The row by field, and the labels of its cells that claim something which is not compared."""
        row: dict[str, str] = {}
        uncompared = [label for label in self.claim_like if cells.get(label)]
        for label in filter(cells.get, self.known):
            field = self._fields[label] or ""
            kept = row.setdefault(field, cells[label])
            if field in ("title", "container", "year") and not _agree(field, kept, cells[label]):
                uncompared.append(label)
        return row, uncompared


def _is_claim_like(label: str) -> bool:
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", label[:200]).lower()
    return bool(_CLAIM_WORDS.search(spaced)) and not _OTHER_WORDS.search(spaced)


def _agree(field: str, kept: str, other: str) -> bool:
    return year_in(other) in (None, year_in(kept)) if field == "year" else key(kept) == key(other)
