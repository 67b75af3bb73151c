"""What the four BioCypher adapters share: the records that two sources can both hold, and the scope."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from domain.drugs import DrugName
from domain.graph import Edge, Origin, Relation, edge
from domain.identifiers import content_id, fold
from domain.rejections import Rejections

UNKNOWN_RELEASE = "unknown"


@dataclass(frozen=True, slots=True)
class Molecule:
    """One source's record of a parent or a salt. All ids are CURIEs."""

    id: str
    parent_id: str | None
    name: str | None
    synonyms: tuple[DrugName, ...]
    origin: Origin
    other_ids: tuple[str, ...] = ()
    atc_codes: tuple[str, ...] = ()
    max_phase: float | None = None


@dataclass(frozen=True, slots=True)
class Action:
    """One source's record of a mechanism, on the molecule that it was annotated on."""

    molecule_id: str
    action_type: str | None
    description: str | None
    target_name: str | None
    gene_ids: tuple[str, ...]
    origin: Origin

    def edges(self, drug_id: str) -> Iterable[Edge]:
        kind = (self.action_type or "", fold(self.description or ""))
        for gene_id in self.gene_ids:
            yield edge(
                Relation.TARGETS,
                drug_id,
                gene_id,
                self.origin,
                kind,
                action_type=self.action_type,
                mechanism=self.description,
                target_name=self.target_name,
                annotated_on=[self.molecule_id],
            )


@dataclass(frozen=True, slots=True)
class Scope:
    """`parents` takes any molecule to its parent, and `conditions` any id of a condition in scope to its node."""

    parents: Mapping[str, str]
    conditions: Mapping[str, str]
    rejections: Rejections

    def parent(self, molecule_id: str, origin: Origin) -> str | None:
        if (parent := self.parents.get(molecule_id)) is None:
            self.rejections.add(origin.dataset, "molecule is in neither registry", molecule_id)
        return parent

    def target_edges(self, actions: Collection[Action]) -> Iterable[Edge]:
        for action in actions:
            if drug_id := self.parent(action.molecule_id, action.origin):
                yield from action.edges(drug_id)


def adverse_event_id(event: str) -> str:
    """Sources agree on MedDRA's terms, but only some give its codes."""
    return "WHEL.EVENT:" + content_id(fold(event))
