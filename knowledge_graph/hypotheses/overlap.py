"""The genes and pathways that conditions share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.biology import Association, Biology
from domain.conditions import Condition
from domain.support import DEFAULT_THRESHOLDS, Thresholds
from knowledge_graph.hypotheses.associations import ConditionGenes
from knowledge_graph.hypotheses.index import hypothesis_index
from knowledge_graph.served import ServedGraph


@dataclass(frozen=True, slots=True)
class SharedGene:
    """`associations` is by slug."""

    id: str
    name: str
    associations: dict[str, Association]


@dataclass(frozen=True, slots=True)
class SharedPathway:
    """`genes` gives each condition's symbols in it. With `same_genes` it is shared only because a gene is."""

    id: str
    name: str
    gene_count: int
    genes: dict[str, tuple[str, ...]]
    same_genes: bool


@dataclass(frozen=True, slots=True)
class Overlap:
    """Two conditions. `jaccard` is over their genes, and None if either has none: then `note` says why."""

    conditions: tuple[str, str]
    gene_counts: dict[str, int]
    jaccard: float | None
    genes: tuple[SharedGene, ...]
    pathways: tuple[SharedPathway, ...]
    note: str | None


def condition_overlap(
    graph: ServedGraph,
    conditions: Sequence[str] = (),
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    include_clinical: bool = False,
) -> list[Overlap]:
    """Every pair, the most shared genes first. One name keeps the pairs that hold it; several, the pairs among them."""
    named = {graph.conditions.find(name) for name in conditions if name.strip()}
    genes = hypothesis_index(graph).genes(thresholds, include_clinical)
    pairs = [pair for pair in combinations(graph.conditions, 2) if len(named.intersection(pair)) >= min(len(named), 2)]
    found = [_overlap(graph.biology, pair, genes) for pair in pairs]
    return sorted(found, key=lambda overlap: (-len(overlap.genes), -len(overlap.pathways)))


def _overlap(biology: Biology, pair: tuple[Condition, Condition], genes: Mapping[str, ConditionGenes]) -> Overlap:
    first = genes[pair[0].slug]
    second = genes[pair[1].slug]
    shared_genes = [_shared_gene(biology, gene_id, pair) for gene_id in sorted(first.genes & second.genes)]
    shared_genes.sort(key=lambda gene: -min(association.score for association in gene.associations.values()))
    shared_pathways = [
        _shared_pathway(biology, pathway_id, {condition.slug: genes[condition.slug] for condition in pair})
        for pathway_id in sorted(first.anchors.keys() & second.anchors.keys())
    ]
    shared_pathways.sort(key=lambda pathway: (pathway.same_genes, pathway.gene_count))
    gaps = [_gap(condition, genes[condition.slug]) for condition in pair if not genes[condition.slug].counted]
    return Overlap(
        conditions=(pair[0].slug, pair[1].slug),
        gene_counts={condition.slug: len(genes[condition.slug].genes) for condition in pair},
        jaccard=len(shared_genes) / len(first.genes | second.genes) if first.genes and second.genes else None,
        genes=tuple(shared_genes),
        pathways=tuple(shared_pathways),
        note=" ".join(gaps) or None,
    )


def _shared_gene(biology: Biology, gene_id: str, pair: tuple[Condition, Condition]) -> SharedGene:
    associations = {condition.slug: _association(biology, gene_id, condition) for condition in pair}
    return SharedGene(gene_id, biology.genes[gene_id].name, associations)


def _association(biology: Biology, gene_id: str, condition: Condition) -> Association:
    """The best that any source states. A supplied row has no datatypes, and one without a score reads as 0."""
    supplied = biology.supplied_associations.get(condition.id, {}).get(gene_id, ())
    stated = [Association(row.score or 0.0, {}, row.provenance) for row in supplied]
    if gene_id in biology.associations.get(condition.id, {}):
        stated.append(biology.associations[condition.id][gene_id])
    return max(stated, key=lambda association: association.score)


def _shared_pathway(biology: Biology, pathway_id: str, genes: Mapping[str, ConditionGenes]) -> SharedPathway:
    pathway = biology.pathways[pathway_id]
    anchors = {slug: set(own.anchors[pathway_id]) for slug, own in genes.items()}
    here, there = anchors.values()
    return SharedPathway(
        id=pathway.id,
        name=pathway.name,
        gene_count=pathway.gene_count,
        genes={slug: tuple(sorted(biology.genes[gene].name for gene in own)) for slug, own in anchors.items()},
        same_genes=here <= there or there <= here,
    )


def _gap(condition: Condition, genes: ConditionGenes) -> str:
    if not genes.linked.gene_ids:
        return f"The sources associate no gene with {condition.name}."
    if genes.left_out:
        return f"The associations with {condition.name} all come from drug trials, and are left out."
    return f"No association with {condition.name} reaches the thresholds."
