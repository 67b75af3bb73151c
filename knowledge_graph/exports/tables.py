"""The signals and what stands behind them as flat tables, which join on `signal_id`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, fields, replace
from typing import NamedTuple

from domain.errors import NotFoundError
from domain.grades import GradedSignal
from domain.manifest import Input
from domain.signals import DIMENSIONS
from domain.support import CAVEAT, DEFAULT_THRESHOLDS, MAX_PATHS
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals import rows as table_rows
from knowledge_graph.signals import tallies
from knowledge_graph.signals.views import signal_view

_Rows = Iterator[Sequence[object]]
_SIGNAL = ("signal_id", "drug", "condition")


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Callable[[ServedGraph], _Rows]


def table(name: str) -> Table:
    if name not in TABLES:
        raise NotFoundError(f"There is no table {name[:50]!r}. Choose from {', '.join(TABLES)}.")
    return TABLES[name]


def _signals(graph: ServedGraph) -> _Rows:
    return (table_rows.signal_row(signal_view(graph, graded, DEFAULT_THRESHOLDS)) for graded in graph.signals)


def _readings(graph: ServedGraph) -> _Rows:
    for graded in graph.signals:
        for scored in graded.readings:
            reading = scored.reading
            yield (
                *_signal_cells(graded),
                reading.arm,
                reading.aspect,
                *astuple(reading.dimensions),
                reading.dimensions.strength,
                reading.band,
                scored.multiplier,
                scored.score,
                scored.tier,
                reading is graded.headline.reading,
                "; ".join(graded.notices),
                reading.synthesis,
            )


def _claims(graph: ServedGraph) -> _Rows:
    for graded in graph.signals:
        for claim in graded.claims:
            document = graph.documents[claim.document_id]
            yield (
                *_signal_cells(graded),
                claim.id,
                claim.text,
                claim.quote,
                claim.aspect,
                claim.direction,
                claim.verified,
                document.pipeline,
                document.external_id,
                document.title,
                document.url,
            )


def _paths(graph: ServedGraph) -> _Rows:
    every_path = replace(DEFAULT_THRESHOLDS, max_paths=MAX_PATHS)
    for graded in graph.signals:
        support = graph.support_of(graded, every_path)
        for path in support.paths:
            yield (
                *_signal_cells(graded),
                support.path_count,
                path.level,
                path.drug.name,
                path.action_type,
                path.mechanism,
                path.target.name,
                path.pathway.name if path.pathway else None,
                path.gene.name,
                path.score,
                path.basis,
                path.circular,
                support.direction.call,
            )


def _signal_cells(graded: GradedSignal) -> tuple[str, str, str]:
    return graded.signal.id, graded.signal.drug, graded.condition.slug


def _about(graph: ServedGraph) -> _Rows:
    yield "snapshot", graph.snapshot.id
    yield "use", "This is research, not medical advice. Read each tier with its notices."
    yield "support", CAVEAT
    yield "warnings", "No warning on record does not mean that a drug is safe."
    yield "silence", "A silent graph is not evidence against a signal."
    yield "licences", "The table `sources` names each input's licence, which also covers what is exported from it."


TABLES = {
    "about": Table(("topic", "text"), _about),
    "signals": Table(("signal_id", *table_rows.SIGNAL_COLUMNS[1:]), _signals),
    "readings": Table(
        (
            *(*_SIGNAL, "arm", "aspect", *DIMENSIONS, "strength", "band", "multiplier"),
            *("score", "tier", "is_headline", "signal_notices", "synthesis"),
        ),
        _readings,
    ),
    "claims": Table(
        (
            *(*_SIGNAL, "claim_id", "text", "quote", "aspect", "direction", "verified"),
            *("pipeline", "external_id", "title", "url"),
        ),
        _claims,
    ),
    "paths": Table(
        (
            *(*_SIGNAL, "path_count", "level", "molecule", "action_type", "mechanism", "target"),
            *("pathway", "gene", "score", "basis", "circular", "signal_direction"),
        ),
        _paths,
    ),
    "coverage": Table(
        table_rows.COVERAGE_COLUMNS,
        lambda graph: map(table_rows.tally_row, tallies.coverage(graph, DEFAULT_THRESHOLDS)),
    ),
    "crosstab": Table(
        table_rows.CROSSTAB_COLUMNS,
        lambda graph: map(table_rows.tally_row, tallies.crosstab(graph, DEFAULT_THRESHOLDS)),
    ),
    "sources": Table(
        [field.name for field in fields(Input)], lambda graph: map(astuple, graph.snapshot.manifest.inputs)
    ),
}
