"""The settings of the workspace, the store and the server."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from adapters.settings import EnvironmentSettings


class Settings(EnvironmentSettings):
    home: Path = Field(default=Path(".whel"), description="The workspace: the folder that holds all that is stored.")
    config_dir: Path | None = Field(
        default=None, description="Where a build reads conditions.yaml and the other editable files."
    )

    neo4j_uri: str | None = Field(
        default=None, description="The Bolt address of a Neo4j server, to use in place of the embedded store."
    )
    neo4j_user: str = Field(default="neo4j", description="The user to sign in to Neo4j as.")
    neo4j_password: SecretStr | None = Field(default=None, description="That user's password.")
    neo4j_database: str | None = Field(default=None, description="The Neo4j database, if not the server's default.")
    neo4j_retry_seconds: float = Field(default=15, ge=0, description="How long to keep trying to reach Neo4j.")

    api_token: SecretStr | None = Field(
        default=None, description="The server's own token. Whoever sends it acts as an admin without a name."
    )
    public_reads: bool = Field(default=False, description="Let anyone read, without signing in or sending a token.")
    session_hours: float = Field(default=12, gt=0, le=24 * 365, description="How long a sign-in lasts.")
    cors_origins: Annotated[tuple[str, ...], NoDecode] = Field(
        default=(), description="Origins whose pages may call the API, joined by commas."
    )
    allowed_hosts: Annotated[tuple[str, ...], NoDecode] = Field(
        default=(), description="Host names to answer to besides loopback ones, joined by commas."
    )
    max_body_bytes: int = Field(
        default=8 * 2**20, gt=0, description="The largest body of a request. An upload may be 16 times as large."
    )

    @field_validator("cors_origins", "allowed_hosts", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        """Takes `a,b` as well as a JSON list."""
        if not isinstance(value, str):
            return value
        items = (part.strip("\"' ").rstrip("/") for part in value.strip("[]").split(","))
        return tuple(item for item in items if item)
