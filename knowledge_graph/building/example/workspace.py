"""Serving the example without touching anyone's own graph."""

from collections.abc import Callable

from domain.errors import StorageError
from knowledge_graph.building.job import BuildOptions, build_example
from knowledge_graph.building.signals import ILLUSTRATIVE_SOURCE
from knowledge_graph.service import Service


def example_service(service: Service, progress: Callable[[str], None]) -> Service:
    """The workspace itself if it is empty or holds the example; else a workspace within it, on the embedded store."""
    if service.settings.neo4j_uri or holds_other_data(service):
        home = service.workspace.home / "example"
        progress(f"The example goes into {home}, so your own graph stays as it is.")
        service = Service(service.settings.model_copy(update={"home": home, "neo4j_uri": None}))
    build_example(service, BuildOptions(), progress)
    return service


def holds_other_data(service: Service) -> bool:
    if service.workspace.snapshots.current_id() is None:
        return False
    try:
        inputs = service.live_snapshot().manifest.inputs
    except StorageError:  # a damaged snapshot cannot show that it was the example
        return True
    return {entry.source for entry in inputs if entry.dataset.startswith("signals")} != {ILLUSTRATIVE_SOURCE}
