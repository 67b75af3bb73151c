"""What the rules say about one study."""

from dataclasses import dataclass
from enum import StrEnum

from domain.signals import Band


class Source(StrEnum):
    STRUCTURED_FIELD = "structured_field"
    FULL_TEXT = "full_text"
    ABSTRACT = "abstract"
    UNAVAILABLE = "unavailable"


class Composition(StrEnum):
    FEMALE_ONLY = "female_only"
    MALE_ONLY = "male_only"
    MIXED = "mixed"
    UNKNOWN = "unknown"


class Reporting(StrEnum):
    """How much the record says of its participants' sex. The first three count as reported."""

    SEX_DATA_REPORTED = "sex_data_reported"
    SINGLE_SEX_BY_DESIGN = "single_sex_by_design"
    BOTH_SEXES_UNCOUNTED = "both_sexes_uncounted"
    IMPLIED_ONLY = "implied_only"
    NOT_REPORTED = "not_reported"
    NO_HUMAN_PARTICIPANTS = "no_human_participants"


class SexDifference(StrEnum):
    """What an analysis by sex found."""

    FOUND = "found"
    NONE_FOUND = "none_found"
    NOT_STATED = "not_stated"


class Context(StrEnum):
    CYCLE_PHASE = "cycle_phase"
    CONTRACEPTION = "contraception"
    MENOPAUSE = "menopause"


class Presence(StrEnum):
    PRESENT = "present"
    OMITTED = "omitted"
    NOT_APPLICABLE = "not_applicable"


class Severity(StrEnum):
    """From the least up."""

    NONE = "none"
    LOW = "low"
    MODERATE = "moderate"
    HIGH = "high"


class Gap(StrEnum):
    SEX_NOT_REPORTED = "sex_not_reported"
    NO_FEMALES = "no_females"
    NO_COUNTS_BY_SEX = "no_counts_by_sex"
    FEMALES_UNDERREPRESENTED = "females_underrepresented"
    NO_ANALYSIS_BY_SEX = "no_analysis_by_sex"
    PREGNANCY_OR_LACTATION_EXCLUDED = "pregnancy_or_lactation_excluded"
    NO_REPRODUCTIVE_CONTEXT = "no_reproductive_context"


@dataclass(frozen=True, slots=True)
class Evidence:
    """Where a finding was read. A quote is a verbatim sentence, a table's rows, or a field and its value."""

    source: Source
    quote: str | None = None
    location: str | None = None


UNAVAILABLE = Evidence(Source.UNAVAILABLE)


@dataclass(frozen=True, slots=True)
class Headcount:
    """Numbers that the record states for its whole population. Neither sex is ever worked out from the other."""

    evidence: Evidence
    female: int | None = None
    male: int | None = None
    total: int | None = None
    stated_female_percent: float | None = None

    @property
    def female_percent(self) -> float | None:
        """Where only males are counted, the rest are taken as female for this share alone."""
        if self.female is not None and self.male is not None:
            everyone = self.female + self.male
            return 100 * self.female / everyone if everyone else None
        if self.total and self.female is not None:
            return 100 * self.female / self.total
        if self.total and self.male is not None:
            return 100 * (self.total - self.male) / self.total
        return self.stated_female_percent


def add_up(counts: list[int | None]) -> int | None:
    """Unknown if any part is."""
    return None if None in counts else sum(count or 0 for count in counts)


@dataclass(frozen=True, slots=True)
class Absence:
    gap: Gap
    severity: Severity
    detail: str


@dataclass(frozen=True, slots=True)
class AbsenceCheck:
    """The Sex as a Biological Variable check. `severity` is that of the worst absence; `read` is what was searched."""

    severity: Severity
    absences: tuple[Absence, ...]
    read: tuple[Source, ...]


@dataclass(frozen=True, slots=True)
class BandDecision:
    band: Band
    reason: str


@dataclass(frozen=True, slots=True)
class SexEquity:
    """False means that the record does not say so. `provenance` has an entry for every finding, by its field's name."""

    sex_reported: bool
    reporting: Reporting
    composition: Composition
    n_female: int | None
    n_male: int | None
    n_total: int | None
    female_percent: float | None
    analysed_by_sex: bool
    sex_difference: SexDifference | None
    pregnancy_excluded: bool
    lactation_excluded: bool
    reproductive_contexts: dict[Context, Presence]
    sabv: AbsenceCheck
    band: Band
    band_reason: str
    provenance: dict[str, Evidence]
