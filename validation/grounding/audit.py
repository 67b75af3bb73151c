"""Ground a table of summaries, or the model-written summaries that the snapshot holds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.tables import Row, read_table
from domain.errors import InputError
from domain.grades import GradedSignal
from domain.signals import Claim, Document
from knowledge_graph.service import Service
from validation.grounding.checks import Check, Progress, ground_many
from validation.grounding.grounder import Source, Summary
from validation.grounding.registry import drug_finder
from validation.grounding.results import Method, Reason, SentenceCheck

_ALIASES = {"summary": ["claim", "key_finding_excerpt"], "source": ["abstract", "evidence"]}

_Named = tuple[str, tuple[Summary, Source]]


@dataclass(frozen=True, slots=True)
class GroundedSummary:
    id: str
    supported: bool
    items: tuple[SentenceCheck, ...]


@dataclass(frozen=True, slots=True)
class Unchecked:
    id: str
    reason: str


@dataclass(frozen=True, slots=True)
class GroundingAudit:
    """`supported` holds if every summary was checked and found so. `reasons` counts sentences."""

    supported: bool
    method: Method
    threshold: float
    reasons: dict[Reason, int]
    items: tuple[GroundedSummary, ...]
    unchecked: tuple[Unchecked, ...]


def ground_table(service: Service, path: Path, check: Check, progress: Progress) -> GroundingAudit:
    named = read_table(path, ("summary", "source"), ("id",), _ALIASES).convert(_row)
    if not named:
        raise InputError(f"{path} has no rows. Write a summary and its source in each.")
    return _audit(service, named, [], check, progress)


def ground_signals(service: Service, signal_ids: Sequence[str], check: Check, progress: Progress) -> GroundingAudit:
    """Each reading's synthesis, against the documents of its claims. With no ids, every signal's."""
    graph = service.graph()
    named = []
    unchecked = []
    for graded in [graph.signal(signal_id) for signal_id in dict.fromkeys(signal_ids)] or graph.signals:
        for name, synthesis, claims in _syntheses(graded):
            try:
                named.append((name, (Summary(synthesis), Source(_source_text(claims, graph.documents)))))
            except InputError as error:
                unchecked.append(Unchecked(name, str(error)))
    if not named and not unchecked:
        raise InputError("There is no summary to check: no reading has a synthesis. Name a file of summaries.")
    return _audit(service, named, unchecked, check, progress)


def _row(row: Row) -> _Named:
    return row.optional_text("id") or f"line {row.line}", (Summary(row.text("summary")), Source(row.text("source")))


def _syntheses(graded: GradedSignal) -> Iterator[tuple[str, str, list[Claim]]]:
    for reading in (scored.reading for scored in graded.readings):
        if reading.synthesis:
            claims = [claim for claim in graded.claims if not reading.claim_ids or claim.id in reading.claim_ids]
            yield f"{graded.signal.alias or graded.signal.id} {reading.arm} {reading.aspect}", reading.synthesis, claims


def _source_text(claims: Sequence[Claim], documents: Mapping[str, Document]) -> str:
    """Where the snapshot lacks a document's text, the quotes from it stand in."""
    if not claims:
        raise InputError("The snapshot holds no source for it.")
    whole = {claim.id: document.text for claim in claims if (document := documents.get(claim.document_id))}
    return "\n\n".join(dict.fromkeys(whole.get(claim.id) or claim.quote for claim in claims))


def _audit(
    service: Service, named: Sequence[_Named], unchecked: Sequence[Unchecked], check: Check, progress: Progress
) -> GroundingAudit:
    checks = ground_many(service, [pair for _, pair in named], check, drug_finder(service), progress)
    items = tuple(
        GroundedSummary(name, all(sentence.supported for sentence in sentences), tuple(sentences))
        for (name, _), sentences in zip(named, checks, strict=True)
    )
    reasons = dict(Counter(sentence.reason for sentences in checks for sentence in sentences).most_common())
    supported = not unchecked and all(item.supported for item in items)
    return GroundingAudit(
        supported=supported,
        method=check.method,
        threshold=check.threshold,
        reasons=reasons,
        items=items,
        unchecked=tuple(unchecked),
    )
