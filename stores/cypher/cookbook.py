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
    if found := next((each for each in recipes() if each.id == recipe_id.strip().lower()), None):
        return found
    raise NotFoundError(f"There is no recipe {recipe_id[:50]!r}. Choose from {', '.join(r.id for r in recipes())}.")
