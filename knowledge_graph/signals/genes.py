"""Finding a gene of the graph by its symbol or its id."""

from weakref import WeakKeyDictionary

from domain.biology import Named
from domain.errors import NotFoundError
from domain.identifiers import local_id
from knowledge_graph.served import ServedGraph

_BY_KEY: WeakKeyDictionary[ServedGraph, dict[str, Named]] = WeakKeyDictionary()


def get_gene(graph: ServedGraph, key: str) -> Named | None:
    if graph not in _BY_KEY:
        # Where several genes share a symbol, the one that a drug acts on is the one that people mean.
        targeted = {gene_id for gene_ids in graph.biology.targets.gene_ids.values() for gene_id in gene_ids}
        genes = sorted(graph.biology.genes.values(), key=lambda gene: (gene.id in targeted, gene.id))
        _BY_KEY[graph] = {name.upper(): gene for gene in genes for name in (gene.name, gene.id, local_id(gene.id))}
    return _BY_KEY[graph].get(key.strip().upper())


def find_gene(graph: ServedGraph, key: str) -> Named:
    if gene := get_gene(graph, key):
        return gene
    raise NotFoundError(
        f"This graph has no gene {key[:100]!r}. It holds the genes that a drug acts on or that are linked to a listed "
        "condition. Give a symbol such as ESR1, or an Ensembl id.",
        code="unknown_gene",
        fields=("gene",),
    )
