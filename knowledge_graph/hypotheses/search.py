"""A condition's hypotheses, filtered and paged. The route and the command both call `find_hypotheses`."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.biology import Biology
from domain.errors import InputError
from domain.identifiers import fold, local_id
from domain.paging import DEFAULT_LIMIT
from domain.support import DEFAULT_THRESHOLDS, Thresholds
from knowledge_graph.hypotheses.chains import Chains
from knowledge_graph.hypotheses.dwpc import DAMPING
from knowledge_graph.hypotheses.lens import Candidate, Lens, Ranking, lens_of
from knowledge_graph.hypotheses.permutations import ALPHA, PERMUTATIONS, SEED
from knowledge_graph.hypotheses.results import CAVEAT, LABEL, Hypotheses, Kind, Method
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.paths import Route


@dataclass(frozen=True, slots=True)
class HypothesisFilter:
    """A blank name filters nothing. `untested` keeps the drugs with no signal, trial or approval in the condition."""

    drug: str | None = None
    gene: str | None = None
    pathway: str | None = None
    source_condition: str | None = None
    kind: Kind | None = None
    untested: bool = False
    min_phase: int = 0


def find_hypotheses(
    graph: ServedGraph,
    condition: str,
    wanted: HypothesisFilter | None = None,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    include_clinical: bool = False,
    limit: int = DEFAULT_LIMIT,
    offset: int = 0,
) -> Hypotheses:
    """From the highest DWPC down. Filters change neither ranks nor p-values."""
    lens = lens_of(graph)
    ranking = lens.ranking(graph.conditions.find(condition), thresholds, include_clinical)
    chains, method = Chains(lens, ranking), _method(ranking)
    selection = _Selection(graph, lens, ranking, chains, wanted or HypothesisFilter())
    found = [candidate for candidate in ranking.candidates if selection.keeps(candidate)]
    return Hypotheses(
        items=[chains.hypothesis(each, thresholds.max_paths, selection.crosses) for each in found[offset:][:limit]],
        total=len(found),
        limit=limit,
        offset=offset,
        condition=ranking.condition.slug,
        label=LABEL,
        caveat=CAVEAT,
        notes=(*selection.notes(), *_notes(lens, ranking, method)),
        method=method,
        snapshot=graph.snapshot.id,
    )


class _Selection:
    def __init__(
        self, graph: ServedGraph, lens: Lens, ranking: Ranking, chains: Chains, wanted: HypothesisFilter
    ) -> None:
        self._lens, self._ranking, self._chains, self._wanted = lens, ranking, chains, wanted
        names = wanted.drug, wanted.gene, wanted.pathway, wanted.source_condition
        drug, gene, pathway, source = ((name or "").strip() for name in names)
        self._drug = graph.resolver.drug(drug) if drug else None
        self._genes = _genes_named(lens.biology, gene) if gene else None
        self._pathways = _pathways_named(lens.biology, pathway) if pathway else None
        self._source = graph.conditions.find(source) if source else None
        if self._source == ranking.condition:
            raise InputError(f"The source condition is {ranking.condition.slug} itself. Name another, or leave it out.")

    def keeps(self, candidate: Candidate) -> bool:
        drug_id, condition, wanted = candidate.drug_id, self._ranking.condition, self._wanted
        if self._drug and drug_id not in self._drug.ids:
            return False
        if wanted.untested and self._lens.existing(drug_id, condition):
            return False
        if (self._lens.max_phase(drug_id) or 0) < wanted.min_phase:
            return False
        if self._source and self._source.slug not in self._lens.sources(drug_id, condition):
            return False
        if wanted.kind and bool(self._lens.sources(drug_id, condition)) != (wanted.kind is Kind.CROSS_CONDITION):
            return False
        return (self._genes is None and self._pathways is None) or any(map(self.crosses, self._chains.routes(drug_id)))

    def crosses(self, route: Route) -> bool:
        """Whether a path runs through the gene and the pathway that were asked for."""
        return (self._genes is None or route.gene_id in self._genes or route.targeting.gene_id in self._genes) and (
            self._pathways is None or route.pathway_id in self._pathways
        )

    def notes(self) -> Iterator[str]:
        if (drug := self._drug) and not drug.ids:
            guesses = ", ".join(candidate.label for candidate in drug.candidates)
            yield f"{drug.name[:100]!r} did not resolve to a drug." + (f" It may be: {guesses}." if guesses else "")
        elif drug and not any(drug_id in self._lens.biology.targets for drug_id in drug.ids):
            yield f"{drug.name[:100]!r} has no known target, so the graph cannot point to it."
        if self._genes == set():
            yield "The graph has no such gene. Give an approved symbol or an Ensembl id."
        if self._pathways == set():
            yield "The graph has no such pathway. Give a Reactome id or part of its name."


def _genes_named(biology: Biology, name: str) -> set[str]:
    key = name.casefold()
    genes = biology.genes.values()
    return {
        gene.id for gene in genes if key in (gene.name.casefold(), gene.id.casefold(), local_id(gene.id).casefold())
    }


def _pathways_named(biology: Biology, name: str) -> set[str]:
    key, words, pathways = name.casefold(), fold(name), biology.pathways.values()
    exact = {p.id for p in pathways if key in (p.name.casefold(), p.id.casefold(), local_id(p.id).casefold())}
    return exact or {pathway.id for pathway in pathways if words and words in fold(pathway.name)}


def _method(ranking: Ranking) -> Method:
    own, adjusted = ranking.genes[ranking.condition.slug], ranking.scores.p_adjusted
    tests = len(adjusted), int((adjusted <= ALPHA).sum())
    return Method(DAMPING, PERMUTATIONS, SEED, "benjamini_hochberg", ALPHA, *tests, len(own.counted), len(own.left_out))


def _notes(lens: Lens, ranking: Ranking, method: Method) -> Iterator[str]:
    name = ranking.condition.name
    if ranking.condition.id not in lens.biology.associations:
        yield f"The sources associate no gene with {name}, so the graph points to no drug. That is a gap in the data."
        return
    if left_out := method.associations_left_out:
        yield (
            f"{left_out:,} of {left_out + method.associations_used:,} associations with {name} are left out because "
            "they come from drug trials, and would only point back to the drugs that were tried. "
            "include_clinical (--include-clinical) counts them."
        )
    if not ranking.candidates:
        yield f"No drug has a path to {name} at these thresholds."
        return
    crossing = sum(bool(lens.sources(each.drug_id, ranking.condition)) for each in ranking.candidates)
    yield (
        f"{crossing:,} of all {len(ranking.candidates):,} come from another condition (kind cross_condition). The rank "
        "favours targets with few drugs, often experimental ones; min_phase 4 (--min-phase) keeps approved drugs."
    )
    if not method.significant:
        yield (
            f"No hypothesis stands out from chance once all {method.drugs_tested:,} drugs are allowed for "
            f"(adjusted p of {ALPHA} or less). A small unadjusted p mostly restates the rank."
        )
