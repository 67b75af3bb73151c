"""Where imported scores and the rubric's rules disagree. Nothing is changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from domain.grades import GradedSignal, ScoredReading
from domain.signals import Arm, Aspect, Claim, Direction, Document, Reading, Tier
from scoring.document_facts import arm_of, evidence_of
from scoring.evidence import Evidence
from scoring.rubric import score_reading
from scoring.wording import denies_benefit, states_benefit

CAP_AGAINST_EVIDENCE = "cap_against_evidence"
_QUOTES = 3


@dataclass(frozen=True, slots=True)
class ScoreDisagreement:
    """`imported` and `by_rules` are the values of `dimension`: one of the five, `band`, or `tier` for a published cap.

    `score` is the reading's as imported, and `score_by_rules` is what all the rules together would leave.
    """

    signal_id: str
    drug: str
    condition: str
    arm: Arm | None
    aspect: Aspect | None
    rule: str
    dimension: str
    imported: int | str | None
    by_rules: int | str | None
    score: float | None
    score_by_rules: float | None
    tier: Tier | None
    tier_by_rules: Tier | None
    reason: str
    sources: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()


def checkable(graded: GradedSignal, reading: Reading, documents: Mapping[str, Document]) -> Evidence | None:
    """None unless all that the reading rests on is at hand: a sample of its sources would count too few."""
    claims = [claim for claim in graded.claims if claim.id in reading.claim_ids and claim.document_id in documents]
    if not claims or len(claims) < len(reading.claim_ids):
        return None
    return evidence_of(
        arm=reading.arm,
        aspect=reading.aspect,
        proposed=reading.dimensions,
        band=reading.band,
        claims=claims,
        documents=documents,
        contradictions=graded.contradictions,
    )


def disagreements(graded: GradedSignal, documents: Mapping[str, Document]) -> Iterator[ScoreDisagreement]:
    for imported in graded.readings:
        evidence = checkable(graded, imported.reading, documents)
        if evidence:
            yield from _of_reading(graded, imported, evidence)
    cap = graded.signal.published_cap
    is_capped_for_no_benefit = cap and denies_benefit(cap.reason)
    quotes = _signs_of_benefit(graded, documents) if is_capped_for_no_benefit else ()
    if quotes:
        top = graded.headline
        yield ScoreDisagreement(
            signal_id=graded.signal.id,
            drug=graded.signal.drug,
            condition=graded.condition.slug,
            arm=None,
            aspect=None,
            rule=CAP_AGAINST_EVIDENCE,
            dimension="tier",
            imported=top.tier,
            by_rules=top.rubric_tier,
            score=top.score,
            score_by_rules=top.score,
            tier=top.tier,
            tier_by_rules=top.rubric_tier,
            reason="It is published as showing no benefit, but its own Direct evidence states one.",
            quotes=quotes[:_QUOTES],
        )


def _of_reading(graded: GradedSignal, imported: ScoredReading, evidence: Evidence) -> Iterator[ScoreDisagreement]:
    ruled = score_reading(evidence)
    for cap in ruled.caps:
        yield ScoreDisagreement(
            signal_id=graded.signal.id,
            drug=graded.signal.drug,
            condition=graded.condition.slug,
            arm=ruled.arm,
            aspect=ruled.aspect,
            rule=cap.rule,
            dimension=cap.dimension,
            imported=cap.proposed,
            by_rules=cap.allowed,
            score=imported.score,
            score_by_rules=ruled.score,
            tier=imported.tier,
            tier_by_rules=ruled.tier,
            reason=cap.reason,
            sources=tuple(source.id for source in evidence.sources),
        )


def _signs_of_benefit(graded: GradedSignal, documents: Mapping[str, Document]) -> tuple[str, ...]:
    """A corpus gives a few claims and no directions, so their wording and the reading's own summary are read too."""
    quotes = [claim.quote for claim in graded.claims if _is_of_study(claim, documents) and _finds_benefit(claim)]
    summaries = [
        reading.synthesis
        for reading in graded.signal.readings
        if (reading.arm, reading.aspect) == (Arm.DIRECT, Aspect.EFFICACY)
        if reading.synthesis and states_benefit(reading.synthesis)
    ]
    return tuple(dict.fromkeys([*summaries, *quotes]))


def _is_of_study(claim: Claim, documents: Mapping[str, Document]) -> bool:
    return claim.document_id in documents and arm_of(documents[claim.document_id]) is Arm.DIRECT


def _finds_benefit(claim: Claim) -> bool:
    if claim.verified is False or claim.aspect not in (Aspect.EFFICACY, None):
        return False
    if claim.direction:
        return claim.direction is Direction.POSITIVE
    return states_benefit(claim.quote)
