"""The size and shape of the served graph."""

from fastapi import APIRouter

from graph_service.api.dependencies import GraphDep
from knowledge_graph.snapshots import overview

router = APIRouter(prefix="/v1/graph", tags=["Graph"])


@router.get("/stats")
def stats(graph: GraphDep) -> overview.Stats:
    """Nodes and edges by type, each with the releases and SHA-256s of its sources."""
    return overview.stats(graph.snapshot)


@router.get("/schema")
def schema(graph: GraphDep) -> overview.Schema:
    """Each type's Biolink class or predicate, its properties and its sources."""
    return overview.schema(graph.snapshot)
