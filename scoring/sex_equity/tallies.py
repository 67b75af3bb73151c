"""The numbers in one sentence that count people, and those that split a group by sex."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.sex_equity.wording import ANIMALS, FEMALE, MODIFIERS, NUMBER, PEOPLE, SEX

_PERCENT = r"(?<![\d.-])(?P<percent>\d{1,3}(?:\.\d{1,2})?)%"
_BRACKETED_PERCENT = r"(?: ?\(\d{1,3}(?:\.\d+)?%\))?"
_WERE = r"(?:of (?:whom|them|which|these) )?(?:were|was|are|being|identified as) "
_EITHER_SEX = rf"(?!(?:,? (?:and|or|and/or|&|to) | ?[/:] ?){MODIFIERS}{SEX}\b(?! ?[(,:=] ?(?:n ?= ?)?\d))"
_ANY_PEOPLE = rf"(?:{PEOPLE}|{SEX})"
_SIZE = re.compile(
    rf"(?P<n>{NUMBER}){_BRACKETED_PERCENT} {MODIFIERS}(?P<noun>{_ANY_PEOPLE})\b(?![-'])"
    rf"|\bn ?= ?(?P<bare>\d{{1,8}})\b(?!\.\d)"
)
_TALLIES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<n>{NUMBER}){_BRACKETED_PERCENT} (?:out )?of (?:the )?(?P<size>\d{{1,8}}) (?:{MODIFIERS}{PEOPLE})?"
        rf"{_BRACKETED_PERCENT} ?(?P<were>{_WERE})(?P<sex>{SEX})\b",
        rf"(?P<n>{NUMBER})(?: {PEOPLE})?{_BRACKETED_PERCENT} (?P<were>{_WERE})(?P<sex>{SEX})\b{_EITHER_SEX}",
        rf"(?P<n>{NUMBER}){_BRACKETED_PERCENT} {MODIFIERS}(?P<sex>{SEX})\b(?![-']){_EITHER_SEX}",
        rf"\b(?P<sex>{SEX})(?: {PEOPLE})?(?: ?[(,:] ?n ?= ?| ?= ?| ?: )(?P<n>\d{{1,8}})(?![\d%/:]|\.\d)(?=[),;]| \(|\.?$)",
        rf"{_PERCENT}\)? (?:(?:of (?:the |all )?(?:\d+ )?(?:{PEOPLE}|sample|cohort) )?(?P<were>{_WERE}))?"
        rf"(?P<sex>{SEX})\b(?![-']){_EITHER_SEX}",
        rf"(?:(?<=[(;] )|(?<=\()|(?<=, ))(?P<sex>{SEX})(?: sex| gender)?[,:=]? ?{_PERCENT}(?=[),;])",
        rf"(?P<were>were) (?:mostly |mainly |predominantly )?(?P<sex>{SEX}) \((?:n ?= ?\d+[,;] )?{_PERCENT}\)",
    )
)
_PAIRS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?<![\w.])(?P<a>\d{1,8}) ?(?P<first>[mf])(?:[,;/:]| and| /) ?(?P<b>\d{1,8}) ?(?P<second>[mf])\b",
        rf"\b(?P<first>{SEX}|[mf]) ?[/:] ?(?P<second>{SEX}|[mf])\b(?P<ratio> ratio)?(?: was| of)?[ ,:=(]{{1,3}}"
        r"(?P<a>\d{1,8}) ?[/:] ?(?P<b>\d{1,8})(?!\d|\.\d|%)",
    )
)
_IS_FEMALE = re.compile(rf"{FEMALE}|f")
_IS_SEX = re.compile(SEX)
_ENDS_TALLY = re.compile(rf"(?: {PEOPLE})?(?: ?[),;/(:.]|$| (?:and|aged?|with (?:a |an )?(?:mean|median|average))\b)")
_PART_OF = re.compile(r"(?:[(;,:]|\bincluding|\bof whom|\bof which|\bwith) ?$")
_INEXACT = re.compile(
    r"(?:\b(?:per|every|over|about|around|approximately|nearly|almost|some|than|least|most|up to|estimated|\d to|\d in"
    r"|aged?|stage|grade|type|phase|class|day|week|visit|group|study|experiment|table|figure|and \d+ or)|\d ?-) $"
)
_AGE_OR_DATE = re.compile(r"\b(?:in|since|during|until|january|february|march|april|may|june|july|august|\w+ber) $")
_YEAR_SPAN = re.compile(r"\b(?:19|20)\d\d,? (?:and|to|through)(?: \w+)? $")
_COUNTS_ANIMALS = re.compile(rf"\d {MODIFIERS}{ANIMALS}\b")


@dataclass(frozen=True, slots=True)
class Size:
    """A number of people. `noun` is None for "n = 12"."""

    n: int
    start: int
    end: int
    noun: str | None


@dataclass(frozen=True, slots=True)
class Tally:
    """A number or a share of one sex. It `splits` a group in "(12 women)" or "12 were women", but not in "12 women"."""

    start: int
    end: int
    is_female: bool
    n: int | None = None
    percent: float | None = None
    size: int | None = None
    splits: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """People described together, such as one arm of a trial."""

    size: int | None = None
    female: int | None = None
    male: int | None = None
    female_percent: float | None = None
    splits: bool = False

    @property
    def total(self) -> int | None:
        if self.female is not None and self.male is not None:
            return self.female + self.male
        return self.size if self.splits else self.female or self.male


def sizes_in(text: str) -> list[Size]:
    return [
        Size(int(found["n"] or found["bare"]), found.start(), found.end(), found["noun"])
        for found in _SIZE.finditer(text)
        if found["bare"] or _is_a_count(text, found.start(), found["n"])
    ]


def groups_in(text: str) -> list[Group]:
    """The groups whose sex the sentence counts, in order."""
    if _COUNTS_ANIMALS.search(text) and not re.search(rf"\b(?:{PEOPLE}|(?:wo)?men)\b", text):
        return []
    sizes = sizes_in(text)
    tallies = _tallies(text, sizes)
    hosts = [size for size in sizes if not any(tally.start <= size.start < tally.end for tally in tallies)]
    groups: list[Group] = []
    last_host = None
    for tally in tallies:
        host = next((size for size in reversed(hosts) if size.end <= tally.start), None)
        if not (groups and _continues(groups[-1], tally, same_host=host == last_host)):
            groups.append(Group(tally.size or (host.n if host else None)))
        groups[-1], last_host = _with(groups[-1], tally), host
    return groups


def _continues(group: Group, tally: Tally, same_host: bool) -> bool:
    if tally.n is None:
        return same_host and group.female_percent is not None and not group.female and not group.male
    return same_host and (group.female if tally.is_female else group.male) is None


def _with(group: Group, tally: Tally) -> Group:
    if tally.percent is not None:
        share = tally.percent if tally.is_female else 100 - tally.percent
        is_first = group.female_percent is None
        return replace(
            group, female_percent=share if is_first or tally.is_female else group.female_percent, splits=True
        )
    group = replace(group, female=tally.n) if tally.is_female else replace(group, male=tally.n)
    return replace(group, splits=group.splits or tally.splits or None not in (group.female, group.male))


def _tallies(text: str, sizes: list[Size]) -> list[Tally]:
    kept = list(_pairs(text, sizes))
    for pattern in _TALLIES if _IS_SEX.search(text) else ():
        for found in pattern.finditer(text):
            is_new = not any(found.start("sex") < other.end and other.start < found.end("sex") for other in kept)
            if is_new and (tally := _tally(text, found, sizes)):
                kept.append(tally)
    return sorted(kept, key=lambda tally: tally.start)


def _tally(text: str, found: re.Match[str], sizes: list[Size]) -> Tally | None:
    parts, start = found.groupdict(), found.start()
    tally = Tally(start, found.end(), bool(_IS_FEMALE.fullmatch(parts["sex"])), splits=bool(parts.get("were")))
    closes = _ENDS_TALLY.match(text, found.end()) is not None
    if percent := parts.get("percent"):
        is_share = float(percent) <= 100 and (tally.splits or closes or found.start("sex") == start)
        return replace(tally, percent=float(percent)) if is_share else None
    if found.start("n") == start and not _is_a_count(text, start, parts["n"]):
        return None
    is_part = closes and _PART_OF.search(text, max(0, start - 12), start) is not None
    in_brackets = text.rfind("(", 0, start) > text.rfind(")", 0, start)
    has_host = any(
        size.end <= start and size.n > int(parts["n"]) and not _IS_SEX.fullmatch(size.noun or "") for size in sizes
    )
    size = int(parts["size"]) if parts.get("size") else None
    return replace(tally, n=int(parts["n"]), size=size, splits=tally.splits or (is_part and (has_host or in_brackets)))


def _pairs(text: str, sizes: list[Size]) -> Iterator[Tally]:
    """ "12M, 8F" and "male/female: 12/8". What may be a ratio counts only if it adds up to a group's size."""
    for found in (found for pattern in _PAIRS for found in pattern.finditer(text)):
        first, second = (bool(_IS_FEMALE.fullmatch(found[name])) for name in ("first", "second"))
        a, b = int(found["a"]), int(found["b"])
        may_be_ratio = found.groupdict().get("ratio") or ":" in text[found.end("a") : found.start("b")] or 1 in (a, b)
        if first != second and (not may_be_ratio or any(size.n == a + b for size in sizes)):
            yield Tally(found.start(), found.end(), first, a, splits=True)
            yield Tally(found.start(), found.end(), second, b, splits=True)


def _is_a_count(text: str, start: int, digits: str) -> bool:
    before = text[max(0, start - 30) : start]
    is_year = 1900 <= int(digits) <= 2100 and (_AGE_OR_DATE.search(before) or _YEAR_SPAN.search(before))
    return not is_year and not _INEXACT.search(before)
