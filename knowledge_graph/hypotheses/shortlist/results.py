"""What the shortlist answers. Nothing here has a tier: every row is a hypothesis."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from domain.biology import DrugWarning, Named
from domain.drugs import DrugRoute
from domain.effect_direction import DirectionCall, EffectDirection, TargetEffect
from domain.paging import Page
from knowledge_graph.hypotheses.ranking.lines import EvidenceLine, LineShare
from knowledge_graph.hypotheses.results import Record

NO_RECORD = "no record in our sources"


class LeftOutReason(StrEnum):
    """Why a drug is not listed. A drug is counted under the first of these that holds."""

    NOT_APPROVED = "not_approved"
    OPPOSED = "opposed"
    MIXED = "mixed"
    MODULATOR = "modulator"
    WITHDRAWN = "withdrawn"
    CANCER_ONLY = "cancer_only"
    HAS_RECORD = "has_record"
    STANDARD_CARE = "standard_care"


class ChainStepKind(StrEnum):
    DRUG = "drug"
    GENE = "gene"
    PATHWAY = "pathway"
    CONDITION = "condition"


@dataclass(frozen=True, slots=True)
class ChainStep:
    """`link` leads from the step before to `nodes`, which stand side by side."""

    link: str
    kind: ChainStepKind
    nodes: tuple[Named, ...]


@dataclass(frozen=True, slots=True)
class EvidenceChain:
    """From the mechanism to the condition, which is the last step. The `points` of all chains add up to the score.

    `signal_ids` are the signals that it rests on, and `sources` the databases and tables.
    """

    line: EvidenceLine
    points: float
    summary: str
    steps: tuple[ChainStep, ...]
    sources: tuple[str, ...]
    signal_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ShortlistDrug:
    """`tested` holds the signals, trials and approvals in this condition of the drug and of its other forms.

    `flags` names the default filters that it fails, so it is empty unless those were lifted. `routes` is empty where
    no source gives one.
    """

    id: str
    name: str
    max_phase: float | None
    routes: tuple[DrugRoute, ...]
    direction: DirectionCall
    warnings: tuple[DrugWarning, ...]
    pregnancy_warning: bool
    tested: tuple[Record, ...]
    tested_summary: str
    flags: tuple[LeftOutReason, ...]


@dataclass(frozen=True, slots=True)
class ShortlistMechanism:
    """`reasons` say why it is listed, `against` what speaks against it, and `missing` which evidence it lacks.

    `standard_care` means that a drug with this mechanism is approved for the condition. `chains` holds the strongest
    of `chain_count` chains. `sources` names all that stand behind those, the drugs' targets and their warnings.
    """

    label: str
    rank: int
    id: str
    mechanism: str
    genes: tuple[str, ...]
    action: TargetEffect
    direction: EffectDirection
    standard_care: bool
    score: float
    shares: tuple[LineShare, ...]
    reasons: tuple[str, ...]
    against: tuple[str, ...]
    missing: tuple[str, ...]
    drugs: tuple[ShortlistDrug, ...]
    chain_count: int
    chains: tuple[EvidenceChain, ...]
    sources: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RelatedCondition:
    """A condition whose treatments are borrowed. `related_by` is in words."""

    id: str
    name: str
    relatedness: float
    related_by: str


@dataclass(frozen=True)
class Shortlist(Page[ShortlistMechanism]):
    """`left_out` counts drugs by reason. `notes` say why a list is empty, and `gaps` what this graph lacks."""

    items: Sequence[ShortlistMechanism]
    condition: str
    label: str
    caveat: str
    left_out: dict[LeftOutReason, int]
    notes: tuple[str, ...]
    gaps: tuple[str, ...]
    no_warning_note: str
    related_conditions: tuple[RelatedCondition, ...]
    weights: dict[EvidenceLine, float]
    snapshot: str


@dataclass(frozen=True, slots=True)
class MechanismInCondition:
    """`rank` is None if the mechanism is not on the condition's shortlist; `left_out` then says why, if a filter did.

    `works_here` means that a drug with it is approved for the condition or has a positive signal in it.
    """

    rank: int | None
    left_out: LeftOutReason | None
    standard_care: bool
    works_here: bool


@dataclass(frozen=True, slots=True)
class MechanismAcrossConditions:
    """`conditions` is by slug. It works in those of `works_in`, and is a lead with no such evidence in `lead_in`."""

    id: str
    mechanism: str
    genes: tuple[str, ...]
    action: TargetEffect
    works_in: tuple[str, ...]
    lead_in: tuple[str, ...]
    conditions: dict[str, MechanismInCondition]
