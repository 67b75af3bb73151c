"""Settings, read from WHEL_* environment variables."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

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


class Settings(EnvironmentSettings):
    home: Path = Path(".whel")
    config_dir: Path | None = None

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str | None = None
    neo4j_retry_seconds: float = Field(default=15, ge=0)

    api_token: SecretStr | None = None
    public_reads: bool = False
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ()
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = ()
    max_body_bytes: int = Field(default=8 * 2**20, gt=0)

    @field_validator("cors_origins", "allowed_hosts", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if isinstance(value, str):
            return tuple(item for part in value.strip("[]").split(",") if (item := part.strip("\"' ").rstrip("/")))
        return value
