"""The language model of a workspace: its settings, its reply cache and the spending cap of one run."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field, SecretStr

from adapters.models.metered import MeteredModel, RunOptions
from adapters.models.provider import Provider
from adapters.models.reply_cache import ReplyCache
from adapters.models.spending import Budget, Prices, Spending
from adapters.settings import EnvironmentSettings
from domain.errors import InputError
from knowledge_graph.service import Service


class ModelSettings(EnvironmentSettings):
    model: str = Field(default="claude-opus-4-8", description="The Claude model that extracts, screens and grades.")
    model_effort: Literal["low", "medium", "high", "xhigh", "max"] | None = Field(
        default=None, description="How hard Claude thinks, where the model's own default does not suit."
    )
    model_output_tokens: int = Field(default=8000, ge=1, le=21_000, description="The longest answer, in tokens.")
    model_concurrency: int = Field(default=4, ge=1, le=64, description="How many requests a model gets at once.")
    model_poll_seconds: float = Field(
        default=30, gt=0, le=3600, description="The pause between two looks at whether a batch has ended."
    )

    model_token_cap: int = Field(default=5_000_000, ge=0, description="The most tokens that one run may use.")
    model_cost_cap: float | None = Field(
        default=None, ge=0, allow_inf_nan=False, description="The most that one run may cost; it needs both prices."
    )
    model_input_price: float | None = Field(
        default=None, ge=0, allow_inf_nan=False, description="The price of a million input tokens, in your currency."
    )
    model_output_price: float | None = Field(
        default=None, ge=0, allow_inf_nan=False, description="The price of a million output tokens, in your currency."
    )

    anthropic_api_key: SecretStr | None = Field(
        default=None, validation_alias="ANTHROPIC_API_KEY", description="The key to Anthropic's API."
    )
    anthropic_base_url: str | None = Field(
        default=None, validation_alias="ANTHROPIC_BASE_URL", description="Another address for Anthropic's API."
    )

    @property
    def api_key(self) -> str:
        return self.anthropic_api_key.get_secret_value().strip() if self.anthropic_api_key else ""


def configured_provider() -> Provider | None:
    """Claude as the settings describe it, with no cache and no cap. None without a key."""
    settings = ModelSettings.load()
    return _provider(settings) if settings.api_key else None


def open_model(
    service: Service,
    *,
    batch: bool = False,
    retry_failed: bool = False,
    progress: Callable[[str], None] = lambda _: None,
    provider: Provider | None = None,
) -> MeteredModel:
    """A model with a fresh spending cap: open one for each run. No key is needed until a request has to go out."""
    settings = ModelSettings.load()
    cache = ReplyCache(service.workspace.shelf("model_replies"), service.workspace.shelf("model_batches"))
    budget = Budget(settings.model_token_cap, settings.model_cost_cap, _prices(settings))
    options = RunOptions(
        max_output_tokens=settings.model_output_tokens,
        concurrency=settings.model_concurrency,
        batch=batch,
        poll_seconds=settings.model_poll_seconds,
        retry_failed=retry_failed,
    )
    return MeteredModel(provider or _provider(settings), cache, budget, options, progress)


def describe_spending(spending: Spending) -> str:
    usage = spending.usage
    cost = "" if spending.cost is None else f", costing at most {spending.cost:.4f}"
    return (
        f"Model: {spending.requests:,} requests and {spending.cached_replies:,} cached replies; "
        f"{usage.total - usage.output_tokens:,} tokens in and {usage.output_tokens:,} out{cost}."
    )


def _provider(settings: ModelSettings) -> Provider:
    # The SDK takes a second to import, which no other route or command should pay.
    from adapters.models.claude import Claude

    return Claude(settings.model, settings.api_key, base_url=settings.anthropic_base_url, effort=settings.model_effort)


def _prices(settings: ModelSettings) -> Prices | None:
    input_price = settings.model_input_price
    output_price = settings.model_output_price
    if input_price is not None and output_price is not None:
        return Prices(input_price, output_price)
    if input_price is not None or output_price is not None or settings.model_cost_cap is not None:
        raise InputError(
            "To count costs, set both WHEL_MODEL_INPUT_PRICE and WHEL_MODEL_OUTPUT_PRICE to your provider's "
            "prices per million tokens."
        )
    return None
