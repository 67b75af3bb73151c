"""`whel signals`, `whel coverage` and `whel crosstab`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from domain.paging import page_of
from domain.signal_filter import FilterParameter, SignalFilter
from domain.support import CAVEAT
from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, say
from graph_service.cli.thresholds import with_thresholds
from graph_service.signal_parameters import with_signal_filter

if TYPE_CHECKING:
    from domain.support import Thresholds
    from knowledge_graph.signals.tallies import Coverage, CrosstabRow

_SUPPORT_HEADERS = ("supported", "by level", "silent", "by reason", "by direction")


def _filter_option(parameter: FilterParameter) -> object:
    value: Any = parameter.value_type
    flag = "--search" if parameter.name == "q" else f"--{parameter.name.replace('_', '-')}"
    if value is bool:
        opposite = flag.replace("--has-", "--no-") if flag.startswith("--has-") else flag.replace("--", "--not-")
        flag = f"{flag}/{opposite}"
    option = typer.Option(flag, help=parameter.description, case_sensitive=False, rich_help_panel="Filters")
    return Annotated[(list[value] if parameter.repeats else value) | None, option]


@app.command(rich_help_panel=ASK)
@with_thresholds
@with_signal_filter(_filter_option, without=["id"])
def signals(
    thresholds: "Thresholds",
    wanted: SignalFilter,
    signal_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this signal in full.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List signals with their grade and graph support, or show one. Repeat a filter to accept several values."""
    from graph_service.cli.support_text import show_signal, tag_text, tier_text
    from graph_service.wiring import signal_detail
    from knowledge_graph.signals.search import find_signals

    if signal_id is not None:
        detail = signal_detail(open_service(), signal_id, thresholds)
        return print_json(detail) if as_json else show_signal(detail)
    graph = open_service().graph()
    found = find_signals(graph, wanted, thresholds)
    if as_json:
        return print_json(page_of(found))
    rows = []
    for signal in found:
        name = f"{signal.drug}\n{signal.match.note}" if signal.match and signal.match.note else signal.drug
        grade = (tier_text(signal), signal.score)
        rows.append((signal.alias or signal.id, name, signal.condition, *grade, tag_text(signal.graph_support)))
    print_table(["id", "drug", "condition", "tier", "score", "graph"], rows)
    return say(f"Signals: {len(found):,} of {len(graph.signals):,}. {CAVEAT}")


@app.command(rich_help_panel=ASK)
@with_thresholds
def coverage(thresholds: "Thresholds", as_json: JsonFlag = False) -> None:
    """Count each condition's interventions that the graph supports."""
    from knowledge_graph.signals import tallies

    rows = tallies.coverage(open_service().graph(), thresholds)
    if as_json:
        return print_json(page_of(rows))
    print_table(
        ["condition", *_SUPPORT_HEADERS, "not assessed"],
        [(row.condition, row.supported, *_breakdown(row), row.not_assessed) for row in rows],
    )
    return say(CAVEAT)


@app.command(rich_help_panel=ASK)
@with_thresholds
def crosstab(
    thresholds: "Thresholds",
    condition: Annotated[str | None, typer.Option(help="Count this condition's signals alone.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Count each tier's signals that the graph supports."""
    from knowledge_graph.signals import tallies

    rows = tallies.crosstab(open_service().graph(), thresholds, condition)
    if as_json:
        return print_json(page_of(rows))
    print_table(
        ["tier", *_SUPPORT_HEADERS, "safety evidence only"],
        [(row.tier or "ungraded", row.supports, *_breakdown(row), row.safety_only) for row in rows],
    )
    if any(row.illustrative for row in rows):
        say("These tiers include illustrative grades, which are not findings.")
    return say(CAVEAT)


def _breakdown(row: "Coverage | CrosstabRow") -> tuple[object, ...]:
    return _present(row.by_level), row.silent, _present(row.by_reason), _present(row.by_direction)


def _present(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count}
