"""What is asked of a language model and what comes back, in terms that no provider owns."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

from domain.identifiers import content_id

T = TypeVar("T", bound=BaseModel)

_BYTES_PER_TOKEN = 3


class Failure(StrEnum):
    REFUSAL = "refusal"
    TRUNCATION = "truncation"
    INVALID = "invalid"
    NOT_PROCESSED = "not_processed"  # the service turned this one request down, or its batch ran out of time


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens as the provider counted them. `input_tokens` leaves out those written to or read from its cache."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
        )

    @property
    def total(self) -> int:
        return self.input_tokens + self.output_tokens + self.cache_write_tokens + self.cache_read_tokens


@dataclass(frozen=True)
class Prompt(Generic[T]):
    """`system` holds the instructions, the same for every item of a job; `user` holds the item.

    `check` says what is wrong with an answer that fits the schema, or None; a faulted answer is `invalid`.
    """

    system: str
    user: str
    output: type[T]
    check: Callable[[T], str | None] | None = None

    @property
    def schema(self) -> str:
        output: type[BaseModel] = self.output
        return _schema_text(output)

    @property
    def hash(self) -> str:
        """The version of the instructions and the schema, to store beside what they produced."""
        return content_id(self.system, self.schema)

    @property
    def size_bytes(self) -> int:
        return len((self.system + self.user + self.schema).encode(errors="replace"))

    @property
    def estimated_tokens(self) -> int:
        """A count made offline, from the length alone."""
        return -(-self.size_bytes // _BYTES_PER_TOKEN)


@dataclass(frozen=True)
class Reply(Generic[T]):
    """Either a `value`, or a `failure` with its `detail`. A `cached` reply cost nothing this time."""

    value: T | None
    failure: Failure | None
    detail: str | None
    model: str
    prompt_hash: str
    usage: Usage
    cached: bool


class LanguageModel(Protocol):
    def ask(self, prompt: Prompt[T]) -> Reply[T]: ...

    def ask_all(self, prompts: Sequence[Prompt[T]]) -> list[Reply[T]]:
        """A reply for each prompt, in order. What stops the whole job (no key, the cap) is raised as a WhelError."""


@cache
def _schema_text(output: type[BaseModel]) -> str:
    return json.dumps(output.model_json_schema(), sort_keys=True)


def as_data(label: str, text: str) -> str:
    """Fence someone else's text for a prompt, unaltered, so that quotes from it can be checked.

    The tag ends in a hash of the text, so the text cannot hold its own closing tag.
    """
    tag = f"{label}-{content_id(text)}"
    return f"<{tag}>\n{text.encode(errors='replace').decode()}\n</{tag}>"
