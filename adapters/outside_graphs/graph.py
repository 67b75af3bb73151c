"""A graph gathered row by row, at eight bytes an edge."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from domain.errors import InputError, TooLargeError
from domain.outside_graphs import Contents, EdgeBatch, LoadedFile, Manifest, Meaning, Node, NodeKind, Source
from domain.rejections import Rejections

MAX_NODES = 1_000_000
MAX_RELATIONS = 2_000
MAX_ROWS = 30_000_000

# An edge is one integer: its relation, then its head, then its tail.
HEAD_SHIFT = 24
_RELATION_SHIFT = 2 * HEAD_SHIFT
_NODE_MASK = (1 << HEAD_SHIFT) - 1
_BATCH_EDGES = 500_000


@dataclass(frozen=True, slots=True)
class Relation:
    meaning: Meaning
    head: NodeKind
    tail: NodeKind
    label: str
    detail: str


@dataclass(frozen=True, slots=True)
class Release:
    """The published size of a graph, by which its complete file is known."""

    rows: int
    edges: int


class GraphBuilder:
    """Readers append `relation | head << HEAD_SHIFT | tail` to `edges` themselves: a call a row would cost seconds."""

    def __init__(self, source: Source, release: Release) -> None:
        self._source = source
        self._release = release
        self._nodes: list[Node] = []
        self._relations: dict[Relation, int] = {}
        self.edges = array("q")
        self.files: list[LoadedFile] = []
        self.rejections = Rejections()

    def add_node(self, node: Node) -> int:
        self._limit(len(self._nodes), MAX_NODES, "nodes")
        self._nodes.append(node)
        return len(self._nodes) - 1

    def add_relation(self, relation: Relation) -> int:
        self._limit(len(self._relations), MAX_RELATIONS, "kinds of relation")
        return self._relations.setdefault(relation, len(self._relations)) << _RELATION_SHIFT

    def check_size(self) -> None:
        self._limit(len(self.edges), MAX_ROWS, "rows")

    def finish(self) -> Contents:
        if not self.edges:
            raise InputError(f"The {self._source.label} files hold no edge, so nothing was replaced. Check the files.")
        edges = np.frombuffer(self.edges, np.int64)
        edges.sort()
        distinct = edges[np.concatenate(([True], edges[1:] != edges[:-1]))]
        relations = list(self._relations)
        parts = np.split(distinct, np.searchsorted(distinct, np.arange(1, len(relations)) << _RELATION_SHIFT))
        counts: Counter[str] = Counter()
        for relation, part in zip(relations, parts, strict=True):
            counts[relation.meaning.value] += len(part)
        manifest = Manifest(
            self._source,
            tuple(self.files),
            *self._completeness(len(distinct)),
            nodes=dict(Counter(node.kind.value for node in self._nodes)),
            edges=dict(counts),
            repeated_rows=len(edges) - len(distinct),
            rejections=self.rejections.summary(),
        )
        return Contents(manifest, self._nodes, self._batches(relations, parts))

    def _completeness(self, edges: int) -> tuple[bool, str]:
        """The published counts include a few repeated and unusable rows, hence the margin."""
        release = self._release
        if any(file.rows == release.rows for file in self.files) and edges >= 0.999 * release.edges:
            return True, f"a file has the {release.rows:,} rows of the published release"
        return False, f"no file is the published one of {release.rows:,} rows; {edges:,} of {release.edges:,} edges"

    def _batches(self, relations: Sequence[Relation], parts: Sequence[np.ndarray]) -> Iterator[EdgeBatch]:
        ids = pa.array([node.id for node in self._nodes], pa.string())
        groups: dict[tuple[Meaning, NodeKind, NodeKind], list[np.ndarray]] = {}
        for relation, part in zip(relations, parts, strict=True):
            groups.setdefault((relation.meaning, relation.head, relation.tail), []).append(part)
        labels = pa.array([relation.label for relation in relations], pa.string())
        details = pa.array([relation.detail for relation in relations], pa.string())
        for key, members in groups.items():
            # In order of head, so that the store need not rewrite one node's edges in batch after batch.
            edges = np.concatenate(members)
            edges = edges[np.argsort(edges >> HEAD_SHIFT & _NODE_MASK, kind="stable")]
            for start in range(0, len(edges), _BATCH_EDGES):
                part = edges[start : start + _BATCH_EDGES]
                columns = {
                    "head": ids.take(part >> HEAD_SHIFT & _NODE_MASK),
                    "tail": ids.take(part & _NODE_MASK),
                    "relation": labels.take(part >> _RELATION_SHIFT),
                    "detail": details.take(part >> _RELATION_SHIFT),
                }
                yield EdgeBatch(*key, pa.table(columns))

    def _limit(self, count: int, limit: int, what: str) -> None:
        if count >= limit:
            raise TooLargeError(f"The {self._source.label} files hold more than {limit:,} {what}. Load fewer of them.")


def points_backwards(head: NodeKind, tail: NodeKind) -> bool:
    kinds = list(NodeKind)
    return kinds.index(head) > kinds.index(tail)
