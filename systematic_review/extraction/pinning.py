"""Hold a model's numbers to the report: each must stand in its snippet, and the snippet in the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.quotes import find_quote
from systematic_review.extraction.outcomes import Comparison, Outcome, Side, mentions, words
from systematic_review.extraction.passages import Passage
from systematic_review.extraction.prompt import MAX_SNIPPET_CHARACTERS, ReadOutcome, ReadValue
from systematic_review.extraction.records import Extraction, Method, Refusal, Value
from validation.grounding.numbers import find_numbers

_BETWEEN_ARMS = ("ratio", "estimate", "se", "ci_low", "ci_high")
_COUNTS_IN_WORDS = {
    0.0: re.compile(r"\b(?:no|none|neither|nobody)\b", re.IGNORECASE),
    1.0: re.compile(r"\b(?:one|a single)\b", re.IGNORECASE),
}
_MINUS = ("-", "−", "–")
# A dash after a space or another dash is a sign: in a table's row, "12 -1.2" is not a range.
_OWN_MINUS = re.compile(r"[\s−–-][−–-]\Z")


def pinned_extraction(report: str, outcome: Outcome, read: ReadOutcome, passages: Sequence[Passage]) -> Extraction:
    values: dict[str, Value] = {}
    refused = []
    doubts = list(_doubts(outcome, read))
    for given in _of_this_measure(outcome, read):
        pinned = _pin(given, passages)
        if isinstance(pinned, str):
            refused.append(Refusal(given.field, given.value, given.snippet[:MAX_SNIPPET_CHARACTERS], pinned))
        elif values.setdefault(given.field, pinned).value != given.value:
            doubts.append(f"{given.field} is given as both {values[given.field].value:g} and {given.value:g}.")
        elif given.value not in _stated(given.field, pinned.snippet or ""):
            doubts.append(f"{given.field} is {given.value:g}, and its snippet prints the other sign.")
    return Extraction(
        report=report,
        outcome=outcome.name,
        method=Method.MODEL,
        values=tuple(values.values()),
        arm_t=_one_line(read.treatment_arm),
        arm_c=_one_line(read.control_arm),
        timepoint=_one_line(read.timepoint),
        unit=_one_line(read.unit),
        refused=tuple(refused),
        doubts=tuple(doubts),
    )


def merged(text: Sequence[Extraction], tables: Sequence[Extraction], comparison: Comparison) -> list[Extraction]:
    """What the text and the tables say of one outcome. They become one only if they plainly give the same result."""
    if len(text) != 1 or len(tables) != 1 or not _same_result(text[0], tables[0], comparison):
        return [*tables, *text]
    [prose] = text
    [table] = tables
    values = {value.field: value for value in (*prose.values, *table.values)}
    doubts = tuple(dict.fromkeys((*table.doubts, *prose.doubts)))
    return [replace(table, values=tuple(values.values()), refused=(*table.refused, *prose.refused), doubts=doubts)]


def _pin(given: ReadValue, passages: Sequence[Passage]) -> Value | str:
    """The value, or why it is refused."""
    if len(given.snippet) > MAX_SNIPPET_CHARACTERS:
        return f"its snippet is over {MAX_SNIPPET_CHARACTERS} characters"
    if not any(map(str.isalpha, given.snippet)):
        return "its snippet has no word to say what the number is"
    for passage in passages:
        span = find_quote(given.snippet, passage.text)
        if span is None:
            continue
        # A quote that begins just after a minus sign takes the sign along.
        start = span.start - 1 if passage.text[: span.start].endswith(_MINUS) else span.start
        snippet = passage.text[start : span.end]
        if abs(given.value) not in map(abs, _stated(given.field, snippet)):
            return "its snippet does not hold it"
        return Value(
            given.field, given.value, passage.provenance, given.confidence, snippet=snippet, location=passage.location
        )
    return "its snippet is not in the report"


def _stated(field: str, snippet: str) -> list[float]:
    """Words such as "half" state no number that could be pooled."""
    stated = []
    for number in find_numbers(snippet):
        if not number.figurative:
            is_negative = _OWN_MINUS.search(snippet[: number.start][-2:])
            stated.append(-abs(float(number.value)) if is_negative else float(number.value))
    if field.startswith("events"):
        stated += [count for count, pattern in _COUNTS_IN_WORDS.items() if pattern.search(snippet)]
    return stated


def _one_line(text: str | None) -> str | None:
    return " ".join((text or "").split())[:200] or None


def _same_result(one: Extraction, other: Extraction, comparison: Comparison) -> bool:
    def sides(read: Extraction) -> list[Side | None]:
        return [comparison.side(arm or "") for arm in (read.arm_t, read.arm_c)]

    def labels(read: Extraction) -> list[set[str]]:
        return [set(words(text or "")) for text in (read.arm_t, read.arm_c, read.timepoint)]

    shared = one.numbers.keys() & other.numbers.keys()
    if any(one.numbers[field] != other.numbers[field] for field in shared):
        return False
    shares_a_result = any(not field.startswith(("n_", "level")) for field in shared)
    return sides(one) == sides(other) and (shares_a_result or labels(one) == labels(other))


def _of_this_measure(outcome: Outcome, read: ReadOutcome) -> list[ReadValue]:
    """An odds ratio must not be pooled as a risk ratio, nor a difference as the logarithm of one."""
    fits = read.contrast == outcome.measure.value
    wrong_scale = ("estimate", "se") if outcome.measure.is_ratio else ("ratio",)
    return [value for value in read.values if value.field not in (wrong_scale if fits else _BETWEEN_ARMS)]


def _doubts(outcome: Outcome, read: ReadOutcome) -> Iterator[str]:
    if outcome.timepoint and not mentions(read.timepoint or "", outcome.timepoint):
        yield f"It is for {read.timepoint or 'no stated time'}, and the review asks for {outcome.timepoint}."
    fields = {value.field for value in read.values}
    if outcome.measure.value == "rd" and read.contrast == "rd" and not {"events_t", "percent_t"} & fields:
        yield "A printed risk difference may be in percentage points, and is pooled as a fraction."
