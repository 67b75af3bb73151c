"""Answers as flat rows, for TSV and for the terminal."""

import json
from collections.abc import Iterable
from dataclasses import fields

from domain.support import Support
from knowledge_graph.signals.pairs import Unanswered
from knowledge_graph.signals.tallies import Coverage, CrosstabRow
from knowledge_graph.signals.views import SignalView

_RULING = ("tag", "level", "reason", "via", "basis", "circular", "background_rate", "summary", "caveat")
_GRADE = ("id", "alias", "drug", "condition", "tier", "notices", "score", "validation_status", "headline_aspect")

SUPPORT_COLUMNS = ("drug", "condition", "ids", *_RULING, "error")
SIGNAL_COLUMNS = (*_GRADE, "resolution", "ids", *_RULING)
COVERAGE_COLUMNS = tuple(field.name for field in fields(Coverage))
CROSSTAB_COLUMNS = tuple(field.name for field in fields(CrosstabRow))


def support_row(answer: Support | Unanswered) -> list[object]:
    if isinstance(answer, Unanswered):
        return [answer.drug, answer.condition, None, *(None for _ in _RULING), str(answer.error)]
    return [answer.drug.name, answer.condition, *_ruling(answer), None]


def signal_row(view: SignalView) -> list[object]:
    return [*(_flat(getattr(view, name)) for name in _GRADE), view.resolution.status, *_ruling(view.graph_support)]


def tally_row(tally: Coverage | CrosstabRow) -> list[object]:
    return [_flat(getattr(tally, field.name)) for field in fields(tally)]


def json_cells(values: Iterable[object]) -> list[object]:
    """For values of any shape: lists and maps are written as JSON."""
    return [json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value for value in values]


def _ruling(support: Support) -> list[object]:
    return [_flat(support.drug.ids), *(_flat(getattr(support, name)) for name in _RULING)]


def _flat(value: object) -> object:
    if isinstance(value, dict):
        return "; ".join(f"{name}={number:.6g}" for name, number in value.items())
    return "; ".join(value) if isinstance(value, tuple) else value
