"""Put one sentence's tallies together into groups: "20 patients (8 men, 12 women) and 10 controls (4 men)" has two."""

from dataclasses import dataclass, replace

from scoring.sex_equity import count_phrases as phrases
from scoring.sex_equity.tallies import Size, Tally, bracket_start, tallies_in

# How many characters before a bracket may hold the name of its group.
_LEAD_OF_BRACKET = 40


@dataclass(frozen=True, slots=True)
class Group:
    """People described together, such as one arm of a trial.

    With `splits`, the counts divide a group by sex. Without it they are a bare "120 women", which may be anyone.
    """

    size: int | None = None
    female: int | None = None
    male: int | None = None
    female_percent: float | None = None
    splits: bool = False

    @property
    def counts_both_sexes(self) -> bool:
        return self.female is not None and self.male is not None

    @property
    def total(self) -> int | None:
        if self.female is not None and self.male is not None:
            return self.female + self.male
        if self.splits:
            return self.size
        return self.female or self.male


def groups_in(text: str, sizes: list[Size]) -> list[Group]:
    """The groups whose sex the sentence counts, in order."""
    if phrases.COUNTS_ANIMALS.search(text) and not phrases.NAMES_HUMANS.search(text):
        return []
    tallies = tallies_in(text, sizes)
    groups: list[Group] = []
    previous_whole = None
    for tally in tallies:
        whole = _whole_of(tally, text, tallies, sizes)
        is_same_group = groups and whole == previous_whole and _has_room_for(groups[-1], tally)
        if not is_same_group:
            groups.append(Group(size=tally.size or (whole.n if whole else None)))
        groups[-1] = _with_tally(groups[-1], tally, splits=_splits_a_group(tally, text, whole))
        previous_whole = whole
    return groups


def _whole_of(tally: Tally, text: str, tallies: list[Tally], sizes: list[Size]) -> Size | None:
    """The group that a tally is part of: the nearest number of people before it, or the number before its bracket."""
    candidates = [size for size in sizes if size.end <= tally.start]
    if tally.in_brackets and tally.n is not None:
        opening = bracket_start(text, tally.start)
        for found in phrases.COUNT_BEFORE_BRACKET.finditer(text, 0, opening + 1):
            if found.end() == opening:
                candidates.append(Size(int(found["n"]), found.start(), opening, noun=None))
    large_enough = [size for size in candidates if size.n >= (tally.n or 0)]
    wholes = [size for size in large_enough if not _is_a_tally(size, tallies)]
    return max(wholes, key=lambda size: size.start, default=None)


def _is_a_tally(size: Size, tallies: list[Tally]) -> bool:
    return any(tally.start <= size.start < tally.end for tally in tallies)


def _splits_a_group(tally: Tally, text: str, whole: Size | None) -> bool:
    if tally.splits or (tally.is_aside and whole is not None):
        return True
    if not (tally.is_aside and tally.in_brackets):
        return False
    # Yes in "the patients (10 women)". No in "most women took it (740 women)" and "randomised to surgery (10 women)".
    lead = text[: bracket_start(text, tally.start)]
    names_group = phrases.ENDS_IN_GROUP.search(lead[-_LEAD_OF_BRACKET:]) is not None
    return names_group and not phrases.NAMES_SEX.search(lead)


def _has_room_for(group: Group, tally: Tally) -> bool:
    """A second count of one sex starts a new group. A share joins only another share, as in "60% women, 40% men"."""
    if tally.n is None:
        return group.female_percent is not None and not group.female and not group.male
    counted_already = group.female if tally.is_female else group.male
    return counted_already is None


def _with_tally(group: Group, tally: Tally, *, splits: bool) -> Group:
    if tally.n is not None:
        group = replace(group, female=tally.n) if tally.is_female else replace(group, male=tally.n)
    if splits or group.counts_both_sexes:
        group = replace(group, splits=True)
    if not group.splits or tally.percent is None:
        return group
    if tally.is_female:
        return replace(group, female_percent=tally.percent)
    if group.female_percent is None:
        return replace(group, female_percent=100 - tally.percent)
    return group
