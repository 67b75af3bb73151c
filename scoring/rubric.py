"""Hold proposed scores to the rubric's rules, and name every rule that changed one."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from domain.signals import Arm, Aspect, Band, Dimensions, Direction, Reading, Tier
from domain.tiers import MULTIPLIER_PERCENT, arm_score, tier_of
from scoring.caps import Ceiling, Rule, community_ceilings, direct_ceilings, pathway_ceilings
from scoring.evidence import Evidence, Finding, Source
from scoring.independence import count_posters, count_studies

_ARM_CEILINGS = {Arm.DIRECT: direct_ceilings, Arm.PATHWAY: pathway_ceilings, Arm.COMMUNITY: community_ceilings}


@dataclass(frozen=True, slots=True)
class AppliedCap:
    """A rule that fired. `dimension` is one of the five, or `band`."""

    rule: Rule
    dimension: str
    proposed: int | Band
    allowed: int | Band
    reason: str


@dataclass(frozen=True, slots=True)
class Disagreement:
    """Two claims that contradict each other, with their quotes."""

    claims: tuple[Finding, Finding]
    rationale: str | None


@dataclass(frozen=True, slots=True)
class ScoredReading:
    """A reading whose claims are all off topic is kept, but is not `surfaced` and has no part in a headline."""

    arm: Arm
    aspect: Aspect
    dimensions: Dimensions
    strength: int
    band: Band
    multiplier: float
    score: float
    tier: Tier
    independent_sources: int
    caps: tuple[AppliedCap, ...]
    needs_fulltext: bool
    precision_note: str | None
    contradictions: tuple[Disagreement, ...]
    off_topic: tuple[Finding, ...]
    surfaced: bool

    def as_reading(self) -> Reading:
        return Reading(
            self.arm,
            self.aspect,
            self.dimensions,
            self.band,
            precision_note=self.precision_note,
            needs_fulltext=self.needs_fulltext,
            contradiction_count=len(self.contradictions),
            caps=tuple(dict.fromkeys(cap.rule.value for cap in self.caps)),
        )


def score_reading(evidence: Evidence) -> ScoredReading:
    findings = {finding.id: finding for finding in evidence.findings if not finding.off_topic}
    off_topic = tuple(finding for finding in evidence.findings if finding.off_topic)
    only_off_topic = {finding.source for finding in off_topic} - {finding.source for finding in findings.values()}
    counted = [source for source in evidence.sources if source.id not in only_off_topic]
    contradictions = tuple(
        Disagreement((findings[pair.claim_a], findings[pair.claim_b]), pair.rationale)
        for pair in evidence.contradictions
        if pair.claim_a in findings and pair.claim_b in findings
    )
    # A reading that is wholly off topic is still scored, on all its sources, but is not surfaced.
    sources = counted or list(evidence.sources)
    conflicts = list(_conflicts(evidence.aspect, list(findings.values()), len(contradictions)))
    independent = count_posters(sources).accounts if evidence.arm is Arm.COMMUNITY else count_studies(sources)
    dimensions, caps = _dimensions(evidence, sources, independent, conflicts)
    band, band_caps = _band(evidence)
    score = arm_score(dimensions.strength, band)
    note = _precision_note(sources) if evidence.arm is Arm.DIRECT else None
    return ScoredReading(
        arm=evidence.arm,
        aspect=evidence.aspect,
        dimensions=dimensions,
        strength=dimensions.strength,
        band=band,
        multiplier=MULTIPLIER_PERCENT[band] / 100,
        score=score,
        tier=tier_of(score),
        independent_sources=independent if counted else 0,
        caps=(*caps, *band_caps),
        needs_fulltext=note is not None,
        precision_note=note,
        contradictions=contradictions,
        off_topic=off_topic,
        surfaced=bool(findings) or not off_topic,
    )


def _dimensions(
    evidence: Evidence, sources: Sequence[Source], independent: int, conflicts: Sequence[Ceiling]
) -> tuple[Dimensions, list[AppliedCap]]:
    scores = evidence.proposed
    caps = []
    posters = count_posters(sources) if evidence.arm is Arm.COMMUNITY else None
    if posters and posters.corroboration != scores.corroboration:
        reason = (
            f"Corroboration is computed from distinct accounts ({posters.accounts}) and threads ({posters.threads})."
        )
        caps.append(
            AppliedCap(Rule.DISTINCT_ACCOUNTS, "corroboration", scores.corroboration, posters.corroboration, reason)
        )
        scores = replace(scores, corroboration=posters.corroboration)

    ceilings = [*_ARM_CEILINGS[evidence.arm](sources), *conflicts]
    if independent == 1:
        reason = "One source can neither agree nor disagree with another, so its consistency is neutral."
        ceilings.append(Ceiling(Rule.SINGLE_STUDY_NEUTRAL, "consistency", 1, reason))
        if evidence.arm is Arm.DIRECT and scores.consistency == 0 and not conflicts:
            caps.append(AppliedCap(Rule.SINGLE_STUDY_NEUTRAL, "consistency", 0, 1, reason))
            scores = replace(scores, consistency=1)

    allowed = asdict(scores)
    for ceiling in ceilings:
        proposed = getattr(scores, ceiling.dimension)
        if proposed > ceiling.score:
            caps.append(AppliedCap(ceiling.rule, ceiling.dimension, proposed, ceiling.score, ceiling.reason))
            allowed[ceiling.dimension] = min(allowed[ceiling.dimension], ceiling.score)
    return Dimensions(**allowed), caps


def _conflicts(aspect: Aspect, findings: Sequence[Finding], contradictions: int) -> Iterator[Ceiling]:
    directions = {finding.direction for finding in findings} - {None, Direction.UNCLEAR}
    if contradictions:
        yield Ceiling(Rule.CONTRADICTION, "consistency", 1, f"Pairs of claims that contradict: {contradictions}.")
    elif aspect is Aspect.EFFICACY and Direction.POSITIVE in directions and len(directions) > 1:
        reason = "Some claims find a benefit and others do not, so the results are not unanimous."
        yield Ceiling(Rule.MIXED_DIRECTIONS, "consistency", 1, reason)


def _band(evidence: Evidence) -> tuple[Band, list[AppliedCap]]:
    band = evidence.band or (Band.F1 if evidence.arm is Arm.COMMUNITY else Band.F4)
    # The pathway arm's safety readings are counts of reports about people, who may all be women.
    mechanistic = evidence.arm is Arm.PATHWAY and evidence.aspect is not Aspect.SAFETY
    if mechanistic and MULTIPLIER_PERCENT[band] > MULTIPLIER_PERCENT[Band.F4]:
        reason = "Mechanistic evidence was not generated in women, even where the condition is female-specific."
        return Band.F4, [AppliedCap(Rule.MECHANISTIC_BAND, "band", band, Band.F4, reason)]
    return band, []


def _precision_note(sources: Sequence[Source]) -> str | None:
    bare = [source.id for source in sources if source.has_bare_p_value]
    if bare:
        return f"Precision unknown: a p-value with no sample size or confidence interval in {', '.join(bare)}."
    if not any(source.states_precision for source in sources):
        return "Precision unknown: no source gives a sample size or a confidence interval."
    return None
