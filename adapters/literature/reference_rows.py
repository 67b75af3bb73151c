"""References as rows: Whel's manifest, its sources and documents tables, or any table with a column of ids."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from adapters.literature.stated_facts import report_counts, target_claim
from domain.cited_ids import Identifier, Scheme, parse_identifier
from domain.references import MAX_FIELD_LENGTH, Bibliography, Reference, stated_reference
from domain.rejections import Rejections

_SCHEMES = {scheme.value: scheme for scheme in Scheme if scheme is not Scheme.SHORTHAND}
ID_COLUMNS = ("external_id", *_SCHEMES, "url")
COLUMNS = (
    *ID_COLUMNS,
    "key",
    "source_type",
    "title",
    "first_author",
    "authors",
    "container",
    "year",
    "text",
    "retrieved",
)
ALIASES = {
    "external_id": ("identifier",),
    "pmid": ("pubmed_id",),
    "arxiv": ("arxiv_id",),
    "pmcid": ("pmc", "pmc_id"),
    "nct": ("nct_id", "nct_number"),
    "chembl": ("chembl_id",),
    "key": ("id",),
    "source_type": ("source",),
    "title": ("study_title",),
    "first_author": ("first_author_surname",),
    "authors": ("author",),
    "container": ("container_title", "journal", "journal_book", "publication_title", "source_title"),
    "year": ("publication_year", "publication_date"),
    "text": ("raw_text",),
    "retrieved": ("retrieved_at",),
}

_NO_REGISTRY = {"reddit": "a forum post", "sider": "a SIDER entry"}
_REPORT_SOURCES = ("faers", "aems", "openfda")
_MISSING = frozenset({"na", "n/a", "null", "none", "nan", "-", "\\n"})
_NEXT_AUTHOR = re.compile(r";| and | & |(?<=\s[A-Z]),|(?<=\s[A-Z]{2}),|(?<=\s[A-Z]{3}),|(?<=\.),")


def read_rows(rows: Iterable[tuple[str, Mapping[str, str]]], source: str) -> Bibliography:
    """Each row comes with its place in the file, which is its key if it has none. Its names are those of `COLUMNS`."""
    references, skipped = [], Rejections()
    for place, cells in rows:
        row = {name: text for name, cell in cells.items() if (text := cell.strip()) and not _is_missing(name, text)}
        key = " ".join(row.get("key", place).split())[:200]
        if what := _NO_REGISTRY.get(row.get("source_type", "").lower()):
            skipped.add(source, f"{what} has no registry to ask", key)
        else:
            references.append(_reference(key, row))
    return Bibliography(tuple(references), skipped.summary())


def _is_missing(name: str, text: str) -> bool:
    return text.lower() in _MISSING and not (name in ("first_author", "authors") and text.istitle() and text.isalpha())


def _reference(key: str, row: Mapping[str, str]) -> Reference:
    kind, url = row.get("source_type", "").lower(), row.get("url", "")[:MAX_FIELD_LENGTH]
    statement = (row.get("text") or row.get("title", ""))[:MAX_FIELD_LENGTH]
    if kind in _REPORT_SOURCES or "/drug/event.json" in url:
        return report_counts(key, statement, url, row.get("retrieved") or row.get("year"))
    ids: list[tuple[Scheme | None, str]] = [(scheme, row.get(name, "")) for name, scheme in _SCHEMES.items()]
    ids.append((Scheme.PMID if kind in ("", "pubmed") else _SCHEMES.get(kind), row.get("external_id", "")))
    author = row.get("first_author") or _NEXT_AUTHOR.split(row.get("authors", "")[:MAX_FIELD_LENGTH])[0]
    fields = {name: row.get(name) for name in ("title", "container", "year")} | {"first_author": author}
    reference = _with_link(stated_reference(key, ids, fields), parse_identifier(url))
    schemes = {identifier.scheme for identifier in reference.identifiers}
    if schemes and schemes <= {Scheme.CHEMBL, Scheme.SHORTHAND}:
        return target_claim(reference, statement)
    if schemes == {Scheme.NCT}:  # a row's date is the day of retrieval, and its title may begin with the id
        title = re.sub(r"^NCT[0-9]{8}\s*[:–—-]\s*", "", reference.title or "") or None
        return replace(reference, title=title, container=None, year=None)
    return reference


def _with_link(reference: Reference, linked: Identifier | None) -> Reference:
    """Readers follow the link, so it must lead where the id does."""
    if linked is None or linked in reference.identifiers:
        return reference
    if stated := reference.ids(linked.scheme):
        return replace(reference, faults=(*reference.faults, f"The link leads to {linked}, not to {stated[0]}."))
    return replace(reference, identifiers=(*reference.identifiers, linked))
