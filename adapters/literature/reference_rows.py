"""References as rows: Whel's manifest, its sources and documents tables, or a database's table."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from adapters.literature.author_names import parse_author, split_authors
from adapters.literature.export_records import (
    Export,
    ExportRecord,
    StatedId,
    accession_pmids,
    is_central_page,
    marked_pmids,
    stated_dois,
)
from adapters.literature.reference_columns import Header
from adapters.literature.stated_facts import report_counts, target_claim
from domain.cited_ids import Identifier, Scheme, parse_identifier
from domain.references import MAX_FIELD_LENGTH, Reference, stated_reference
from domain.rejections import Rejections

_SCHEMES = {scheme.value: scheme for scheme in Scheme if scheme is not Scheme.SHORTHAND}
_NO_REGISTRY = {"reddit": "a forum post", "sider": "a SIDER entry"}
_REPORT_SOURCES = ("faers", "aems", "openfda")
_MISSING = frozenset({"na", "n/a", "null", "none", "nan", "-", "\\n", "[no author name available]", "[anonymous]"})
# What a column headed "Source" holds when it says where the record was found, and not in which journal.
_DATABASE = re.compile(
    r"(?:ovid |google |semantic )?(?:pubmed|medline|embase|scopus|cinahl|psycinfo|central|cochrane(?: library)?|wos"
    r"|web of science|openalex|open ?targets|crossref|scholar|clinical_?trials?(?:\.gov)?|manual|other|import"
    r"|(?:hand|citation|manual|database)[ -]?search\w*|reference lists?)",
    re.IGNORECASE,
)
# Where a journal's name ends in Embase's "Journal (2019) 4:1 (1-9)" and Ovid's "Journal. 4(1):1-9, 2019 Mar."
_AFTER_JOURNAL = re.compile(r" \((?=[0-9]{4}\))|[.,;] +(?=[0-9(]|Vol\b|Conference:|Date of Publication)")
_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}(?:[,. ][0-9]{3}){1,2}")  # a PMID as a spreadsheet shows it
_DATABASE_PAGE = re.compile(r"scopus\.com|embase\.com|ebscohost\.com|ovid\.com|webofscience\.com")


def read_rows(rows: Iterable[tuple[str, Mapping[str, str]]], source: str) -> Export:
    """Each row is its cells by label. It comes with its place in the file, which is its key if it has none."""
    records = []
    skipped = Rejections()
    headers: dict[tuple[str, ...], Header] = {}
    uncompared_columns: dict[str, None] = {}
    for place, cells in rows:
        labels = tuple(cells)
        if labels not in headers:
            headers[labels] = Header(labels)
        row, uncompared = headers[labels].sort(_filled(cells))
        uncompared += _settle_source(row)
        key = " ".join(row.get("key", place).split())[:200]
        if what := _NO_REGISTRY.get(row.get("source_type", "").lower()):
            skipped.add(source, f"{what} has no registry to ask", key)
        else:
            records.append(_record(key, row))
            uncompared_columns |= dict.fromkeys(label[:60] for label in uncompared)
    return Export(tuple(records), skipped.summary(), tuple(uncompared_columns))


def _filled(cells: Mapping[str, str]) -> dict[str, str]:
    stripped = ((label, cell.strip()) for label, cell in cells.items())
    return {label: text for label, text in stripped if text and not _is_missing(label, text)}


def _is_missing(label: str, text: str) -> bool:
    is_surname = "author" in label.lower() and text.istitle() and text.isalpha()  # Na, Nan
    return len(text) < 30 and text.lower() in _MISSING and not is_surname


def _settle_source(row: dict[str, str]) -> list[str]:
    """Move "Source" to the field that it stands for: Whel's kind of source, a database, or the journal.

    Gives its label back if it is none of them.
    """
    text = row.pop("source", "")
    if not text:
        return []
    if "external_id" in row or text.lower() in (*_NO_REGISTRY, *_REPORT_SOURCES, *_SCHEMES):
        row.setdefault("source_type", text)
    elif re.match(r"https?://", text):  # CENTRAL's record of a registered trial
        if is_central_page(row.setdefault("url", text)):
            row["url"] = text
    elif _DATABASE.fullmatch(text):
        row.setdefault("database", text)
    elif row.keys() & {"title", "authors", "first_author"}:
        journal, *details = _AFTER_JOURNAL.split(text[:MAX_FIELD_LENGTH], maxsplit=1)
        row.setdefault("container", journal)
        if details and re.match(r"[0-9]{4}\)", details[0]):
            row.setdefault("year", details[0][:4])
    else:
        return ["Source"]
    return []


def _record(key: str, row: Mapping[str, str]) -> ExportRecord:
    authors = split_authors(row.get("authors", "")[:MAX_FIELD_LENGTH])
    first_author = row.get("first_author") or next(iter(authors), None)
    return ExportRecord(
        cited=_reference(key, row, first_author),
        authors=tuple(map(parse_author, authors or filter(None, [first_author]))),
        abstract=" ".join(row.get("abstract", "").replace("[No abstract available]", "").split()) or None,
        keywords=_listed(row.get("keywords", "")),
        types=_listed(row.get("types", "")),
        trial_numbers=row.get("trial_numbers", ""),
    )


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(r"[;|]", cell))))


def _reference(key: str, row: Mapping[str, str], first_author: str | None) -> Reference:
    url = row.get("url", "")[:MAX_FIELD_LENGTH]
    statement = (row.get("text") or row.get("title", ""))[:MAX_FIELD_LENGTH]
    if row.get("source_type", "").lower() in _REPORT_SOURCES or "/drug/event.json" in url:
        return report_counts(key, statement, url, row.get("retrieved") or row.get("year"))
    claims = {name: row.get(name) for name in ("title", "container", "year")} | {"first_author": first_author}
    reference = stated_reference(key, _ids(row), claims)
    if not is_central_page(url) and not (reference.identifiers and _DATABASE_PAGE.search(url)):
        reference = _with_link(reference, parse_identifier(url))
    schemes = {identifier.scheme for identifier in reference.identifiers}
    if schemes and schemes <= {Scheme.CHEMBL, Scheme.SHORTHAND}:
        return target_claim(reference, statement)
    if schemes == {Scheme.NCT}:  # a row's date is the day of retrieval, and its title may begin with the id
        title = re.sub(r"^NCT[0-9]{8}\s*[:–—-]\s*", "", reference.title or "") or None
        return replace(reference, title=title, container=None, year=None)
    return reference


def _ids(row: Mapping[str, str]) -> list[StatedId]:
    # CENTRAL writes "PUBMED 123", and Embase may put a link after the number.
    pmid = re.sub(r"^(?:PUBMED |NLM)(?=[0-9]+$)|(?<=[0-9])[ ;]*https?://.*", "", row.get("pmid", ""))
    if _GROUPED_DIGITS.fullmatch(pmid):
        pmid = re.sub(r"\D", "", pmid)
    ids: list[StatedId] = [(Scheme.PMID, pmid), *stated_dois([row.get("doi", "")])]
    ids += [(_SCHEMES[name], row.get(name, "")) for name in ("arxiv", "pmcid", "nct", "chembl")]
    kind = row.get("source_type", "").lower()
    ids.append((Scheme.PMID if kind in ("", "pubmed") else _SCHEMES.get(kind), row.get("external_id", "")))
    if not pmid:
        accession = row.get("accession", "")
        ids += accession_pmids([accession], row.get("database", ""))
        ids += marked_pmids([accession, row.get("url", "")])
    return ids


def _with_link(reference: Reference, linked: Identifier | None) -> Reference:
    """Readers follow the link, so it must lead where the id does."""
    if linked is None or linked in reference.identifiers:
        return reference
    stated = reference.ids(linked.scheme)
    if not stated:
        return replace(reference, identifiers=(*reference.identifiers, linked))
    # A publisher's address may go on after the DOI, with a page number or a version.
    if linked.scheme is Scheme.DOI and re.match(rf"{re.escape(stated[0].value)}(?:/|v[0-9]|\.[a-z])", linked.value):
        return reference
    return replace(reference, faults=(*reference.faults, f"The link leads to {linked}, not to {stated[0]}."))
