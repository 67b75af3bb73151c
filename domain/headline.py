"""A signal's headline: which reading leads, and the tier that is shown."""

from collections.abc import Iterable, Sequence

from domain.grades import Cap, CapRule, Headline
from domain.signals import Arm, Aspect, Claim, Direction, Reading, Signal, StatedEffect, Tier, ValidationStatus
from domain.tiers import reading_score, tier_of

ANCHOR_STRENGTH = 3

_STATED_CAPS = {
    StatedEffect.HARM: Cap(CapRule.HARM, "The imported table reports harm, and no benefit.", "Whel Graph"),
    StatedEffect.NO_EFFECT: Cap(CapRule.NO_BENEFIT, "The imported table reports no benefit.", "Whel Graph"),
}


def headline(signal: Signal, claims: Iterable[Claim] = ()) -> Headline:
    """Grade a signal from its readings. Arms are never averaged, and safety leads only when there is nothing else."""
    stated_cap = _STATED_CAPS.get(signal.stated_effect) if signal.stated_effect else None
    if not signal.readings:
        if stated_cap and signal.stated_tier:
            return Headline(tier=Tier.EXPLORATORY, rubric_tier=signal.stated_tier, cap=stated_cap)
        return Headline(tier=signal.stated_tier, cap=stated_cap)
    eligible = [reading for reading in signal.readings if reading.aspect is not Aspect.SAFETY] or list(signal.readings)
    anchors = [
        reading for reading in eligible if reading.arm is Arm.DIRECT and reading.dimensions.strength >= ANCHOR_STRENGTH
    ]
    lead = max(anchors or eligible, key=_rank)
    score = reading_score(lead)
    rubric_tier = tier_of(score)
    if anchors:
        status = ValidationStatus.CLINICAL
    elif len({reading.arm for reading in eligible}) >= 2 or rubric_tier is not Tier.EXPLORATORY:
        status = ValidationStatus.UNVALIDATED_SIGNAL
    else:
        status = ValidationStatus.PRELIMINARY

    cap = stated_cap or _own_cap(eligible, claims)
    tier = Tier.EXPLORATORY if cap else rubric_tier
    if published := signal.published_cap:
        cap = Cap(CapRule.PUBLISHED, published.reason, "Whel")
        tier = max(tier, published.tier, key=list(Tier).index)
    return Headline(tier=tier, rubric_tier=rubric_tier, score=score, validation_status=status, reading=lead, cap=cap)


def rubric_tiers(signal: Signal, reading: Reading) -> set[Tier]:
    """A table may give each row its own reading's tier, or repeat the signal's."""
    lead = headline(signal)
    return {tier for tier in (tier_of(reading_score(reading)), lead.tier, lead.rubric_tier) if tier}


def shows_no_benefit(claims: Iterable[Claim]) -> bool:
    directions = _efficacy_directions(claims)
    return Direction.NULL in directions and Direction.POSITIVE not in directions


def has_only_negative_claims(claims: Iterable[Claim]) -> bool:
    """A negative claim can mean harm, or merely less benefit than a comparator, so a person has to read it."""
    return _efficacy_directions(claims) - {Direction.UNCLEAR} == {Direction.NEGATIVE}


def _efficacy_directions(claims: Iterable[Claim]) -> set[Direction]:
    on_efficacy = (claim for claim in claims if claim.aspect is Aspect.EFFICACY and claim.verified is not False)
    return {claim.direction for claim in on_efficacy if claim.direction}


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
    if all(reading.arm is Arm.COMMUNITY for reading in eligible):
        return Cap(CapRule.COMMUNITY_ONLY, "It rests on community reports alone.", "Whel Graph")
    return None
