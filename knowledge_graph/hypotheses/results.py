"""The list of hypotheses by drug. Nothing here has a tier or an evidence score, not even the signals it cites."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from domain.biology import DrugWarning, Named, Pathway, Provenance
from domain.effect_direction import EffectDirection
from domain.paging import Page
from domain.resolution import EntityKind
from domain.support import Basis, Level, Path, SupportingMechanism
from knowledge_graph.hypotheses.ranking.lines import LineShare

LABEL = "hypothesis, not evidence"
CAVEAT = (
    "These are hypotheses, not evidence: they are inferred from shared biology, have no tier and change no score. "
    "A direction says which way a drug moves its targets, not that it would help or be safe."
)


class Kind(StrEnum):
    CROSS_CONDITION = "cross_condition"
    GRAPH_ONLY = "graph_only"


class HypothesisOrder(StrEnum):
    """`paths` orders by the degree-weighted path count, and `evidence` by the score that the shortlist uses."""

    PATHS = "paths"
    EVIDENCE = "evidence"


class Finding(StrEnum):
    """What a record says of a drug in a condition. Only `approval` and `positive_signal` transfer."""

    APPROVAL = "approval"
    POSITIVE_SIGNAL = "positive_signal"
    NO_BENEFIT = "no_benefit"
    SAFETY_ONLY = "safety_only"
    INCONCLUSIVE = "inconclusive"
    TRIAL = "trial"


@dataclass(frozen=True, slots=True)
class Record:
    """A signal, a trial or an approval. `named` is the intervention as its source names it, perhaps a class.

    A signal has `signal_id` and `documents`; a trial or an approval has `stage` and `provenance`. `other_form` is
    set if the record is about another form of the drug, such as its ester.
    """

    condition: str
    finding: Finding
    summary: str
    named: str
    named_kind: EntityKind | None
    caveats: tuple[str, ...] = ()
    signal_id: str | None = None
    documents: tuple[str, ...] = ()
    stage: str | None = None
    provenance: Provenance | None = None
    other_form: Named | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """Another condition in which the drug has something that transfers.

    `shared_targets` (symbols) and `shared_pathways` lie on the drug's paths to both conditions.
    """

    condition: str
    records: tuple[Record, ...]
    shared_targets: tuple[str, ...]
    shared_pathways: tuple[Pathway, ...]


@dataclass(frozen=True, slots=True)
class Risk:
    """A reason that the hypothesis might fail."""

    code: str
    text: str


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """`rank` is among all the condition's hypotheses, whatever the filters; `ties` other drugs share it.

    `existing` is what the drug or another form of it already has in this condition. `paths` holds the first of
    `path_count` paths. `score` and each line's `shares` of it are given if the list is ordered by evidence.
    """

    label: str
    rank: int
    ties: int
    drug: Named
    max_phase: float | None
    condition: str
    kind: Kind
    summary: str
    level: Level
    via: tuple[str, ...]
    basis: Basis
    dwpc: float
    dwpc_target: float
    dwpc_pathway: float
    p_value: float
    p_adjusted: float
    has_signal: bool
    has_trial: bool
    approved: bool
    existing: tuple[Record, ...]
    sources: tuple[Source, ...]
    mechanisms: tuple[SupportingMechanism, ...]
    path_count: int
    paths: tuple[Path, ...]
    risks: tuple[Risk, ...]
    direction: EffectDirection
    warnings: tuple[DrugWarning, ...]
    score: float | None = None
    shares: tuple[LineShare, ...] = ()


@dataclass(frozen=True, slots=True)
class Method:
    """`drugs_tested` is the family that p-values are adjusted over; `significant` of them are at `alpha` or below."""

    damping: float
    permutations: int
    seed: int
    adjustment: str
    alpha: float
    drugs_tested: int
    significant: int
    associations_used: int
    associations_left_out: int


@dataclass(frozen=True)
class Hypotheses(Page[Hypothesis]):
    """`notes` say what was left out, how to read the p-values, and why a list is empty."""

    items: Sequence[Hypothesis]
    condition: str
    label: str
    caveat: str
    notes: tuple[str, ...]
    method: Method
    snapshot: str
