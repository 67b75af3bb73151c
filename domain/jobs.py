"""Long work that runs in the background of a server."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE_STATES = (JobState.QUEUED, JobState.RUNNING)


@dataclass(frozen=True, slots=True)
class Job:
    """A piece of long work. `message` says what it is doing, or how it ended.

    `subject` names what it works on, such as `study:ID`. `link` is the page that shows its outcome.
    """

    id: str
    kind: str
    title: str
    subject: str
    state: JobState
    message: str
    done: int | None
    total: int | None
    link: str | None
    result: dict[str, Any] | None
    started_by: str | None
    cancel_requested: bool
    restarts: int
    created_at: str
    ended_at: str | None

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE_STATES
