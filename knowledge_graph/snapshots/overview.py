"""What the served graph holds, and where it came from."""

from dataclasses import dataclass

from domain.graph import TypeSchema
from domain.manifest import Input, TypeCount
from domain.rejections import Rejection
from stores.snapshots import Snapshot


@dataclass(frozen=True, slots=True)
class Stats:
    """`rejected` counts the source rows that the build left out, by reason."""

    snapshot: str
    node_count: int
    edge_count: int
    nodes: tuple[TypeCount, ...]
    edges: tuple[TypeCount, ...]
    inputs: tuple[Input, ...]
    settings: dict[str, str]
    rejected: tuple[Rejection, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TypeDescription:
    """`start` and `end` are an edge's node types, and null for a node."""

    type: str
    biolink: str
    description: str | None
    start: str | None
    end: str | None
    properties: dict[str, str]
    count: int
    sources: tuple[Input, ...]


@dataclass(frozen=True, slots=True)
class Schema:
    snapshot: str
    nodes: tuple[TypeDescription, ...]
    edges: tuple[TypeDescription, ...]


def stats(snapshot: Snapshot) -> Stats:
    manifest = snapshot.manifest
    return Stats(
        snapshot=snapshot.id,
        node_count=sum(entry.count for entry in manifest.nodes),
        edge_count=sum(entry.count for entry in manifest.edges),
        nodes=manifest.nodes,
        edges=manifest.edges,
        inputs=manifest.inputs,
        settings=manifest.settings,
        rejected=manifest.rejected,
        notes=manifest.notes,
    )


def schema(snapshot: Snapshot) -> Schema:
    manifest = snapshot.manifest
    nodes = tuple(map(_described, manifest.schema.nodes, manifest.nodes))
    return Schema(snapshot.id, nodes, tuple(map(_described, manifest.schema.edges, manifest.edges)))


def _described(kind: TypeSchema, counted: TypeCount) -> TypeDescription:
    return TypeDescription(
        type=kind.name,
        biolink=kind.biolink,
        description=kind.description,
        start=kind.start,
        end=kind.end,
        properties=kind.properties,
        count=counted.count,
        sources=counted.sources,
    )
