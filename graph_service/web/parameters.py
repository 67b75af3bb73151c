"""Query parameters as a page's own forms send them."""

from typing import Annotated

from fastapi import Query
from pydantic import BeforeValidator


def _choice(value: object) -> object:
    return (value.strip().lower() or None) if isinstance(value, str) else value


# A form sends a list that was left at "Any" as an empty value.
OrAny = BeforeValidator(_choice)
Offset = Annotated[int, Query(ge=0, le=10**9)]
Text = Annotated[str, Query(max_length=300)]
