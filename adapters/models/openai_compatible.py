"""GPT, or a local server, through the OpenAI-compatible Chat Completions protocol."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from adapters.http import HttpClient, HttpPolicy, RemoteNotFoundError, Reply, TransientError
from adapters.models.interface import Failure, Prompt, Usage
from adapters.models.provider import Completion
from domain.errors import UnavailableError

OPENAI_URL = "https://api.openai.com/v1"

_ABOUT_THIS_REQUEST = (400, 413, 422)
# Local servers pass on what their models write around the answer: thoughts, and a code fence.
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Counted(BaseModel):
    prompt_tokens: int = Field(ge=0)
    completion_tokens: int = Field(ge=0)


class _Answer(BaseModel):
    model: str | None = None
    choices: list[_Choice] = Field(min_length=1)
    usage: _Counted | None = None


class OpenAiCompatible:
    """Only OpenAI's own address needs a key, and only once a request has to go out."""

    def __init__(self, model: str, base_url: str, api_key: str | None, policy: HttpPolicy) -> None:
        self._model = model
        self._base_url = base_url.strip().rstrip("/")
        self._lacks_key = self._base_url == OPENAI_URL and not api_key
        secret = {"Authorization": f"Bearer {api_key}"} if api_key else None
        self.http = HttpClient(
            "The OpenAI-compatible server", base_url, policy, requests_per_second=20, secret_headers=secret
        )

    @property
    def identity(self) -> str:
        return f"openai-compatible/{self._base_url}/{self._model}"

    def complete(self, prompt: Prompt[Any], max_tokens: int) -> Completion:
        if self._lacks_key:
            raise UnavailableError("Set OPENAI_API_KEY to an OpenAI key, or OPENAI_BASE_URL to a local server.")
        try:
            return self.http.request(
                "POST",
                "chat/completions",
                lambda reply: self._completion(reply, prompt),
                json=self._parameters(prompt, max_tokens),
                accept=_ABOUT_THIS_REQUEST,
            )
        except RemoteNotFoundError as error:
            raise UnavailableError(
                f"{error} Check WHEL_OPENAI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1."
            ) from None

    def _parameters(self, prompt: Prompt[Any], max_tokens: int) -> dict[str, Any]:
        schema = {"name": prompt.output.__name__, "strict": True, "schema": _closed(json.loads(prompt.schema))}
        return {
            "model": self._model,
            "max_completion_tokens": max_tokens,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user.encode(errors="replace").decode()},
            ],
            "response_format": {"type": "json_schema", "json_schema": schema},
        }

    def _completion(self, reply: Reply, prompt: Prompt[Any]) -> Completion:
        if reply.status in _ABOUT_THIS_REQUEST:
            detail = f"The server answered {reply.status}: {self.http.redact(reply.text)}"
            return Completion(self._model, failure=Failure.NOT_PROCESSED, detail=detail)
        try:
            answer = _Answer.model_validate(reply.json())
        except ValidationError:
            raise TransientError("its answer is not a chat completion") from None
        choice = answer.choices[0]
        written = choice.message.content or ""
        # A server that counts no tokens must not slip under the spending cap.
        counted = answer.usage or _Counted(prompt_tokens=prompt.estimated_tokens, completion_tokens=len(written))
        usage = Usage(counted.prompt_tokens, counted.completion_tokens)
        text = _THOUGHTS.sub("", written).strip().removeprefix("```json").strip("`")
        return Completion(answer.model or self._model, text, usage, *_failure(choice))


def _failure(choice: _Choice) -> tuple[Failure | None, str | None]:
    if choice.message.refusal or choice.finish_reason == "content_filter":
        return Failure.REFUSAL, "The model declined to answer."
    if choice.finish_reason == "length":
        return Failure.TRUNCATION, "The answer was cut off at the output limit. Raise WHEL_MODEL_OUTPUT_TOKENS."
    return None, None


def _closed(schema: Any) -> Any:
    """Strict mode wants every object to require all its properties and to allow no other."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(value) for key, value in schema.items()}
    if schema.get("type") == "object":
        closed |= {"additionalProperties": False, "required": list(schema.get("properties", ()))}
    return closed
