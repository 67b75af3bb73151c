"""What the requests of all steps share: their checking, the person who acts, and the report of progress."""

from collections.abc import Callable
from typing import Any, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from domain.errors import ConflictError, InputError
from domain.people import Actor, checked_reviewer

RequestT = TypeVar("RequestT", bound=BaseModel)

NOTHING_YET = "none"
SEEN = (
    f"The `version` that you were shown, or `{NOTHING_YET}`. If someone has changed it since, the answer is 409. "
    "Leave it out to replace whatever stands."
)


class Signed(BaseModel):
    """A request that is recorded under a person's name."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str | None = Field(None, description="Needed unless you are signed in.")

    @property
    def by(self) -> str:
        return checked_reviewer(self.reviewer or "")

    def signed_by(self, actor: Actor) -> Self:
        return self.model_copy(update={"reviewer": actor.reviewer(self.reviewer)})


class Progress(Protocol):
    def __call__(self, message: str, *, done: int | None = None, total: int | None = None) -> None: ...


def unreported(message: str, *, done: int | None = None, total: int | None = None) -> None:
    """For a caller that wants no progress."""


def in_words(say: Callable[[str], None]) -> Progress:
    """For a terminal, which has no progress bar."""

    def progress(message: str, *, done: int | None = None, total: int | None = None) -> None:
        say(f"{message} ({done:,} of {total:,} done)" if total and done is not None else message)

    return progress


def checked(model: type[RequestT], /, **fields: Any) -> RequestT:
    """A request from a command's options, refused in the words of the API."""
    try:
        return model.model_validate({name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        causes = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:10])
        raise InputError(f"The request is not valid. {causes}.") from None


def refuse_if_changed(seen: str | None, version: str | None, change: str) -> None:
    """Keeps a page that was opened earlier from overwriting another person's work. `change` says what they did."""
    if seen is not None and seen != (version or NOTHING_YET):
        raise ConflictError(f"{change} Nothing of yours was saved. Look at what stands now, then save again.")
