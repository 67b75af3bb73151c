"""RIS and PubMed's own format (NBIB): both are lines of `TAG - value`."""

import re
from collections import defaultdict

from domain.cited_ids import PAPER_SCHEMES, Scheme, find_identifiers
from domain.publications import AbstractSection, Author, Publication
from domain.references import Reference, stated_reference

RIS_START = re.compile(r"^\ufeff?TY {1,2}[-–] ", re.MULTILINE)
NBIB_START = re.compile(r"^\ufeff?PMID[-–] ?[0-9]", re.MULTILINE)

_RIS_LINE = re.compile(r"([A-Z][A-Z0-9]) {1,2}[-–](?: (.*))?")
_NBIB_LINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?")
_CENTRAL_PMID = re.compile(r"PUBMED ([0-9]+)")

_Record = defaultdict[str, list[str]]


def read_ris(text: str) -> list[Reference]:
    return [_from_ris(record, number) for number, record in enumerate(_records(text, _RIS_LINE, "TY"), 1)]


def read_nbib(text: str) -> list[Reference]:
    return [_from_nbib(record) for record in _records(text, _NBIB_LINE, "PMID")]


def ris_publications(text: str) -> list[Publication]:
    """As `read_ris`, with all that screening reads."""
    return [
        _publication(_from_ris(record, 0), record, [*record["AU"], *record["A1"]], record["KW"], record["M3"])
        for record in _records(text, _RIS_LINE, "TY")
    ]


def nbib_publications(text: str) -> list[Publication]:
    return [
        _publication(_from_nbib(record), record, record["FAU"] or record["AU"], record["MH"], record["PT"])
        for record in _records(text, _NBIB_LINE, "PMID")
    ]


def _publication(
    cited: Reference, record: _Record, authors: list[str], keywords: list[str], types: list[str]
) -> Publication:
    ids = {identifier.scheme: identifier.value for identifier in reversed(cited.identifiers)}
    registered = (mention.identifier for mention in find_identifiers(" ".join(record["SI"])))
    names = (name.partition(",") for name in authors)
    abstract = _first(record, "AB", "N2")
    return Publication(
        title=cited.title or "",
        pmid=ids.get(Scheme.PMID),
        doi=ids.get(Scheme.DOI),
        pmcid=ids.get(Scheme.PMCID) or next(iter(re.findall("PMC[0-9]+", _first(record, "PMC", "C2") or "")), None),
        sections=(AbstractSection(abstract),) if abstract else (),
        authors=tuple(Author(family.strip(), given.strip() or None) for family, _, given in names),
        container=cited.container,
        years=(cited.year,) if cited.year else (),
        publication_types=tuple(types),
        mesh_terms=tuple(keywords),
        nct_ids=tuple(found.value for found in (*cited.identifiers, *registered) if found.scheme is Scheme.NCT),
        retracted="Retracted Publication" in types,
    )


def _records(text: str, tagged_line: re.Pattern[str], first_tag: str) -> list[_Record]:
    """A record runs to the start of the next, so one that lacks its `ER` line is not lost."""
    fields: list[tuple[str, list[str]]] = []
    for line in text.split("\n"):
        if found := tagged_line.fullmatch(line.lstrip("\ufeff").rstrip()):
            fields.append((found[1], [found[2] or ""]))
        elif fields:
            fields[-1][1].append(line)
    records: list[_Record] = []
    for tag, lines in fields:
        if tag == first_tag:
            records.append(defaultdict(list))
        if records and (value := " ".join(" ".join(lines).split())):
            records[-1][tag].append(value)
    return records


def _first(record: _Record, *tags: str) -> str | None:
    return next((value for tag in tags for value in record[tag]), None)


def _from_ris(record: _Record, number: int) -> Reference:
    fields = {
        "title": _first(record, "TI", "T1", "CT"),
        "first_author": _first(record, "AU", "A1"),
        "container": _first(record, "JF", "T2", "JO", "JA", "J2", "J1", "BT"),
        "year": _first(record, "PY", "Y1", "DA"),
    }
    ids = [(Scheme.DOI, doi) for doi in record["DO"]] + [(Scheme.PMID, pmid) for pmid in _ris_pmids(record)]
    stated = {scheme for scheme, _ in ids}
    for link in (*record["UR"], *record["L2"], *record["L3"], *record["M3"], *record["AN"]):
        for found in (mention.identifier for mention in find_identifiers(link)):
            # A link often leads to a database's own page for the paper, under a DOI of its own.
            if found.scheme not in stated and (found.scheme in PAPER_SCHEMES or not ids):
                ids.append((found.scheme, str(found)))
                stated.add(found.scheme)
    return stated_reference(_first(record, "ID") or f"record {number}", ids, fields)


def _ris_pmids(record: _Record) -> list[str]:
    """RIS has no tag for a PMID. Each database borrows one, which others use for numbers of their own."""
    origin = " ".join((*record["DB"], *record["DP"], *record["UR"])).lower()
    tags = ["PM"]
    tags += ["C2"] if "scopus" in origin else []
    tags += ["C5"] if "embase" in origin else []
    tags += ["AN"] if re.search(r"pubmed|\bnlm\b|medline", origin) and "embase" not in origin else []
    numbers = [value for tag in tags for value in record[tag] if value.isdecimal()]
    return numbers + _CENTRAL_PMID.findall(" ".join(record["C3"]))


def _from_nbib(record: _Record) -> Reference:
    pmid = _first(record, "PMID") or ""
    dois = [value.removesuffix("[doi]") for value in (*record["LID"], *record["AID"]) if value.endswith("[doi]")]
    fields = {
        "title": _first(record, "TI", "BTI", "TT"),
        "first_author": _first(record, "FAU", "AU", "CN"),
        "container": _first(record, "JT", "TA"),
        "year": _first(record, "DP"),
    }
    return stated_reference(pmid, [(Scheme.PMID, pmid), *((Scheme.DOI, doi) for doi in dois)], fields)
