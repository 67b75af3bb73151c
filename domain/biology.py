"""The facts that graph support is decided on, as read from a store."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.graph import Relation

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
class Targeting:
    """One gene of one mechanism of a drug."""

    gene_id: str
    action_type: str | None
    mechanism: str | None
    target_name: str | None
    annotated_on: tuple[str, ...]
    provenance: Provenance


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
class Biology:
    """Keyed by node id. `associations` and `indications` go by condition first, `memberships` by gene first."""

    drugs: Mapping[str, Named]
    genes: Mapping[str, Named]
    conditions: Mapping[str, Named]
    pathways: Mapping[str, Pathway]
    targets: Mapping[str, tuple[Targeting, ...]]
    associations: Mapping[str, Mapping[str, Association]]
    memberships: Mapping[str, Mapping[str, Provenance]]
    indications: Mapping[str, Mapping[str, Indication]]
    symptom_reports: Mapping[str, tuple[Lead, ...]]
