"""A dry run: the prompts that a job would send, with nothing sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adapters.models.interface import Failure, Prompt, Reply, T, Usage
from adapters.models.metered import MeteredModel


@dataclass(frozen=True, slots=True)
class PlannedPrompt:
    """Its system prompt is under `prompt_hash` in the plan's `instructions`."""

    prompt_hash: str
    user: str
    estimated_tokens: int
    cached: bool


@dataclass(frozen=True, slots=True)
class Plan:
    """The totals leave out cached prompts. `cost` takes every answer at its limit, and is None without prices."""

    requests: int
    cached_replies: int
    estimated_input_tokens: int
    max_output_tokens: int
    cost: float | None
    instructions: dict[str, str]
    prompts: tuple[PlannedPrompt, ...]


class DryRun:
    """A LanguageModel that answers from the cache alone. A job run on it gets as far as its replies are cached."""

    def __init__(self, model: MeteredModel) -> None:
        self._model = model
        self._asked: list[tuple[Prompt[Any], bool]] = []

    def ask(self, prompt: Prompt[T]) -> Reply[T]:
        reply = self._model.recall(prompt)
        self._asked.append((prompt, reply is not None))
        return reply or Reply(
            value=None,
            failure=Failure.NOT_PROCESSED,
            detail="A dry run sends nothing.",
            model="",
            prompt_hash=prompt.hash,
            usage=Usage(),
            cached=False,
        )

    def ask_all(self, prompts: Sequence[Prompt[T]]) -> list[Reply[T]]:
        return [self.ask(prompt) for prompt in prompts]

    def plan(self) -> Plan:
        fresh = {(prompt.hash, prompt.user): prompt.estimated_tokens for prompt, cached in self._asked if not cached}
        usage = Usage(sum(fresh.values()), len(fresh) * self._model.options.max_output_tokens)
        return Plan(
            requests=len(fresh),
            cached_replies=sum(cached for _, cached in self._asked),
            estimated_input_tokens=usage.input_tokens,
            max_output_tokens=usage.output_tokens,
            cost=self._model.prices.cost(usage) if self._model.prices else None,
            instructions={prompt.hash: prompt.system for prompt, _ in self._asked},
            prompts=tuple(
                PlannedPrompt(prompt.hash, prompt.user, prompt.estimated_tokens, cached)
                for prompt, cached in self._asked
            ),
        )
