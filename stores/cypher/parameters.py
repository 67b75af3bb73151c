"""A query's parameters, made safe to hand to either store."""

import math
from collections.abc import Mapping, Set
from typing import Any

from domain.errors import InputError
from stores.cypher.guard import MAX_NESTING

_INT64 = range(-(2**63), 2**63)


def bound(names: Set[str], given: Mapping[str, Any]) -> dict[str, Any]:
    """The values of these names."""
    missing = sorted(names - given.keys())
    if missing:
        listed = ", ".join(f"${name[:50]}" for name in missing[:10])
        raise InputError(f"The query uses {listed}, which is not among the parameters. Give it a value.")
    return {name: _checked(name, given[name], 0) for name in sorted(names)}


def _checked(name: str, value: object, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise InputError(f"${name} is nested over {MAX_NESTING} levels deep. Pass flatter values.")
    match value:
        case int() if int(value) not in _INT64:
            raise InputError(f"${name} holds an integer of over 64 bits. Pass it as text.")
        case float() if not math.isfinite(value):
            raise InputError(f"${name} holds {value}. Pass a finite number, or null.")
        case None | int() | float() | str():
            return value
        case list() | tuple():
            return [_checked(name, item, depth + 1) for item in value]
        case Mapping():
            return {str(key): _checked(name, item, depth + 1) for key, item in value.items()}
        case _:
            raise InputError(f"${name} holds a {type(value).__name__}. Pass text, numbers, booleans, lists or maps.")
