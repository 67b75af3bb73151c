"""A choice from a closed list, as a caller wrote it."""

from enum import StrEnum
from typing import TypeVar

from domain.errors import InputError

Choice = TypeVar("Choice", bound=StrEnum)


def choice(parameter: str, given: str, choices: type[Choice]) -> Choice:
    """Case does not matter, and a hyphen may stand for an underscore."""
    try:
        return choices(str(given).strip().lower().replace("-", "_"))
    except ValueError:
        raise InputError(f"{str(given)[:50]!r} is no choice for {parameter}. Give {', '.join(choices)}.") from None
