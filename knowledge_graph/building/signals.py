"""Signals on their way into the graph: read, resolved and graded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.contract import UNKNOWN_RELEASE
from adapters.whel.corpus import read_corpus
from adapters.whel.substrate import read_substrate, substrate_files
from adapters.whel.table import read_signal_table
from domain.conditions import Condition
from domain.errors import InputError
from domain.grades import GradedSignal, ScoredReading, intervention
from domain.graph import Origin
from domain.headline import has_only_negative_claims, headline, rubric_tiers
from domain.identifiers import fold
from domain.rejections import Rejections
from domain.resolution import ResolutionStatus
from domain.review_queue import Flag, Topic
from domain.signals import Signal, SignalSet
from domain.tiers import MULTIPLIER_PERCENT, reading_score, tier_of
from knowledge_graph.resolution.gate import flag_for
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver

ILLUSTRATIVE_SOURCE = "Illustrative example"
_UNSTATED_LICENCE = "not stated"


@dataclass(frozen=True, slots=True)
class SignalInput:
    evidence: SignalSet
    origin: Origin
    files: Sequence[Path]


def read_signals(paths: Sequence[Path], listed: ListedConditions, rejections: Rejections) -> list[SignalInput]:
    inputs = []
    for number, path in enumerate(paths, start=1):
        if path.is_dir():
            evidence, source, files = read_substrate(path, rejections), "Whel", substrate_files(path)
        elif path.suffix.lower() == ".json":
            evidence, source, files = read_corpus(path, rejections), "Whel", [path]
        else:
            evidence, source, files = (
                read_signal_table(path, lambda name: listed.find(name).slug, rubric_tiers),
                "User's table",
                [path],
            )
        if any(signal.illustrative for signal in evidence.signals):
            source = ILLUSTRATIVE_SOURCE
        dataset = "signals" if number == 1 else f"signals/{number}"
        origin = Origin(source, evidence.release or UNKNOWN_RELEASE, _UNSTATED_LICENCE, dataset)
        inputs.append(SignalInput(evidence, origin, files))
    ids = Counter(signal.id for each in inputs for signal in each.evidence.signals)
    if repeated := [signal_id for signal_id, count in ids.items() if count > 1]:
        raise InputError(
            f"{len(repeated)} signal(s) are given more than once, such as {repeated[0]}. "
            "Give each once; Whel's corpus and its substrate hold the same signals."
        )
    return inputs


def grade_signals(
    inputs: Sequence[SignalInput], resolver: Resolver, listed: ListedConditions, rejections: Rejections
) -> list[GradedSignal]:
    """Every signal of a listed condition, whether or not its drug resolves."""
    graded = []
    for each in inputs:
        claims = {claim.id: claim for claim in each.evidence.claims}
        for signal in each.evidence.signals:
            if (condition := listed.get(signal.condition)) is None:
                rejections.add("signals", "condition is not in conditions.yaml", f"{signal.drug}: {signal.condition}")
                continue
            cited = tuple(claims[claim_id] for claim_id in signal.claim_ids if claim_id in claims)
            scored = tuple(
                ScoredReading(r, MULTIPLIER_PERCENT[r.band] / 100, reading_score(r), tier_of(reading_score(r)))
                for r in signal.readings
            )
            graded.append(
                GradedSignal(signal, condition, resolver.drug(signal.drug), headline(signal, cited), scored, cited)
            )
    return _cross_linked(graded)


def review_flags(inputs: Sequence[SignalInput], graded: Sequence[GradedSignal], resolver: Resolver) -> Iterator[Flag]:
    drugs: defaultdict[str, list[GradedSignal]] = defaultdict(list)
    for each in graded:
        if each.resolution.status is ResolutionStatus.NEEDS_REVIEW:
            drugs[fold(each.signal.drug)].append(each)
        if has_only_negative_claims(each.claims):
            yield _negative_flag(each.signal, each.condition)
    for group in drugs.values():
        pipelines = (pipeline for each in group for pipeline in each.signal.pipelines)
        yield flag_for(group[0].resolution, Topic.DRUG_NAME, pipelines, (each.condition.slug for each in group))

    conditions: defaultdict[str, list[Signal]] = defaultdict(list)
    for signal in (signal for each in inputs for signal in each.evidence.signals):
        conditions[signal.condition].append(signal)
    for name, signals in conditions.items():
        if (resolution := resolver.condition(name)).status is ResolutionStatus.NEEDS_REVIEW:
            yield flag_for(resolution, Topic.CONDITION_NAME, (p for signal in signals for p in signal.pipelines), ())


def _negative_flag(signal: Signal, condition: Condition) -> Flag:
    return Flag(
        topic=Topic.EVIDENCE,
        key=f"negative_only:{signal.id}",
        text=f"{signal.drug} for {condition.slug}",
        reason="negative_claims_only",
        detail=f"Every efficacy claim of signal {signal.id} is negative. Does that mean harm, or a better comparator?",
        pipelines=tuple(signal.pipelines),
        conditions=(condition.slug,),
    )


def _cross_linked(graded: Sequence[GradedSignal]) -> list[GradedSignal]:
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for each in graded:
        if each.resolution.ids:
            alike[each.condition.slug, intervention(each.resolution)].append(each.signal.id)
    return [
        replace(
            each, related=tuple(sorted({*alike[each.condition.slug, intervention(each.resolution)]} - {each.signal.id}))
        )
        for each in graded
    ]
