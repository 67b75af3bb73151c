"""Do two titles name the same paper?

Two papers' titles can differ in one word of thirty, so a character-level score cannot tell. Titles are compared word
by word, and only the parts that citations habitually leave out (a subtitle, a bracket) may be missing.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from rapidfuzz.distance import OSA

from domain.english import STOP_WORDS
from domain.markup import plain_text
from validation.citations.words import one_spelling, words


@dataclass(frozen=True, slots=True)
class TitleThresholds:
    """The defaults are what `whel eval citations` chooses on its calibration half.

    `agreement` is the share of words that must agree; `main_title_words` the fewest words that can stand for a title
    without its subtitle.
    """

    agreement: float = 1.0
    main_title_words: int = 1

    def __str__(self) -> str:
        return f"word agreement {self.agreement:g}, main title of {self.main_title_words} or more words"


CALIBRATED = TitleThresholds()

_TAKES_A_LETTER = frozenset({"vitamin", "hepatitis", "influenza", "type", "group", "toxin", "class"})
_SAME_WORD = (
    {"vs": "versus"}
    | dict(zip(("i", "ii", "iii", "iv"), "1234", strict=True))
    | dict(zip(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"), "123456789", strict=True))
)
# What a registry adds to the title of a paper that was taken back.
_STATUS = re.compile(r"^(?:retracted(?: article)?|withdrawn)\s*:|[\[(]retracted\b.*", re.IGNORECASE)
# Where a subtitle can begin: a colon, a dash, or a full stop that ends neither "vs." nor an initial.
_SUBTITLE = re.compile(r":|\s[-–]\s|--|—|(?<!\bvs)(?<!\b\w)[.?!]\s")
_BRACKET = re.compile(r"(?<=\S)\s+(?:\([^()]*\)|\[[^\[\]]*\])")
# What makes another publication of the same main title, and so is never a harmless part to drop.
_OTHER_PUBLICATION = re.compile(
    r"\b(?:reply|authors?'?s?'? response|comment(?:ary)? on|erratum|corrigendum|retraction|part (?:[0-9]+|[ivx]+))\b"
    r"|^\W*(?:correction|comment|response|[ivx]+|[0-9])(?:[.:)]|\W*$)",
    re.IGNORECASE,
)
_PLAN = re.compile(r"\b(?:protocol|rationale and design|analysis plan)\b", re.IGNORECASE)
_EDITION_WORDS = frozenset({"update", "updates", "updated"})
_MAX_CUTS = 6
_SLIP_LENGTH = 8  # the shortest word in which one letter may be missing, extra or out of place

_Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TitleVerdict:
    agrees: bool
    note: str | None = None


def compare_titles(
    claimed: str, recorded: str, thresholds: TitleThresholds = CALIBRATED, edition: int | None = None
) -> TitleVerdict:
    """`edition` is a year that both sides agree on. Then "(2022)" on one side and "Update" on the other say alike."""
    ours = _content(claimed)
    theirs = _content(recorded)
    if _alike(ours, theirs, thresholds):
        return TitleVerdict(True)
    for short, _ in _shortened(recorded):
        if len(short) >= thresholds.main_title_words and _alike(ours, short, thresholds):
            return TitleVerdict(True, "The record's title goes on, with a subtitle or a bracket.")
    for short, dropped in _shortened(claimed):
        is_enough = len(short) >= thresholds.main_title_words and not _PLAN.search(dropped)
        if is_enough and _alike(short, theirs, thresholds):
            return TitleVerdict(True, "The record lacks the cited subtitle or bracket.")
    if edition is not None:
        marks = _EDITION_WORDS | {str(edition)}
        both_marked = marks.intersection(ours) and marks.intersection(theirs)
        if both_marked and [w for w in ours if w not in marks] == [w for w in theirs if w not in marks]:
            return TitleVerdict(True, "The titles differ in how they name the edition.")
    return TitleVerdict(False)


@lru_cache(maxsize=2**14)
def _content(title: str) -> _Words:
    found = words(_STATUS.sub("", title))
    # An "a" after a word that takes a letter is that letter: vitamin A, hepatitis A.
    lettered = {position + 1 for position, word in enumerate(found) if word in _TAKES_A_LETTER}
    kept = (
        word for position, word in enumerate(found) if word not in STOP_WORDS or (word == "a" and position in lettered)
    )
    return tuple(one_spelling(_SAME_WORD.get(word, word)) for word in kept)


@lru_cache(maxsize=2**14)
def _shortened(title: str) -> tuple[tuple[_Words, str], ...]:
    """Each way to shorten a title harmlessly, with the text that it drops."""
    title = _STATUS.sub("", plain_text(title)).strip()
    cuts = [found.span() for found in _SUBTITLE.finditer(title)][:_MAX_CUTS]
    parts = [(title[:start], title[end:]) for start, end in cuts]
    for kept, dropped in [(title, ""), *parts]:
        if brackets := _BRACKET.findall(kept):
            parts.append((_BRACKET.sub("", kept), " ".join([*brackets, dropped])))
    return tuple((_content(kept), dropped) for kept, dropped in parts if not _OTHER_PUBLICATION.search(dropped))


def _alike(ours: _Words, theirs: _Words, thresholds: TitleThresholds) -> bool:
    if not ours or not theirs:
        return False
    if ours == theirs:
        return True
    agreed = 0
    for kind, start, end, other_start, other_end in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        left = ours[start:end]
        right = theirs[other_start:other_end]
        if kind == "equal" or (kind == "replace" and _same_words(left, right)):
            agreed += len(left) + len(right)
    return agreed >= thresholds.agreement * (len(ours) + len(theirs))


def _same_words(left: _Words, right: _Words) -> bool:
    """The same but for hyphens and spaces, a plural, or one slip of the pen."""
    ours = "".join(left)
    theirs = "".join(right)
    if not (ours + theirs).isalpha():
        return False
    if one_spelling(ours) == one_spelling(theirs) or (len(ours) > 3 and ours.rstrip("s") == theirs.rstrip("s")):
        return True
    # A word's first letters carry its sense: afferent and efferent, microsomia and macrosomia.
    return (
        len(left) == len(right) == 1
        and min(len(ours), len(theirs)) >= _SLIP_LENGTH
        and ours[:3] == theirs[:3]
        and OSA.distance(ours, theirs) == 1
        # One letter for another too often makes another word: medication and meditation, nitrates and nitrites.
        and (len(ours) != len(theirs) or sorted(ours) == sorted(theirs))
    )
