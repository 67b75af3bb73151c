"""A workspace's live graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from domain.errors import InputError
from domain.paging import DEFAULT_LIMIT
from domain.resolution import Resolution
from domain.signal_filter import SignalFilter
from domain.support import DEFAULT_THRESHOLDS, Support, Thresholds, parse_levels
from graph_service.wiring import run_cypher, signal_detail
from knowledge_graph.cypher.running import DEFAULT_ROWS, CypherRequest, CypherResult
from knowledge_graph.exports.job import Export, export
from knowledge_graph.exports.tables import table
from knowledge_graph.hypotheses.results import Hypotheses
from knowledge_graph.hypotheses.search import HypothesisFilter, find_hypotheses
from knowledge_graph.hypotheses.shortlist.filters import ShortlistFilter
from knowledge_graph.hypotheses.shortlist.results import Shortlist
from knowledge_graph.hypotheses.shortlist.search import DEFAULT_CHAINS, find_shortlist
from knowledge_graph.profiles.conditions import (
    ConditionProfile,
    ConditionSummary,
    condition_profile,
    condition_summaries,
)
from knowledge_graph.profiles.drugs import DrugProfile, drug_profile
from knowledge_graph.profiles.genes import GeneProfile, gene_profile
from knowledge_graph.resolution.names import NameType, resolve_names
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from knowledge_graph.signals.search import find_signals
from knowledge_graph.signals.views import SignalDetail, SignalView
from knowledge_graph.snapshots.diff import diff
from knowledge_graph.snapshots.results import Diff
from whel._values import checked_arguments

if TYPE_CHECKING:
    import networkx as nx

_Path = str | PathLike[str]
_Texts = str | Iterable[str]


class Graph:
    """The live graph of a workspace: `home`, or else WHEL_HOME, or else ./.whel. It follows each new build.

    The examples here are of the graph that `whel build --example` makes, whose grades are made up.
    """

    def __init__(self, home: _Path | None = None) -> None:
        self._service = Service(Settings.load() if home is None else Settings.load(home=Path(home).expanduser()))

    def __repr__(self) -> str:
        return f"whel.Graph({str(self._service.workspace.home)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to Neo4j, if that is the store."""
        self._service.close()

    @property
    def snapshot(self) -> str:
        """The live snapshot's id, which is the same wherever the inputs are. Note it beside your results."""
        return self._service.graph().snapshot.id

    def support(
        self,
        drug: str,
        condition: str,
        *,
        min_score: float = DEFAULT_THRESHOLDS.min_score,
        pathway_min_score: float = DEFAULT_THRESHOLDS.pathway_min_score,
        max_pathway_size: int = DEFAULT_THRESHOLDS.max_pathway_size,
        levels: str | Iterable[str] = "target,pathway",
        max_paths: int = DEFAULT_THRESHOLDS.max_paths,
        interaction_min_score: float = DEFAULT_THRESHOLDS.interaction_min_score,
        max_partners: int = DEFAULT_THRESHOLDS.max_partners,
    ) -> Support:
        """Whether shared biology links a drug to a condition. The answer has the direction, and any warnings.

        >>> found = Graph().support("danazol", "endometriosis", min_score=0.6)
        >>> print(found.tag, found.basis, found.via)
        supports genetic ('PGR',)
        """
        thresholds = _thresholds(
            min_score=min_score,
            pathway_min_score=pathway_min_score,
            max_pathway_size=max_pathway_size,
            levels=levels,
            max_paths=max_paths,
            interaction_min_score=interaction_min_score,
            max_partners=max_partners,
        )
        return self._service.graph().support(drug, condition, thresholds)

    def signals(
        self,
        *,
        condition: _Texts | None = None,
        drug: _Texts | None = None,
        tier: _Texts | None = None,
        tag: _Texts | None = None,
        **filters: _Texts | bool | None,
    ) -> list[SignalView]:
        """From the best tier down. It takes every filter of `GET /v1/signals`, with one value or a list of them.

        Show a signal's `notices` wherever you show its tier, and its `direction` wherever you show its tag.

        >>> [signal.drug for signal in Graph().signals(condition="menopause", tag="supports")]
        ['Estradiol', 'Ospemifene']
        """
        wanted = SignalFilter.of(condition=condition, drug=drug, tier=tier, tag=tag, **filters)
        return find_signals(self._service.graph(), wanted, DEFAULT_THRESHOLDS)

    def signal(self, id: str) -> SignalDetail:
        """One signal by its id or alias, with its claims and contradictions.

        >>> Graph().signal("EXAMPLE-01").notices
        ('illustrative grade, not a finding',)
        """
        return signal_detail(self._service, id, DEFAULT_THRESHOLDS)

    def conditions(self) -> list[ConditionSummary]:
        """The conditions that the graph covers, with their counts.

        >>> Graph().conditions()[0].slug
        'endometriosis'
        """
        return condition_summaries(self._service.graph())

    def condition(self, name: str) -> ConditionProfile:
        """A condition with its signals, its strongest genes and its approved drugs.

        >>> Graph().condition("PCOS").name
        'Polycystic ovary syndrome'
        """
        return condition_profile(self._service.graph(), name)

    def drug(self, name: str) -> DrugProfile:
        """One drug, by any name or id, with its warnings, its actions and its standing in every condition.

        >>> [gene.name for action in Graph().drug("danazol").actions for gene in action.genes]
        ['AR', 'PGR']
        """
        return drug_profile(self._service.graph(), name)

    def gene(self, name: str) -> GeneProfile:
        """A gene, by its symbol or Ensembl id, with its links to the conditions and the drugs that act on it.

        >>> Graph().gene("pgr").symbol
        'PGR'
        """
        return gene_profile(self._service.graph(), name)

    def resolve(self, names: str | Iterable[str], kind: Literal["drug", "condition"] = "drug") -> list[Resolution]:
        """An answer for each name, in order. A missing value in a data frame's column counts as an empty name.

        >>> [found.ids for found in Graph().resolve(["Metformin HCl 500 mg", "no such drug"])]
        [('CHEMBL.COMPOUND:CHEMBL1431',), ()]
        """
        if kind not in list(NameType):
            raise InputError(f"kind is {kind!r}. Give 'drug' or 'condition'.")
        given = [names] if isinstance(names, str) else [name if isinstance(name, str) else "" for name in names]
        return resolve_names(self._service.resolver(), NameType(kind), given)

    def shortlist(
        self,
        condition: str,
        *,
        include: _Texts = (),
        hide_standard_care: bool = False,
        no_record: bool = False,
        drug: str | None = None,
        gene: str | None = None,
        limit: int = DEFAULT_LIMIT,
        offset: int = 0,
        max_chains: int = DEFAULT_CHAINS,
    ) -> Shortlist:
        """Mechanisms worth a closer look, with their drugs. `include` lifts default filters: "opposed", say, or "all".

        >>> Graph().shortlist("endometriosis", limit=1).items[0].label
        'hypothesis, not evidence'
        """
        _check_page(limit, offset)
        wanted = ShortlistFilter(
            include=include if isinstance(include, str) else tuple(include),
            hide_standard_care=hide_standard_care,
            no_record=no_record,
            drug=drug,
            gene=gene,
        )
        graph = self._service.graph()
        return find_shortlist(graph, condition, wanted, limit=limit, offset=offset, max_chains=max_chains)

    def hypotheses(
        self,
        condition: str,
        *,
        drug: str | None = None,
        gene: str | None = None,
        pathway: str | None = None,
        source_condition: str | None = None,
        kind: str | None = None,
        untested: bool = False,
        min_phase: int = 0,
        include_clinical: bool = False,
        ranking: str = "paths",
        limit: int = DEFAULT_LIMIT,
        offset: int = 0,
        **thresholds: float | _Texts,
    ) -> Hypotheses:
        """Single drugs that shared biology points to. It takes the route's filters, and the thresholds of `support`.

        `untested` keeps those with no signal, trial or approval here. `ranking="evidence"` orders them as the
        shortlist would.

        >>> Graph().hypotheses("endometriosis", min_phase=4, min_score=0.5, limit=1).items[0].label
        'hypothesis, not evidence'
        """
        _check_page(limit, offset)
        wanted = HypothesisFilter(
            drug=drug,
            gene=gene,
            pathway=pathway,
            source_condition=source_condition,
            kind=kind,
            untested=untested,
            min_phase=min_phase,
            ranking=ranking,
        )
        return find_hypotheses(
            self._service.graph(),
            condition,
            wanted,
            _thresholds(**thresholds),
            include_clinical=include_clinical,
            limit=limit,
            offset=offset,
        )

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        graph: str | None = None,
        limit: int = DEFAULT_ROWS,
    ) -> CypherResult:
        """Run one statement that only reads, on the main graph or a loaded outside one. Check `truncated`.

        >>> query = "MATCH (:Drug {name: $drug})-[:TARGETS]->(g:Gene) RETURN g.name ORDER BY g.name"
        >>> Graph().cypher(query, {"drug": "DANAZOL"}).rows
        [['AR'], ['PGR']]
        """
        with checked_arguments():
            request = CypherRequest(query=query, parameters=dict(parameters or {}), graph=graph, limit=limit)
        return run_cypher(self._service, request)

    def diff(self, before: str = "previous", after: str = "live") -> Diff:
        """Which signals' tags, bases and tiers differ between two snapshots, and why.

        >>> Graph().diff("live", "live").items
        ()
        """
        return diff(self._service, before, after)

    def table(self, name: str) -> list[dict[str, Any]]:
        """One of the exported tables as plain rows, such as `pandas.DataFrame` takes.

        >>> row = Graph().table("coverage")[0]
        >>> row["condition"], row["not_assessed"]
        ('endometriosis', 1)
        """
        columns, rows = table(name)
        plain = (
            [cell.value if isinstance(cell, Enum) else cell for cell in row] for row in rows(self._service.graph())
        )
        return [dict(zip(columns, row, strict=True)) for row in plain]

    def to_networkx(self) -> nx.MultiDiGraph[str]:
        """The whole graph, keyed by ids. It is a copy, and yours to change.

        >>> Graph().to_networkx().nodes["MONDO:0005133"]["type"]
        'Condition'
        """
        from knowledge_graph.exports.networks import to_networkx

        return to_networkx(self._service.live_snapshot())

    def export(
        self, format: Literal["kgx", "graphml", "csv", "xlsx"], out: _Path, *, overwrite: bool = False
    ) -> Export:
        """Write files into the folder `out`, as `whel export` does.

        >>> [path.name for path in Graph().export("kgx", "kgx").files]
        ['edges.tsv', 'nodes.tsv']
        """
        return export(self._service, format, Path(out).expanduser(), overwrite=overwrite)


def _thresholds(levels: Any = DEFAULT_THRESHOLDS.levels, **numbers: Any) -> Thresholds:
    return Thresholds(levels=parse_levels(levels if isinstance(levels, str) else ",".join(levels)), **numbers)


def _check_page(limit: int, offset: int) -> None:
    if limit < 1:
        raise InputError(f"limit is {limit}. Give 1 or more.", fields=("limit",))
    if offset < 0:
        raise InputError(f"offset is {offset}. Give 0 or more.", fields=("offset",))
