"""What the BioCypher adapters share: their protocol, the scope that they read in, and records that several hold."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from domain.drugs import Drug, DrugName, DrugRoute
from domain.graph import Edge, Node, Origin, Relation, edge
from domain.identifiers import content_id, fold
from domain.rejections import Rejections

if TYPE_CHECKING:
    from adapters.edge_tables import EdgeTable
    from adapters.opentargets.genes import Genes

UNKNOWN_RELEASE = "unknown"
UNSTATED_LICENCE = "not stated"


class Adapter:
    """One source's part of the graph. A subclass overrides what its source has.

    The build asks every adapter for its edges, and then for the nodes that those edges need. The ends of an edge may
    come from any adapter: drugs, genes and conditions are always provided.
    """

    @property
    def inputs(self) -> Mapping[Origin, Collection[Path]]:
        """The files that it reads, which the manifest records."""
        return {}

    @property
    def notes(self) -> Sequence[str]:
        """What the user should be told about this source."""
        return ()

    def get_edges(self, scope: Scope) -> Iterable[Edge]:
        """Edges with the same id are merged into one that names all their sources."""
        return ()

    def get_edge_tables(self, scope: Scope) -> Iterable[EdgeTable]:
        """Edges that are too many to hold as objects. They are not merged, so each pair must come once."""
        return ()

    def get_nodes(self, wanted: Collection[str]) -> Iterable[Node]:
        return ()


@dataclass(frozen=True, slots=True)
class SourceFolder:
    path: Path
    releases: Mapping[str, str]

    def release(self, source: str) -> str:
        return self.releases.get(source, UNKNOWN_RELEASE)


@dataclass(frozen=True, slots=True)
class Scope:
    """What an adapter needs to turn its source's ids and names into those of the graph.

    `parents` takes any molecule to its parent. `conditions` takes any id of a condition whose associations are kept to
    its node, and `subtypes` does so for their Mondo descendants. `drug_named` gives the one drug of exactly that name.
    """

    drugs: Mapping[str, Drug]
    parents: Mapping[str, str]
    molecule_names: Mapping[str, str]
    drug_named: Callable[[str], str | None]
    genes: Genes
    conditions: Mapping[str, str]
    subtypes: Mapping[str, str]
    rejections: Rejections

    def parent(self, molecule_id: str, origin: Origin) -> str | None:
        parent = self.parents.get(molecule_id)
        if parent is None:
            self.rejections.add(origin.dataset, "molecule is in neither registry", molecule_id)
        return parent

    def target_edges(self, actions: Iterable[Action]) -> Iterator[Edge]:
        for action in actions:
            if drug_id := self.parent(action.molecule_id, action.origin):
                yield from action.edges(drug_id)


@dataclass(frozen=True, slots=True)
class Molecule:
    """One source's record of a parent or a salt. All ids are CURIEs. `active_id` is a prodrug's active form."""

    id: str
    parent_id: str | None
    name: str | None
    synonyms: tuple[DrugName, ...]
    origin: Origin
    other_ids: tuple[str, ...] = ()
    atc_codes: tuple[str, ...] = ()
    max_phase: float | None = None
    routes: tuple[DrugRoute, ...] = ()
    prodrug: bool | None = None
    active_id: str | None = None


@dataclass(frozen=True, slots=True)
class Action:
    """One source's record of a mechanism, on the molecule that it was annotated on."""

    molecule_id: str
    action_type: str | None
    description: str | None
    target_name: str | None
    gene_ids: tuple[str, ...]
    origin: Origin

    def edges(self, drug_id: str) -> Iterator[Edge]:
        mechanism = (self.action_type or "", fold(self.description or ""))
        for gene_id in self.gene_ids:
            yield edge(
                Relation.TARGETS,
                drug_id,
                gene_id,
                self.origin,
                mechanism,
                action_type=self.action_type,
                mechanism=self.description,
                target_name=self.target_name,
                annotated_on=[self.molecule_id],
            )


class IndicationRecord(NamedTuple):
    """One source's record of an approval or a trial, under that source's own ids."""

    molecule_id: str
    disease_id: str
    stage: str
    origin: Origin
    disease_name: str | None = None


def adverse_event_id(event: str) -> str:
    """Sources agree on MedDRA's terms, but only some give its codes."""
    return "WHEL.EVENT:" + content_id(fold(event))
