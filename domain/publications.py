"""Papers and registered trials, as their registries describe them."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Author:
    """A person, or with `collective` a group whose whole name is in `family`."""

    family: str
    given: str | None = None
    collective: bool = False


@dataclass(frozen=True, slots=True)
class AbstractSection:
    """`label` is the journal's heading; `category` is NLM's, such as METHODS or RESULTS."""

    text: str
    label: str | None = None
    category: str | None = None


@dataclass(frozen=True, slots=True)
class Publication:
    """A paper, chapter or preprint. All text is plain: inline tags are flattened.

    `years` holds every year of publication, the issue's first: a paper is often online a year before it is printed.
    `awaits_issue` says that the record has no issue date, so that an issue may have followed it.
    `retracted` is set on the paper, not on the notice that retracts it; `concern` is an expression of concern.
    """

    title: str = ""
    pmid: str | None = None
    doi: str | None = None
    pmcid: str | None = None
    arxiv_id: str | None = None
    other_titles: tuple[str, ...] = ()
    sections: tuple[AbstractSection, ...] = ()
    authors: tuple[Author, ...] = ()
    container: str | None = None
    other_container_names: tuple[str, ...] = ()
    years: tuple[int, ...] = ()
    awaits_issue: bool = False
    publication_types: tuple[str, ...] = ()
    mesh_terms: tuple[str, ...] = ()
    nct_ids: tuple[str, ...] = ()
    retracted: bool = False
    concern: bool = False

    @property
    def abstract(self) -> str:
        """The sections, a line each, as "LABEL: text"."""
        return "\n".join(f"{part.label}: {part.text}" if part.label else part.text for part in self.sections)

    @property
    def year(self) -> int | None:
        return self.years[0] if self.years else None


class EligibleSex(StrEnum):
    ALL = "all"
    FEMALE = "female"
    MALE = "male"


@dataclass(frozen=True, slots=True)
class TrialDesign:
    """The registry's own terms in lower case, such as `interventional`, `randomized`, `double`, `phase3`."""

    study_type: str | None = None
    allocation: str | None = None
    model: str | None = None
    masking: str | None = None
    phases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Intervention:
    name: str
    kind: str | None = None
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BaselineSex:
    """Participants of all arms together. A sex that the table has no row for is None, never 0."""

    measure: str
    female: int | None
    male: int | None
    other: int = 0


@dataclass(frozen=True, slots=True)
class TrialReference:
    """`kind` is `background`, `result` or `derived`. A main results paper can be `derived`."""

    kind: str | None
    pmid: str | None = None
    citation: str | None = None


@dataclass(frozen=True, slots=True)
class Trial:
    """A ClinicalTrials.gov record. Unless `enrolment_is_actual`, `enrolment` is a plan and no count of people."""

    nct_id: str
    title: str = ""
    official_title: str | None = None
    acronym: str | None = None
    aliases: tuple[str, ...] = ()
    summary: str | None = None
    description: str | None = None
    status: str | None = None
    sponsor: str | None = None
    start_year: int | None = None
    design: TrialDesign = TrialDesign()
    enrolment: int | None = None
    enrolment_is_actual: bool = False
    eligibility: str | None = None
    eligible_sex: EligibleSex | None = None
    minimum_age: str | None = None
    maximum_age: str | None = None
    baseline_sex: BaselineSex | None = None
    conditions: tuple[str, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    primary_outcomes: tuple[str, ...] = ()
    references: tuple[TrialReference, ...] = ()
    has_results: bool = False
