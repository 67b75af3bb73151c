"""What a publisher says of a signal beside its evidence. Whel Graph passes it on, and neither checks nor uses it."""

from dataclasses import dataclass
from enum import StrEnum


class CurationClass(StrEnum):
    """What Whel's curators take the intervention for. Its own site lists `drug` alone."""

    DRUG = "drug"
    COMBINATION = "combination"
    CLASS = "class"
    SUPPLEMENT = "supplement"
    EXCLUDE = "exclude"


class PublishedDirection(StrEnum):
    """Whel's reading of its own evidence. It is neither the graph's tag nor the direction of effect."""

    SUPPORTS = "supports"
    SILENT = "silent"
    CONTRADICTS = "contradicts"


class LabelRelationship(StrEnum):
    ON_LABEL = "on_label"
    OFF_LABEL = "off_label"
    NO_FDA_LABEL = "no_fda_label"


@dataclass(frozen=True, slots=True)
class OrangeBookProduct:
    trade_name: str | None = None
    applicant: str | None = None
    appl_type: str | None = None
    strength: str | None = None
    status: str | None = None
    approval_date: str | None = None


@dataclass(frozen=True, slots=True)
class OrangeBook:
    """The drug's supply in the United States, by the FDA's Orange Book."""

    compound_name: str | None = None
    fda_listed: bool | None = None
    supply: str | None = None
    generic_available: bool | None = None
    marketed: bool | None = None
    latest_patent_expiry: str | None = None
    marketing_status: str | None = None
    products_sampled: tuple[OrangeBookProduct, ...] = ()


@dataclass(frozen=True, slots=True)
class LabelIndication:
    """Whether the drug's FDA label names the condition."""

    compound_name: str | None = None
    condition_name: str | None = None
    has_fda_label: bool | None = None
    fda_approved_for_condition: bool | None = None
    label_relationship: LabelRelationship | None = None
    approved_indication_excerpt: str | None = None
    label_setid: str | None = None
    label_title: str | None = None
    label_url: str | None = None


@dataclass(frozen=True, slots=True)
class PublishedTrial:
    nct_id: str | None = None
    title: str | None = None
    phase: str | None = None
    status: str | None = None
    url: str | None = None


@dataclass(frozen=True, slots=True)
class PublishedTrialStatus:
    """Registered trials of the pair. A trial's listing is no evidence of benefit."""

    compound_name: str | None = None
    condition_name: str | None = None
    trial_count: int | None = None
    highest_phase: str | None = None
    highest_phase_label: str | None = None
    activity: str | None = None
    top_trials: tuple[PublishedTrial, ...] = ()


@dataclass(frozen=True, slots=True)
class PublishedMatrix:
    """The MATRIX model's score, for the drug and the disease term that are named. It is not evidence."""

    percentile: str | None = None
    transformed_score: float | None = None
    source_id: str | None = None
    mondo: str | None = None


@dataclass(frozen=True, slots=True)
class SexPharmacokinetics:
    """A difference by sex in how the body handles the drug."""

    parameter: str | None = None
    sex: str | None = None
    direction: str | None = None
    magnitude: str | None = None
    note: str | None = None
    source: str | None = None
    source_url: str | None = None


@dataclass(frozen=True, slots=True)
class CyclePhaseNote:
    """How dosing relates to the menstrual cycle."""

    cycle_phase: str | None = None
    pattern: str | None = None
    dosing_note: str | None = None
    source: str | None = None
    source_url: str | None = None


@dataclass(frozen=True, slots=True)
class Published:
    """The publisher's own fields, as it gave them. `drug_class` often holds the drug's first use, not a class."""

    attributed_to: str
    curation_class: CurationClass | None = None
    direction: PublishedDirection | None = None
    drug_class: str | None = None
    origin: str | None = None
    regulatory_pathway: str | None = None
    rationale: str | None = None
    mechanism: str | None = None
    orange_book: OrangeBook | None = None
    indication: LabelIndication | None = None
    trial_status: PublishedTrialStatus | None = None
    matrix: PublishedMatrix | None = None
    sex_pk: tuple[SexPharmacokinetics, ...] = ()
    cycle_phase: tuple[CyclePhaseNote, ...] = ()
