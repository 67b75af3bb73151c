"""Answers as flat rows, for TSV and for the terminal."""

import json
from collections.abc import Iterable
from dataclasses import fields

from domain.effect_direction import EffectDirection
from domain.support import RULING_FIELDS, Support
from knowledge_graph.signals.pairs import Unanswered
from knowledge_graph.signals.tallies import Coverage, CrosstabRow
from knowledge_graph.signals.views import SignalView

# Programs read columns by position, so those of the first release keep their places and later ones follow them.
_FIRST_RELEASED = ("tag", "level", "reason", "via", "basis", "circular", "background_rate", "summary", "caveat")
_ADDED_SINCE = (*(name for name in RULING_FIELDS if name not in _FIRST_RELEASED), "direction_reasons", "warnings")
_GRADE = ("id", "alias", "drug", "condition", "tier", "notices", "score", "validation_status", "headline_aspect")

SUPPORT_COLUMNS = ("drug", "condition", "ids", *_FIRST_RELEASED, "error", *_ADDED_SINCE)
SIGNAL_COLUMNS = (*_GRADE, "resolution", "ids", *_FIRST_RELEASED, "curation_class", *_ADDED_SINCE)
COVERAGE_COLUMNS = tuple(field.name for field in fields(Coverage))
CROSSTAB_COLUMNS = tuple(field.name for field in fields(CrosstabRow))


def support_cells(support: Support) -> dict[str, object]:
    """The cells that every table of answers shares, by column."""
    cells = {name: _cell(getattr(support, name)) for name in RULING_FIELDS}
    cells["ids"] = _cell(support.drug.ids)
    cells["caveat"] = support.caveat
    cells["direction_reasons"] = " ".join(reason.summary for reason in support.direction.reasons)
    cells["warnings"] = support.warnings_summary
    return cells


def support_row(answer: Support | Unanswered) -> list[object]:
    cells: dict[str, object]
    if isinstance(answer, Unanswered):
        cells = {"drug": answer.drug, "condition": answer.condition, "error": str(answer.error)}
    else:
        cells = {"drug": answer.drug.name, "condition": answer.condition, **support_cells(answer)}
    return [cells.get(column) for column in SUPPORT_COLUMNS]


def signal_row(view: SignalView) -> list[object]:
    cells = {name: _cell(getattr(view, name)) for name in _GRADE}
    cells["resolution"] = view.resolution.status
    cells["curation_class"] = view.published.curation_class if view.published else None
    cells |= support_cells(view.graph_support)
    return [cells[column] for column in SIGNAL_COLUMNS]


def tally_row(tally: Coverage | CrosstabRow) -> list[object]:
    return [_cell(getattr(tally, field.name)) for field in fields(tally)]


def json_cells(values: Iterable[object]) -> list[object]:
    """For values of any shape: lists and maps are written as JSON."""
    return [json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value for value in values]


def _cell(value: object) -> object:
    if isinstance(value, EffectDirection):
        return value.call
    if isinstance(value, dict):
        return "; ".join(f"{name}={number:.6g}" for name, number in value.items())
    if isinstance(value, tuple):
        return "; ".join(value)
    return value
