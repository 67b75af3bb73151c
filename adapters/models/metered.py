"""A provider made fit for long jobs: each reply is paid for once, under a cap, singly or in batches."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from adapters.models.interface import Failure, Prompt, Reply, T, Usage
from adapters.models.provider import BatchProvider, Completion, Provider
from adapters.models.reply_cache import ReplyCache, request_key
from adapters.models.spending import Budget, Spending
from domain.errors import InputError, NotFoundError

_BATCH_REQUESTS = 10_000
_BATCH_BYTES = 100 * 2**20
_PROGRESS_STEPS = 10

_Requests = Mapping[str, Prompt[Any]]


@dataclass(frozen=True, slots=True)
class RunOptions:
    """`retry_failed` asks again where the cache holds a refusal, a truncation or an invalid answer."""

    max_output_tokens: int = 8000
    concurrency: int = 4
    batch: bool = False
    poll_seconds: float = 30
    retry_failed: bool = False


class MeteredModel:
    """The LanguageModel that the product uses."""

    def __init__(
        self,
        provider: Provider,
        cache: ReplyCache,
        budget: Budget,
        options: RunOptions,
        progress: Callable[[str], None],
    ) -> None:
        self.options = options
        self.prices = budget.prices
        self._provider = provider
        self._cache = cache
        self._budget = budget
        self._progress = progress

    def ask(self, prompt: Prompt[T]) -> Reply[T]:
        return self.ask_all([prompt])[0]

    def ask_all(self, prompts: Sequence[Prompt[T]]) -> list[Reply[T]]:
        keys = [request_key(self._provider.identity, prompt) for prompt in prompts]
        cached = [self.recall(prompt) for prompt in prompts]
        wanted = {key: prompt for key, prompt, reply in zip(keys, prompts, cached, strict=True) if reply is None}
        self._budget.count_cached(sum(reply is not None for reply in cached))
        fresh = self._obtain(wanted) if wanted else {}
        return [
            reply or _parse(prompt, fresh[key], cached=False)
            for key, prompt, reply in zip(keys, prompts, cached, strict=True)
        ]

    def recall(self, prompt: Prompt[T]) -> Reply[T] | None:
        """The reply that `ask` would take from the cache. This never calls the provider."""
        completion = self._cache.get(request_key(self._provider.identity, prompt), self.options.max_output_tokens)
        reply = _parse(prompt, completion, cached=True) if completion else None
        return None if reply and reply.failure and self.options.retry_failed else reply

    def spending(self) -> Spending:
        return self._budget.spending()

    def _obtain(self, wanted: _Requests) -> dict[str, Completion]:
        provider = self._provider
        found: dict[str, Completion] = {}
        if isinstance(provider, BatchProvider):
            for batch_id, max_tokens in self._cache.batches_holding(wanted).items():
                collected = self._collect(provider, batch_id, max_tokens)
                found |= {
                    key: completion
                    for key, completion in collected.items()
                    if completion.failure is not Failure.NOT_PROCESSED
                }
        rest = {key: prompt for key, prompt in wanted.items() if key not in found}
        if not self.options.batch:
            return found | self._singly(rest)
        if not isinstance(provider, BatchProvider):
            raise InputError("This model provider has no batch mode. Leave out --batch.")
        while rest:
            found |= self._one_batch(provider, self._next_batch(rest))
            rest = {key: prompt for key, prompt in rest.items() if key not in found}
        return found

    def _singly(self, requests: _Requests) -> dict[str, Completion]:
        keys = list(requests)
        stopped = threading.Event()
        report_every = max(len(keys) // _PROGRESS_STEPS, _PROGRESS_STEPS)
        # The first goes alone: it fills the provider's prompt cache for the rest, and shows up a bad key once.
        done = {key: self._complete(key, requests[key], stopped) for key in keys[:1]}
        with ThreadPoolExecutor(self.options.concurrency) as pool:
            try:
                futures = {pool.submit(self._complete, key, requests[key], stopped): key for key in keys[1:]}
                for future in as_completed(futures):
                    done[futures[future]] = future.result()
                    if not stopped.is_set() and len(done) % report_every == 0:
                        self._progress(f"  {len(done):,} of {len(keys):,} replies")
            finally:
                stopped.set()
        return {key: completion for key, completion in done.items() if completion}

    def _complete(self, key: str, prompt: Prompt[Any], stopped: threading.Event) -> Completion | None:
        if stopped.is_set():
            return None
        worst = self._worst_case(prompt)
        self._budget.reserve(worst)
        try:
            completion = self._provider.complete(prompt, self.options.max_output_tokens)
            self._keep(key, completion, self.options.max_output_tokens)
            return completion
        except BaseException:
            stopped.set()
            raise
        finally:
            self._budget.release(worst)

    def _next_batch(self, requests: _Requests) -> _Requests:
        chosen: dict[str, Prompt[Any]] = {}
        worst = Usage()
        for key, prompt in requests.items():
            worst += self._worst_case(prompt)
            if len(chosen) == _BATCH_REQUESTS or worst.cache_write_tokens > _BATCH_BYTES:
                break
            if not self._budget.fits(worst):
                break
            chosen[key] = prompt
        if not chosen:
            raise self._budget.exceeded(worst)
        return chosen

    def _one_batch(self, provider: BatchProvider, requests: _Requests) -> dict[str, Completion]:
        batch_id = provider.submit(requests, self.options.max_output_tokens)
        self._cache.open_batch(batch_id, requests, self.options.max_output_tokens)
        self._progress(f"Submitted {len(requests):,} requests as batch {batch_id}.")
        missing = Completion("", failure=Failure.NOT_PROCESSED, detail=f"Batch {batch_id} has no result for it.")
        return dict.fromkeys(requests, missing) | self._collect(provider, batch_id, self.options.max_output_tokens)

    def _collect(self, provider: BatchProvider, batch_id: str, max_tokens: int) -> dict[str, Completion]:
        self._progress(f"Waiting for batch {batch_id}. You can stop now; the same command picks it up again.")
        found = {}
        try:
            while not provider.has_ended(batch_id):
                time.sleep(self.options.poll_seconds)
            for key, completion in provider.results(batch_id):
                self._keep(key, completion, max_tokens)
                found[key] = completion
        except NotFoundError:
            self._progress(f"The provider no longer has batch {batch_id}.")
        self._cache.close_batch(batch_id)
        return found

    def _keep(self, key: str, completion: Completion, max_tokens: int) -> None:
        self._cache.put(key, completion, max_tokens)
        self._budget.charge(completion.usage)

    def _worst_case(self, prompt: Prompt[Any]) -> Usage:
        """A token is at least a byte, and the dearest way to read one is into the provider's cache."""
        return Usage(cache_write_tokens=prompt.size_bytes, output_tokens=self.options.max_output_tokens)


def _parse(prompt: Prompt[T], completion: Completion, *, cached: bool) -> Reply[T]:
    value = None
    failure = completion.failure
    detail = completion.detail
    if failure is None:
        try:
            value = prompt.output.model_validate_json(completion.text)
            detail = prompt.check(value) if prompt.check else None
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "the top"
            detail = f"The answer does not fit the schema at {place}: {first['msg']}."
        if detail:
            value = None
            failure = Failure.INVALID
    return Reply(
        value=value,
        failure=failure,
        detail=detail,
        model=completion.model,
        prompt_hash=prompt.hash,
        usage=completion.usage,
        cached=cached,
    )
