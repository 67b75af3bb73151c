"""The identifiers that references carry, and where a text cites them."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import unquote


class Scheme(StrEnum):
    PMID = "pmid"
    DOI = "doi"
    ARXIV = "arxiv"
    PMCID = "pmcid"
    NCT = "nct"
    CHEMBL = "chembl"
    SHORTHAND = "shorthand"  # OT-METFORMIN: a drug's name where its ChEMBL id belongs


PAPER_SCHEMES = (Scheme.PMID, Scheme.DOI, Scheme.ARXIV, Scheme.PMCID)


@dataclass(frozen=True, slots=True)
class Identifier:
    """An id in its one spelling, which `str` gives: PMID:993, doi:10.1000/x, arXiv:2603.28325, NCT00536198."""

    scheme: Scheme
    value: str

    def __str__(self) -> str:
        return _SHOWN_AS.get(self.scheme, "") + self.value


@dataclass(frozen=True, slots=True)
class Mention:
    """The text's `[start:end]` is the id with its label or the address around it."""

    identifier: Identifier
    start: int
    end: int


_SHOWN_AS = {Scheme.PMID: "PMID:", Scheme.DOI: "doi:", Scheme.ARXIV: "arXiv:"}
_WEB = r"(?:https?://)?(?:www\.)?"
_GAP = r"[\s:#=*_\[(-]{0,5}"  # between a label and its id, with any Markdown
_START = r"(?<![a-z0-9])"  # not in the middle of a word
# 2603.28325 or astro-ph/0601001, and any version.
_ARXIV_ID = r"([0-9]{4}\.[0-9]{4,6}|[a-z-]{2,12}(?:\.[a-z]{2})?/[0-9]{7})(?:v[0-9]{1,3})?(?![0-9])"
# Each finds an id after its label or in its registry's address. The group is the id without its prefix.
_PATTERNS = {
    scheme: re.compile(_START + pattern, re.IGNORECASE)
    for scheme, pattern in {
        Scheme.PMID: rf"(?:(?:pmids?|pubmed[ _-]?ids?){_GAP}|pubmed(?::\s?|\s(?=[0-9]{{6}}))|{_WEB}"
        r"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|pubmed\.gov|europepmc\.org/a[a-z]+/med)/)"
        r"([0-9]{1,12})(?![0-9])",
        Scheme.ARXIV: rf"(?:{_WEB}arxiv\.org/(?:abs|pdf|html)/|arxiv(?: id)?{_GAP}){_ARXIV_ID}",
        Scheme.PMCID: r"pmc ?([0-9]{4,12})(?![0-9])",
        Scheme.NCT: r"nct[ :#-]{0,2}([0-9]{4,12})(?![0-9])",
        Scheme.CHEMBL: r"chembl(?:\.compound:(?:chembl)?|:(?:chembl)?|_)?([0-9]{1,12})(?![0-9])",
        Scheme.SHORTHAND: r"(?<!-)(?-i:OT-([A-Z]{4}[A-Z0-9]{0,60}(?:[_-][A-Z0-9]{1,60}){0,6}))(?![a-z])",
    }.items()
}
_PREFIXES = {Scheme.PMCID: "PMC", Scheme.NCT: "NCT", Scheme.CHEMBL: "CHEMBL", Scheme.SHORTHAND: "OT-"}
# Six digits or more, so that a year or a head count after a PMID is not read as another.
_NEXT_PMID = re.compile(r"(?:\s?[,;]\s?(?:and )?| and | & )([0-9]{6,9})(?![0-9]|[.,][0-9]{1,3}\b)")
# A DOI may hold almost anything, so this takes too much, and `_without_surroundings` trims it.
_DOI = re.compile(
    rf"{_START}(?:{_WEB}(?:dx\.)?doi\.org/|doi{_GAP})?(10\.[0-9]{{4,9}}(?:\.[0-9]{{1,5}})?(?:/|%2f)[^\s\"“”‘’`|—]{{1,300}})",
    re.IGNORECASE,
)
# What can follow a DOI without a space: a tag, the next id, or a footnote's mark.
_AFTER_DOI = re.compile(r"</|<br|[,;](?=10\.[0-9]{4}|pmid|pmc|doi|nct|arxiv|https?:)|\[\^?[0-9]+\]$", re.IGNORECASE)
# In an address also its parameters, and the page of the paper that it opens.
_AFTER_DOI_IN_ADDRESS = re.compile(r"[?&#][a-z]|(?:/(?:full|abstract|e?pdf)|\.pdf|/)$", re.IGNORECASE)
_OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}


def find_identifiers(text: str) -> list[Mention]:
    """Every id that a text cites, in order. A bare number is never taken for a PMID."""
    found = [*_dois(text), *_labelled(text)]
    mentions: list[Mention] = []
    for mention in sorted(found, key=lambda mention: mention.start):
        if not mentions or mention.start >= mentions[-1].end:  # a DOI can hold what looks like another id
            mentions.append(mention)
    return mentions


def parse_identifier(text: str, scheme: Scheme | None = None) -> Identifier | None:
    """The one id that a field holds, or None. Given its `scheme`, it needs no label."""
    text = text.strip()
    if scheme is Scheme.PMID and (number := re.fullmatch(r"([0-9]{1,12})(?:\.0)?", text)):
        return _identifier(scheme, number[1])
    if scheme is Scheme.ARXIV and (bare := re.fullmatch(_ARXIV_ID, text, re.IGNORECASE)):
        return _identifier(scheme, bare[1])
    if scheme is Scheme.PMCID and text.isdecimal():
        text = "PMC" + text
    distinct = {mention.identifier for mention in find_identifiers(text)}
    return distinct.pop() if len(distinct) == 1 else None


def _identifier(scheme: Scheme, value: str) -> Identifier:
    if scheme is Scheme.PMID:
        value = str(int(value))
    if scheme is Scheme.ARXIV:
        value = re.sub(r"\.[a-z]{2}/", "/", value.lower())  # the subject class is no part of an old-style id
    return Identifier(scheme, _PREFIXES.get(scheme, "") + value)


def _labelled(text: str) -> Iterator[Mention]:
    for scheme, pattern in _PATTERNS.items():
        for found in pattern.finditer(text):
            yield Mention(_identifier(scheme, found[1]), *found.span())
            end = found.end()
            while scheme is Scheme.PMID and (more := _NEXT_PMID.match(text, end)):
                yield Mention(_identifier(scheme, more[1]), *more.span(1))
                end = more.end()


def _dois(text: str) -> Iterator[Mention]:
    position = 0
    while found := _DOI.search(text, position):
        in_address = text[max(found.start(1) - 1, 0)] in "/=" or text[max(found.start() - 1, 0)] == "="
        written = _without_surroundings(found[1], in_address)
        position = found.start(1) + len(written)
        doi = unquote(html.unescape(written)).replace("\\", "").replace("–", "-").replace("‐", "-").lower()
        if preprint := re.fullmatch(rf"10\.48550/arxiv\.{_ARXIV_ID}", doi):
            yield Mention(_identifier(Scheme.ARXIV, preprint[1]), found.start(), position)
        elif doi.partition("/")[2]:
            yield Mention(Identifier(Scheme.DOI, doi), found.start(), position)


def _without_surroundings(doi: str, in_address: bool) -> str:
    """A DOI may hold brackets, `<` and `;`, so it ends at a bracket that it did not open."""
    unclosed: list[int] = []
    for position, character in enumerate(doi):
        if character in _OPENERS.values():
            unclosed.append(position)
        elif character in _OPENERS:
            if not unclosed or doi[unclosed[-1]] != _OPENERS[character]:
                doi = doi[:position]
                break
            unclosed.pop()
    doi = _AFTER_DOI.split(doi[: unclosed[0]] if unclosed else doi)[0].rstrip(".,;:!?'*_")
    return _AFTER_DOI_IN_ADDRESS.split(doi)[0] if in_address else doi
