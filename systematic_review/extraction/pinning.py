"""Hold a model's numbers to the report: each must stand in its snippet, and the snippet in the text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from systematic_review.extraction.outcomes import Comparison, Outcome, mentions, words
from systematic_review.extraction.passages import Passage
from systematic_review.extraction.prompt import MAX_SNIPPET_CHARACTERS, ReadOutcome, ReadValue
from systematic_review.extraction.records import Extraction, Method, Refusal, Value

_BETWEEN_ARMS = ("ratio", "estimate", "se", "ci_low", "ci_high")
_COUNTS_IN_WORDS = {
    0.0: re.compile(r"\b(?:no|none|neither|nobody)\b", re.IGNORECASE),
    1.0: re.compile(r"\b(?:one|a single)\b", re.IGNORECASE),
}
_MINUS = ("-", "−", "–")


@dataclass(frozen=True, slots=True)
class Pinner:
    """`locate(snippet, text)` gives the span of a verbatim quote, and `numbers(text)` the values that a text states."""

    locate: Callable[[str, str], tuple[int, int] | None]
    numbers: Callable[[str], Sequence[float]]

    def extraction(self, report: str, outcome: Outcome, read: ReadOutcome, passages: Sequence[Passage]) -> Extraction:
        values: dict[str, Value] = {}
        refused, doubts = [], list(_doubts(outcome, read))
        for given in _of_this_measure(outcome, read):
            pinned = self._pin(given, passages)
            if isinstance(pinned, str):
                refused.append(Refusal(given.field, given.value, given.snippet[:MAX_SNIPPET_CHARACTERS], pinned))
            elif values.setdefault(given.field, pinned).value != given.value:
                doubts.append(f"{given.field} is given as both {values[given.field].value:g} and {given.value:g}.")
            elif given.value not in self._stated(given.field, pinned.snippet or ""):
                doubts.append(f"{given.field} is {given.value:g}, and its snippet prints the other sign.")
        named = (read.treatment_arm, read.control_arm, read.timepoint, read.unit)
        arm_t, arm_c, timepoint, unit = (" ".join((text or "").split())[:200] or None for text in named)
        return Extraction(
            *(report, outcome.name, Method.MODEL, tuple(values.values()), arm_t, arm_c, timepoint, unit),
            refused=tuple(refused),
            doubts=tuple(doubts),
        )

    def _pin(self, given: ReadValue, passages: Sequence[Passage]) -> Value | str:
        """The value, or why it is refused."""
        if len(given.snippet) > MAX_SNIPPET_CHARACTERS:
            return f"its snippet is over {MAX_SNIPPET_CHARACTERS} characters"
        if not re.search(r"[^\W\d_]", given.snippet):
            return "its snippet has no word to say what the number is"
        for passage in passages:
            if span := self.locate(given.snippet, passage.text):
                start, end = span
                snippet = passage.text[start - passage.text[:start].endswith(_MINUS) : end]
                if abs(given.value) not in map(abs, self._stated(given.field, snippet)):
                    return "its snippet does not hold it"
                return Value(given.field, given.value, passage.provenance, given.confidence, snippet, passage.location)
        return "its snippet is not in the report"

    def _stated(self, field: str, snippet: str) -> list[float]:
        in_words = [count for count, pattern in _COUNTS_IN_WORDS.items() if pattern.search(snippet)]
        return [*self.numbers(snippet), *(in_words if field.startswith("events") else ())]


def merged(text: Sequence[Extraction], tables: Sequence[Extraction], comparison: Comparison) -> list[Extraction]:
    """What the text and the tables say of one outcome. They become one only if they plainly give the same result."""
    if len(text) != 1 or len(tables) != 1 or not _same_result(prose := text[0], table := tables[0], comparison):
        return [*tables, *text]
    values = {each.field: each for each in (*prose.values, *table.values)}
    doubts = tuple(dict.fromkeys((*table.doubts, *prose.doubts)))
    return [replace(table, values=tuple(values.values()), refused=(*table.refused, *prose.refused), doubts=doubts)]


def _same_result(one: Extraction, other: Extraction, comparison: Comparison) -> bool:
    shared = one.numbers.keys() & other.numbers.keys()
    if any(one.numbers[field] != other.numbers[field] for field in shared):
        return False
    sides = [[comparison.side(arm or "") for arm in (each.arm_t, each.arm_c)] for each in (one, other)]
    labels = [[set(words(text or "")) for text in (e.arm_t, e.arm_c, e.timepoint)] for e in (one, other)]
    shares_a_result = any(not field.startswith(("n_", "level")) for field in shared)
    return sides[0] == sides[1] and (shares_a_result or labels[0] == labels[1])


def _of_this_measure(outcome: Outcome, read: ReadOutcome) -> list[ReadValue]:
    """An odds ratio must not be pooled as a risk ratio, nor a difference as the logarithm of one."""
    fits = read.contrast == outcome.measure.value
    wrong_scale = ("estimate", "se") if outcome.measure.is_ratio else ("ratio",)
    return [each for each in read.values if each.field not in (wrong_scale if fits else _BETWEEN_ARMS)]


def _doubts(outcome: Outcome, read: ReadOutcome) -> Iterator[str]:
    if outcome.timepoint and not mentions(read.timepoint or "", outcome.timepoint):
        yield f"It is for {read.timepoint or 'no stated time'}, and the review asks for {outcome.timepoint}."
    fields = {each.field for each in read.values}
    if outcome.measure.value == "rd" and read.contrast == "rd" and not {"events_t", "percent_t"} & fields:
        yield "A printed risk difference may be in percentage points, and is pooled as a fraction."
