"""The two graders: Claude, and a model behind the OpenAI-compatible protocol."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pydantic import Field, SecretStr

from adapters.http.settings import WebSettings
from adapters.models.interface import Prompt, Reply
from adapters.models.metered import MeteredModel
from adapters.models.provider import Provider
from adapters.models.spending import SpendingCapError
from claim_verdicts.prompts.grading import ClaimGrading
from domain.errors import InputError, UnavailableError
from knowledge_graph.language_model import ModelSettings, describe_spending, open_model
from knowledge_graph.service import Service

GRADERS = ("claude", "second")

_OPENAI_URL = "https://api.openai.com/v1"
_TIMEOUT_SECONDS = 600


class SecondGraderSettings(WebSettings):
    openai_model: str = Field(
        default="gpt-6.2-sol", description="The second grader of claims; it must differ from WHEL_MODEL."
    )
    openai_api_key: SecretStr | None = Field(
        default=None,
        validation_alias="OPENAI_API_KEY",
        description="The key to OpenAI's API; a local server needs none.",
    )
    openai_base_url: str = Field(
        default=_OPENAI_URL,
        validation_alias="OPENAI_BASE_URL",
        description="The second grader's server, which must support JSON-schema output.",
    )

    @property
    def api_key(self) -> str:
        return self.openai_api_key.get_secret_value().strip() if self.openai_api_key else ""

    @property
    def address(self) -> str:
        return self.openai_base_url.strip().rstrip("/")

    @property
    def needs_key(self) -> bool:
        return self.address == _OPENAI_URL


@dataclass(frozen=True, slots=True)
class Answers:
    """A grader's replies, with None for each that `outage` kept it from giving."""

    grader: str
    replies: list[Reply[ClaimGrading] | None]
    outage: str | None = None


@dataclass(frozen=True, slots=True)
class Graders:
    claude: MeteredModel
    second: MeteredModel

    def ask(self, prompts: Sequence[Prompt[ClaimGrading]]) -> list[Answers]:
        """Each gets the same prompts, at the same time, over a connection of its own."""
        with ThreadPoolExecutor(len(GRADERS)) as pool:
            return list(pool.map(_ask, GRADERS, (self.claude, self.second), (prompts, prompts)))


def grader_models() -> tuple[str, str]:
    return ModelSettings.load().model, SecondGraderSettings.load().openai_model


def check_graders_differ() -> None:
    first_name, second_name = grader_models()
    # A gateway names a model with its maker in front, as in "anthropic/claude-opus-4-8".
    if first_name.casefold() == second_name.casefold().rpartition("/")[2]:
        raise InputError("WHEL_MODEL and WHEL_OPENAI_MODEL name one model, which cannot check itself. Choose two.")


def configured_second_provider() -> Provider | None:
    """The second grader as the settings describe it, with no cache and no cap. None if it lacks a key that it needs."""
    settings = SecondGraderSettings.load()
    return None if settings.needs_key and not settings.api_key else _second_provider(settings)


@contextmanager
def open_graders(service: Service, progress: Callable[[str], None]) -> Iterator[Graders]:
    """Each has a spending cap of its own. A reply that failed earlier is asked for again."""
    check_graders_differ()
    provider = _second_provider(SecondGraderSettings.load())
    claude = open_model(service, retry_failed=True, progress=progress)
    second = open_model(service, retry_failed=True, progress=progress, provider=provider)
    yield Graders(claude, second)
    first_name, second_name = grader_models()
    for name, spent in ((first_name, claude.spending()), (second_name, second.spending())):
        if spent.requests:
            progress(describe_spending(spent).replace("Model", name, 1))


def _second_provider(settings: SecondGraderSettings) -> Provider:
    # The SDK takes a second to import, which no other route or command should pay.
    from adapters.models.openai_compatible import OpenAiCompatible

    return OpenAiCompatible(
        settings.openai_model,
        base_url=settings.address,
        api_key=settings.api_key,
        needs_key=settings.needs_key,
        policy=replace(settings.http_policy(), timeout_seconds=_TIMEOUT_SECONDS),
    )


def _ask(grader: str, model: MeteredModel, prompts: Sequence[Prompt[ClaimGrading]]) -> Answers:
    try:
        return Answers(grader, [*model.ask_all(prompts)])
    except (UnavailableError, SpendingCapError) as error:
        return Answers(grader, [model.recall(prompt) for prompt in prompts], str(error))
