"""Measure grounding on the held-out parts of the gold sets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from knowledge_graph.service import Service
from validation.grounding.checks import Check, Progress, ground_many
from validation.grounding.drug_names import no_registry
from validation.grounding.evaluation.agreement import Accuracy, accuracy
from validation.grounding.evaluation.gold_sets import GoldPair, read_gold_sets
from validation.grounding.grounder import Source, Summary
from validation.grounding.models import GroundingSettings
from validation.grounding.results import Reason, SentenceCheck, Thresholds


@dataclass(frozen=True, slots=True)
class SetResult:
    """`reasons` counts sentences; a claim of several sentences is supported if all are."""

    name: str
    pairs: int
    full: Accuracy
    cosine: Accuracy
    reasons: dict[Reason, int]


@dataclass(frozen=True, slots=True)
class Evaluation:
    embedding_model: str
    entailment_model: str
    thresholds: Thresholds
    sample: int | None
    items: tuple[SetResult, ...]


def measure_grounding(service: Service, folder: Path, sample: int | None, progress: Progress) -> Evaluation:
    thresholds = Thresholds()
    results = []
    for name, pairs in read_gold_sets(folder, held_out=True, sample=sample).items():
        progress(f"{name}: {len(pairs):,} pairs")
        checks = check_gold(service, pairs, progress)
        labels = [pair.label for pair in pairs]
        full = accuracy([all(sentence.supported for sentence in claim) for claim in checks], labels)
        cosine = accuracy(
            [all(sentence.similarity >= thresholds.similarity for sentence in claim) for claim in checks], labels
        )
        reasons = Counter(sentence.reason for claim in checks for sentence in claim)
        results.append(SetResult(name, len(pairs), full, cosine, dict(reasons.most_common())))
    settings = GroundingSettings.load()
    return Evaluation(settings.embedding_model, settings.entailment_model, thresholds, sample, tuple(results))


def check_gold(service: Service, pairs: Sequence[GoldPair], progress: Progress) -> list[list[SentenceCheck]]:
    """Without the snapshot's drug names, so that the figures do not depend on the workspace."""
    texts = [(Summary(pair.claim), Source(pair.source)) for pair in pairs]
    return ground_many(service, texts, Check(), no_registry, progress)
