"""A signal's headline: which reading leads, and the tier that is shown."""

from collections.abc import Iterable, Sequence

from domain.grades import Cap, CapRule, Headline
from domain.signals import Arm, Aspect, Claim, Direction, Reading, Signal, Tier, ValidationStatus
from domain.tiers import reading_score, tier_of

ANCHOR_STRENGTH = 3


def headline(signal: Signal, claims: Iterable[Claim] = ()) -> Headline:
    """Grade a signal from its readings. Arms are never averaged, and safety leads only when there is nothing else."""
    if not signal.readings:
        return Headline(tier=signal.stated_tier)
    eligible = [r for r in signal.readings if r.aspect is not Aspect.SAFETY] or list(signal.readings)
    anchors = [r for r in eligible if r.arm is Arm.DIRECT and r.dimensions.strength >= ANCHOR_STRENGTH]
    lead = max(anchors or eligible, key=_rank)
    score = reading_score(lead)
    rubric_tier = tier_of(score)
    if anchors:
        status = ValidationStatus.CLINICAL
    elif len({r.arm for r in eligible}) >= 2 or rubric_tier is not Tier.EXPLORATORY:
        status = ValidationStatus.UNVALIDATED_SIGNAL
    else:
        status = ValidationStatus.PRELIMINARY

    cap = _own_cap(eligible, claims)
    tier = Tier.EXPLORATORY if cap else rubric_tier
    if published := signal.published_cap:
        cap = Cap(CapRule.PUBLISHED, published.reason, "Whel")
        tier = max(tier, published.tier, key=list(Tier).index)
    return Headline(tier, rubric_tier, score, status, lead, cap)


def rubric_tiers(signal: Signal, reading: Reading) -> set[Tier]:
    """A table may give each row its own reading's tier, or repeat the signal's."""
    return {tier for tier in (tier_of(reading_score(reading)), headline(signal).tier) if tier}


def shows_no_benefit(claims: Iterable[Claim]) -> bool:
    directions = _efficacy_directions(claims)
    return Direction.NULL in directions and Direction.POSITIVE not in directions


def has_only_negative_claims(claims: Iterable[Claim]) -> bool:
    """A negative claim can mean harm, or merely less benefit than a comparator, so a person has to read it."""
    return _efficacy_directions(claims) - {Direction.UNCLEAR} == {Direction.NEGATIVE}


def _efficacy_directions(claims: Iterable[Claim]) -> set[Direction]:
    return {c.direction for c in claims if c.aspect is Aspect.EFFICACY and c.direction and c.verified is not False}


def _rank(reading: Reading) -> tuple[float, int, bool, int]:
    return (
        reading_score(reading),
        reading.dimensions.strength,
        reading.aspect is Aspect.EFFICACY,
        -list(Arm).index(reading.arm),
    )


def _own_cap(eligible: Sequence[Reading], claims: Iterable[Claim]) -> Cap | None:
    if shows_no_benefit(claims):
        reason = "The evidence shows no benefit: an efficacy claim found no effect, and none found one."
        return Cap(CapRule.NO_BENEFIT, reason, "Whel Graph")
    if all(r.arm is Arm.COMMUNITY for r in eligible):
        return Cap(CapRule.COMMUNITY_ONLY, "It rests on community reports alone.", "Whel Graph")
    return None
