"""One record of an export, and the habits that the vendors' formats share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from domain.cited_ids import PAPER_SCHEMES, Scheme, find_identifiers
from domain.publications import AbstractSection, Author, Publication
from domain.references import Reference
from domain.rejections import Rejection

StatedId = tuple[Scheme | None, str]

# CENTRAL gives each of its own pages a DOI, which no registry knows and which is not the paper's.
_CENTRAL_DOI = re.compile(r"10\.1002/central/", re.IGNORECASE)
# Rayyan runs the next RIS line into the DOI: "10.1000/x     LK  - https://...".
_RUN_IN_TAG = re.compile(r"\s+[A-Z][A-Z0-9]\s+-(?:\s|$)")
# "PUBMED 123" in CENTRAL, "MEDLINE:123" in Web of Science, "PMID: NLM123" in CINAHL.
_LABELLED_PMID = re.compile(r"\b(?:PUBMED |MEDLINE:|PMID: ?NLM|^NLM|^PMID: ?)([0-9]{1,9})\b")
# In Ovid's links, D names the database. AN is a PMID only in MEDLINE's segments, such as med3, medl and prem.
_OVID_MEDLINE_LINK = re.compile(r"ovidweb\.cgi\S*?[?&]D=(?:med|mes|prem|pmnm|ppez)\w*&\S*?\bAN=([0-9]{1,9})\b")
_TRIAL_NUMBER = re.compile(r"NCT[0-9]{8}")


@dataclass(frozen=True, slots=True)
class ExportRecord:
    """`cited` is what a citation check compares; screening reads the rest too.

    `trial_numbers` is any text that lists the paper's registrations.
    """

    cited: Reference
    authors: tuple[Author, ...] = ()
    abstract: str | None = None
    keywords: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    pmcid: str | None = None
    trial_numbers: str = ""

    def publication(self) -> Publication:
        cited = self.cited
        first_ids = {identifier.scheme: identifier.value for identifier in reversed(cited.identifiers)}
        trials = [identifier.value for identifier in cited.ids(Scheme.NCT)] + _TRIAL_NUMBER.findall(self.trial_numbers)
        return Publication(
            title=cited.title or "",
            pmid=first_ids.get(Scheme.PMID),
            doi=first_ids.get(Scheme.DOI),
            pmcid=first_ids.get(Scheme.PMCID) or self.pmcid,
            sections=(AbstractSection(self.abstract),) if self.abstract else (),
            authors=self.authors,
            container=cited.container,
            years=(cited.year,) if cited.year else (),
            publication_types=self.types,
            mesh_terms=self.keywords,
            nct_ids=tuple(dict.fromkeys(trials)),
            retracted="retracted publication" in map(str.lower, self.types),
        )


@dataclass(frozen=True, slots=True)
class Export:
    """The records of one file. `skipped` and `uncompared_columns` are as in a `Bibliography`."""

    records: tuple[ExportRecord, ...]
    skipped: tuple[Rejection, ...] = ()
    uncompared_columns: tuple[str, ...] = ()


def stated_dois(values: Iterable[str]) -> list[StatedId]:
    dois = (_RUN_IN_TAG.split(value, maxsplit=1)[0] for value in values)
    return [(Scheme.DOI, doi) for doi in dois if not is_central_page(doi)]


def is_central_page(text: str) -> bool:
    return _CENTRAL_DOI.search(text) is not None


def marked_pmids(values: Iterable[str]) -> list[StatedId]:
    """The numbers that a database marks as PMIDs, in a field that also holds other things."""
    patterns = (_LABELLED_PMID, _OVID_MEDLINE_LINK)
    return [(Scheme.PMID, pmid) for value in values for pattern in patterns for pmid in pattern.findall(value)]


def accession_pmids(accessions: Iterable[str], origin: str) -> list[StatedId]:
    """An accession number is a PMID if `origin`, the record's database and links, names MEDLINE and not Embase."""
    from_medline = re.search(r"pubmed|\bnlm\b|medline|\bcmedm\b|\bmdc\b", origin, re.IGNORECASE)
    if not from_medline or "embase" in origin.lower():
        return []
    return [(Scheme.PMID, number) for number in accessions if number.isdecimal()]


def with_linked_ids(ids: Iterable[StatedId], links: Iterable[str]) -> list[StatedId]:
    """Links give only the kinds of id that are not stated, since they often lead to a database's own page."""
    found = [(scheme, text) for scheme, text in ids if text]
    for link in links:
        for mention in find_identifiers(link):
            linked = mention.identifier
            is_new = all(scheme is not linked.scheme for scheme, _ in found)
            if is_new and (linked.scheme in PAPER_SCHEMES or not found) and not is_central_page(linked.value):
                found.append((linked.scheme, str(linked)))
    return found


def pmcid_in(text: str | None) -> str | None:
    found = re.search(r"PMC[0-9]+", text or "")
    return found[0] if found else None
