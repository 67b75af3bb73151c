"""The facts that graph support is decided on, as read from a store."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Self

from domain.graph import Relation, edge_id

if TYPE_CHECKING:  # `whel --help` imports this module, and must stay quick
    import numpy as np
    from numpy.typing import NDArray

# The properties of a HAS_ADVERSE_EVENT edge that a Lead carries.
LEAD_COUNTS = ("report_count", "llr", "female_report_count", "female_report_total", "on_label")


@dataclass(frozen=True, slots=True)
class Provenance:
    """An edge and who states it. Several sources are joined by "; ", in the same order in all three fields."""

    edge: str
    type: Relation
    source: str
    version: str
    licence: str


@dataclass(frozen=True, slots=True)
class Named:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Pathway:
    id: str
    name: str
    gene_count: int


@dataclass(frozen=True, slots=True)
class SuppliedBy:
    """Who states a row of a knowledge table. `model_labelled` holds for a shipped row until a curator accepts it."""

    source: str
    citation: str | None = None
    model_labelled: bool = False


@dataclass(frozen=True, slots=True)
class Targeting:
    """One gene of one mechanism of a drug. `supplied` is set where a knowledge table states it."""

    gene_id: str
    action_type: str | None
    mechanism: str | None
    target_name: str | None
    annotated_on: tuple[str, ...]
    provenance: Provenance
    supplied: SuppliedBy | None = None


class Targets(Mapping[str, tuple[Targeting, ...]]):
    """The targetings of each drug that has any.

    An answer needs every drug's genes, for its background rate, but the whole edges of only a few. So `gene_ids` is
    there at once, and `read` is called for a drug when it is first looked up.
    """

    def __init__(self, gene_ids: Mapping[str, Sequence[str]], read: Callable[[str], tuple[Targeting, ...]]) -> None:
        self.gene_ids = gene_ids
        self._read = cache(read)

    @classmethod
    def of(cls, by_drug: Mapping[str, tuple[Targeting, ...]]) -> Self:
        gene_ids = {drug_id: [edge.gene_id for edge in edges] for drug_id, edges in by_drug.items()}
        return cls(gene_ids, by_drug.__getitem__)

    def __getitem__(self, drug_id: str) -> tuple[Targeting, ...]:
        if drug_id not in self.gene_ids:
            raise KeyError(drug_id)
        return self._read(drug_id)

    def __contains__(self, drug_id: object) -> bool:
        return drug_id in self.gene_ids

    def __iter__(self) -> Iterator[str]:
        return iter(self.gene_ids)

    def __len__(self) -> int:
        return len(self.gene_ids)


@dataclass(frozen=True, slots=True)
class Association:
    """`datatypes` holds only the datatypes that have a score."""

    score: float
    datatypes: dict[str, float]
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class Indication:
    stage: str
    provenance: Provenance

    @property
    def approved(self) -> bool:
        return self.provenance.type is Relation.TREATS


@dataclass(frozen=True, slots=True)
class Lead:
    """An adverse event of the drug that is also a symptom of the condition.

    It never sets the tag: people who take a drug for a condition report that condition's symptoms.
    """

    drug: Named
    event: Named
    report_count: int | None
    llr: float | None
    female_report_count: int | None
    female_report_total: int | None
    on_label: bool | None
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class SuppliedAssociation:
    """An `associated_with` row of a knowledge table. Without a score it counts at target level only."""

    score: float | None
    supplied: SuppliedBy
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class SuppliedDirection:
    """A `drives` row of a knowledge table, or else a `protects_against` row. It sets a direction and never a tag."""

    drives: bool
    why: str | None
    supplied: SuppliedBy
    provenance: Provenance


@dataclass(frozen=True, slots=True)
class GeneticDirection:
    """Open Targets' rows of one datasource that agree: losing (or gaining) the gene's function raises (or lowers) risk.

    `term` is the condition itself or one of its subtypes. `score` is the best of the rows.
    """

    loss_of_function: bool
    raises_risk: bool
    datasource: str
    evidence_count: int
    score: float | None
    term: Named
    provenance: Provenance


class FiledUnder(StrEnum):
    """How the term of an indication relates to the condition asked about."""

    CONDITION = "condition"
    SUBTYPE = "subtype"  # a Mondo descendant
    INDICATION_TERM = "indication_term"  # listed under `indication_terms` in conditions.yaml, or a descendant of one


@dataclass(frozen=True, slots=True)
class FiledIndication:
    """An approval or a trial, with the term that the source files it under."""

    stage: str
    term: Named
    filed_under: FiledUnder
    provenance: Provenance

    @property
    def approved(self) -> bool:
        return self.provenance.type is Relation.TREATS


@dataclass(frozen=True, slots=True)
class AllIndications:
    """What is approved and trialled in every disease of the sources, whether or not the graph holds that disease.

    `stages` goes by disease, then drug; an approval's stage is "approval". `names` and `parents` cover these diseases
    and all their Mondo ancestors. `cancers` holds those that are malignant or unspecified tumours, not benign ones.
    `genes` gives a disease's best associated genes with their scores, leaving out clinical evidence.
    `source` names the sources of the indications with their releases.
    """

    stages: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    parents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    cancers: frozenset[str] = frozenset()
    genes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    source: str = ""


@dataclass(frozen=True, slots=True)
class Binding:
    """A potent binding assay. It is a lead, not a mechanism, and sets no tag. `affinity` is in -log10 molar."""

    gene: Named
    affinity: float
    measure: str | None
    action_type: str | None
    provenance: Provenance


class WarningKind(StrEnum):
    TERATOGENICITY = "teratogenicity"
    WITHDRAWN = "withdrawn"
    BOXED_WARNING = "boxed_warning"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class DrugWarning:
    """`reported_for` is the molecule that the source names: `drug` itself, or one of its salts.

    `summary` is the warning as one sentence, with that molecule and the source. Show it as it is.
    """

    kind: WarningKind
    summary: str
    concerns_pregnancy: bool
    drug: Named
    reported_for: Named
    toxicity_class: str | None
    text: str | None
    provenance: Provenance
    supplied: SuppliedBy | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Interactions:
    """Pairs of interacting genes, each pair once and with no direction. `first` and `second` index `genes`.

    `partner_counts` runs beside `genes`, and tells hubs. A score is NaN where the source gives none.
    """

    genes: tuple[str, ...]
    partner_counts: NDArray[np.int32]
    first: NDArray[np.int32]
    second: NDArray[np.int32]
    scores: NDArray[np.float64]
    source: str = ""
    version: str = ""
    licence: str = ""

    def __len__(self) -> int:
        return len(self.first)

    @classmethod
    def none(cls) -> Interactions:
        import numpy as np

        empty = np.zeros(0, np.int32)
        return cls(genes=(), partner_counts=empty, first=empty, second=empty, scores=np.zeros(0))

    def provenance(self, gene_id: str, partner_id: str) -> Provenance:
        """Of the edge between two genes, which is stored from the lower id to the higher."""
        edge = edge_id(Relation.INTERACTS_WITH, *sorted((gene_id, partner_id)))
        return Provenance(edge, Relation.INTERACTS_WITH, self.source, self.version, self.licence)


@dataclass(frozen=True, slots=True)
class Biology:
    """Keyed by node id. What concerns a condition goes by condition first, then by gene or drug.

    `associations` holds Open Targets' alone, and `indications` those filed under the condition itself, while
    `filed_indications` adds its subtypes and indication terms. `memberships` goes by gene first. `warning_sources`
    names the sources that were searched for warnings. The two large parts are read when they are first used.
    """

    drugs: Mapping[str, Named]
    genes: Mapping[str, Named]
    conditions: Mapping[str, Named]
    pathways: Mapping[str, Pathway]
    targets: Targets
    associations: Mapping[str, Mapping[str, Association]]
    memberships: Mapping[str, Mapping[str, Provenance]]
    indications: Mapping[str, Mapping[str, Indication]]
    symptom_reports: Mapping[str, tuple[Lead, ...]]
    filed_indications: Mapping[str, Mapping[str, tuple[FiledIndication, ...]]] = field(default_factory=dict)
    supplied_associations: Mapping[str, Mapping[str, tuple[SuppliedAssociation, ...]]] = field(default_factory=dict)
    supplied_directions: Mapping[str, Mapping[str, tuple[SuppliedDirection, ...]]] = field(default_factory=dict)
    genetic_directions: Mapping[str, Mapping[str, tuple[GeneticDirection, ...]]] = field(default_factory=dict)
    forms: Mapping[str, tuple[Named, ...]] = field(default_factory=dict)
    bindings: Mapping[str, tuple[Binding, ...]] = field(default_factory=dict)
    warnings: Mapping[str, tuple[DrugWarning, ...]] = field(default_factory=dict)
    warning_sources: tuple[str, ...] = ()
    read_interactions: Callable[[], Interactions] = field(default=Interactions.none, compare=False)
    read_all_indications: Callable[[], AllIndications] = field(default=AllIndications, compare=False)

    @property
    def interactions(self) -> Interactions:
        return self.read_interactions()

    @property
    def all_indications(self) -> AllIndications:
        return self.read_all_indications()

    def warnings_of(self, drug_id: str) -> tuple[DrugWarning, ...]:
        """The drug's own warnings and those of its other forms, with those on pregnancy first."""
        drug_ids = [drug_id, *(form.id for form in self.forms.get(drug_id, ()))]
        found = [warning for form_id in drug_ids for warning in self.warnings.get(form_id, ())]
        return tuple(sorted(found, key=lambda warning: not warning.concerns_pregnancy))

    def is_withdrawn(self, drug_id: str) -> bool:
        """Whether a source reports this very molecule withdrawn. A salt's or another form's withdrawal is its own."""
        own = (warning for warning in self.warnings.get(drug_id, ()) if warning.reported_for.id == drug_id)
        return any(warning.kind is WarningKind.WITHDRAWN for warning in own)

    @property
    def no_warning_note(self) -> str:
        """What to say of a drug that has no warning here."""
        if not self.warning_sources:
            return "This graph holds no source of drug warnings, so it says nothing about safety."
        sources = ", ".join(self.warning_sources)
        return f"No warning is on record in our sources ({sources}). That does not mean that the drug is safe."
