"""What a feature declares to have its long work run as a job."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

from knowledge_graph.service import Service

ParametersT = TypeVar("ParametersT", bound=BaseModel)


class JobStopped(BaseException):
    """The job was cancelled, or the server is stopping. As with KeyboardInterrupt, `except Exception` lets it by."""


class JobProgress(Protocol):
    """Handed to a running job. It fits wherever a `progress: Callable[[str], None]` is taken, on any thread."""

    @property
    def started_by(self) -> str | None:
        """The user who started the job, if one was signed in."""

    def __call__(self, message: str, *, done: int | None = None, total: int | None = None) -> None:
        """Say what the job is doing. Raises JobStopped if it should end, so call it where stopping is safe."""

    def check_cancelled(self) -> None:
        """Raises JobStopped if the job should end."""


@dataclass(frozen=True, slots=True)
class JobOutcome:
    """`message` is a sentence for people, `link` a page of the explorer, and `result` a value for programs.

    `result` is a dataclass, a pydantic model or a dictionary. Set `failed` if the work ended without doing its job.
    """

    message: str
    link: str | None = None
    result: object = None
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class JobKind(Generic[ParametersT]):
    """A kind of job. A WhelError from `run` fails the job with its message."""

    name: str
    """Its route is `POST /v1/jobs/NAME`."""
    parameters: type[ParametersT]
    run: Callable[[Service, ParametersT, JobProgress], JobOutcome]
    title: Callable[[ParametersT], str]
    subject: Callable[[ParametersT], str]
    """What the job works on, such as `study:ID`. Pages find their jobs by it."""
    check: Callable[[Service, ParametersT], object] | None = None
    """Raises a WhelError for a request that cannot work, so that it is refused and no job is queued."""
    resumable: bool = False
    """Whether running it again after a restart is safe, because it skips or replaces what it did before."""
    upkeep: bool = False
    """Work that nobody asked for, such as refitting a ranking. It has no route, and is listed only if it fails."""
