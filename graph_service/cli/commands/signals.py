"""`whel signals`, `whel coverage` and `whel crosstab`."""

from typing import TYPE_CHECKING, Annotated

import typer

from domain.paging import page_of
from domain.resolution import ResolutionStatus
from domain.signals import Aspect, Tier, ValidationStatus
from domain.support import CAVEAT, Basis, Level, SilenceReason, Tag
from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, say
from graph_service.cli.thresholds import with_thresholds

if TYPE_CHECKING:
    from domain.support import Thresholds

_ANY_CASE = typer.Option(case_sensitive=False)


@app.command(rich_help_panel=ASK)
@with_thresholds
def signals(
    thresholds: "Thresholds",
    signal_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this signal in full.")] = None,
    condition: Annotated[str | None, typer.Option(help="A slug, a name or an id.")] = None,
    drug: Annotated[str | None, typer.Option(help="Also finds the combinations and classes that hold it.")] = None,
    search: Annotated[str | None, typer.Option(help="Words within a name, alias or target.")] = None,
    tier: Annotated[Tier | None, _ANY_CASE] = None,
    validation_status: Annotated[ValidationStatus | None, _ANY_CASE] = None,
    headline_aspect: Annotated[Aspect | None, _ANY_CASE] = None,
    resolution: Annotated[ResolutionStatus | None, _ANY_CASE] = None,
    tag: Annotated[Tag | None, _ANY_CASE] = None,
    level: Annotated[Level | None, _ANY_CASE] = None,
    reason: Annotated[SilenceReason | None, _ANY_CASE] = None,
    basis: Annotated[Basis | None, _ANY_CASE] = None,
    circular: Annotated[bool | None, typer.Option("--circular/--not-circular")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List signals with their grade and graph support, or show one."""
    from graph_service.cli.support_text import show_signal, tag_text, tier_text
    from graph_service.wiring import signal_detail
    from knowledge_graph.signals.search import SignalFilter, find_signals

    if signal_id is not None:
        detail = signal_detail(open_service(), signal_id, thresholds)
        return print_json(detail) if as_json else show_signal(detail)
    graph = open_service().graph()
    grade = tier, validation_status, headline_aspect, resolution
    found = find_signals(
        graph, SignalFilter(condition, drug, search, (), *grade, tag, level, reason, basis, circular), thresholds
    )
    if as_json:
        return print_json(page_of(found))
    rows = [(s.alias or s.id, s.drug, s.condition, tier_text(s), s.score, tag_text(s.graph_support)) for s in found]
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
        ["condition", "supported", "by level", "silent", "by reason", "not assessed"],
        [
            (r.condition, r.supported, _present(r.by_level), r.silent, _present(r.by_reason), r.not_assessed)
            for r in rows
        ],
    )
    return say(CAVEAT)


@app.command(rich_help_panel=ASK)
@with_thresholds
def crosstab(thresholds: "Thresholds", as_json: JsonFlag = False) -> None:
    """Count each tier's signals that the graph supports."""
    from knowledge_graph.signals import tallies

    rows = tallies.crosstab(open_service().graph(), thresholds)
    if as_json:
        return print_json(page_of(rows))
    print_table(
        ["tier", "supports", "by level", "silent", "by reason", "safety evidence only"],
        [
            (r.tier or "ungraded", r.supports, _present(r.by_level), r.silent, _present(r.by_reason), r.safety_only)
            for r in rows
        ],
    )
    if any(row.illustrative for row in rows):
        say("These tiers include illustrative grades, which are not findings.")
    return say(CAVEAT)


def _present(counts: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in counts.items() if count}
