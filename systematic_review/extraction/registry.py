"""A trial's posted results, read by rule. Where several rows or arms fit, each is offered and a person chooses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from domain.english import IMPLIED_NEGATIONS, NEGATIONS
from domain.trial_results import Group, Measurement, PostedOutcome, ResultRow
from systematic_review.checks import Measure
from systematic_review.extraction.outcomes import Comparison, Outcome, Side, mentions, words
from systematic_review.extraction.records import Attempt, Extraction, Method, Provenance, Value

MAX_OFFERED = 12

# A plain decimal number, with or without commas between its thousands.
_NUMBER = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,15})?|-?\.\d{1,15}")
_PEOPLE = re.compile(r"participant|subject|patient|women|people", re.IGNORECASE)
_PERCENT = re.compile(r"percent|%", re.IGNORECASE)
_NO_COUNT = re.compile(r"proportion|\bper\b|rate|years?\b|probability|ratio", re.IGNORECASE)
_NEGATIONS = NEGATIONS | IMPLIED_NEGATIONS | {"non", "free"}
# Words of a title that say how an outcome was summarised, not what it is.
_FRAME = frozenset(
    words(
        "participants subjects patients women who had have having mean median average score total change from baseline "
        "end study treatment"
    )
)
_COUNT_FRAME = frozenset(
    words("number count percentage percent proportion rate incidence achieved achieving experienced experiencing yes")
)
# The registry writes a level as "95% confidence interval", or as the code "confidence 975".
_LEVEL = re.compile(r"(\d\d(?:\.\d+)?)% confidence interval|confidence (\d\d)(5?)")
_CONTRASTS = {
    Measure.HR: r"hazard ratio|cox proportional hazard",
    Measure.RR: r"risk ratio|relative risk",
    Measure.OR: r"odds ratio",
}
_EXACT = 1.0
_ADJUSTED = 0.8  # the confidence in a least-squares mean, which a model has adjusted


@dataclass(frozen=True, slots=True)
class _Match:
    """`extra` holds the words of the row's name that the review's outcome lacks."""

    posted: PostedOutcome
    row: ResultRow
    extra: frozenset[str]

    @property
    def name(self) -> str:
        return ": ".join((self.posted.title, *self.row.titles))


def read_registry(report: str, posted: Sequence[PostedOutcome], outcome: Outcome, comparison: Comparison) -> Attempt:
    matches = [match for result in posted for match in _matches(result, outcome)]
    if not matches:
        at = f" at {outcome.timepoint}" if outcome.timepoint else ""
        note = f"None of the {len(posted)} posted outcomes names it{at}. Add the registry's wording as a synonym."
        return Attempt(report, outcome.name, Method.REGISTRY, note=note)
    blank = Extraction(report, outcome.name, Method.REGISTRY, ())
    every = []
    exact = []
    for match in matches:
        extractions = list(_extractions(blank, match, outcome.measure, comparison))
        every += extractions
        exact += [] if match.extra else extractions
    found = list({extraction.id: extraction for extraction in exact or every}.values())
    if not found:
        return Attempt(report, outcome.name, Method.REGISTRY, note=_why_not(matches[0], outcome, comparison))
    more = f"{len(found)} results fit and {MAX_OFFERED} are offered. Give the outcome a timepoint or a narrower name."
    return Attempt(
        report, outcome.name, Method.REGISTRY, tuple(found[:MAX_OFFERED]), more if found[MAX_OFFERED:] else None
    )


def _matches(posted: PostedOutcome, outcome: Outcome) -> Iterator[_Match]:
    known = {word for text in (outcome.name, *outcome.synonyms, outcome.timepoint or "") for word in words(text)}
    known |= _COUNT_FRAME if outcome.measure.from_counts else {"time"} if outcome.measure is Measure.HR else set()
    for row in posted.rows or (ResultRow((), {}),):
        name = " ".join((posted.title, *row.titles))
        named = any(mentions(name, wording) for wording in (outcome.name, *outcome.synonyms))
        if named and _is_at(outcome.timepoint, posted, row) and row.titles[-1:] not in (("No",), ("Baseline",)):
            stated = set(words(re.sub(r"(?i)\b(?:week|month|day|year)s? \d+|\d+ (?:week|month|day|year)s?", "", name)))
            yield _Match(posted, row, frozenset(stated - known - _FRAME))


def _is_at(timepoint: str | None, posted: PostedOutcome, row: ResultRow) -> bool:
    """The row's own time stands before the title's, and the title's before the time frame, which may list many."""
    if timepoint is None:
        return True
    texts = (" ".join(row.titles), posted.title)
    timed = next((text for text in texts if {"week", "month", "day", "year"} & set(words(text))), posted.time_frame)
    return mentions(timed, timepoint)


def _arms(groups: Sequence[Group], comparison: Comparison) -> list[tuple[Group, Group]]:
    """A title such as "Arm A" or an abbreviation names no drug, and then the description is read."""
    sides = [(group, comparison.side(group.title) or comparison.side(group.description)) for group in groups]
    treated, control = ([group for group, side in sides if side is wanted] for wanted in (Side.TREATMENT, Side.CONTROL))
    return list(product(treated, control))


def _extractions(blank: Extraction, match: _Match, measure: Measure, comparison: Comparison) -> Iterator[Extraction]:
    posted = match.posted
    doubts = tuple(_doubts(match))
    for treated, control in _arms(posted.groups, comparison):
        when = ", ".join(filter(None, (posted.time_frame, *match.row.titles)))
        named = replace(blank, arm_t=treated.title, arm_c=control.title, timepoint=when or None, doubts=doubts)
        sides = [list(_arm(match, measure, treated, "_t")), list(_arm(match, measure, control, "_c"))]
        if all(sides):
            yield replace(named, values=(*sides[0], *sides[1]), unit=posted.unit if measure.from_means else None)
        elif len(posted.rows) <= 1:  # a contrast does not say which row it is of
            yield from _contrasts(named, posted, measure, {treated.id, control.id})


def _doubts(match: _Match) -> Iterator[str]:
    if match.extra & _NEGATIONS:
        yield f"The registry's outcome may be the opposite of the review's: {match.name!r}."
    elif match.extra:
        yield f"The registry's outcome says more than the review's, so it may be another: {match.name!r}."


def _arm(match: _Match, measure: Measure, group: Group, suffix: str) -> Iterator[Value]:
    posted = match.posted
    cell = match.row.measurements.get(group.id)
    stated = _fields(posted, cell, measure) if cell else {}
    if cell is None or not stated:
        return
    numbers = {name: _number(text) for name, text in (stated | {"n": cell.participants}).items()}
    if None in numbers.values():
        return
    spread = cell.spread or " to ".join(filter(None, (cell.lower, cell.upper)))
    snippet = f"{match.name} | {group.title}: {cell.value} {posted.unit}"
    snippet += f" ({posted.statistic}; {posted.dispersion} {spread})" if spread else ""
    confidence = _ADJUSTED if posted.statistic.startswith("least squares") else _EXACT
    for name, number in numbers.items():
        if number is not None and (name != "level" or suffix == "_t"):
            field = name if name == "level" else name + suffix
            yield Value(
                field,
                number,
                Provenance.REGISTRY,
                confidence,
                snippet=f"{snippet}, n = {cell.participants}",
                location="results",
            )


def _fields(posted: PostedOutcome, cell: Measurement, measure: Measure) -> dict[str, str | None]:
    if measure.from_counts:
        of_people = _PEOPLE.search(posted.unit) and not _NO_COUNT.search(posted.unit)
        if posted.statistic == "count of participants":
            return {"events": cell.value}
        if posted.statistic == "number" and of_people:
            return {"percent" if _PERCENT.search(posted.unit) else "events": cell.value}
        return {}
    centre = {"mean": "mean", "least squares mean": "mean", "median": "median"}.get(posted.statistic)
    if not measure.from_means or centre is None:
        return {}
    if centre == "mean" and (level := _LEVEL.fullmatch(posted.dispersion)):
        percent = level[1] or f"{level[2]}.{level[3] or 0}"
        return {centre: cell.value, "ci_low": cell.lower, "ci_high": cell.upper, "level": percent}
    spreads: dict[str, dict[str, str | None]] = {
        "standard deviation": {"sd": cell.spread},
        "standard error": {"se": cell.spread},
        "inter quartile range": {"q1": cell.lower, "q3": cell.upper},
        "full range": {"min": cell.lower, "max": cell.upper},
    }
    return {centre: cell.value, **spreads.get(posted.dispersion.replace("-", " "), {})}


def _contrasts(named: Extraction, posted: PostedOutcome, measure: Measure, groups: set[str]) -> Iterator[Extraction]:
    for contrast in posted.contrasts if measure in _CONTRASTS else ():
        stated = {"ratio": contrast.value, "ci_low": contrast.lower, "ci_high": contrast.upper, "level": contrast.level}
        numbers = {name: number for name, text in stated.items() if (number := _number(text)) is not None}
        fits = re.search(_CONTRASTS[measure], contrast.kind, re.IGNORECASE) and "log" not in contrast.kind.lower()
        if fits and set(contrast.groups) == groups and len(numbers) == len(stated):
            interval = f"{contrast.level}% CI {contrast.lower} to {contrast.upper}"
            snippet = f"{posted.title} | {contrast.kind} {contrast.value} ({interval})"
            values = tuple(Value(*pair, Provenance.REGISTRY, _EXACT, snippet, "results") for pair in numbers.items())
            doubt = f"The registry has no field for which arm is the ratio's reference. {contrast.comment}".strip()
            yield replace(named, values=values, doubts=(*named.doubts, doubt))


def _why_not(match: _Match, outcome: Outcome, comparison: Comparison) -> str:
    posted = match.posted
    if not _arms(posted.groups, comparison):
        titles = "; ".join(group.title for group in posted.groups) or "none"
        return f"{match.name!r} has no pair of arms that is the review's treatment and control. Its arms: {titles}."
    stated = f"{posted.statistic or 'no numbers'}, in {posted.unit or 'no unit'}"
    return f"{match.name!r} is posted as {stated}, which gives no {outcome.measure.abbreviation} for participants."


def _number(text: str | None) -> float | None:
    return float(text.replace(",", "")) if text and _NUMBER.fullmatch(text.strip()) else None
