"""A reviewer's override of an extraction: another candidate, corrected numbers, or both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.errors import InputError
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.extraction.records import Extraction, Method, Provenance, Value


@dataclass(frozen=True, slots=True)
class Correction:
    """A number of None takes that field away."""

    candidate: str
    numbers: dict[str, float | None]

    def applied(self, extraction: Extraction, reviewer: str, note: str | None) -> Extraction:
        if not self.numbers:
            return extraction
        kept = [each for each in extraction.values if each.field not in self.numbers]
        given = [Value(f, n, Provenance.MANUAL, 1.0, note) for f, n in self.numbers.items() if n is not None]
        return replace(extraction, method=Method.MANUAL, values=(*kept, *given), refused=(), doubts=(), by=reviewer)


def parse_correction(entries: Sequence[str], candidates: Sequence[str]) -> Correction:
    """Each entry is a candidate's id, or `field=number`. Without an id, the numbers mend the first candidate."""
    chosen = [entry.strip() for entry in entries if "=" not in entry]
    if len(chosen) > 1 or not set(chosen) <= set(candidates):
        raise InputError(f"Give one of the candidates ({', '.join(candidates)}), or numbers as in events_t=12.")
    return Correction((chosen or candidates)[0], parse_numbers([entry for entry in entries if "=" in entry]))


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
        if math.isfinite(number := float(text.replace("−", "-"))):
            return number
    except ValueError:
        pass
    raise InputError(f"{field} is {text[:40]!r}, which is no number. Write it as 1234.5.")
