"""The rebuild by which a curator applies pending decisions to the graph."""

import time

from pydantic import BaseModel, ConfigDict

from domain.wording import counted
from knowledge_graph.jobs.kinds import JobKind, JobOutcome, JobProgress
from knowledge_graph.service import Service

_SWITCH_SECONDS = 120


class RebuildRequest(BaseModel):
    """Builds the graph again from the inputs of the last build, with the decisions that stand now.

    The present graph is served until the new one is ready.
    """

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{}]})


def check_rebuild(service: Service, _: RebuildRequest | None = None) -> None:
    from knowledge_graph.building import job  # it brings in BioCypher, which a server may never need

    job.check_rebuild(service)


def _run(service: Service, _: RebuildRequest, progress: JobProgress) -> JobOutcome:
    from knowledge_graph.building import job

    report = job.rebuild(service, progress)
    _wait_until_served(service, report.snapshot)
    done = f"Snapshot {report.snapshot} is live." if report.changed else "The graph was up to date already."
    return JobOutcome(f"{done} The queue has {counted(report.open_review_items, 'open item')}.", result=report)


def _wait_until_served(service: Service, snapshot_id: str) -> None:
    """So that a page which is opened once the job is done shows the new graph."""
    deadline = time.monotonic() + _SWITCH_SECONDS
    while service.workspace.snapshots.current_id() == snapshot_id and time.monotonic() < deadline:
        graph = service.watched_graph()
        if graph and graph.snapshot.id == snapshot_id:
            return
        time.sleep(0.1)


REBUILD = JobKind(
    name="rebuild",
    parameters=RebuildRequest,
    run=_run,
    title=lambda _: "Rebuild the graph",
    subject=lambda _: "graph",
    check=check_rebuild,
    resumable=True,
)
KINDS = (REBUILD,)
