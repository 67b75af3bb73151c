"""A reviewer's override of an extraction: another candidate, corrected numbers, or both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.errors import InputError
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.extraction.records import Extraction, Method, Provenance, Value

DROP_OTHERS = "others="
"""An entry which says that the numbers given are all that there are."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A number of None takes that field away. One that `is_complete` also takes away the fields that it leaves out."""

    candidate: str
    numbers: dict[str, float | None]
    is_complete: bool = False

    def applied(self, extraction: Extraction, reviewer: str, note: str | None) -> Extraction:
        """A number that is given again unchanged keeps the passage that it came from."""
        if not (self.numbers or self.is_complete):
            return extraction
        wanted = self.numbers if self.is_complete else {**extraction.numbers, **self.numbers}
        kept = [value for value in extraction.values if wanted.get(value.field) == value.value]
        changed = {name: number for name, number in wanted.items() if number != extraction.numbers.get(name)}
        given = [
            Value(name, number, Provenance.MANUAL, confidence=1.0, snippet=note)
            for name, number in changed.items()
            if number is not None
        ]
        return replace(extraction, method=Method.MANUAL, values=(*kept, *given), refused=(), doubts=(), by=reviewer)


def parse_correction(entries: Sequence[str], candidates: Sequence[str]) -> Correction:
    """Each entry is a candidate's id, or `field=number`. Without an id, the numbers mend the first candidate."""
    chosen = [entry.strip() for entry in entries if "=" not in entry]
    if len(chosen) > 1 or not set(chosen) <= set(candidates):
        raise InputError(f"Give one of the candidates ({', '.join(candidates)}), or numbers as in events_t=12.")
    numbers = parse_numbers([entry for entry in entries if "=" in entry and entry != DROP_OTHERS])
    return Correction((chosen or candidates)[0], numbers, is_complete=DROP_OTHERS in entries)


def parse_numbers(entries: Sequence[str]) -> dict[str, float | None]:
    numbers: dict[str, float | None] = {}
    for entry in entries:
        field, equals, text = (part.strip() for part in entry.partition("="))
        if field not in NUMBER_FIELDS or not equals:
            raise InputError(f"{entry[:60]!r} is not field=number. The fields are: {', '.join(NUMBER_FIELDS)}.")
        if field in numbers:
            raise InputError(f"{field} is given twice. Give it once.")
        numbers[field] = _number(field, text) if text else None
    return numbers


def _number(field: str, text: str) -> float:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{field} is {text[:40]!r}, which is no number. Write it as 1234.5.")
    return number
