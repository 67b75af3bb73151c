"""The numbers in one sentence that count people: sizes of groups, and tallies of one sex."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.sex_equity import count_phrases as phrases

_YEARS = range(1900, 2101)
# How many characters before a number are read for what it is, and for whether it is part of a group.
_LEAD_OF_NUMBER = 30
_LEAD_OF_PART = 12


@dataclass(frozen=True, slots=True)
class Size:
    """A number of people, and where it stands in its sentence. `noun` is None for "n = 12"."""

    n: int
    start: int
    end: int
    noun: str | None


@dataclass(frozen=True, slots=True)
class Tally:
    """A number or a share of one sex. "12 were women" `splits` a group; ", 12 women," is an aside that may."""

    start: int
    end: int
    is_female: bool
    n: int | None = None
    percent: float | None = None
    size: int | None = None
    splits: bool = False
    is_aside: bool = False
    in_brackets: bool = False

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end


def sizes_in(text: str) -> list[Size]:
    return [
        Size(int(found["n"] or found["bare"]), found.start(), found.end(), found["noun"])
        for found in phrases.SIZE.finditer(text)
        if found["bare"] or _is_a_count(text, found.start(), found["n"])
    ]


def tallies_in(text: str, sizes: list[Size]) -> list[Tally]:
    """In the order of the sentence. Each sex word is read once."""
    tallies = list(_tallies_of_both_sexes(text, sizes))
    for form in phrases.ONE_SEX_FORMS:
        for found in form.finditer(text):
            if any(earlier.overlaps(*found.span("sex")) for earlier in tallies):
                continue
            is_percent = "percent" in form.groupindex
            tally = _percent_tally(text, found) if is_percent else _count_tally(text, found)
            if tally:
                tallies.append(tally)
    return sorted(tallies, key=lambda tally: tally.start)


def bracket_start(text: str, position: int) -> int:
    """Where the innermost bracket around a position opens; the position itself if there is none."""
    closed = 0
    for index in reversed(range(position)):
        if text[index] == ")":
            closed += 1
        elif text[index] == "(":
            if not closed:
                return index
            closed -= 1
    return position


def _percent_tally(text: str, found: re.Match[str]) -> Tally | None:
    """None for "60% women reported pain", which gives a result and not the makeup of a group."""
    percent = float(found["percent"])
    sex_comes_first = found.start("sex") == found.start()
    describes_group = _has_verb(found) or sex_comes_first or _ends_phrase(text, found)
    if percent > 100 or not describes_group:
        return None
    return Tally(found.start(), found.end(), _is_female(found["sex"]), percent=percent, splits=True)


def _count_tally(text: str, found: re.Match[str]) -> Tally | None:
    start = found.start()
    if found.start("n") == start and not _is_a_count(text, start, found["n"]):
        return None
    size = found.groupdict().get("size")
    follows_group = phrases.INTRODUCES_PART.search(text, max(0, start - _LEAD_OF_PART), start) is not None
    # "180 participants (90 mothers and 90 infants)" divides them by role, not by sex.
    is_role = found["sex"] == "mothers"
    return Tally(
        start=start,
        end=found.end(),
        is_female=_is_female(found["sex"]),
        n=int(found["n"]),
        percent=_share_beside(text, found),
        size=int(size) if size else None,
        splits=_has_verb(found),
        is_aside=follows_group and _ends_phrase(text, found) and not is_role,
        in_brackets=bracket_start(text, start) < start,
    )


def _share_beside(text: str, found: re.Match[str]) -> float | None:
    """The 60 of "120 (60%) women" or of "120 women (60%)"."""
    after = phrases.SHARE_AFTER.match(text, found.end())
    share = found.groupdict().get("share") or (after["share"] if after else None)
    return float(share) if share and float(share) <= 100 else None


def _tallies_of_both_sexes(text: str, sizes: list[Size]) -> Iterator[Tally]:
    for form in phrases.BOTH_SEXES_FORMS:
        for found in form.finditer(text):
            yield from _pair(text, found, sizes)


def _pair(text: str, found: re.Match[str], sizes: list[Size]) -> list[Tally]:
    """What may be a ratio, such as "m:f 3:2", counts only if it adds up to the size of a group."""
    first_is_female = _is_female(found["first_sex"])
    if first_is_female == _is_female(found["second_sex"]):
        return []
    first = int(found["first_n"])
    second = int(found["second_n"])
    separator = text[found.end("first_n") : found.start("second_n")]
    may_be_ratio = found.groupdict().get("ratio") or ":" in separator or 1 in (first, second)
    if may_be_ratio and not any(size.n == first + second for size in sizes):
        return []
    tally = Tally(found.start(), found.end(), is_female=first_is_female, n=first, splits=True)
    return [tally, replace(tally, is_female=not first_is_female, n=second)]


def _is_a_count(text: str, start: int, digits: str) -> bool:
    before = text[max(0, start - _LEAD_OF_NUMBER) : start]
    is_year = int(digits) in _YEARS and phrases.INTRODUCES_YEAR.search(before)
    return not is_year and not phrases.NOT_A_COUNT.search(before)


def _is_female(word: str) -> bool:
    return phrases.IS_FEMALE.fullmatch(word) is not None


def _has_verb(found: re.Match[str]) -> bool:
    return bool(found.groupdict().get("were"))


def _ends_phrase(text: str, found: re.Match[str]) -> bool:
    return phrases.ENDS_TALLY.match(text, found.end()) is not None
