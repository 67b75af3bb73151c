"""Read the source map out of a text: each sentence ends with the ids of its sources, such as [S1, S2]."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from domain.sentences import split_sentences
from validation.grounding.citation_marks import blank
from validation.prose.inputs import SOURCE_ID

_MARKER = re.compile(rf"\[ ?({SOURCE_ID}(?: ?[,;] ?{SOURCE_ID}){{0,50}}) ?\](?!\()")
_USUAL_ID = re.compile(r"S\d+")
_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t][^\r\n]*", re.MULTILINE)
_BLANK_ON_THE_LINE = re.compile(r"[^\S\r\n]*")


@dataclass(frozen=True, slots=True)
class MappedSentence:
    """The text's `[start:end]`. `wording` is the same stretch with spaces over its markers."""

    start: int
    end: int
    wording: str
    source_ids: tuple[str, ...]
    is_heading: bool


def mapped_sentences(text: str, known_ids: Collection[str]) -> list[MappedSentence]:
    """The sentences and Markdown headings, in order. Nothing but white space lies between them."""
    bracketed = [(found.span(), re.findall(SOURCE_ID, found[1])) for found in _MARKER.finditer(text)]
    markers = [(span, ids) for span, ids in bracketed if any(i in known_ids or _USUAL_ID.fullmatch(i) for i in ids)]
    wording = blank(text, (span for span, _ in markers))
    starts = [start for (start, _), _ in markers]
    sentences = []
    position = 0
    for last, is_heading in _ends(wording):
        # A marker after the full stop, on the same line, still belongs to that sentence.
        spaces = _BLANK_ON_THE_LINE.match(wording, last)
        stretch = text[position : spaces.end() if spaces else last]
        start = position + len(stretch) - len(stretch.lstrip())
        end = position + len(stretch.rstrip())
        within = markers[bisect_left(starts, start) : bisect_left(starts, end)]
        cited = dict.fromkeys(source_id for _, ids in within for source_id in ids)
        if start < end:
            sentences.append(MappedSentence(start, end, wording[start:end], tuple(cited), is_heading))
            position = end
    return sentences


def _ends(wording: str) -> Iterator[tuple[int, bool]]:
    position = 0
    for heading in _HEADING.finditer(wording):
        yield from (
            (position + sentence.end, False) for sentence in split_sentences(wording[position : heading.start()])
        )
        yield (position := heading.end()), True
    yield from ((position + sentence.end, False) for sentence in split_sentences(wording[position:]))
    yield len(wording), False  # whatever the splitter leaves over, such as a last label
