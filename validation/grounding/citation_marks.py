"""Every way in which prose points at a reference, with or without an identifier."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from domain.cited_ids import Identifier, find_identifiers

_SURNAME = r"[A-ZÀ-ÞĀ-Ž][^\W\d_]{1,30}(?:['’-][^\W\d_]{1,30}){0,2}"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_NOT_A_NAME = (
    r"(?!(?:In|Since|From|By|Until|Before|After|January|February|March|April|May|June|July|August|September"
    r"|October|November|December)\b)"
)
_AUTHORS = rf"\b{_NOT_A_NAME}(?P<author>{_SURNAME})(?:,\s{_SURNAME}){{0,5}}(?:,?\s(?:and|&)\s{_SURNAME})?"
_BY_AUTHOR = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?P<author>{_SURNAME})(?:\s[A-Z]{{1,3}})?,?\s(?:[*_]?et\sal\b\.?[*_]?|and\s(?:colleagues|co-?workers))"
        rf"(?:,?\s(?:\((?={_YEAR}\)))?(?P<year>{_YEAR})\b(?:(?<=\(\d{{4}})\))?)?",
        rf"\b{_NOT_A_NAME}(?P<author>{_SURNAME})(?:\s(?:and|&)\s{_SURNAME})?\s\((?P<year>{_YEAR})\)",
        rf"(?:(?<=[(\[])|(?<=;\s)){_AUTHORS},?\s(?P<year>{_YEAR})(?=[)\];,])",
    )
]
_ADDRESS = re.compile(r"(?:https?://|www\.)[^\s<>()\[\]\"]*[^\s<>()\[\]\".,;:!?]", re.IGNORECASE)
_REGISTRY = re.compile(
    r"(?:https?://)?(?:\w+\.){0,3}(?:nih\.gov|pubmed\.gov|clinicaltrials\.gov|doi\.org|arxiv\.org|europepmc\.org"
    r"|ebi\.ac\.uk|opentargets\.org)/",
    re.IGNORECASE,
)
_VOLUME_AND_PAGE = re.compile(rf"\b{_YEAR};\s?\d{{1,4}}(?:\(\w{{1,8}}\))?:\s?\w{{1,12}}(?:[-–]\w{{1,12}})?")
_NUMBERED = re.compile(r"\[\^?\d{1,3}(?:\s?[,;–-]\s?\d{1,3}){0,30}\]")
_LIST_NUMBER = re.compile(r"\A\s*(?:#{1,6}\s)?\(?\d{1,2}[.)]\s")


@dataclass(frozen=True, slots=True)
class CitationMark:
    """With neither an `identifier` nor an `author`, it is a web address, a volume and page, or a "[12]"."""

    text: str
    start: int
    end: int
    identifier: Identifier | None = None
    author: str | None = None
    year: int | None = None


def find_citation_marks(text: str) -> list[CitationMark]:
    """In order, and never overlapping."""
    marks: list[CitationMark] = []
    taken = bytearray(len(text))
    for mark in _candidates(text):
        if not any(taken[mark.start : mark.end]):
            taken[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
            marks.append(mark)
    return sorted(marks, key=lambda mark: mark.start)


def blank(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with spaces over the spans, so that offsets still hold."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def without_citations(sentence: str) -> str:
    """A sentence without the digits that state nothing: those of its citations, and its number in a list."""
    spans = [(mark.start, mark.end) for mark in find_citation_marks(sentence)]
    return blank(sentence, spans + [found.span() for found in _LIST_NUMBER.finditer(sentence)])


def _candidates(text: str) -> Iterator[CitationMark]:
    for found in _ADDRESS.finditer(text):
        if not _REGISTRY.match(found[0]):  # an id in anyone else's address vouches for nothing
            yield CitationMark(found[0], *found.span())
    for mention in find_identifiers(text):
        yield CitationMark(text[mention.start : mention.end], mention.start, mention.end, mention.identifier)
    for pattern in (_ADDRESS, _VOLUME_AND_PAGE, _NUMBERED):
        for found in pattern.finditer(text):
            yield CitationMark(found[0], *found.span())
    for pattern in _BY_AUTHOR:
        for found in pattern.finditer(text):
            year = int(found["year"][:4]) if found["year"] else None
            yield CitationMark(found[0], *found.span(), author=found["author"], year=year)
