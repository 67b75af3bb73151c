"""A condition's hypotheses by drug, filtered and paged. Every interface calls `find_hypotheses`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.conditions import Condition
from domain.errors import InputError
from domain.paging import DEFAULT_LIMIT
from domain.support import DEFAULT_THRESHOLDS, Level, Thresholds
from knowledge_graph.hypotheses.associations import ConditionGenes
from knowledge_graph.hypotheses.chains import Chains
from knowledge_graph.hypotheses.choices import choice
from knowledge_graph.hypotheses.dwpc import DAMPING
from knowledge_graph.hypotheses.index import APPROVED, HypothesisIndex, hypothesis_index
from knowledge_graph.hypotheses.named_filters import (
    NO_SUCH_GENE,
    NO_SUCH_PATHWAY,
    genes_named,
    pathways_named,
    why_never_listed,
)
from knowledge_graph.hypotheses.network import Scores
from knowledge_graph.hypotheses.order import RankedDrug, ranked_drugs
from knowledge_graph.hypotheses.permutations import ALPHA, PERMUTATIONS, SEED
from knowledge_graph.hypotheses.results import CAVEAT, LABEL, Hypotheses, HypothesisOrder, Kind, Method
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.paths import Route


@dataclass(frozen=True, slots=True)
class HypothesisFilter:
    """A blank name filters nothing. `kind` and `ranking` may be given as text, in any case.

    `untested` keeps the drugs of which no form has a signal, trial or approval in the condition.
    """

    drug: str | None = None
    gene: str | None = None
    pathway: str | None = None
    source_condition: str | None = None
    kind: Kind | str | None = None
    untested: bool = False
    min_phase: int = 0
    ranking: HypothesisOrder | str = HypothesisOrder.PATHS


def find_hypotheses(
    graph: ServedGraph,
    condition: str,
    wanted: HypothesisFilter | None = None,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    include_clinical: bool = False,
    limit: int = DEFAULT_LIMIT,
    offset: int = 0,
) -> Hypotheses:
    """The best first. Filters change neither ranks nor p-values."""
    wanted = wanted or HypothesisFilter()
    order = choice("ranking", wanted.ranking, HypothesisOrder)
    asked = graph.conditions.find(condition)
    index = hypothesis_index(graph)
    genes = index.genes(thresholds, include_clinical)
    chains = Chains(index, asked, genes, thresholds)
    selection = _Selection(graph, asked, chains, wanted)

    counts = index.path_counts(asked, thresholds, include_clinical)
    ranked = ranked_drugs(index, asked, counts, order)
    found = [drug for drug in ranked if selection.keeps(drug.drug_id)]
    method = _method(genes[asked.slug], counts)
    notes = [*selection.notes(ranked, found), *_notes(index, asked, genes[asked.slug], ranked, method)]
    if Level.INTERACTION in thresholds.levels:
        notes.append("This list has no paths through interactions. The shortlist counts them.")
    if order is HypothesisOrder.EVIDENCE:
        notes.append("Only drugs with a path to an associated gene are ordered here. The shortlist holds others too.")
    return Hypotheses(
        items=[chains.hypothesis(drug, counts, order, selection.crosses) for drug in found[offset : offset + limit]],
        total=len(found),
        limit=limit,
        offset=offset,
        condition=asked.slug,
        label=LABEL,
        caveat=CAVEAT,
        notes=tuple(notes),
        method=method,
        snapshot=graph.snapshot.id,
    )


class _Selection:
    def __init__(self, graph: ServedGraph, condition: Condition, chains: Chains, wanted: HypothesisFilter) -> None:
        self._index = hypothesis_index(graph)
        self._condition = condition
        self._chains = chains
        self._wanted = wanted
        drug = (wanted.drug or "").strip()
        gene = (wanted.gene or "").strip()
        pathway = (wanted.pathway or "").strip()
        source = (wanted.source_condition or "").strip()
        self._drug = graph.resolver.drug(drug) if drug else None
        self._genes = genes_named(graph.biology, gene) if gene else None
        self._pathways = pathways_named(graph.biology, pathway) if pathway else None
        self._source = graph.conditions.find(source) if source else None
        self._kind = choice("kind", wanted.kind, Kind) if wanted.kind else None
        if self._source == condition:
            raise InputError(f"The source condition is {condition.slug} itself. Name another, or leave it out.")
        if not 0 <= wanted.min_phase <= APPROVED:
            raise InputError(f"min_phase is {wanted.min_phase}. Give a phase from 0 to 4, where 4 is approval.")

    def keeps(self, drug_id: str) -> bool:
        return self._failed_filter(drug_id) is None

    def crosses(self, route: Route) -> bool:
        """Whether a path runs through the gene and the pathway that were asked for."""
        has_gene = self._genes is None or not self._genes.isdisjoint((route.gene_id, route.targeting.gene_id))
        has_pathway = self._pathways is None or route.pathway_id in self._pathways
        return has_gene and has_pathway

    def notes(self, ranked: Sequence[RankedDrug], found: Sequence[RankedDrug]) -> list[str]:
        """Why the filters give nothing."""
        notes = []
        if self._drug and (why := why_never_listed(self._index.biology, self._drug)):
            notes.append(why)
        if self._genes == set():
            notes.append(NO_SUCH_GENE)
        if self._pathways == set():
            notes.append(NO_SUCH_PATHWAY)
        if notes or found or not ranked:
            return notes
        named = [drug.drug_id for drug in ranked if not self._drug or drug.drug_id in self._drug.ids]
        if self._drug and not named:
            return [f"{self._drug.name[:100]!r} has no counted path to {self._condition.name}."]
        failures = sorted({self._failed_filter(drug_id) or "" for drug_id in named})
        return [f"The filters leave nothing, because every drug with a path {' or '.join(failures)}."]

    def _failed_filter(self, drug_id: str) -> str | None:
        """The first filter that the drug fails, worded to follow its name."""
        records = self._index.records
        slug = self._condition.slug
        if self._drug and drug_id not in self._drug.ids:
            return "is another drug"
        if self._wanted.untested and records.here(drug_id, slug):
            return "already has a record in this condition"
        if (self._index.max_phase(drug_id) or 0) < self._wanted.min_phase:
            return "has not reached the phase asked for"
        if self._source and not records.benefits(drug_id, self._source.slug):
            return f"has no positive signal or approval in {self._source.name}"
        if self._kind and bool(records.benefits_elsewhere(drug_id, slug)) != (self._kind is Kind.CROSS_CONDITION):
            return "is of the other kind"
        names_a_step = self._genes is not None or self._pathways is not None
        if names_a_step and not any(map(self.crosses, self._chains.routes(drug_id))):
            return "has none through the gene or pathway asked for"
        return None


def _method(genes: ConditionGenes, counts: Scores) -> Method:
    return Method(
        damping=DAMPING,
        permutations=PERMUTATIONS,
        seed=SEED,
        adjustment="benjamini_hochberg",
        alpha=ALPHA,
        drugs_tested=len(counts.p_adjusted),
        significant=int((counts.p_adjusted <= ALPHA).sum()),
        associations_used=len(genes.counted),
        associations_left_out=len(genes.left_out),
    )


def _notes(
    index: HypothesisIndex, condition: Condition, genes: ConditionGenes, ranked: Sequence[RankedDrug], method: Method
) -> Iterator[str]:
    name = condition.name
    if not genes.linked.gene_ids:
        yield (
            f"The sources associate no gene with {name}, so the graph points to no drug. That is a gap in the data. "
            "The shortlist needs no genes."
        )
        return
    if genes.left_out:
        yield (
            f"{len(genes.left_out):,} of {len(genes.left_out | genes.counted):,} associations with {name} are left out "
            "because they come from drug trials, and would only point back to the drugs that were tried. "
            "include_clinical counts them."
        )
    if not ranked:
        yield f"No drug has a path to {name} at these thresholds."
        return
    crossing = sum(bool(index.records.benefits_elsewhere(drug.drug_id, condition.slug)) for drug in ranked)
    yield (
        f"{crossing:,} of all {len(ranked):,} come from another condition. The path count favours targets with few "
        "drugs, often experimental ones. The shortlist keeps approved drugs and weighs what already works."
    )
    if not method.significant:
        yield (
            f"No hypothesis stands out from chance once all {method.drugs_tested:,} drugs are allowed for "
            f"(adjusted p of {ALPHA} or less). A small unadjusted p mostly restates the rank."
        )
