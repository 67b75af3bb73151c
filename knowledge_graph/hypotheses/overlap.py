"""The genes and pathways that conditions share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.biology import Association, Biology
from domain.conditions import Condition
from domain.support import DEFAULT_THRESHOLDS, Thresholds
from knowledge_graph.hypotheses.associations import ConditionGenes
from knowledge_graph.hypotheses.lens import lens_of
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
    genes = lens_of(graph).genes(thresholds, include_clinical)
    pairs = [pair for pair in combinations(graph.conditions, 2) if len(named.intersection(pair)) >= min(len(named), 2)]
    found = [_overlap(graph.biology, pair, genes) for pair in pairs]
    return sorted(found, key=lambda each: (-len(each.genes), -len(each.pathways)))


def _overlap(biology: Biology, pair: tuple[Condition, Condition], genes: Mapping[str, ConditionGenes]) -> Overlap:
    first, second = (genes[condition.slug] for condition in pair)
    shared = [
        SharedGene(gene, biology.genes[gene].name, {each.slug: biology.associations[each.id][gene] for each in pair})
        for gene in sorted(first.genes & second.genes)
    ]
    pathways = []
    for pathway in (biology.pathways[each] for each in sorted(first.anchors.keys() & second.anchors.keys())):
        symbols = {
            c.slug: tuple(sorted(biology.genes[g].name for g in genes[c.slug].anchors[pathway.id])) for c in pair
        }
        here, there = set(first.anchors[pathway.id]), set(second.anchors[pathway.id])
        same = here <= there or there <= here
        pathways.append(SharedPathway(pathway.id, pathway.name, pathway.gene_count, symbols, same))
    return Overlap(
        (pair[0].slug, pair[1].slug),
        {condition.slug: len(genes[condition.slug].genes) for condition in pair},
        len(shared) / len(first.genes | second.genes) if first.genes and second.genes else None,
        tuple(sorted(shared, key=lambda gene: -min(each.score for each in gene.associations.values()))),
        tuple(sorted(pathways, key=lambda pathway: (pathway.same_genes, pathway.gene_count))),
        " ".join(_gap(biology, each, genes[each.slug]) for each in pair if not genes[each.slug].counted) or None,
    )


def _gap(biology: Biology, condition: Condition, genes: ConditionGenes) -> str:
    if condition.id not in biology.associations:
        return f"The sources associate no gene with {condition.name}."
    if genes.left_out:
        return f"The associations with {condition.name} all come from drug trials, and are left out."
    return f"No association with {condition.name} reaches the thresholds."
