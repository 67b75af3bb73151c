"""From an arm's strength and band to its score and tier."""

from domain.signals import Band, Reading, Tier

MULTIPLIER_PERCENT = {Band.F1: 100, Band.F2: 100, Band.F3: 90, Band.F4: 75, Band.F5: 60, Band.F6: 50}
_CUTOFFS = ((8.0, Tier.STRONG), (6.0, Tier.MODERATE), (3.5, Tier.EMERGING))


def arm_score(strength: int, band: Band) -> float:
    """Strength times the band's multiplier, rounded half up to one decimal (7 x 0.75 = 5.3).

    The sum is done in integers because floats round half to even, and inexactly.
    """
    return (strength * MULTIPLIER_PERCENT[band] + 5) // 10 / 10


def reading_score(reading: Reading) -> float:
    return arm_score(reading.dimensions.strength, reading.band)


def tier_of(score: float) -> Tier:
    return next((tier for cutoff, tier in _CUTOFFS if score >= cutoff), Tier.EXPLORATORY)
