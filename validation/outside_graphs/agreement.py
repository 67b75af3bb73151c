"""How a source's answers fall across our tags and tiers, and why agreeing proves less than it seems to."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import median

from domain.metrics import Proportion
from domain.outside_checks import Check
from domain.outside_graphs import Absence, Outcome, Source
from domain.resolution import EntityKind
from domain.signals import Tier

_SUPPORTS = "supports"
_UNGRADED = "ungraded"
_TREATING = (Outcome.INDICATION, Outcome.OFF_LABEL, Outcome.REPORTED_TREATMENT)
_TREATMENT_SCORES = ("indication score", "treat score")


@dataclass(frozen=True, slots=True)
class Group:
    """The signals of one tag or tier. `by_outcome` and `by_reason` add up to `signals`; the other counts overlap.

    `median_score` is of single drugs' treatment scores.
    """

    name: str
    signals: int
    contraindicated: int
    treatment: int
    shared_gene: int
    scored: int
    median_score: float | None
    by_outcome: dict[Outcome, int]
    by_reason: dict[Absence, int]


@dataclass(frozen=True, slots=True)
class Agreement:
    """Our tag is about shared biology, so it is compared with the source's shared genes and not with its indications.

    `tag_agreement` is of single drugs that the source could answer for; a partial source has none, because a missing
    edge there is no disagreement. `same_gene` is the share of doubly supported signals that rest on one same gene.
    """

    source: Source
    complete: bool
    tag_agreement: Proportion | None
    same_gene: Proportion | None
    by_tag: tuple[Group, ...]
    by_tier: tuple[Group, ...]


@dataclass(frozen=True, slots=True)
class Dependence:
    sources: tuple[str, ...]
    detail: str


_DEPENDENCES = (
    Dependence(
        (Source.TXGNN, Source.PRIMEKG),
        "TxGNN is trained on PrimeKG. Where both agree that is one check, not two, and a high score for one of "
        "PrimeKG's indications may be recall of the training data.",
    ),
    Dependence(
        (Source.DRKG, Source.PRIMEKG),
        "DRKG and PrimeKG both take drug targets from DrugBank, and DRKG contains all of Hetionet.",
    ),
    Dependence(
        (Source.DRKG, Source.PRIMEKG, "whel"),
        "The graphs and our own tag draw on overlapping databases and literature, and text-mined edges may come from "
        "the very papers behind a signal.",
    ),
    Dependence(
        (Source.MATRIX,),
        "MATRIX is trained on known treatments, in a graph built from many of the same public databases. "
        "Pairs that it was trained on may have no score.",
    ),
)


def dependences(loaded: Collection[Source]) -> tuple[Dependence, ...]:
    return tuple(dependence for dependence in _DEPENDENCES if any(source in loaded for source in dependence.sources))


def agreement(source: Source, complete: bool, checks: Sequence[Check]) -> Agreement:
    single = [check for check in checks if check.kind == EntityKind.DRUG]
    answered = [check for check in single if check.reason in (None, Absence.NO_EDGE)]
    agreeing = sum((check.tag == _SUPPORTS) == _has(check, Outcome.SHARED_GENE) for check in answered)
    both = [check for check in single if check.tag == _SUPPORTS and _has(check, Outcome.SHARED_GENE)]
    same = sum(
        any(
            finding.outcome is Outcome.SHARED_GENE and finding.gene and finding.gene.in_our_support
            for finding in check.findings
        )
        for check in both
    )
    tiers = [*Tier, *([None] if any(check.tier is None for check in checks) else [])]
    return Agreement(
        source=source,
        complete=complete,
        tag_agreement=Proportion.of(agreeing, len(answered)) if complete and source.is_graph else None,
        same_gene=Proportion.of(same, len(both)) if source.is_graph else None,
        by_tag=tuple(_group(tag, [check for check in checks if check.tag == tag]) for tag in (_SUPPORTS, "silent")),
        by_tier=tuple(_group(tier or _UNGRADED, [check for check in checks if check.tier is tier]) for tier in tiers),
    )


def _group(name: str, checks: Sequence[Check]) -> Group:
    scores = [score for check in checks if (score := _treatment_score(check)) is not None]
    return Group(
        name=name,
        signals=len(checks),
        contraindicated=sum(bool(check.contraindicated) for check in checks),
        treatment=sum(_has(check, *_TREATING) for check in checks),
        shared_gene=sum(_has(check, Outcome.SHARED_GENE) for check in checks),
        scored=sum(_has(check, Outcome.SCORE) for check in checks),
        median_score=median(scores) if scores else None,
        by_outcome=dict(Counter(check.outcome for check in checks if not check.reason).most_common()),
        by_reason=dict(Counter(check.reason for check in checks if check.reason).most_common()),
    )


def _treatment_score(check: Check) -> float | None:
    scores = (finding.score for finding in check.findings if finding.path[0].detail in _TREATMENT_SCORES)
    return next((score.value for score in scores if score), None) if check.kind == EntityKind.DRUG else None


def _has(check: Check, *outcomes: Outcome) -> bool:
    return any(finding.outcome in outcomes for finding in check.findings)
