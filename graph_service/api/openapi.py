"""What the OpenAPI document must say of every route: its errors and its token."""

from typing import Any

from pydantic import TypeAdapter

from graph_service.api.guards import HEALTH_PATHS
from graph_service.api.problems import MEDIA_TYPE, Problem
from graph_service.api.schema_names import keep_released_names

_EXAMPLE = {
    "type": "about:blank",
    "title": "Not Found",
    "status": 404,
    "detail": "'asthma' is MONDO:0004979, which conditions.yaml does not list.",
    "code": "not_found",
    "fields": [],
}
_TOKEN = "WHEL_API_TOKEN, or a personal token from `whel users token`."
_CONTENT = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}, "example": _EXAMPLE}}
_ERRORS = {
    "4XX": {"description": "The request was refused; `detail` gives the cause and the remedy.", "content": _CONTENT},
    "503": {"description": "Something that the answer needs cannot be reached now.", "content": _CONTENT},
}


def complete(document: dict[str, Any]) -> dict[str, Any]:
    keep_released_names(document)
    components = document["components"]
    for unused in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(unused, None)
    problem = TypeAdapter(Problem).json_schema(ref_template="#/components/schemas/{model}", mode="serialization")
    components["schemas"] |= {**problem.pop("$defs"), "Problem": problem}
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer", "description": _TOKEN}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"] |= _ERRORS
            if path not in HEALTH_PATHS:
                operation["security"] = [{}, {"token": []}]
    return document
