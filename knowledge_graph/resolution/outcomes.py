"""The answers that the rules give. Until the resolver hands one out, its `name` is the name of what was found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from domain.drugs import Drug
from domain.resolution import Candidate, Component, EntityKind, Resolution, ResolutionStatus, ReviewReason

MAX_CANDIDATES = 8
SEVERAL_MEANINGS = "several_meanings"


def resolved(name: str, kind: EntityKind, ids: Iterable[str], method: str, *, slug: str | None = None) -> Resolution:
    return Resolution(name, ResolutionStatus.RESOLVED, kind=kind, ids=tuple(ids), method=method, slug=slug)


def one_drug(drug: Drug, method: str, detail: str | None = None) -> Resolution:
    return replace(resolved(drug.name, EntityKind.DRUG, [drug.id], method), detail=detail)


def drug_class(name: str, ids: Iterable[str], method: str) -> Resolution:
    return resolved(name, EntityKind.CLASS, sorted(ids), method)


def combination(parts: Iterable[Resolution], method: str, detail: str | None = None) -> Resolution:
    """Resolved drugs, classes and combinations as one combination, each component once."""
    found: dict[tuple[str, ...], Component] = {}
    for part in parts:
        for component in part.components or (Component(part.name, part.kind or EntityKind.DRUG, part.ids),):
            found.setdefault(component.ids, component)
    components = tuple(found.values())
    return Resolution(
        name=" + ".join(component.name for component in components),
        status=ResolutionStatus.RESOLVED,
        kind=EntityKind.COMBINATION,
        ids=tuple(dict.fromkeys(drug_id for component in components for drug_id in component.ids)),
        method=method,
        detail=detail,
        components=components,
    )


def not_a_drug(name: str, method: str, detail: str) -> Resolution:
    return Resolution(name, ResolutionStatus.NOT_A_DRUG, method=method, detail=detail)


def to_review(reason: ReviewReason, detail: str, candidates: Iterable[Candidate] = ()) -> Resolution:
    distinct: dict[str, Candidate] = {}
    for candidate in candidates:
        distinct.setdefault(candidate.id, candidate)
    shown = tuple(distinct.values())[:MAX_CANDIDATES]
    return Resolution("", ResolutionStatus.NEEDS_REVIEW, reason=reason, candidates=shown, detail=detail)


def ambiguous(detail: str, candidates: Iterable[Candidate] = ()) -> Resolution:
    return to_review(ReviewReason.AMBIGUOUS, detail, candidates)


def several_meanings(detail: str, meanings: Iterable[Candidate]) -> Resolution:
    """A name that means one of these, so that a gloss such as "EE (ethinyl estradiol)" can settle it."""
    return replace(ambiguous(detail, meanings), method=SEVERAL_MEANINGS)


def candidates_of(*outcomes: Resolution) -> list[Candidate]:
    """The single drugs or conditions that these outcomes name or suggest."""
    single = (EntityKind.DRUG, EntityKind.CONDITION)
    named = [Candidate(outcome.ids[0], outcome.name) for outcome in outcomes if outcome.kind in single]
    return named + [candidate for outcome in outcomes for candidate in outcome.candidates]


def qualified(outcome: Resolution, qualifiers: Sequence[str]) -> Resolution:
    if not qualifiers:
        return outcome
    return replace(outcome, qualifiers=tuple(dict.fromkeys((*outcome.qualifiers, *qualifiers))))


def label_of(found: Resolution) -> str | None:
    """The registry's or the class's name for what the resolver has handed out."""
    known = found.enrichment
    return None if known is None else known.generic_name or known.classes[0]


def is_resolved(outcome: Resolution) -> bool:
    return outcome.status is ResolutionStatus.RESOLVED
