"""The settings of the workspace, the store and the server."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from adapters.settings import EnvironmentSettings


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
