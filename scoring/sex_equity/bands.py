"""Female-applicability bands F1 to F5, for one study and for a body of them."""

from collections.abc import Sequence

from domain.signals import Band
from scoring.sex_equity.findings import BandDecision, Composition, Reporting, SexDifference, SexEquity

FEMALE_GENERATED_PERCENT = 80
REPRESENTED_PERCENT = 50
MALE_DERIVED_PERCENT = 30

_NO_HUMANS = BandDecision(Band.F4, "No human participants, so the evidence is extrapolated to women.")


def study_band(
    reporting: Reporting, composition: Composition, female_percent: float | None, difference: SexDifference | None
) -> BandDecision:
    if reporting is Reporting.NO_HUMAN_PARTICIPANTS:
        return _NO_HUMANS
    how = "The subject is specific to" if reporting is Reporting.IMPLIED_ONLY else "The population is of"
    if composition is Composition.FEMALE_ONLY:
        return BandDecision(Band.F1, f"{how} females alone.")
    if composition is Composition.MALE_ONLY:
        return BandDecision(Band.F5, f"{how} males alone.")
    if female_percent is not None:
        return _by_share(female_percent, difference)
    if composition is Composition.MIXED:
        return BandDecision(
            Band.F4, "Both sexes took part, but the female share of the whole population was not found."
        )
    return BandDecision(Band.F4, "The sex of the participants was not found.")


def _by_share(percent: float, difference: SexDifference | None) -> BandDecision:
    share = f"{percent:.4g}% female"
    if percent >= FEMALE_GENERATED_PERCENT:
        return BandDecision(Band.F1, f"{share}.")
    if percent < MALE_DERIVED_PERCENT:
        return BandDecision(Band.F5, f"{share}, under {MALE_DERIVED_PERCENT}%.")
    if percent < REPRESENTED_PERCENT:
        return BandDecision(Band.F4, f"{share}, under {REPRESENTED_PERCENT}%.")
    if difference is SexDifference.NONE_FOUND:
        return BandDecision(Band.F2, f"{share}, and an analysis by sex found no difference.")
    missing = "results are not broken out by sex" if difference is None else "the sexes were not shown to respond alike"
    return BandDecision(Band.F3, f"{share}, but {missing}.")


def body_band(studies: Sequence[SexEquity], *, female_specific: bool = False) -> BandDecision:
    """One band for the studies behind a reading. Pass each trial once.

    Where every study has a size and a share, participants are pooled. Otherwise it is the median of the studies' bands,
    the less favourable of the middle two. With `female_specific`, a human study that is silent on sex counts as F1.
    Work without human participants counts only when there is nothing else.
    """
    human = [study for study in studies if study.reporting is not Reporting.NO_HUMAN_PARTICIPANTS]
    if not human:
        return _NO_HUMANS if studies else BandDecision(Band.F4, "There is no study whose participants' sex is known.")
    decisions = [_in_context(study, female_specific) for study in human]
    if len(decisions) == 1:
        return decisions[0]
    sized = [
        (study.n_total, study.female_percent) for study in human if study.n_total and study.female_percent is not None
    ]
    if len(sized) < len(human):
        return _median(decisions)

    everyone = sum(size for size, _ in sized)
    differences = {study.sex_difference for study in human}
    difference = next((kind for kind in SexDifference if kind in differences), None)
    pooled_percent = sum(size * percent for size, percent in sized) / everyone
    pooled = _by_share(pooled_percent, difference)
    return BandDecision(pooled.band, f"{everyone:,} participants in {len(human)} studies: {pooled.reason}")


def _median(decisions: Sequence[BandDecision]) -> BandDecision:
    bands = sorted(decision.band for decision in decisions)
    tally = ", ".join(f"{bands.count(band)} {band}" for band in dict.fromkeys(bands))
    return BandDecision(bands[len(bands) // 2], f"The median of {len(bands)} studies' bands ({tally}).")


def _in_context(study: SexEquity, female_specific: bool) -> BandDecision:
    if female_specific and study.composition is Composition.UNKNOWN:
        return BandDecision(Band.F1, "The condition is specific to females.")
    return BandDecision(study.band, study.band_reason)
