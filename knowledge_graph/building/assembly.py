"""Putting adapters' nodes and edges together into the graph's files, one layer after another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from adapters.biocypher_writer import BioCypherWriter, Share
from adapters.contract import Adapter, Scope
from adapters.edge_tables import EdgeTable
from domain.graph import Edge, Node, Origin
from knowledge_graph.building.merging import merge_edges, merge_nodes
from knowledge_graph.building.registry import Registry
from stores.parquet import apply_declared_types

_SHARED_FROM_ROWS = 200_000


@dataclass
class Tally:
    """By type, how many nodes or edges have been written, and from which datasets."""

    counts: Counter[str] = field(default_factory=Counter)
    datasets: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, type_name: str, origins: Iterable[Origin], count: int) -> None:
        self.counts[type_name] += count
        self.datasets[type_name].update(origin.dataset for origin in origins)


@dataclass
class Assembly:
    """`node_ids` holds the nodes written so far. A later layer adds nodes and edges, and changes none."""

    writer: BioCypherWriter
    registry: Registry
    tally: Tally = field(default_factory=Tally)
    node_ids: set[str] = field(default_factory=set)

    def add_layer(self, adapters: Sequence[Adapter], scope: Scope) -> list[Edge]:
        """Write the adapters' edges and the nodes that they need. Returns the edges that were not in tables."""
        edges = merge_edges(edge for adapter in adapters for edge in adapter.get_edges(scope))
        tables = [table for adapter in adapters for table in adapter.get_edge_tables(scope)]

        wanted = {end for edge in edges for end in (edge.start, edge.end)}
        wanted.update(scope.conditions.values(), *(table.node_ids for table in tables))
        wanted -= self.node_ids
        nodes = self._new_nodes(adapters, scope, wanted)

        edges = list(self._attached(chain(edges, scope.genes.pathway_edges(wanted)), scope))
        tables = [table.attached(self.node_ids, scope.rejections) for table in tables]
        self._count(nodes, edges, tables)
        self.writer.write(nodes, _shares(edges, tables))
        apply_declared_types(self.writer.folder, self.writer.schema)
        return edges

    def _new_nodes(self, adapters: Sequence[Adapter], scope: Scope, wanted: Collection[str]) -> list[Node]:
        offered = chain(
            self.registry.nodes(wanted), scope.genes.nodes(wanted), *(adapter.get_nodes(wanted) for adapter in adapters)
        )
        nodes = merge_nodes(node for node in offered if node.id not in self.node_ids)
        self.node_ids.update(node.id for node in nodes)
        return nodes

    def _attached(self, edges: Iterable[Edge], scope: Scope) -> Iterator[Edge]:
        for edge in edges:
            if edge.start in self.node_ids and edge.end in self.node_ids:
                yield edge
            else:
                scope.rejections.add_dangling(edge, self.node_ids)

    def _count(self, nodes: Iterable[Node], edges: Iterable[Edge], tables: Iterable[EdgeTable]) -> None:
        counts = Counter((node.label, node.origins) for node in nodes)
        counts.update((edge.relation, edge.origins) for edge in edges)
        for table in filter(len, tables):
            counts[table.relation, table.origins] += len(table)
        for (type_name, origins), count in counts.items():
            self.tally.add(type_name, origins, count)


def _shares(edges: list[Edge], tables: Sequence[EdgeTable]) -> list[Share]:
    """One share of the edges or, for a large graph, two of about equal size that can be written side by side."""
    if sum(map(len, tables)) < _SHARED_FROM_ROWS:
        return [[edges, *tables]]
    halves = [table.halves() for table in tables]
    return [[edges, *(first for first, _ in halves)], [second for _, second in halves]]
