"""Claude, through the Anthropic SDK."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Literal

import anthropic
import httpx2
from anthropic.types import Message, OutputConfigParam
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

from adapters.models.interface import Failure, Prompt, Usage
from adapters.models.provider import Completion
from adapters.models.sdk_guards import (
    CUT_OFF,
    SLOW_DOWN,
    TOP_UP,
    TRY_AGAIN,
    check_address,
    check_key,
    read_within,
    without_key,
)
from domain.errors import InputError, NotFoundError, UnavailableError

Effort = Literal["low", "medium", "high", "xhigh", "max"]

_RETRIES = 4
_TIMEOUT_SECONDS = 600
_MAX_ANSWER_BYTES = 8 * 2**20
_ABOUT_THIS_REQUEST = (anthropic.BadRequestError, anthropic.ContentTooLargeError, anthropic.UnprocessableEntityError)
# An account without credit, or at a limit that its owner set, gets status 400 like a faulty prompt. Only words differ.
_CANNOT_PAY = re.compile(r"credit balance is too low|reached your specified (?:\w+ )?API usage limits", re.IGNORECASE)
_REMEDIES = {
    401: "Check ANTHROPIC_API_KEY.",
    402: TOP_UP,
    403: "Check that ANTHROPIC_API_KEY may use this model.",
    404: "Check WHEL_MODEL and ANTHROPIC_BASE_URL.",
    429: SLOW_DOWN,
}


class _TooLargeAnswer(anthropic.AnthropicError):
    pass


class _BoundedClient(anthropic.DefaultHttpxClient):
    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        options["stream"] = True
        response = super().send(request, **options)
        if response.is_success and request.headers.get("Accept") == "application/binary":
            return response  # a batch's results are rightly large, and are read a line at a time
        return read_within(response, _MAX_ANSWER_BYTES, _TooLargeAnswer)


class Claude:
    """The key is needed only once a request has to go out, so cached and dry runs work without one."""

    def __init__(self, model: str, api_key: str | None, base_url: str | None = None, effort: Effort | None = None):
        self._model = model
        self._api_key = (api_key or "").strip()
        self._base_url = base_url
        self._effort = effort

    @property
    def identity(self) -> str:
        return f"anthropic/{self._model}/{self._effort or 'default'}"

    def complete(self, prompt: Prompt[Any], max_tokens: int) -> Completion:
        with self._translated():
            try:
                return _completion(self._client.messages.create(**self._parameters(prompt, max_tokens)))
            except _ABOUT_THIS_REQUEST as error:
                if _CANNOT_PAY.search(error.message):
                    raise
                return Completion(self._model, failure=Failure.NOT_PROCESSED, detail=self._said(error))

    def submit(self, prompts: Mapping[str, Prompt[Any]], max_tokens: int) -> str:
        with self._translated():
            batch = self._client.messages.batches.create(
                requests=[
                    {"custom_id": key, "params": self._parameters(prompt, max_tokens)}
                    for key, prompt in prompts.items()
                ]
            )
            return batch.id

    def has_ended(self, batch_id: str) -> bool:
        with self._translated():
            try:
                batch = self._client.messages.batches.retrieve(batch_id)
            except anthropic.NotFoundError:
                batch = None
            if batch is None or batch.archived_at:
                raise NotFoundError(f"Anthropic no longer has batch {batch_id}.")
            return batch.processing_status == "ended"

    def results(self, batch_id: str) -> Iterator[tuple[str, Completion]]:
        with self._translated():
            for line in self._client.messages.batches.results(batch_id):
                if line.result.type == "succeeded":
                    yield line.custom_id, _completion(line.result.message)
                    continue
                cause = line.result.error.error.message if line.result.type == "errored" else line.result.type
                detail = without_key(f"Batch {batch_id} did not process it: {cause}", self._api_key)
                yield line.custom_id, Completion(self._model, failure=Failure.NOT_PROCESSED, detail=detail)

    @cached_property
    def _client(self) -> anthropic.Anthropic:
        if not self._api_key:
            raise UnavailableError("This needs a language model. Set ANTHROPIC_API_KEY to an Anthropic API key.")
        check_key(self._api_key, "ANTHROPIC_API_KEY")
        if self._base_url:
            check_address(self._base_url, "ANTHROPIC_BASE_URL")
        return anthropic.Anthropic(
            api_key=self._api_key,
            base_url=self._base_url,
            max_retries=_RETRIES,
            timeout=_TIMEOUT_SECONDS,
            http_client=_BoundedClient(),
        )

    def _parameters(self, prompt: Prompt[Any], max_tokens: int) -> MessageCreateParamsNonStreaming:
        # Not `messages.parse`, which raises on a cut-off or refused answer before its stop reason can be read.
        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(prompt.output)}
        }
        if self._effort:
            output["effort"] = self._effort
        return {
            "model": self._model,
            "max_tokens": max_tokens,
            "system": [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": prompt.user.encode(errors="replace").decode()}],
            "output_config": output,
        }

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            remedy = TOP_UP if _CANNOT_PAY.search(error.message) else _REMEDIES.get(error.status_code, TRY_AGAIN)
            raise UnavailableError(f"{self._said(error)} {remedy}") from None
        except (anthropic.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
            raise UnavailableError(
                f"Anthropic's API cannot be reached. Check the network and ANTHROPIC_BASE_URL. {TRY_AGAIN}"
            ) from None
        except InputError:
            raise
        # The SDK does not validate what it gets, so a proxy's own page surfaces as a missing attribute.
        except (anthropic.AnthropicError, AttributeError, TypeError, ValueError, RecursionError) as error:
            raise UnavailableError(
                f"The answer was not one of Anthropic's API ({type(error).__name__}). Check ANTHROPIC_BASE_URL."
            ) from None

    def _said(self, error: anthropic.APIStatusError) -> str:
        inner = error.body.get("error") if isinstance(error.body, dict) else None
        message = inner.get("message") if isinstance(inner, dict) else None
        said = without_key(str(message or error.response.reason_phrase), self._api_key)
        return f"Anthropic's API answered {error.status_code}: {said.rstrip('.')}."


def _completion(message: Message) -> Completion:
    counted = message.usage
    usage = Usage(
        input_tokens=counted.input_tokens,
        output_tokens=counted.output_tokens,
        cache_write_tokens=counted.cache_creation_input_tokens or 0,
        cache_read_tokens=counted.cache_read_input_tokens or 0,
    )
    text = "".join(block.text for block in message.content if block.type == "text")
    failure, detail = _failure(message)
    return Completion(message.model, text, usage, failure=failure, detail=detail)


def _failure(message: Message) -> tuple[Failure | None, str | None]:
    match message.stop_reason:
        case "end_turn":
            return None, None
        case "refusal":
            category = message.stop_details and message.stop_details.category
            return Failure.REFUSAL, f"The model declined to answer{f' (category: {category})' if category else ''}."
        case "max_tokens":
            return Failure.TRUNCATION, CUT_OFF
        case "model_context_window_exceeded":
            return Failure.TRUNCATION, "The prompt and the answer together do not fit the model's context window."
        case other:
            return Failure.INVALID, f"The model stopped before it had answered ({other})."
