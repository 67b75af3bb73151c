"""Questions that analysts ask, each with a query that runs on both stores."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from domain.errors import NotFoundError


@dataclass(frozen=True, slots=True)
class Recipe:
    """`parameters` holds values to start from; `note` says how to read the answer."""

    id: str
    question: str
    note: str
    query: str
    parameters: dict[str, Any]


@cache
def recipes() -> tuple[Recipe, ...]:
    return tuple(Recipe(**entry) for entry in yaml.safe_load((files(__package__) / "cookbook.yaml").read_bytes()))


def recipe(recipe_id: str) -> Recipe:
    by_id = {listed.id: listed for listed in recipes()}
    found = by_id.get(recipe_id.strip().lower())
    if found is None:
        raise NotFoundError(f"There is no recipe {recipe_id[:50]!r}. Choose from {', '.join(by_id)}.")
    return found
