"""One hypothesis in full: its sources, its paths and their provenance."""

from collections.abc import Callable, Sequence

from domain.resolution import EntityKind
from domain.support import DEFAULT_THRESHOLDS, Basis, Level, SupportingMechanism
from domain.wording import listed
from knowledge_graph.hypotheses.associations import ConditionGenes
from knowledge_graph.hypotheses.lens import Candidate, Lens, Ranking, mechanism_of
from knowledge_graph.hypotheses.results import LABEL, Finding, Hypothesis, Kind, Record, Source
from knowledge_graph.hypotheses.risks import RiskFinder
from knowledge_graph.support.index import Reach, SupportIndex
from knowledge_graph.support.paths import PathFinder, Route


class _CountedReach(Reach):
    """Leads the support rule's path finder to the counted genes alone."""

    def __init__(self, index: SupportIndex, condition_id: str, counted: ConditionGenes) -> None:
        super().__init__(index, condition_id, DEFAULT_THRESHOLDS)
        self._counted = counted

    def holds(self, gene_id: str) -> bool:
        return gene_id in self._counted.genes

    def anchors(self, pathway_id: str) -> Sequence[str]:
        return self._counted.anchors.get(pathway_id, ())


class Chains:
    """For one condition. Only the hypotheses on the page that is asked for are ever spelled out."""

    def __init__(self, lens: Lens, ranking: Ranking) -> None:
        self._lens, self._biology, self._ranking = lens, lens.biology, ranking
        self._finders = {}
        for slug, condition in lens.conditions.items():
            reach = _CountedReach(lens.index, condition.id, ranking.genes[slug])
            self._finders[slug] = PathFinder(lens.index, condition.id, reach)
        self._finder = self._finders[ranking.condition.slug]
        self._risks = RiskFinder(lens, ranking.condition)

    def routes(self, drug_id: str, slug: str | None = None) -> list[Route]:
        finder = self._finders[slug] if slug else self._finder
        return [route for level in Level for route in finder.routes(drug_id, level)]

    def hypothesis(self, candidate: Candidate, max_paths: int, wanted: Callable[[Route], bool]) -> Hypothesis:
        """The `wanted` paths are listed first, so that a filter's match is never among those cut off."""
        drug_id, row, scores, condition = (
            candidate.drug_id,
            candidate.row,
            self._ranking.scores,
            self._ranking.condition,
        )
        routes = sorted(self.routes(drug_id), key=lambda route: (bool(route.pathway_id), self._finder.rank(route)))
        closest = [route for route in routes if not route.pathway_id] or routes
        bases = {self._finder.footing(drug_id, gene_id).basis for gene_id in {route.gene_id for route in closest}}
        basis = next(basis for basis in Basis if basis in bases)
        existing, sources = self._lens.existing(drug_id, condition), self._sources(drug_id, routes)
        indication = self._biology.indications.get(condition.id, {}).get(drug_id)
        p_adjusted = float(scores.p_adjusted[row])
        return Hypothesis(
            label=LABEL,
            rank=candidate.rank,
            ties=candidate.ties,
            drug=self._biology.drugs[drug_id],
            max_phase=self._lens.max_phase(drug_id),
            condition=condition.slug,
            kind=Kind.CROSS_CONDITION if sources else Kind.GRAPH_ONLY,
            summary=self._summary(closest, sources),
            level=Level.PATHWAY if closest[0].pathway_id else Level.TARGET,
            via=self._symbols(closest),
            basis=basis,
            dwpc=float(scores.by_target[row] + scores.by_pathway[row]),
            dwpc_target=float(scores.by_target[row]),
            dwpc_pathway=float(scores.by_pathway[row]),
            p_value=float(scores.p_value[row]),
            p_adjusted=p_adjusted,
            has_signal=any(record.signal_id for record in existing),
            has_trial=indication is not None,
            approved=indication is not None and indication.approved,
            existing=existing,
            sources=sources,
            mechanisms=self._mechanisms(routes),
            path_count=len(routes),
            paths=tuple(map(self._finder.path, sorted(routes, key=lambda route: not wanted(route))[:max_paths])),
            risks=self._risks.of(drug_id, closest, basis, sources, p_adjusted),
        )

    def _sources(self, drug_id: str, routes: Sequence[Route]) -> tuple[Source, ...]:
        targets, pathways = {route.targeting.gene_id for route in routes}, {route.pathway_id for route in routes}
        sources = []
        for slug, records in self._lens.sources(drug_id, self._ranking.condition).items():
            there = self.routes(drug_id, slug)
            shared = sorted({route.pathway_id for route in there if route.pathway_id and route.pathway_id in pathways})
            symbols = self._symbols([route for route in there if route.targeting.gene_id in targets])
            sources.append(Source(slug, records, symbols, tuple(self._biology.pathways[each] for each in shared)))
        return tuple(sources)

    def _symbols(self, routes: Sequence[Route]) -> tuple[str, ...]:
        return tuple(sorted({self._biology.genes[route.targeting.gene_id].name for route in routes}))

    def _mechanisms(self, routes: Sequence[Route]) -> tuple[SupportingMechanism, ...]:
        grouped: dict[tuple[str | None, str | None, str | None], list[Route]] = {}
        for route in routes:
            grouped.setdefault(mechanism_of(route.targeting), []).append(route)
        drug = self._biology.drugs[routes[0].drug_id]
        return tuple(SupportingMechanism(drug, *key, self._symbols(own)) for key, own in grouped.items())

    def _summary(self, closest: Sequence[Route], sources: Sequence[Source]) -> str:
        drug, condition = self._biology.drugs[closest[0].drug_id].name, self._ranking.condition.name
        link = f"{drug} acts on {listed(self._symbols(closest))}, "
        if closest[0].pathway_id:
            link += f"in a pathway with {listed(sorted({self._biology.genes[r.gene_id].name for r in closest}))}, "
        leading = [min(source.records, key=_directness).summary for source in sources]
        origin = f"Elsewhere: {'; '.join(leading)}" if sources else "The graph alone points to it"
        return f"{link}associated with {condition}. {origin}."


def _directness(record: Record) -> tuple[bool, bool, int]:
    return record.finding is not Finding.APPROVAL, record.named_kind is not EntityKind.DRUG, len(record.caveats)
