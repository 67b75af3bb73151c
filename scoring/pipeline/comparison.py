"""What the subgraph changes: the served readings, scored again with it and without it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from adapters.models.dry_run import DryRun, Plan
from adapters.models.interface import LanguageModel, Reply
from adapters.models.spending import Spending
from adapters.whel.substrate_writer import stable_id
from domain.errors import InputError
from domain.grades import GradedSignal
from domain.identifiers import content_id
from domain.signals import DIMENSIONS, Arm, Aspect, Band, Dimensions, Reading, Tier
from domain.tiers import reading_score, tier_of
from knowledge_graph.language_model import open_model
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from scoring.audit import checkable
from scoring.pipeline.judging import graph_facts, judge
from scoring.prompts.assessment import Assessment, Case, assessment_prompt


@dataclass(frozen=True, slots=True)
class Outcome:
    """The scores after the rules, or else the `failure`."""

    dimensions: Dimensions | None = None
    score: float | None = None
    tier: Tier | None = None
    failure: str | None = None


@dataclass(frozen=True, slots=True)
class ComparedReading:
    signal_id: str
    drug: str
    condition: str
    arm: Arm
    aspect: Aspect
    with_subgraph: Outcome
    without_subgraph: Outcome


@dataclass(frozen=True, slots=True)
class Comparison:
    """`compared` counts the readings answered both ways. A change is the score with the subgraph less that without."""

    compared: int
    scores_changed: int
    tiers_changed: int
    mean_change: dict[str, float]
    items: tuple[ComparedReading, ...]
    spending: Spending


def compare_subgraph(
    service: Service, condition: str | None, limit: int, *, batch: bool, progress: Callable[[str], None]
) -> Comparison:
    model = open_model(service, batch=batch, progress=progress)
    items = _compare(service.graph(), condition, limit, model)
    answered = [item for item in items if item.with_subgraph.dimensions and item.without_subgraph.dimensions]
    mean_change = {name: fmean(_change(item, name) for item in answered) for name in DIMENSIONS} if answered else {}
    return Comparison(
        compared=len(answered),
        scores_changed=sum(item.with_subgraph.score != item.without_subgraph.score for item in answered),
        tiers_changed=sum(item.with_subgraph.tier != item.without_subgraph.tier for item in answered),
        mean_change=mean_change,
        items=tuple(items),
        spending=model.spending(),
    )


def plan_comparison(service: Service, condition: str | None, limit: int) -> Plan:
    dry_run = DryRun(open_model(service))
    _compare(service.graph(), condition, limit, dry_run)
    return dry_run.plan()


def _compare(graph: ServedGraph, condition: str | None, limit: int, model: LanguageModel) -> list[ComparedReading]:
    """The sample is drawn by hash, so it favours no tier, and a larger one holds every smaller one."""
    slug = graph.conditions.find(condition).slug if condition else None
    signals = [graded for graded in graph.signals if slug in (None, graded.condition.slug)]
    candidates = [candidate for graded in signals for candidate in _cases(graded, graph)]
    chosen = sorted(candidates, key=_place_in_sample)[:limit]
    if not chosen:
        raise InputError(
            "No served reading has a resolved drug and lists its claims. "
            "Run `whel build` with a substrate folder as --signals, such as one that `whel score` wrote."
        )
    prompts = [
        assessment_prompt(case, facts)
        for graded, _, case in chosen
        for facts in (graph_facts(graph, graded.signal.drug, graded.condition.slug), None)
    ]
    replies = iter(model.ask_all(prompts))
    return [
        ComparedReading(
            signal_id=graded.signal.id,
            drug=graded.signal.drug,
            condition=graded.condition.slug,
            arm=reading.arm,
            aspect=reading.aspect,
            with_subgraph=_outcome(case, next(replies), reading.band),
            without_subgraph=_outcome(case, next(replies), reading.band),
        )
        for graded, reading, case in chosen
    ]


def _change(item: ComparedReading, dimension: str) -> int:
    with_subgraph: int = getattr(item.with_subgraph.dimensions, dimension)
    without_subgraph: int = getattr(item.without_subgraph.dimensions, dimension)
    return with_subgraph - without_subgraph


def _place_in_sample(candidate: tuple[GradedSignal, Reading, Case]) -> str:
    graded, reading, _ = candidate
    return content_id(graded.signal.id, reading.arm, reading.aspect)


def _cases(graded: GradedSignal, graph: ServedGraph) -> Iterator[tuple[GradedSignal, Reading, Case]]:
    if not graded.resolution.ids:
        return
    for reading in graded.signal.readings:
        # A model cites a claim by the start of its id, which imported ids may share.
        claims = [
            replace(claim, id=stable_id(claim.id))
            for claim in graded.claims
            if claim.id in reading.claim_ids and claim.verified is not False
        ]
        if claims and checkable(graded, reading, graph.documents):
            documents = {claim.document_id: graph.documents[claim.document_id] for claim in claims}
            case = Case(
                drug=graded.signal.drug,
                condition=graded.condition.name,
                arm=reading.arm,
                aspect=reading.aspect,
                claims=claims,
                documents=documents,
            )
            yield graded, reading, case


def _outcome(case: Case, reply: Reply[Assessment], band: Band) -> Outcome:
    if reply.value is None:
        return Outcome(failure=reply.failure)
    reading = judge(case, reply.value, reply, band, band_reason=None).reading
    if reading is None:
        return Outcome(failure="off_topic")
    score = reading_score(reading)
    return Outcome(reading.dimensions, score, tier_of(score))
