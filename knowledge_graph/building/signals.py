"""Signals on their way into the graph: read, resolved and graded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.contract import UNKNOWN_RELEASE, UNSTATED_LICENCE
from adapters.whel.corpus import read_corpus
from adapters.whel.substrate import read_substrate, substrate_files
from adapters.whel.table import read_signal_table
from domain.conditions import Condition
from domain.errors import InputError
from domain.grades import GradedSignal, ScoredReading, intervention
from domain.graph import Origin
from domain.headline import has_only_negative_claims, headline, rubric_tiers
from domain.rejections import Rejections
from domain.resolution import ResolutionStatus
from domain.review_queue import Flag, Topic
from domain.signals import Reading, Signal, SignalSet
from domain.tiers import MULTIPLIER_PERCENT, reading_score, tier_of
from knowledge_graph.resolution.gate import flag_for
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver

ILLUSTRATIVE_SOURCE = "Illustrative example"


@dataclass(frozen=True, slots=True)
class SignalInput:
    evidence: SignalSet
    origin: Origin
    files: Sequence[Path]


def read_signals(paths: Sequence[Path], listed: ListedConditions, rejections: Rejections) -> list[SignalInput]:
    inputs = []
    for number, path in enumerate(paths, start=1):
        source = "Whel"
        files: Sequence[Path] = [path]
        if path.is_dir():
            evidence = read_substrate(path, rejections)
            files = substrate_files(path)
        elif path.suffix.lower() == ".json":
            evidence = read_corpus(path, rejections)
        else:
            evidence = read_signal_table(path, lambda name: listed.find(name).slug, rubric_tiers)
            source = "User's table"
        if any(signal.illustrative for signal in evidence.signals):
            source = ILLUSTRATIVE_SOURCE
        dataset = "signals" if number == 1 else f"signals/{number}"
        origin = Origin(source, evidence.release or UNKNOWN_RELEASE, UNSTATED_LICENCE, dataset)
        inputs.append(SignalInput(evidence, origin, files))
    ids = Counter(signal.id for given in inputs for signal in given.evidence.signals)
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
    for given in inputs:
        claims = {claim.id: claim for claim in given.evidence.claims}
        for signal in given.evidence.signals:
            condition = listed.get(signal.condition)
            if condition is None:
                rejections.add("signals", "condition is not in conditions.yaml", f"{signal.drug}: {signal.condition}")
                continue
            cited = tuple(claims[claim_id] for claim_id in signal.claim_ids if claim_id in claims)
            graded.append(
                GradedSignal(
                    signal=signal,
                    condition=condition,
                    resolution=resolver.drug(signal.drug),
                    headline=headline(signal, cited),
                    readings=tuple(map(_scored, signal.readings)),
                    claims=cited,
                )
            )
    return _cross_linked(graded)


def review_flags(inputs: Sequence[SignalInput], graded: Sequence[GradedSignal], resolver: Resolver) -> Iterator[Flag]:
    """One flag for each signal that raises it. The flags of one name are merged later."""
    for signal in graded:
        if signal.resolution.status is ResolutionStatus.NEEDS_REVIEW:
            yield flag_for(signal.resolution, Topic.DRUG_NAME, signal.signal.pipelines, [signal.condition.slug])
        if has_only_negative_claims(signal.claims):
            yield _negative_flag(signal.signal, signal.condition)
    for given in inputs:
        for named in given.evidence.signals:
            resolution = resolver.identify_condition(named.condition)
            if resolution.status is ResolutionStatus.NEEDS_REVIEW:
                yield flag_for(resolution, Topic.CONDITION_NAME, named.pipelines, ())


def _scored(reading: Reading) -> ScoredReading:
    score = reading_score(reading)
    return ScoredReading(reading, MULTIPLIER_PERCENT[reading.band] / 100, score, tier_of(score))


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
    """Each signal with the ids of the others of its condition whose names resolve alike."""

    def meaning(signal: GradedSignal) -> object:
        return signal.condition.slug, intervention(signal.resolution)

    alike: defaultdict[object, set[str]] = defaultdict(set)
    for signal in graded:
        if signal.resolution.ids:
            alike[meaning(signal)].add(signal.signal.id)
    return [replace(signal, related=tuple(sorted(alike[meaning(signal)] - {signal.signal.id}))) for signal in graded]
