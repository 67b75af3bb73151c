"""GPT, or a local server that speaks the Chat Completions protocol, through the OpenAI SDK."""

import re
from typing import Any

import httpx2
import openai
from openai.types.chat import ChatCompletion
from openai.types.chat.chat_completion import Choice
from openai.types.shared_params import ResponseFormatJSONSchema

from adapters.http import HttpPolicy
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
from domain.errors import InputError, UnavailableError

_SERVER = "The OpenAI-compatible server"
_ABOUT_THIS_REQUEST = (400, 413, 422)
# The codes of an account that cannot pay. They come with status 429 or 400, but no wait or other prompt helps.
_CANNOT_PAY = re.compile(r"insufficient_quota|billing_hard_limit_reached|credit_balance_exhausted|spend_limit_exceeded")
_CHECK_MODEL = "Check WHEL_OPENAI_MODEL, which may have been shut down, and OPENAI_BASE_URL, which usually ends in /v1."
_REMEDIES = {
    401: "Check OPENAI_API_KEY.",
    402: TOP_UP,
    403: "Check that OPENAI_API_KEY may use this model.",
    404: _CHECK_MODEL,
    429: SLOW_DOWN,
}
# Local servers pass on the thoughts that their models write before the answer.
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


class _TooLargeAnswer(openai.OpenAIError):
    pass


class _BoundedClient(openai.DefaultHttpxClient):
    def __init__(self, max_bytes: int) -> None:
        super().__init__()
        self._max_bytes = max_bytes

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        options["stream"] = True
        response = read_within(super().send(request, **options), self._max_bytes, _TooLargeAnswer)
        if _cannot_pay(response):
            response.headers["x-should-retry"] = "false"  # or the SDK takes it for a rate limit
        return response


class OpenAiCompatible:
    """With `needs_key`, the key is needed only once a request has to go out, so cached runs work without one."""

    def __init__(self, model: str, *, base_url: str, api_key: str, needs_key: bool, policy: HttpPolicy) -> None:
        self._model = model
        self._base_url = base_url
        self._api_key = api_key
        self._needs_key = needs_key
        self._policy = policy

    @property
    def identity(self) -> str:
        return f"openai-compatible/{self._base_url}/{self._model}"

    def complete(self, prompt: Prompt[Any], max_tokens: int) -> Completion:
        try:
            return self._completion(self._request(prompt, max_tokens), prompt)
        except openai.APIStatusError as error:
            return self._turned_down(error)
        except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL):
            raise UnavailableError(
                f"{_SERVER} cannot be reached. Check the network and OPENAI_BASE_URL. {TRY_AGAIN}"
            ) from None
        except InputError:
            raise
        # The SDK does not validate what it gets, so a proxy's own page surfaces as a missing attribute.
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise UnavailableError(
                f"{_SERVER}'s answer was not a chat completion ({type(error).__name__}). Check OPENAI_BASE_URL."
            ) from None

    def _request(self, prompt: Prompt[Any], max_tokens: int) -> ChatCompletion:
        # Not `completions.parse`, which raises on a cut-off answer before its tokens can be counted.
        with self._new_client() as client:
            return client.chat.completions.create(
                model=self._model,
                max_completion_tokens=max_tokens,
                messages=[
                    {"role": "system", "content": prompt.system},
                    {"role": "user", "content": prompt.user.encode(errors="replace").decode()},
                ],
                response_format=_response_format(prompt),
                extra_headers=None if self._api_key else {"Authorization": openai.omit},
            )

    def _new_client(self) -> openai.OpenAI:
        if self._needs_key and not self._api_key:
            raise UnavailableError("Set OPENAI_API_KEY to an OpenAI key, or OPENAI_BASE_URL to a local server.")
        check_key(self._api_key, "OPENAI_API_KEY")
        check_address(self._base_url, "OPENAI_BASE_URL")
        return openai.OpenAI(
            api_key=self._api_key or "unused",  # the SDK insists on one, even if it is not to be sent
            base_url=self._base_url,
            max_retries=self._policy.attempts - 1,
            timeout=self._policy.timeout_seconds,
            http_client=_BoundedClient(self._policy.max_reply_bytes),
        )

    def _turned_down(self, error: openai.APIStatusError) -> Completion:
        """Raises UnavailableError unless the fault lies with this one prompt."""
        message = error.body.get("message") if isinstance(error.body, dict) else None
        said = without_key(str(message or error.response.reason_phrase), self._api_key)
        answered = f"{_SERVER} answered {error.status_code}: {said.rstrip('.')}."
        if _cannot_pay(error.response):
            remedy = TOP_UP
        elif error.code == "model_not_found":
            remedy = _CHECK_MODEL
        elif error.status_code in _ABOUT_THIS_REQUEST:
            return Completion(self._model, failure=Failure.NOT_PROCESSED, detail=answered)
        else:
            remedy = _REMEDIES.get(error.status_code, TRY_AGAIN)
        raise UnavailableError(f"{answered} {remedy}") from None

    def _completion(self, answer: ChatCompletion, prompt: Prompt[Any]) -> Completion:
        choice = answer.choices[0]
        written = choice.message.content or ""
        if answer.usage:
            usage = Usage(max(answer.usage.prompt_tokens, 0), max(answer.usage.completion_tokens, 0))
        else:
            # A server that counts no tokens must not slip under the spending cap.
            usage = Usage(prompt.estimated_tokens, len(written))
        text = _THOUGHTS.sub("", written).strip().removeprefix("```json").strip("`")
        failure, detail = _failure(choice)
        return Completion(str(answer.model or self._model), text, usage, failure=failure, detail=detail)


def _cannot_pay(response: httpx2.Response) -> bool:
    return response.is_client_error and bool(_CANNOT_PAY.search(response.text))


def _failure(choice: Choice) -> tuple[Failure | None, str | None]:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return Failure.REFUSAL, "The model declined to answer."
    if choice.finish_reason == "length":
        return Failure.TRUNCATION, CUT_OFF
    return None, None


def _response_format(prompt: Prompt[Any]) -> ResponseFormatJSONSchema:
    """The model writes its fields in the schema's order, and must give its reasons before its conclusion.

    So this is not `prompt.schema`, whose keys are sorted for hashing.
    """
    schema = _closed(prompt.output.model_json_schema())
    return {"type": "json_schema", "json_schema": {"name": prompt.output.__name__, "strict": True, "schema": schema}}


def _closed(schema: Any) -> Any:
    """Strict mode wants every object to require all its properties and to allow no other."""
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    if schema.get("type") == "object":
        closed |= {"additionalProperties": False, "required": list(schema.get("properties", ()))}
    return closed
