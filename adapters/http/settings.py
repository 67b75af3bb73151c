"""Settings that every client of an outside service shares."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import Field

from adapters.http import HttpPolicy
from adapters.settings import EnvironmentSettings

_DEFAULT = HttpPolicy()


class WebSettings(EnvironmentSettings):
    """Subclass this to add a service's address and key."""

    http_timeout_seconds: float = Field(
        default=_DEFAULT.timeout_seconds,
        gt=0,
        le=3600,
        description="How long to wait for an outside service to answer.",
    )
    http_attempts: int = Field(
        default=_DEFAULT.attempts,
        ge=1,
        le=100,
        description="How often a request is sent before its service counts as unavailable.",
    )
    http_max_wait_seconds: float = Field(
        default=_DEFAULT.max_wait_seconds, ge=0, le=86_400, description="The longest pause between two attempts."
    )
    http_wait_scale: float = Field(
        default=_DEFAULT.wait_scale,
        ge=0,
        le=100,
        description="Multiplies every pause and rate limit; 0 suits a local mirror.",
    )
    http_max_reply_bytes: int = Field(
        default=_DEFAULT.max_reply_bytes, gt=0, description="The largest answer that is read, downloads apart."
    )

    def http_policy(self, notify: Callable[[str], None] | None = None) -> HttpPolicy:
        """`notify` hears of each retry and of a long download's progress."""
        policy = HttpPolicy(
            timeout_seconds=self.http_timeout_seconds,
            attempts=self.http_attempts,
            max_wait_seconds=self.http_max_wait_seconds,
            wait_scale=self.http_wait_scale,
            max_reply_bytes=self.http_max_reply_bytes,
        )
        return replace(policy, notify=notify) if notify else policy
