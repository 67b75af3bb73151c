"""Objections that need no model. Each catches a kind of change that entailment models overlook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from validation.grounding.drug_names import drugs_missing_from
from validation.grounding.numbers import Number, find_numbers, is_derivable
from validation.grounding.polarity import find_flip
from validation.grounding.results import Reason
from validation.grounding.substitutions import Kind, find_substitution

_DRUGS_SHOWN = 5
_REASONS = {
    Kind.DRUG: Reason.DIFFERENT_DRUG,
    Kind.NUMBER: Reason.NUMBER_NOT_IN_SOURCE,
    Kind.DIRECTION: Reason.DIRECTION_FLIPPED,
}


@dataclass(frozen=True, slots=True)
class Comparison:
    """One statement beside its source. `closest` are the source's most similar sentences."""

    statement: str
    statement_drugs: Mapping[str, frozenset[str]]
    source: str
    source_drugs: Mapping[str, frozenset[str]]
    source_numbers: Sequence[Number]
    closest: Sequence[str]


@dataclass(frozen=True, slots=True)
class Objection:
    """`evidence` is the source sentence that is at odds with the statement, if one is."""

    reason: Reason
    detail: str
    evidence: str | None = None


Rule = Callable[[Comparison], Objection | None]


def another_drug(texts: Comparison) -> Objection | None:
    """Each text names a drug that the other does not.

    A source that names no other drug may be using an abbreviation, so that case is left to the entailment model.
    """
    added = drugs_missing_from(texts.source, named_there=texts.source_drugs, wanted=texts.statement_drugs)
    dropped = drugs_missing_from(texts.statement, named_there=texts.statement_drugs, wanted=texts.source_drugs)
    if not (added and dropped):
        return None
    detail = f"It names {', '.join(added)}; the source names {', '.join(dropped[:_DRUGS_SHOWN])}."
    return Objection(Reason.DIFFERENT_DRUG, detail)


def absent_number(texts: Comparison) -> Objection | None:
    absent = [
        number.text
        for number in find_numbers(texts.statement)
        if not number.figurative and not is_derivable(number, texts.source_numbers)
    ]
    if not absent:
        return None
    return Objection(Reason.NUMBER_NOT_IN_SOURCE, f"The source does not state {'; '.join(absent)}.")


def flipped_effect(texts: Comparison) -> Objection | None:
    flip = find_flip(texts.statement, texts.closest)
    if flip is None:
        return None
    reason = Reason.NEGATION_FLIPPED if flip.negation else Reason.DIRECTION_FLIPPED
    return Objection(reason, f"It says {flip.said} where the source says {flip.source_said}.", flip.source_sentence)


def substituted_word(texts: Comparison) -> Objection | None:
    found = find_substitution(texts.statement, texts.closest, drugs={**texts.source_drugs, **texts.statement_drugs})
    if found is None:
        return None
    detail = f'It says "{found.said}" where the source says "{found.source_said}".'
    return Objection(_REASONS[found.kind], detail, found.source_sentence)


RULES: tuple[Rule, ...] = (another_drug, absent_number, flipped_effect, substituted_word)
