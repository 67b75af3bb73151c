"""The two graders: Claude, and a model behind the OpenAI-compatible protocol."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pydantic import Field, SecretStr

from adapters.http.settings import WebSettings
from adapters.models.interface import Prompt, Reply
from adapters.models.metered import MeteredModel
from adapters.models.openai_compatible import OPENAI_URL, OpenAiCompatible
from adapters.models.spending import SpendingCapError
from claim_verdicts.prompts.grading import ClaimGrading
from domain.errors import InputError, UnavailableError
from knowledge_graph.language_model import ModelSettings, describe_spending, open_model
from knowledge_graph.service import Service

GRADERS = ("claude", "second")

_TIMEOUT_SECONDS = 600


class SecondGraderSettings(WebSettings):
    openai_model: str = "gpt-5"
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str = Field(default=OPENAI_URL, validation_alias="OPENAI_BASE_URL")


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


@contextmanager
def open_graders(service: Service, progress: Callable[[str], None]) -> Iterator[Graders]:
    """Each has a spending cap of its own. A reply that failed earlier is asked for again."""
    first_name, second_name = grader_models()
    if first_name.casefold() == second_name.casefold().rpartition("/")[2]:
        raise InputError("WHEL_MODEL and WHEL_OPENAI_MODEL name one model, which cannot check itself. Choose two.")
    settings = SecondGraderSettings.load()
    policy = replace(settings.http_policy(progress), timeout_seconds=_TIMEOUT_SECONDS)
    key = settings.openai_api_key.get_secret_value().strip() if settings.openai_api_key else None
    provider = OpenAiCompatible(second_name, settings.openai_base_url, key, policy)
    with provider.http:
        claude = open_model(service, retry_failed=True, progress=progress)
        second = open_model(service, retry_failed=True, progress=progress, provider=provider)
        yield Graders(claude, second)
    for name, spent in ((first_name, claude.spending()), (second_name, second.spending())):
        if spent.requests:
            progress(describe_spending(spent).replace("Model", name, 1))


def _ask(grader: str, model: MeteredModel, prompts: Sequence[Prompt[ClaimGrading]]) -> Answers:
    try:
        return Answers(grader, [*model.ask_all(prompts)])
    except (UnavailableError, SpendingCapError) as error:
        return Answers(grader, [model.recall(prompt) for prompt in prompts], str(error))
