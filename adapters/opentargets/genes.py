"""The `target` dataset: genes, their proteins and their Reactome pathways."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from adapters.opentargets.datasets import Dataset
from domain.graph import Edge, Label, Node, Relation, edge
from domain.identifiers import gene_curie, pathway_curie
from domain.rejections import Rejections


@dataclass(frozen=True, slots=True)
class Gene:
    symbol: str
    name: str | None
    pathways: tuple[str, ...]


class Genes:
    def __init__(self, dataset: Dataset, rejections: Rejections) -> None:
        self._origin = dataset.origin
        self.by_id: dict[str, Gene] = {}
        self._pathway_names: dict[str, str] = {}
        self._reviewed: defaultdict[str, set[str]] = defaultdict(set)
        self._unreviewed: defaultdict[str, set[str]] = defaultdict(set)
        for row in dataset.rows(["id", "approvedSymbol"], ["approvedName", "proteinIds", "pathways"]):
            if not row["id"] or (gene_id := gene_curie(row["id"])) in self.by_id:
                rejections.add(self._origin.dataset, "id is missing or repeated", str(row["id"]))
                continue
            pathways = {
                pathway_curie(p["pathwayId"]): p["pathway"] for p in row.get("pathways") or () if p["pathwayId"]
            }
            self._pathway_names.update(pathways)
            self.by_id[gene_id] = Gene(
                row["approvedSymbol"] or row["id"], row.get("approvedName"), tuple(sorted(pathways))
            )
            for protein in row.get("proteinIds") or ():
                if protein["source"] == "uniprot_swissprot":
                    self._reviewed[protein["id"]].add(gene_id)
                elif protein["source"] == "uniprot_trembl":
                    self._unreviewed[protein["id"]].add(gene_id)

    def of_protein(self, accession: str) -> Collection[str]:
        return self._reviewed.get(accession) or self._unreviewed.get(accession, ())

    def nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        """The wanted genes and their pathways. A pathway's size counts the genes of the whole dataset."""
        genes = {gene_id: gene for gene_id, gene in self.by_id.items() if gene_id in wanted}
        for gene_id, gene in genes.items():
            properties = {"name": gene.symbol, "symbol": gene.symbol, "full_name": gene.name}
            yield Node(gene_id, Label.GENE, properties, (self._origin,))
        sizes = Counter(pathway for gene in self.by_id.values() for pathway in gene.pathways)
        for pathway in {pathway for gene in genes.values() for pathway in gene.pathways}:
            size = {"name": self._pathway_names[pathway] or pathway, "gene_count": sizes[pathway]}
            yield Node(pathway, Label.PATHWAY, size, (self._origin,))

    def pathway_edges(self, wanted: Collection[str]) -> Iterator[Edge]:
        for gene_id in sorted(gene_id for gene_id in self.by_id if gene_id in wanted):
            for pathway in self.by_id[gene_id].pathways:
                yield edge(Relation.IN_PATHWAY, gene_id, pathway, self._origin)
