"""The whole graph for networkx, and as GraphML."""

from __future__ import annotations

import json
from itertools import chain
from pathlib import Path

import networkx as nx

from domain.characters import fit_for_xml
from domain.support import CAVEAT
from knowledge_graph.exports import records
from stores.snapshots import Snapshot


def to_networkx(snapshot: Snapshot) -> nx.MultiDiGraph[str]:
    """Nodes and edges are keyed by their ids. Each has its properties, its `type` and its `biolink` term."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(snapshot=snapshot.id, caveat=CAVEAT)
    for kind, row in records.nodes(snapshot):
        graph.add_nodes_from([(row.pop("id"), row | {"type": kind.name, "biolink": kind.biolink})])
    for kind, start, end, row in records.edges(snapshot):
        key = graph.add_edge(start, end, row.pop("id"))
        graph.edges[start, end, key].update(row, type=kind.name, biolink=kind.biolink)
    return graph


def write_graphml(snapshot: Snapshot, path: Path) -> None:
    """GraphML has no lists, so they are written as JSON."""
    graph = to_networkx(snapshot)
    for properties in chain(graph.nodes.values(), (data for _, _, data in graph.edges(data=True))):
        for name, value in properties.items():
            if isinstance(value, list | str):
                text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                properties[name] = fit_for_xml(text)
    nx.write_graphml(graph, path)
