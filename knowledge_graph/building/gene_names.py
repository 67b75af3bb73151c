"""From a gene's symbol or Ensembl id to its node. A former symbol or a near spelling is only a candidate."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from rapidfuzz import fuzz, process

from adapters.opentargets.genes import Genes
from domain.identifiers import fold, gene_curie
from domain.resolution import Candidate

_LOWEST_SIMILARITY = 80
_NEAR_SYMBOLS = 5


class GeneNames:
    """`choices` holds what reviewers decided, by folded name: the gene that they chose, or nothing."""

    def __init__(self, genes: Genes, choices: Mapping[str, Any], node_ids: Collection[str]) -> None:
        self._genes = genes
        self._choices = choices
        self._node_ids = node_ids

    def find(self, name: str) -> str | None:
        choice = self._choices.get(fold(name))
        chosen = choice.get("ids") if choice else [name]
        gene_ids = self._exactly(chosen[0]) if chosen else []
        if len(gene_ids) > 1:  # Ensembl repeats some genes on alternative assemblies, and the sources use one copy
            gene_ids = [gene_id for gene_id in gene_ids if gene_id in self._node_ids]
        return gene_ids[0] if len(gene_ids) == 1 else None

    def candidates(self, name: str) -> tuple[Candidate, ...]:
        symbols = self._genes.symbols
        found = {gene_id: Candidate(gene_id, symbols[gene_id]) for gene_id in self._exactly(name)}
        for gene_id in sorted(self._former_symbols.get(name.upper(), ())):
            found.setdefault(gene_id, Candidate(gene_id, symbols[gene_id], via=name))
        near = process.extract(
            name.upper(), self._symbols, scorer=fuzz.ratio, score_cutoff=_LOWEST_SIMILARITY, limit=_NEAR_SYMBOLS
        )
        for symbol, similarity, _ in near:
            for gene_id in self._by_symbol[symbol]:
                found.setdefault(gene_id, Candidate(gene_id, symbols[gene_id], round(similarity / 100, 2)))
        return tuple(found.values())

    def _exactly(self, name: str) -> list[str]:
        text = name.strip().upper()
        # An Ensembl id may carry its prefix, and its version after a full stop.
        gene_id = gene_curie(text.removeprefix(gene_curie("")).partition(".")[0])
        return [gene_id] if gene_id in self._genes.symbols else self._by_symbol.get(text, [])

    @cached_property
    def _by_symbol(self) -> dict[str, list[str]]:
        gene_ids: defaultdict[str, list[str]] = defaultdict(list)
        for gene_id, symbol in self._genes.symbols.items():
            gene_ids[symbol.upper()].append(gene_id)
        return gene_ids

    @cached_property
    def _former_symbols(self) -> dict[str, set[str]]:
        return self._genes.former_symbols()

    @cached_property
    def _symbols(self) -> list[str]:
        return sorted(self._by_symbol)
