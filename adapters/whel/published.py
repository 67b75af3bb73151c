"""Whel's own fields of a corpus candidate: its curation, and what it gathered from the FDA and other sources."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake

from domain.published import Published
from domain.rejections import Rejections

PUBLISHER = "Whel"

_PUBLISHED = TypeAdapter(Published)
_KEY_OF_FIELD = {
    "curation_class": "curationClass",
    "direction": "direction",
    "drug_class": "drugClass",
    "origin": "origin",
    "regulatory_pathway": "pathway",
    "rationale": "rationale",
    "mechanism": "mechanism",
    "orange_book": "orangeBook",
    "indication": "indication",
    "trial_status": "trialStatus",
    "sex_pk": "sexPk",
    "cycle_phase": "cyclePhase",
}
# The deepest of the fields is an object that holds a list of objects.
_DEPTH = 3


def read_published(candidate: Mapping[str, Any], signal_id: str, rejections: Rejections) -> Published:
    """No grade rests on these fields, so one of an unknown shape is counted and left out, and stops no build."""
    given = {field: candidate.get(key) for field, key in _KEY_OF_FIELD.items()}
    given["matrix"] = _matrix(candidate)
    fields = {field: _with_snake_case_keys(value, _DEPTH) for field, value in given.items() if value is not None}
    fields["attributed_to"] = PUBLISHER
    try:
        return _PUBLISHED.validate_python(fields)
    except ValidationError as error:
        for field in sorted({str(problem["loc"][0]) for problem in error.errors()}):
            rejections.add("signals", f"published {field} is not of a known form; the signal is kept", signal_id)
            del fields[field]
        return _PUBLISHED.validate_python(fields)


def _matrix(candidate: Mapping[str, Any]) -> object:
    """The corpus keeps the percentile apart from the rest."""
    detail = candidate.get("matrixDetail") or {}
    percentile = candidate.get("matrixPercentile")
    if percentile is None or not isinstance(detail, dict):
        return detail or None
    return detail | {"percentile": percentile}


def _with_snake_case_keys(value: object, depth: int) -> object:
    """The corpus mixes `sourceUrl` with `label_url`."""
    if depth and isinstance(value, dict):
        return {to_snake(key): _with_snake_case_keys(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list):
        return [_with_snake_case_keys(item, depth - 1) for item in value]
    return value
