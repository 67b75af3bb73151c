"""Split biomedical prose into sentences, keeping their offsets in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_SPACE = r"[^\S\r\n]"
_LINE_BREAK = r"(?:\r\n|\r(?!\n)|\n)"
# It opens with one character class, which the regex engine scans for quickly.
_CANDIDATE = re.compile(
    r"[.!?\r\n](?:(?<=[\r\n])\s*|(?P<closers>[\"'”’)\]]{0,3}(?:\[\d[\d,–-]{0,20}\])?)"
    r"(?:\s+|;\s+(?=[A-Z\d])|(?<=[a-z)%]\.)(?=[A-Z][A-Za-z ]{3,40}:)))"
)
_BLANK_LINE = re.compile(rf"{_LINE_BREAK}{_SPACE}*{_LINE_BREAK}")
_LIST_MARK = re.compile(r"(?:[-*•·▪]|\(?\d{1,2}[.)]|#{1,6})\s")
_WORD = re.compile(r"[\w.]+")
# Gene and molecule names that open a sentence in lower case: mRNA, p53, β-blockers.
_LOWER_CASE_NAME = re.compile(r"[a-z]{1,3}[A-Z]|[a-z]\d\d|[α-ω]")
_HEADING_WORD = (
    r"(?:background|introduction|context|importance|rationale|purpose|aims?|objectives?|study|design|settings?"
    r"|methods?|methodology|materials?|patients?|participants?|subjects?|population|interventions?|main|primary"
    r"|outcomes?|measures?|measurements?|results?|findings|discussion|conclusions?|interpretation|relevance"
    r"|significance|limitations?|funding|trial|registration|summary|data|sources?|selection|criteria|and|&)"
)
_LABEL = re.compile(
    rf"(?P<label>(?i:{_HEADING_WORD}(?:\(s\))?(?:[ ,/]{{1,3}}{_HEADING_WORD}(?:\(s\))?){{0,6}})"
    r"|[A-Z]{4,20}(?:\(S\))?(?:[ ,/&]{1,3}[A-Z]{2,20}(?:\(S\))?){1,8}):\s+"
)

_NEVER_FINAL = frozenset(
    "vs v cf e.g i.e eg ie viz approx ca dr drs prof mr mrs st fig figs eq suppl ref refs incl excl".split()  # noqa: SIM905
)
# These end a sentence only before a capital: "et al. (2004) found" goes on, "et al. We found" does not.
_SOMETIMES_FINAL = frozenset(
    "al etc no nos vol pp p tab sp spp var inc ltd co corp resp min max sec hr wk mo yr yrs dept "  # noqa: SIM905
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")
_OPENER = re.compile(r"(?:The|This|These|Those|There|We|Our|It|In|A|An|All|No|At|After|However|Patients)\b")
_LOOK_BACK = 24
_HEADING_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is exactly the source's `[start:end]`. `section` is the last label seen before it, such as METHODS."""

    text: str
    start: int
    end: int
    section: str | None = None


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of a text, in order, without the white space and section labels ("RESULTS:") between them.

    A line break ends a sentence at a blank line, a list item, a label or a heading; in hard-wrapped prose it does not.
    """
    sentences: list[Sentence] = []
    section = None
    for start, end in _spans(text):
        if text.find(":", start, end) > 0 and (label := _LABEL.match(text, start, end)):
            section = label["label"]
            start = label.end()
        if body := text[start:end].rstrip():
            sentences.append(Sentence(body, start, start + len(body), section))
    return sentences


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = len(text) - len(text.lstrip())
    for found in _CANDIDATE.finditer(text, start):
        if found.end() == len(text):
            break
        at_stop = found["closers"] is not None and _stop_ends(text, start, found)
        if at_stop or _line_ends(text, start, found):
            yield start, found.end("closers") if at_stop else found.end()
            start = found.end()
    yield start, len(text)


def _stop_ends(text: str, start: int, found: re.Match[str]) -> bool:
    stop = found.start()
    after = found.end()
    if found.end("closers") == after:
        return _LABEL.match(text, after) is not None
    following = text[after]
    if following in ",;:)]=" or (following.islower() and not _LOWER_CASE_NAME.match(text, after)):
        return False
    if text[stop] != "." or found["closers"]:
        return True
    backwards = _WORD.match(text[max(start, stop - _LOOK_BACK) : stop][::-1])
    word = backwards[0][::-1] if backwards else ""
    if word.isdigit() and len(word) <= 2 and stop - len(word) == start:
        return False
    if ";" in found[0]:
        # Some exports join an abstract's sections with ".; ", but "Jones et al.; Smith" is a list.
        return not _DOTTED.fullmatch(word) and word.lower() not in _NEVER_FINAL | _SOMETIMES_FINAL
    if "." in word and _DOTTED.fullmatch(word) and word.lower() not in _NEVER_FINAL:
        return bool(_OPENER.match(text, after) or _LABEL.match(text, after))
    # In capitals these are other things: CF is cystic fibrosis, NO nitric oxide.
    if word.isupper():
        return True
    if word.lower() in _NEVER_FINAL:
        return False
    return following.isupper() or word.lower() not in _SOMETIMES_FINAL


def _line_ends(text: str, start: int, found: re.Match[str]) -> bool:
    gap = found[0]
    after = found.end()
    if "\n" not in gap and "\r" not in gap:
        return False
    if _BLANK_LINE.search(gap) or _LIST_MARK.match(text, after) or _LABEL.match(text, after):
        return True
    if found["closers"] is not None or not text[after].isupper():
        return False
    is_short_line = found.start() - start <= _HEADING_LENGTH
    return is_short_line or bool(_LIST_MARK.match(text, start) or _OPENER.match(text, after))
