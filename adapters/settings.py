"""Reading settings from WHEL_* environment variables."""

from typing import Any, Self

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.errors import InputError


class EnvironmentSettings(BaseSettings):
    """The base of every group of settings."""

    model_config = SettingsConfigDict(env_prefix="WHEL_", env_ignore_empty=True, frozen=True)

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        """Read the environment. An error names the variable but never its value, which may be a secret."""
        try:
            return cls(**overrides)
        except ValidationError as error:
            problems = "; ".join(f"WHEL_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
            raise InputError(f"A setting is not valid. {problems}.") from None
