"""Single facts of a graph, looked up alike in two snapshots so that their difference can be told."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.biology import Biology, Provenance, SuppliedBy
from knowledge_graph.snapshots.results import Cause, CauseKind, Change, ChangedEdge
from knowledge_graph.snapshots.wording import differences


class Stated(NamedTuple):
    """A fact as one snapshot has it."""

    properties: dict[str, Any]
    provenance: Provenance | None
    supplied: SuppliedBy | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """An edge or, without `end`, a pathway's size. `find` gives None where a snapshot lacks it."""

    start: str
    end: str | None
    find: Callable[[Biology], Stated | None]

    def cause(self, before: Biology, after: Biology) -> Cause:
        """How the fact differs between two snapshots, of which at least one has it."""
        old = self.find(before)
        new = self.find(after)
        was = old.properties if old else None
        now = new.properties if new else None
        change = Change.between(was, now)

        stated = new or old
        assert stated is not None
        start = _name(self.start, after, before)
        if self.end is None or stated.provenance is None:
            return Cause(CauseKind.PATHWAY_SIZE, change, f"Pathway {start}: {differences(was, now)}", was, now)

        edge = ChangedEdge(
            id=stated.provenance.edge,
            type=stated.provenance.type,
            start=self.start,
            end=self.end,
            source=stated.provenance.source,
            supplied=stated.supplied is not None,
        )
        summary = f"{start} {edge.type} {_name(self.end, after, before)}: {differences(was, now)}"
        if stated.supplied:
            summary += f" (supplied from {stated.supplied.source})"
        return Cause(kind=CauseKind.EDGE, change=change, summary=summary, before=was, after=now, edge=edge)


def targeting(drug_id: str, gene_id: str) -> Fact:
    def find(biology: Biology) -> Stated | None:
        for found in biology.targets.get(drug_id, ()):
            if found.gene_id == gene_id:
                properties = {"action_type": found.action_type, "mechanism": found.mechanism}
                return Stated(properties, found.provenance, found.supplied)
        return None

    return Fact(drug_id, gene_id, find)


def membership(gene_id: str, pathway_id: str) -> Fact:
    def find(biology: Biology) -> Stated | None:
        provenance = biology.memberships.get(gene_id, {}).get(pathway_id)
        return Stated({}, provenance) if provenance else None

    return Fact(gene_id, pathway_id, find)


def pathway_size(pathway_id: str) -> Fact:
    def find(biology: Biology) -> Stated:
        # A pathway that is absent shows in its memberships, and must not be told twice.
        pathway = biology.pathways.get(pathway_id)
        return Stated({"gene_count": pathway.gene_count if pathway else 0}, None)

    return Fact(pathway_id, None, find)


def indication(drug_id: str, condition_id: str) -> Fact:
    """A trial or an approval, in the condition itself or else in one of its subtypes."""

    def find(biology: Biology) -> Stated | None:
        own = biology.indications.get(condition_id, {}).get(drug_id)
        if own:
            return Stated({"stage": own.stage}, own.provenance)
        filed = biology.filed_indications.get(condition_id, {}).get(drug_id)
        return Stated({"stage": filed[0].stage, "term": filed[0].term.name}, filed[0].provenance) if filed else None

    return Fact(drug_id, condition_id, find)


def association(gene_id: str, condition_id: str) -> Fact:
    def find(biology: Biology) -> Stated | None:
        found = biology.associations.get(condition_id, {}).get(gene_id)
        return Stated({"score": found.score, **found.datatypes}, found.provenance) if found else None

    return Fact(gene_id, condition_id, find)


def supplied_association(gene_id: str, condition_id: str, source: str) -> Fact:
    def find(biology: Biology) -> Stated | None:
        for row in biology.supplied_associations.get(condition_id, {}).get(gene_id, ()):
            if row.supplied.source == source:
                return Stated({"score": row.score}, row.provenance, row.supplied)
        return None

    return Fact(gene_id, condition_id, find)


def _name(node_id: str, *graphs: Biology) -> str:
    for biology in graphs:
        for nodes in (biology.drugs, biology.genes, biology.pathways, biology.conditions):
            if node_id in nodes:
                return nodes[node_id].name
    return node_id
