"""Query parameters that a route does not read. They are named and not refused, so that released callers still work."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin
from urllib.parse import quote

from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import APIRoute
from rapidfuzz import process
from rapidfuzz.distance import OSA
from starlette.datastructures import QueryParams
from starlette.types import Scope

_MAX_WARNINGS = 5
_MAX_NAME_CHARACTERS = 50
_LEAST_SIMILARITY = 0.5

# For each route's function, its parameters and whether each may be repeated.
_PARAMETERS: dict[object, dict[str, bool]] = {}


def parameter_warnings(scope: Scope) -> list[str]:
    """Each is plain ASCII without quotation marks, as a header needs."""
    route = scope.get("route")
    if not isinstance(route, APIRoute) or not scope["query_string"]:
        return []
    if route.endpoint not in _PARAMETERS:
        _PARAMETERS[route.endpoint] = {
            field.alias: _is_list(field.field_info.annotation)
            for field in get_flat_params(route.dependant)
            if isinstance(field.field_info, Query) or not hasattr(field.field_info, "in_")  # or a query model's field
        }
    warnings = _warnings(QueryParams(scope["query_string"]), _PARAMETERS[route.endpoint])
    return [warning for _, warning in zip(range(_MAX_WARNINGS), warnings, strict=False)]


def _warnings(query: QueryParams, known: dict[str, bool]) -> Iterator[str]:
    for name in query:
        if name not in known:
            shown = name[:_MAX_NAME_CHARACTERS]
            nearest = process.extractOne(
                shown.lower(), list(known), scorer=OSA.normalized_similarity, score_cutoff=_LEAST_SIMILARITY
            )
            advice = f" Did you mean '{nearest[0]}'?" if nearest else ""
            yield f"The parameter '{quote(shown, errors='replace')}' is unknown and was ignored.{advice}"
        elif not known[name] and len(set(query.getlist(name))) > 1:
            yield f"The parameter '{name}' takes one value, so only the last was used."


def _is_list(annotation: Any) -> bool:
    return get_origin(annotation) in (list, tuple, set) or any(map(_is_list, get_args(annotation)))
