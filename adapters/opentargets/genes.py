"""The `target` dataset: genes, their proteins and their Reactome pathways. Each part is read when first needed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from adapters.opentargets.datasets import Dataset
from domain.graph import Edge, Label, Node, Relation, edge
from domain.identifiers import gene_curie, pathway_curie
from domain.rejections import Rejections

_GENE_PREFIX = gene_curie("")


class Genes:
    def __init__(self, dataset: Dataset, rejections: Rejections) -> None:
        self.dataset = dataset
        self._rejections = rejections

    @cached_property
    def symbols(self) -> dict[str, str]:
        """By gene id."""
        symbols: dict[str, str] = {}
        for batch in self.dataset.batches(["id", "approvedSymbol"]):
            for ensembl_id, symbol in zip(batch["id"].to_pylist(), batch["approvedSymbol"].to_pylist(), strict=True):
                if ensembl_id and _GENE_PREFIX + ensembl_id not in symbols:
                    symbols[_GENE_PREFIX + ensembl_id] = symbol or ensembl_id
                else:
                    self._rejections.add(self.dataset.origin.dataset, "id is missing or repeated", str(ensembl_id))
        return symbols

    def of_protein(self, accession: str) -> Collection[str]:
        """The genes of a UniProt accession. A reviewed entry comes before an unreviewed one."""
        reviewed = self._by_protein.get(("uniprot_swissprot", accession))
        return reviewed or self._by_protein.get(("uniprot_trembl", accession), ())

    def former_symbols(self) -> dict[str, set[str]]:
        """The genes that each retired symbol or synonym, in upper case, may stand for."""
        genes: defaultdict[str, set[str]] = defaultdict(set)
        for row in self.dataset.rows(["id"], ["obsoleteSymbols", "symbolSynonyms"]):
            for entry in (*(row.get("obsoleteSymbols") or ()), *(row.get("symbolSynonyms") or ())):
                if row["id"] and entry["label"]:
                    genes[entry["label"].upper()].add(gene_curie(row["id"]))
        return genes

    def nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        """The wanted genes and their pathways. A pathway's size counts the genes of the whole dataset."""
        gene_ids = self._among(wanted)
        if not gene_ids:
            return
        origins = (self.dataset.origin,)
        rows = self.dataset.rows(["id"], ["approvedName"])
        full_names = {gene_curie(row["id"]): row.get("approvedName") for row in rows if row["id"]}
        for gene_id in gene_ids:
            symbol = self.symbols[gene_id]
            properties = {"name": symbol, "symbol": symbol, "full_name": full_names[gene_id]}
            yield Node(gene_id, Label.GENE, properties, origins)
        sizes = Counter(pathway_id for pathways in self._pathways.values() for pathway_id in pathways)
        names = {pathway_id: name for gene_id in gene_ids for pathway_id, name in self._pathways[gene_id].items()}
        for pathway_id, name in names.items():
            yield Node(
                pathway_id, Label.PATHWAY, {"name": name or pathway_id, "gene_count": sizes[pathway_id]}, origins
            )

    def pathway_edges(self, wanted: Collection[str]) -> Iterator[Edge]:
        for gene_id in self._among(wanted):
            for pathway_id in sorted(self._pathways[gene_id]):
                yield edge(Relation.IN_PATHWAY, gene_id, pathway_id, self.dataset.origin)

    def _among(self, node_ids: Collection[str]) -> list[str]:
        return sorted(node_id for node_id in node_ids if node_id.startswith(_GENE_PREFIX) and node_id in self.symbols)

    @cached_property
    def _pathways(self) -> dict[str, dict[str, str | None]]:
        """By gene, the name of each of its pathways."""
        pathways: dict[str, dict[str, str | None]] = {}
        for row in self.dataset.rows(["id"], ["pathways"]):
            entries = (entry for entry in row.get("pathways") or () if entry["pathwayId"])
            names = {pathway_curie(entry["pathwayId"]): entry["pathway"] for entry in entries}
            if row["id"]:
                pathways.setdefault(gene_curie(row["id"]), names)
        return pathways

    @cached_property
    def _by_protein(self) -> dict[tuple[str, str], set[str]]:
        genes: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for row in self.dataset.rows(["id"], ["proteinIds"]):
            for protein in row.get("proteinIds") or ():
                if row["id"]:
                    genes[protein["source"], protein["id"]].add(gene_curie(row["id"]))
        return genes
