"""Which claims are being checked right now, by this process or by another."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from claim_verdicts.storage import ClaimRecord
from knowledge_graph.service import Service

_SHELF = "claim_checks"


@contextmanager
def marked_as_running(service: Service, records: Iterable[ClaimRecord]) -> Iterator[None]:
    """The mark holds only while its file lock is held. The system frees that, so a killed run leaves no false mark."""
    shelf = service.workspace.shelf(_SHELF)
    for earlier_run in shelf.all():
        if not _is_alive(service, earlier_run):
            _forget(service, earlier_run)
    run = secrets.token_hex(8)
    history_lengths = {record.claim.id: len(record.history) for record in records}
    try:
        with FileLock(_lock_path(service, run)):
            shelf.put(run, {"format": 1, "history_lengths": history_lengths})
            yield
    finally:
        _forget(service, run)


def being_checked(service: Service, records: Iterable[ClaimRecord]) -> set[str]:
    """The ids of those claims that a live run has taken up and has not yet given an entry."""
    awaited: set[tuple[str, int]] = set()
    for run, mark in service.workspace.shelf(_SHELF).all().items():
        if _is_alive(service, run):
            awaited.update(mark.value["history_lengths"].items())
    return {record.claim.id for record in records if (record.claim.id, len(record.history)) in awaited}


def _is_alive(service: Service, run: str) -> bool:
    path = _lock_path(service, run)
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True


def _forget(service: Service, run: str) -> None:
    service.workspace.shelf(_SHELF).delete(run)
    _lock_path(service, run).unlink(missing_ok=True)


def _lock_path(service: Service, run: str) -> Path:
    return service.workspace.home / f"claim-check-{run}.lock"
