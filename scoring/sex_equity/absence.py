"""The Sex as a Biological Variable check: what a record does not say, and how much that matters."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.sex_equity.bands import MALE_DERIVED_PERCENT
from scoring.sex_equity.findings import Absence, AbsenceCheck, Composition, Gap, Reporting, Severity, Source


@dataclass(frozen=True, slots=True)
class Facts:
    reporting: Reporting
    composition: Composition
    female_percent: float | None
    analysed_by_sex: bool
    excludes_pregnancy_or_lactation: bool
    has_reproductive_context: bool
    male_specific: bool


def absence_check(facts: Facts, read: tuple[Source, ...]) -> AbsenceCheck:
    absences = () if facts.reporting is Reporting.NO_HUMAN_PARTICIPANTS else tuple(_absences(facts))
    worst = max((absence.severity for absence in absences), key=list(Severity).index, default=Severity.NONE)
    return AbsenceCheck(worst, absences, read)


def _absences(facts: Facts) -> Iterator[Absence]:
    if facts.composition is Composition.MALE_ONLY:
        if not facts.male_specific:
            yield Absence(Gap.NO_FEMALES, Severity.HIGH, "Only males were studied, on a subject not specific to them.")
        return
    if facts.composition is Composition.UNKNOWN:
        yield Absence(Gap.SEX_NOT_REPORTED, Severity.HIGH, "No statement of the participants' sex was found.")
    elif facts.reporting is Reporting.IMPLIED_ONLY:
        yield Absence(Gap.SEX_NOT_REPORTED, Severity.LOW, "Sex follows from the subject, but no population is stated.")
    elif facts.reporting is Reporting.BOTH_SEXES_UNCOUNTED:
        yield Absence(Gap.NO_COUNTS_BY_SEX, Severity.MODERATE, "No count by sex of the whole population was found.")
    if facts.female_percent is not None and facts.female_percent < MALE_DERIVED_PERCENT:
        yield Absence(Gap.FEMALES_UNDERREPRESENTED, Severity.HIGH, f"Under {MALE_DERIVED_PERCENT}% were female.")
    if facts.composition is not Composition.FEMALE_ONLY and not facts.analysed_by_sex:
        yield Absence(Gap.NO_ANALYSIS_BY_SEX, Severity.MODERATE, "No analysis of outcomes by sex was found.")
    if facts.excludes_pregnancy_or_lactation:
        yield Absence(Gap.PREGNANCY_OR_LACTATION_EXCLUDED, Severity.LOW, "Results do not cover the excluded state.")
    if not facts.has_reproductive_context:
        yield Absence(Gap.NO_REPRODUCTIVE_CONTEXT, Severity.LOW, "Cycle phase, contraception and menopause go unnamed.")
