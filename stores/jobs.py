"""Jobs in the workspace database, so that their state outlives the server that ran them."""

import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.errors import ConflictError, NotFoundError
from domain.jobs import Job, JobState
from domain.paging import Page
from stores.database import Database, utc_now

MAX_WAITING = 100

_ACTIVE = "state IN ('queued', 'running')"
_WAITING = "Waiting for its turn."


@dataclass(frozen=True, slots=True)
class NewJob:
    """`parameters` is JSON. `runner` names the server process that will do the work."""

    kind: str
    title: str
    subject: str
    parameters: str
    listed: bool
    runner: str
    started_by: str | None


class JobStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, new: NewJob) -> Job:
        """Queue the job, or return the equal one that is under way, so that a second click starts nothing.

        Upkeep joins only a job that still waits: one that runs has read its input already.
        """
        with self._database.transaction(write=True) as db:
            equal = db.execute(
                "SELECT jobs.* FROM jobs JOIN job_parameters ON job_id = id "
                "WHERE subject = ? AND kind = ? AND value = ? AND NOT cancel_requested "
                "AND (state = 'queued' OR (state = 'running' AND listed))",
                (new.subject, new.kind, new.parameters),
            ).fetchone()
            if equal:
                return _job(equal)
            if not new.listed:
                _forget_earlier_upkeep(db, new)
            elif db.execute("SELECT count(*) FROM jobs WHERE state = 'queued'").fetchone()[0] >= MAX_WAITING:
                raise ConflictError(f"{MAX_WAITING} jobs are waiting already. Cancel some, or try again later.")
            job_id = secrets.token_hex(8)
            db.execute(
                "INSERT INTO jobs (id, kind, title, subject, listed, runner, state, message, started_by, created_at) "
                "VALUES (?, ?, ?, ?, ?, ?, 'queued', ?, ?, ?)",
                (job_id, new.kind, new.title, new.subject, new.listed, new.runner, _WAITING, new.started_by, utc_now()),
            )
            db.execute("INSERT INTO job_parameters VALUES (?, ?)", (job_id, new.parameters))
            return _read(db, job_id)

    def get(self, job_id: str) -> Job:
        with self._database.transaction() as db:
            return _read(db, job_id)

    def parameters(self, job_id: str) -> str | None:
        """None once the job has succeeded."""
        with self._database.transaction() as db:
            row = db.execute("SELECT value FROM job_parameters WHERE job_id = ?", (job_id,)).fetchone()
        return row["value"] if row else None

    def page(self, *, subject: str | None = None, kind: str | None = None, limit: int, offset: int = 0) -> Page[Job]:
        """The newest first. Upkeep is listed only when it failed."""
        wanted = "(listed OR state = 'failed') AND (?1 IS NULL OR subject = ?1) AND (?2 IS NULL OR kind = ?2)"
        with self._database.transaction() as db:
            total = db.execute(f"SELECT count(*) FROM jobs WHERE {wanted}", (subject, kind)).fetchone()[0]
            rows = db.execute(
                f"SELECT * FROM jobs WHERE {wanted} ORDER BY seq DESC LIMIT ?3 OFFSET ?4",
                (subject, kind, limit, offset),
            )
            return Page([_job(row) for row in rows], total, limit, offset)

    def current(self, subject: str, kind: str | None = None) -> list[Job]:
        """What a page about the subject shows: the jobs under way, and the one that ended last.

        An outcome from before those jobs were started is left out, since they will replace it.
        """
        recent = self.page(subject=subject, kind=kind, limit=50).items
        active = [job for job in reversed(recent) if job.is_active]
        since = active[0].created_at if active else ""
        ended = [job for job in recent if (job.ended_at or "") > since]
        return sorted(ended, key=lambda job: job.ended_at or "", reverse=True)[:1] + active

    def claim_next(self, runner: str, *, listed: bool) -> Job | None:
        """Start the oldest job that waits. Jobs of one kind on one subject take turns."""
        with self._database.transaction(write=True) as db:
            row = db.execute(
                "SELECT id FROM jobs AS waiting WHERE state = 'queued' AND runner = ? AND listed = ? AND NOT EXISTS ("
                "  SELECT 1 FROM jobs WHERE subject = waiting.subject AND kind = waiting.kind "
                "  AND runner = waiting.runner AND state = 'running'"
                ") ORDER BY seq LIMIT 1",
                (runner, listed),
            ).fetchone()
            if row is None:
                return None
            db.execute("UPDATE jobs SET state = 'running', message = 'Starting.' WHERE id = ?", (row["id"],))
            return _read(db, row["id"])

    def record_progress(self, job_id: str, message: str, *, done: int | None, total: int | None) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("UPDATE jobs SET message = ?, done = ?, total = ? WHERE id = ?", (message, done, total, job_id))

    def request_cancel(self, job_id: str) -> Job:
        """A job that waits ends at once, one that runs at its next step, and one that has ended stays as it is."""
        with self._database.transaction(write=True) as db:
            db.execute(f"UPDATE jobs SET cancel_requested = 1 WHERE id = ? AND {_ACTIVE}", (job_id,))
            db.execute(
                "UPDATE jobs SET state = 'cancelled', message = 'Cancelled before it began.', ended_at = ? "
                "WHERE id = ? AND state = 'queued'",
                (utc_now(), job_id),
            )
            return _read(db, job_id)

    def end(
        self,
        job_id: str,
        state: JobState,
        message: str,
        *,
        link: str | None = None,
        result: Mapping[str, Any] | None = None,
    ) -> None:
        stored_result = None if result is None else json.dumps(result)
        with self._database.transaction(write=True) as db:
            db.execute(
                "UPDATE jobs SET state = ?, message = ?, link = ?, result = ?, ended_at = ? WHERE id = ?",
                (state, message, link, stored_result, utc_now(), job_id),
            )
            if state is JobState.SUCCEEDED:
                db.execute("DELETE FROM job_parameters WHERE job_id = ?", (job_id,))

    def active_runners(self) -> list[str]:
        with self._database.transaction() as db:
            return [row["runner"] for row in db.execute(f"SELECT DISTINCT runner FROM jobs WHERE {_ACTIVE}")]

    def take_over(self, stopped_runner: str, runner: str) -> list[Job]:
        """Give one runner's unfinished jobs to another. Returns those that were cut short while running."""
        with self._database.transaction(write=True) as db:
            rows = db.execute("SELECT * FROM jobs WHERE runner = ? AND state = 'running'", (stopped_runner,))
            interrupted = [_job(row) for row in rows]
            db.execute(f"UPDATE jobs SET runner = ? WHERE runner = ? AND {_ACTIVE}", (runner, stopped_runner))
        return interrupted

    def queue_again(self, job_id: str) -> None:
        with self._database.transaction(write=True) as db:
            db.execute(
                "UPDATE jobs SET state = 'queued', message = ?, restarts = restarts + 1 WHERE id = ?",
                (_WAITING, job_id),
            )


def _forget_earlier_upkeep(db: sqlite3.Connection, new: NewJob) -> None:
    ended = f"subject = ? AND kind = ? AND NOT {_ACTIVE}"
    db.execute(
        f"DELETE FROM job_parameters WHERE job_id IN (SELECT id FROM jobs WHERE {ended})", (new.subject, new.kind)
    )
    db.execute(f"DELETE FROM jobs WHERE {ended}", (new.subject, new.kind))


def _read(db: sqlite3.Connection, job_id: str) -> Job:
    row = db.execute("SELECT * FROM jobs WHERE id = ?", (job_id,)).fetchone()
    if row is None:
        raise NotFoundError(f"There is no job {job_id[:50]!r}. The list of jobs shows their ids.")
    return _job(row)


def _job(row: sqlite3.Row) -> Job:
    return Job(
        id=row["id"],
        kind=row["kind"],
        title=row["title"],
        subject=row["subject"],
        state=JobState(row["state"]),
        message=row["message"],
        done=row["done"],
        total=row["total"],
        link=row["link"],
        result=json.loads(row["result"] or "null"),
        started_by=row["started_by"],
        cancel_requested=bool(row["cancel_requested"]),
        restarts=row["restarts"],
        created_at=row["created_at"],
        ended_at=row["ended_at"],
    )
