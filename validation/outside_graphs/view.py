"""The part of one source that lies around our conditions, held in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from domain.outside_checks import Finding, NodeMapping, SharedGene
from domain.outside_graphs import Edge, Meaning, Node, NodeKind, Outcome, Precision, scheme
from stores.outside_graphs.reader import TREATING, OutsideReader
from validation.outside_graphs.mapping import Identity, Mapper, precision_of

MEASURES = {
    "genes": (Meaning.ASSOCIATED_WITH,),
    "treatments": TREATING,
    "contraindications": (Meaning.CONTRAINDICATION,),
}

_DIRECT = {
    Meaning.CONTRAINDICATION: Outcome.CONTRAINDICATION,
    Meaning.SIDE_EFFECT: Outcome.SIDE_EFFECT,
    Meaning.INDICATION: Outcome.INDICATION,
    Meaning.OFF_LABEL: Outcome.OFF_LABEL,
    Meaning.REPORTED_TREATMENT: Outcome.REPORTED_TREATMENT,
}


class SourceView:
    def __init__(self, reader: OutsideReader, mapper: Mapper, conditions: Iterable[Identity]) -> None:
        self.manifest = reader.manifest
        self._mapper = mapper
        self.diseases = {node.id: node for node in reader.nodes(NodeKind.DISEASE)}
        self._by_key = {
            NodeKind.DRUG: _by_key(reader.nodes(NodeKind.DRUG)),
            NodeKind.DISEASE: _by_key(self.diseases.values()),
        }
        wanted = sorted({found.node for condition in conditions for found in self.locate(condition, NodeKind.DISEASE)})
        self._genes = {node.id: node for node in reader.nodes(NodeKind.GENE)}
        self.drug_edges = _by_tail(reader.edges_into(NodeKind.DRUG, wanted))
        self.gene_edges = _by_tail(reader.edges_into(NodeKind.GENE, wanted))
        self._drug_genes: defaultdict[str, list[Edge]] = defaultdict(list)
        for edge in reader.drug_gene_edges():
            self._drug_genes[edge.head].append(edge)
        self._disease_genes = {disease: self._by_gene(self.gene_edges[disease], "head") for disease in wanted}
        self.scores = {disease: reader.scores_of(disease) for disease in wanted}
        self.neighbour_counts = {name: reader.neighbour_counts(meanings) for name, meanings in MEASURES.items()}

    def locate(self, identity: Identity, kind: NodeKind) -> list[NodeMapping]:
        """Every node that stands for it: DRKG has PCOS twice, under MeSH and under DOID."""
        found: dict[str, NodeMapping] = {}
        for key, route in identity.routes.items():
            for node in self._by_key[kind].get(key, ()):
                others = len(node.curies) - 1
                precision = Precision.APPROXIMATE if others else precision_of(route)
                mapping = NodeMapping(
                    id=identity.id,
                    name=identity.name,
                    node=node.id,
                    node_name=node.name,
                    precision=precision,
                    steps=route,
                    grouped_with=others,
                )
                found.setdefault(node.id, mapping)
        return sorted(found.values(), key=lambda mapping: mapping.node)

    def findings(
        self, drugs: Sequence[NodeMapping], diseases: Sequence[NodeMapping], our_genes: Collection[str]
    ) -> list[Finding]:
        found = []
        for drug in drugs:
            for disease in diseases:
                precision = max(drug.precision, disease.precision, key=list(Precision).index)
                about = (drug.name, drug.id, disease.name, precision)
                for edge in self.drug_edges[disease.node]:
                    if edge.head == drug.node:
                        found.append(Finding(_DIRECT.get(edge.meaning, Outcome.OTHER_RELATION), *about, (edge,)))
                for edge, score in self.scores[disease.node].get(drug.node, ()):
                    outcome = Outcome.NOTHING if score.value is None else Outcome.SCORE
                    found.append(Finding(outcome, *about, (edge,), score=score))
                for outcome, gene, path in self._gene_paths(drug.node, disease.node):
                    found.append(Finding(outcome, *about, path, self._shared(gene, path, our_genes)))
        return found

    def _gene_paths(self, drug: str, disease: str) -> Iterator[tuple[Outcome, str, tuple[Edge, ...]]]:
        """A gene counts as shared only if the drug acts on it: an enzyme that breaks the drug down does not."""
        of_disease = self._disease_genes[disease]
        for gene, edges in sorted(self._by_gene(self._drug_genes.get(drug, ()), "tail").items()):
            if gene in of_disease:
                acting = [edge for edge in edges if edge.meaning is Meaning.TARGETS]
                outcome = Outcome.SHARED_GENE if acting else Outcome.UNLABELLED_GENE
                yield outcome, gene, (*(acting or edges), *of_disease[gene])

    def _by_gene(self, edges: Iterable[Edge], end: str) -> dict[str, list[Edge]]:
        genes = defaultdict(list)
        for edge in edges:
            node = self._genes[getattr(edge, end)]
            for gene in node.curies or (node.id,):
                genes[gene].append(edge)
        return genes

    def _shared(self, gene: str, path: Sequence[Edge], our_genes: Collection[str]) -> SharedGene:
        symbol: str | None = self._genes[path[0].tail].name
        origin: str | None = self.manifest.source.label
        human: bool | None = True
        if symbol is None:
            step = self._mapper.symbol(gene)
            symbol, origin = (step.end.partition(":")[2], step.origin) if step else (None, None)
            human = step is not None if self._mapper.knows_human_genes and scheme(gene) == "NCBIGENE" else None
        return SharedGene(gene, symbol, origin, human, symbol in our_genes)


def _by_key(nodes: Iterable[Node]) -> dict[str, list[Node]]:
    index = defaultdict(list)
    for node in nodes:
        for key in node.curies:
            index[key].append(node)
    return index


def _by_tail(edges: Iterable[Edge]) -> defaultdict[str, list[Edge]]:
    index = defaultdict(list)
    for edge in edges:
        index[edge.tail].append(edge)
    return index
