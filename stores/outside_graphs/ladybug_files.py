"""Reading an outside source that 0.1.0 stored. It exists only as a Ladybug file, and this is Ladybug's one use."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import ladybug
from pydantic import TypeAdapter

from domain.outside_graphs import Contents, EdgeBatch, Manifest, Meaning, Node, NodeKind
from stores.outside_graphs.schema import edge_properties, ends

# By default Ladybug reserves 8 TB of address space and 80% of memory.
_POOL_BYTES = 512 << 20
_LEAST_ADDRESS_BYTES = 64 << 20
_HEADS_A_BATCH = 2_000


@contextmanager
def contents_of(path: Path) -> Iterator[Contents]:
    """Raises RuntimeError if Ladybug cannot read it."""
    address_bytes = max(_LEAST_ADDRESS_BYTES, 1 << path.stat().st_size.bit_length())
    database = ladybug.Database(
        path, read_only=True, buffer_pool_size=_POOL_BYTES, max_db_size=address_bytes, max_num_threads=1
    )
    with closing(database), closing(ladybug.Connection(database)) as connection:
        [[described]] = _result(connection, "MATCH (m:Manifest) RETURN m.content").get_all()
        nodes = [node for kind in NodeKind for node in _nodes(connection, kind)]
        yield Contents(TypeAdapter(Manifest).validate_json(described), nodes, _edges(connection, nodes))


def _nodes(connection: ladybug.Connection, kind: NodeKind) -> Iterator[Node]:
    found = _result(connection, f"MATCH (n:{kind}) RETURN n.id, n.type, n.name, n.curies, n.scores")
    for node_id, own_type, name, curies, scores in found.get_all():
        yield Node(kind, node_id, type=own_type, name=name, curies=tuple(curies or ()), scores=scores)


def _edges(connection: ladybug.Connection, nodes: list[Node]) -> Iterator[EdgeBatch]:
    for meaning in Meaning:
        columns = ", ".join(f"r.`{name}`" for name in edge_properties(meaning))
        for head, tail in ends(meaning):
            for first in range(0, sum(node.kind is head for node in nodes), _HEADS_A_BATCH):
                query = (
                    f"MATCH (a:{head}) WHERE offset(id(a)) >= {first} AND offset(id(a)) < {first + _HEADS_A_BATCH} "
                    f"MATCH (a)-[r:{meaning}]->(b:{tail}) RETURN a.id, b.id, {columns}"
                )
                with closing(_result(connection, query)) as found:
                    yield EdgeBatch(meaning, head, tail, found.get_as_arrow())


def _result(connection: ladybug.Connection, query: str) -> Any:
    return connection.execute(query)
