"""The numbers in one sentence that count people, and those that split a group by sex."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scoring.sex_equity.wording import ANIMALS, FEMALE, MODIFIERS, NUMBER, PEOPLE, SEX

_PERCENT = r"(?<![\d.,-])(?<!% and )(?P<percent>\d{1,3}(?:\.\d{1,2})?)%"
_BRACKETED_PERCENT = r"(?: ?\((?P<share>\d{1,3}(?:\.\d+)?)%\))?"
_OF_EVERYONE = (
    rf"(?:of (?:the |all |our )?(?:\d+ )?(?:\S+ ){{0,2}}(?:{PEOPLE}|sample|cohort|population|total) |{PEOPLE} )?"
)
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
        rf"(?P<n>{NUMBER})(?: \([\d.]+%\))? (?:out )?of (?:the )?(?P<size>\d{{1,8}}) (?:{MODIFIERS}{PEOPLE})?"
        rf"{_BRACKETED_PERCENT} ?(?P<were>{_WERE})(?P<sex>{SEX})\b",
        rf"(?P<n>{NUMBER})(?: {PEOPLE})?{_BRACKETED_PERCENT} {_OF_EVERYONE}"
        rf"(?P<were>{_WERE})(?P<sex>{SEX})\b{_EITHER_SEX}",
        rf"(?P<n>{NUMBER}){_BRACKETED_PERCENT} {MODIFIERS}(?P<sex>{SEX})\b(?![-']){_EITHER_SEX}",
        rf"\b(?P<sex>{SEX})(?: {PEOPLE})?(?: ?[(,:] ?n ?= ?| ?= ?"
        rf"| ?: )(?P<n>\d{{1,8}})(?![\d%/:]|\.\d)(?=[),;]| \(|\.?$)",
        rf"{_PERCENT}\)? (?:{_OF_EVERYONE}(?P<were>{_WERE}))?"
        rf"(?P<sex>{SEX})\b(?![-']){_EITHER_SEX}",
        rf"(?:(?<=[(;] )|(?<=\()|(?<=, ))(?P<sex>{SEX})(?: sex| gender)?[,:=]? ?{_PERCENT}(?=[),;])",
        rf"(?P<were>were|was) (?:mostly |mainly |predominantly )?(?P<sex>{SEX}) \((?:n ?= ?\d+[,;] )?{_PERCENT}\)",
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
_ENDS_TALLY = re.compile(
    rf"(?: {PEOPLE})?(?: ?[),;/(:.]|$| (?:and|plus|aged?|with (?:a |an )?(?:mean|median|average))\b)"
)
_PART_OF = re.compile(r"(?:[(;,:]|\bincluding|\bof whom|\bof which|\bwith|\b(?:number|no\.) of) ?$")
_INEXACT = re.compile(
    r"(?:\b(?:per|every|over|about|around|approximately|nearly|almost|some|than|least|most|up to|estimated|\d to|\d in"
    r"|aged?|stage|grade|type|phase|class|day|week|visit|group|study|experiment|table|figure|and \d+ or)|\d ?-) $"
)
_AGE_OR_DATE = re.compile(r"\b(?:in|since|during|until|january|february|march|april|may|june|july|august|\w+ber) $")
_YEAR_SPAN = re.compile(r"\b(?:19|20)\d\d,? (?:and|to|through)(?: \w+)? $")
_BEFORE_BRACKET = re.compile(rf"(?P<n>{NUMBER}) {MODIFIERS}(?=\()")
_SHARE_AFTER = re.compile(r"(?: \(|, )(?P<share>\d{1,3}(?:\.\d+)?)%\)")
_NAMES_GROUP = re.compile(rf"\b(?:{PEOPLE}|sample|cohort|population|\d+)(?: \S+){{0,3}} ?$")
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


def groups_in(text: str, sizes: list[Size]) -> list[Group]:
    """The groups whose sex the sentence counts, in order."""
    if _COUNTS_ANIMALS.search(text) and not re.search(rf"\b(?:{PEOPLE}|(?:wo)?men)\b", text):
        return []
    tallies = _tallies(text, sizes)
    groups: list[Group] = []
    last_host = None
    for tally in tallies:
        host = _host(text, tally, tallies, sizes)
        if not (groups and host == last_host and _continues(groups[-1], tally)):
            groups.append(Group(tally.size or (host.n if host else None)))
        is_part = tally.is_aside and (host is not None or tally.in_brackets)
        if is_part and host is None:
            # Not in "Most women took it (740 women)", nor in "randomised to surgery (10 women)".
            lead = text[: _bracket_start(text, tally.start)]
            is_part = not re.search(rf"\b{SEX}\b", lead) and _NAMES_GROUP.search(lead[-40:]) is not None
        groups[-1], last_host = _with(groups[-1], tally, tally.splits or is_part), host
    return groups


def _host(text: str, tally: Tally, tallies: list[Tally], sizes: list[Size]) -> Size | None:
    """The group that a tally is part of: the nearest number of people before it, or the number before its bracket."""
    hosts = [size for size in sizes if size.end <= tally.start]
    if tally.in_brackets and tally.n is not None:
        opening = _bracket_start(text, tally.start)
        before = (found for found in _BEFORE_BRACKET.finditer(text, 0, opening + 1) if found.end() == opening)
        hosts += [Size(int(found["n"]), found.start(), opening, None) for found in before]
    hosts = [
        host
        for host in hosts
        if host.n >= (tally.n or 0) and not any(other.start <= host.start < other.end for other in tallies)
    ]
    return max(hosts, key=lambda host: host.start, default=None)


def _bracket_start(text: str, position: int) -> int:
    """Where the innermost bracket around a position opens; the position itself if there is none."""
    depth = 0
    for index in range(position - 1, -1, -1):
        depth += (text[index] == ")") - (text[index] == "(")
        if depth < 0:
            return index
    return position


def _continues(group: Group, tally: Tally) -> bool:
    if tally.n is None:
        return group.female_percent is not None and not group.female and not group.male
    return (group.female if tally.is_female else group.male) is None


def _with(group: Group, tally: Tally, splits: bool) -> Group:
    if tally.n is not None:
        group = replace(group, female=tally.n) if tally.is_female else replace(group, male=tally.n)
    splits = group.splits or splits or None not in (group.female, group.male)
    if splits and tally.percent is not None and (tally.is_female or group.female_percent is None):
        group = replace(group, female_percent=tally.percent if tally.is_female else 100 - tally.percent)
    return replace(group, splits=splits)


def _tallies(text: str, sizes: list[Size]) -> list[Tally]:
    kept = list(_pairs(text, sizes))
    for pattern in _TALLIES:
        for found in pattern.finditer(text):
            is_new = not any(found.start("sex") < other.end and other.start < found.end("sex") for other in kept)
            if is_new and (tally := _tally(text, found)):
                kept.append(tally)
    return sorted(kept, key=lambda tally: tally.start)


def _tally(text: str, found: re.Match[str]) -> Tally | None:
    parts, start = found.groupdict(), found.start()
    tally = Tally(start, found.end(), bool(_IS_FEMALE.fullmatch(parts["sex"])), splits=bool(parts.get("were")))
    closes = _ENDS_TALLY.match(text, found.end()) is not None
    if percent := parts.get("percent"):
        is_share = float(percent) <= 100 and (tally.splits or closes or found.start("sex") == start)
        return replace(tally, percent=float(percent), splits=True) if is_share else None
    if found.start("n") == start and not _is_a_count(text, start, parts["n"]):
        return None
    after = _SHARE_AFTER.match(text, found.end())
    share = parts.get("share") or (after["share"] if after else None)
    return replace(
        tally,
        n=int(parts["n"]),
        percent=float(share) if share and float(share) <= 100 else None,
        size=int(parts["size"]) if parts.get("size") else None,
        # "180 participants (90 mothers and 90 infants)" divides them by role.
        is_aside=closes and parts["sex"] != "mothers" and _PART_OF.search(text, max(0, start - 12), start) is not None,
        in_brackets=_bracket_start(text, start) < start,
    )


def _pairs(text: str, sizes: list[Size]) -> Iterator[Tally]:
    """Forms such as "12M, 8F" and "male/female: 12/8". A ratio counts only if it adds up to a group's size."""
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
