"""Runs jobs on threads of the server, and picks up those that a stopped server left."""

import logging
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic_core import to_jsonable_python

from domain.errors import ConflictError, StorageError, WhelError
from domain.jobs import Job, JobState
from knowledge_graph.jobs.kinds import JobKind, JobOutcome, JobStopped, ParametersT
from knowledge_graph.service import Service
from stores.jobs import JobStore, NewJob

MAX_RUNNING = 3
MAX_RESTARTS = 3
_PROGRESS_SECONDS = 0.25
_STOP_SECONDS = 5
_log = logging.getLogger("whel")


class JobRunner:
    """Each runner holds a file lock while it lives. The system frees it, which tells others that the runner died."""

    def __init__(self, service: Service, kinds: Sequence[JobKind[Any]]) -> None:
        self._service = service
        self._store = service.workspace.jobs
        self._kinds = {kind.name: kind for kind in kinds}
        self._id = secrets.token_hex(8)
        self._alive = FileLock(self._lock_path(self._id), thread_local=False)
        self._stopping = threading.Event()
        self._scheduling = threading.Lock()
        # Upkeep has threads of its own, so that it never waits behind hours of model calls.
        self._asked_threads: set[threading.Thread] = set()
        self._upkeep_threads: set[threading.Thread] = set()

    def start(self, kind: JobKind[ParametersT], parameters: ParametersT, *, started_by: str | None = None) -> Job:
        """Returns at once. If an equal job is under way, that one is returned."""
        if kind.check:
            kind.check(self._service, parameters)
        self._kinds.setdefault(kind.name, kind)
        self._hold_lock()
        new = NewJob(
            kind=kind.name,
            title=kind.title(parameters),
            subject=kind.subject(parameters),
            parameters=parameters.model_dump_json(by_alias=True, exclude_unset=True),
            listed=not kind.upkeep,
            runner=self._id,
            started_by=started_by,
        )
        job = self._store.add(new)
        self._start_waiting_jobs()
        return job

    def retry(self, job_id: str, *, started_by: str | None = None) -> Job:
        """A new job with the parameters of one that failed or was cancelled."""
        job = self._store.get(job_id)
        parameters = self._store.parameters(job_id)
        if job.is_active or parameters is None:
            raise ConflictError(f"Only a failed or cancelled job can be run again, and this one is {job.state}.")
        kind = self._kind_of(job)
        return self.start(kind, kind.parameters.model_validate_json(parameters), started_by=started_by)

    @contextmanager
    def running(self) -> Iterator[None]:
        """For the life of a server. Jobs that are unfinished at its end are left for the next one."""
        self._stopping.clear()
        try:
            self._recover()
        except StorageError as error:
            _log.warning("%s", error)
        try:
            yield
        finally:
            self._stop()

    def _recover(self) -> None:
        if not self._service.workspace.database.path.exists():
            return
        for runner in self._store.active_runners():
            if not self._has_died(runner):
                continue
            self._hold_lock()
            for job in self._store.take_over(runner, self._id):
                self._resume_or_end(job)
        if self._alive.is_locked:
            self._start_waiting_jobs()

    def _has_died(self, runner: str) -> bool:
        path = self._lock_path(runner)
        try:
            with FileLock(path, timeout=0):
                path.unlink(missing_ok=True)
        except Timeout:
            return False
        return True

    def _resume_or_end(self, job: Job) -> None:
        kind = self._kinds.get(job.kind)
        if job.cancel_requested:
            self._store.end(job.id, JobState.CANCELLED, _cancelled_message(job))
        elif kind and kind.resumable and job.restarts < MAX_RESTARTS:
            self._store.queue_again(job.id)
        else:
            message = f"The server stopped while this was running. Its last step was: {job.message}"
            self._store.end(job.id, JobState.FAILED, message)

    def _stop(self) -> None:
        with self._scheduling:
            self._stopping.set()
            threads = self._asked_threads | self._upkeep_threads
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
        # A job that is still in a step keeps the lock until the process ends, so that nobody runs it twice.
        if self._alive.is_locked and not any(thread.is_alive() for thread in threads):
            self._alive.release()
            self._lock_path(self._id).unlink(missing_ok=True)

    def _hold_lock(self) -> None:
        with self._scheduling:
            if not self._alive.is_locked:
                self._alive.acquire()

    def _lock_path(self, runner: str) -> Path:
        return self._service.workspace.home / f"jobs-{runner}.lock"

    def _start_waiting_jobs(self) -> None:
        with self._scheduling:
            for listed, threads in ((True, self._asked_threads), (False, self._upkeep_threads)):
                while len(threads) < MAX_RUNNING and not self._stopping.is_set():
                    job = self._store.claim_next(self._id, listed=listed)
                    if job is None:
                        break
                    thread = threading.Thread(target=self._work, args=(job, threads), name=job.kind, daemon=True)
                    threads.add(thread)
                    thread.start()

    def _work(self, job: Job, threads: set[threading.Thread]) -> None:
        try:
            self._run_and_record(job)
        finally:
            with self._scheduling:
                threads.discard(threading.current_thread())
        self._start_waiting_jobs()

    def _run_and_record(self, job: Job) -> None:
        try:
            outcome = self._run(job)
            state = JobState.FAILED if outcome.failed else JobState.SUCCEEDED
            result = to_jsonable_python(outcome.result, inf_nan_mode="null")
            self._store.end(job.id, state, outcome.message, link=outcome.link, result=result)
        except JobStopped:
            stopped = self._store.get(job.id)
            if stopped.cancel_requested:
                self._store.end(job.id, JobState.CANCELLED, _cancelled_message(stopped))
        except WhelError as error:
            self._store.end(job.id, JobState.FAILED, str(error))
        except Exception:  # noqa: BLE001 - whatever went wrong, the job must not stay running
            _log.exception("Job %s failed", job.id)
            message = f"Whel Graph failed unexpectedly. The server's log has the cause, under job {job.id}."
            self._store.end(job.id, JobState.FAILED, message)

    def _run(self, job: Job) -> JobOutcome:
        kind = self._kind_of(job)
        parameters = kind.parameters.model_validate_json(self._store.parameters(job.id) or "{}")
        return kind.run(self._service, parameters, _StoredProgress(self._store, job, self._stopping))

    def _kind_of(self, job: Job) -> JobKind[Any]:
        if job.kind not in self._kinds:
            raise ConflictError(f"This release of Whel Graph has no job of the kind {job.kind!r}.")
        return self._kinds[job.kind]


class _StoredProgress:
    """A job may report each of thousands of records, so counted steps are stored only a few times a second."""

    def __init__(self, store: JobStore, job: Job, server_stopping: threading.Event) -> None:
        self.started_by = job.started_by
        self._store = store
        self._job_id = job.id
        self._server_stopping = server_stopping
        self._cancelled = False
        self._stored_at = self._checked_at = float("-inf")

    def __call__(self, message: str, *, done: int | None = None, total: int | None = None) -> None:
        self.check_cancelled()
        now = time.monotonic()
        if done in (None, total) or now - self._stored_at >= _PROGRESS_SECONDS:
            self._stored_at = now
            self._store.record_progress(self._job_id, message, done=done, total=total)

    def check_cancelled(self) -> None:
        now = time.monotonic()
        if now - self._checked_at >= _PROGRESS_SECONDS:
            self._checked_at = now
            self._cancelled = self._store.get(self._job_id).cancel_requested
        if self._cancelled or self._server_stopping.is_set():
            raise JobStopped


def _cancelled_message(job: Job) -> str:
    return f"Cancelled. Its last step was: {job.message}"
