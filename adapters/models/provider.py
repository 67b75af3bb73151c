"""What a provider of language models has to implement."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from adapters.models.interface import Failure, Prompt, Usage


@dataclass(frozen=True, slots=True)
class Completion:
    """A provider's answer before it is parsed. `model` is the one that answered, as the provider names it."""

    model: str
    text: str = ""
    usage: Usage = Usage()  # noqa: RUF009 (frozen)
    failure: Failure | None = None
    detail: str | None = None


class Provider(Protocol):
    @property
    def identity(self) -> str:
        """The provider, the model and every setting that changes its answers: part of each cache key."""

    def complete(self, prompt: Prompt[Any], max_tokens: int) -> Completion:
        """Safe to call from several threads. Raises UnavailableError for what would fail the next request too."""


@runtime_checkable
class BatchProvider(Provider, Protocol):
    def submit(self, prompts: Mapping[str, Prompt[Any]], max_tokens: int) -> str:
        """Start a batch and give its id. The keys come back with the results."""

    def has_ended(self, batch_id: str) -> bool:
        """Raises NotFoundError once the provider has forgotten the batch."""

    def results(self, batch_id: str) -> Iterator[tuple[str, Completion]]: ...
