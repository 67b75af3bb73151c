"""One drug's hypothesis in full: its sources, its paths and their provenance."""

from collections.abc import Callable, Mapping, Sequence

from domain.conditions import Condition
from domain.resolution import EntityKind
from domain.support import Level, Thresholds
from domain.wording import listed
from knowledge_graph.hypotheses.associations import ConditionGenes
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.network import Scores
from knowledge_graph.hypotheses.order import RankedDrug
from knowledge_graph.hypotheses.ranking.lines import LineShare, shares_of
from knowledge_graph.hypotheses.results import LABEL, Finding, Hypothesis, HypothesisOrder, Kind, Record, Source
from knowledge_graph.hypotheses.risks import RiskFinder
from knowledge_graph.support.basis import best_basis
from knowledge_graph.support.paths import PathFinder, Route


class Chains:
    """For one condition. Only the hypotheses on the page that is asked for are ever spelled out.

    `genes` is by slug, for every listed condition.
    """

    def __init__(
        self, index: HypothesisIndex, condition: Condition, genes: Mapping[str, ConditionGenes], thresholds: Thresholds
    ) -> None:
        self._index = index
        self._biology = index.biology
        self._condition = condition
        self._levels = [level for level in (Level.TARGET, Level.PATHWAY) if level in thresholds.levels]
        self._max_paths = thresholds.max_paths
        self._finders = {
            slug: PathFinder(index.support, listed_condition.id, genes[slug].linked)
            for slug, listed_condition in index.conditions.items()
        }
        self._finder = self._finders[condition.slug]
        self._risks = RiskFinder(index, condition)

    def routes(self, drug_id: str, slug: str | None = None) -> list[Route]:
        """To this condition, or to the one named."""
        finder = self._finders[slug] if slug else self._finder
        return [route for level in self._levels for route in finder.routes(drug_id, level)]

    def hypothesis(
        self, ranked: RankedDrug, counts: Scores, order: HypothesisOrder, wanted: Callable[[Route], bool]
    ) -> Hypothesis:
        """The `wanted` paths are listed first, so that a filter's match is never among those cut off."""
        drug_id = ranked.drug_id
        routes = sorted(self.routes(drug_id), key=lambda route: (bool(route.pathway_id), self._finder.rank(route)))
        closest = [route for route in routes if route.level is routes[0].level]
        shown = sorted(routes, key=lambda route: not wanted(route))[: self._max_paths]
        basis = best_basis([self._finder.evidence(route).basis for route in closest])
        existing = self._index.records.here(drug_id, self._condition.slug)
        sources = self._sources(drug_id, routes)
        direction = self._index.support.directions(self._condition.id).of_drug(drug_id)
        p_adjusted = float(counts.p_adjusted[ranked.row])
        by_evidence = order is HypothesisOrder.EVIDENCE
        shares = self._shares(drug_id) if by_evidence else ()
        return Hypothesis(
            label=LABEL,
            rank=ranked.rank,
            ties=ranked.ties,
            drug=self._biology.drugs[drug_id],
            max_phase=self._index.max_phase(drug_id),
            condition=self._condition.slug,
            kind=Kind.CROSS_CONDITION if sources else Kind.GRAPH_ONLY,
            summary=self._summary(closest, sources),
            level=closest[0].level,
            via=self._symbols(closest),
            basis=basis,
            dwpc=float(counts.by_target[ranked.row] + counts.by_pathway[ranked.row]),
            dwpc_target=float(counts.by_target[ranked.row]),
            dwpc_pathway=float(counts.by_pathway[ranked.row]),
            p_value=float(counts.p_value[ranked.row]),
            p_adjusted=p_adjusted,
            has_signal=any(record.signal_id for record in existing),
            has_trial=any(record.stage for record in existing),
            approved=any(record.finding is Finding.APPROVAL and not record.other_form for record in existing),
            existing=existing,
            sources=sources,
            mechanisms=self._finder.mechanisms(routes),
            path_count=len(routes),
            paths=tuple(map(self._finder.path, shown)),
            risks=self._risks.of(closest, direction=direction, basis=basis, sources=sources, p_adjusted=p_adjusted),
            direction=direction,
            warnings=self._biology.warnings_of(drug_id),
            score=sum(share.points for share in shares) if by_evidence else None,
            shares=shares,
        )

    def _shares(self, drug_id: str) -> tuple[LineShare, ...]:
        points = self._index.points(self._condition).drugs
        row = self._index.ranker.drugs.position[drug_id]
        return shares_of({line: float(of_drugs[row, 0]) for line, of_drugs in points.items()})

    def _sources(self, drug_id: str, routes: Sequence[Route]) -> tuple[Source, ...]:
        targets = {route.targeting.gene_id for route in routes}
        pathways = {route.pathway_id for route in routes if route.pathway_id}
        sources = []
        for slug, records in self._index.records.benefits_elsewhere(drug_id, self._condition.slug).items():
            there = self.routes(drug_id, slug)
            shared_pathways = sorted(pathways.intersection(route.pathway_id for route in there))
            source = Source(
                condition=slug,
                records=records,
                shared_targets=self._symbols([route for route in there if route.targeting.gene_id in targets]),
                shared_pathways=tuple(self._biology.pathways[pathway_id] for pathway_id in shared_pathways),
            )
            sources.append(source)
        return tuple(sources)

    def _symbols(self, routes: Sequence[Route]) -> tuple[str, ...]:
        return tuple(sorted({self._biology.genes[route.targeting.gene_id].name for route in routes}))

    def _summary(self, closest: Sequence[Route], sources: Sequence[Source]) -> str:
        link = f"{self._index.drug_name(closest[0].drug_id)} acts on {listed(self._symbols(closest))}, "
        if closest[0].pathway_id:
            associated = sorted({self._biology.genes[route.gene_id].name for route in closest})
            link += f"in a pathway with {listed(associated)}, "
        leading = [min(source.records, key=_directness).summary for source in sources]
        origin = f"Elsewhere: {'; '.join(leading)}" if sources else "The graph alone points to it"
        return f"{link}associated with {self._condition.name}. {origin}."


def _directness(record: Record) -> tuple[bool, bool, int]:
    return record.finding is not Finding.APPROVAL, record.named_kind is not EntityKind.DRUG, len(record.caveats)
