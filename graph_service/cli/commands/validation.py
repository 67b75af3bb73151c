"""`whel validation`: outside graphs and score tables."""

from pathlib import Path
from typing import Annotated

import typer

from domain.outside_graphs import Outcome, Source
from graph_service.cli.app import CHECK, JsonFlag, group, open_service
from graph_service.cli.output import print_json, progress, say

validation = group("validation", "Check signals against outside graphs, which stay apart from ours.", CHECK)


@validation.command()
def load(
    paths: Annotated[list[Path], typer.Argument(help="Files or folders. Each file is recognised by its content.")],
    source: Annotated[
        Source | None, typer.Option(case_sensitive=False, help="Load only this source, and any crosswalks.")
    ] = None,
    complete: Annotated[
        bool | None,
        typer.Option("--complete/--partial", help="Say whether the files are the whole source. Default: by size."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Load DRKG, PrimeKG, TxGNN or MATRIX scores, and crosswalks.

    A source's files replace its earlier load.
    """
    from graph_service.cli.validation_tables import print_load
    from validation.outside_graphs.loading import load_outside

    loaded = load_outside(open_service(), paths, source, complete, progress)
    (print_json if as_json else print_load)(loaded)


@validation.command()
def sources(as_json: JsonFlag = False) -> None:
    """List the loaded sources and crosswalks."""
    from graph_service.cli.validation_tables import print_sources
    from validation.outside_graphs.sources import loaded_sources

    (print_json if as_json else print_sources)(loaded_sources(open_service()))


@validation.command()
def remove(
    name: Annotated[str, typer.Argument(help="A source, or the file name of a crosswalk.")], as_json: JsonFlag = False
) -> None:
    """Remove a source or a crosswalk from the workspace.

    The files that it came from stay.
    """
    from validation.outside_graphs.sources import remove_outside

    remove_outside(open_service(), name)
    return print_json({"removed": name}) if as_json else say(f"Removed {name}.")


@validation.command()
def report(as_json: JsonFlag = False) -> None:
    """Contraindications, agreement with our tag and tiers, and how thinly each source covers the conditions."""
    from graph_service.cli.validation_tables import print_report
    from validation.outside_graphs.report import validation_report

    (print_json if as_json else print_report)(validation_report(open_service()))


@validation.command()
def signals(
    source: Annotated[Source | None, typer.Option(case_sensitive=False, help="Only this source's answers.")] = None,
    condition: Annotated[str | None, typer.Option(help="A slug, name or id.")] = None,
    outcome: Annotated[Outcome | None, typer.Option(case_sensitive=False, help="Only answers with this.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List every signal as each source sees it, contraindications first."""
    from domain.paging import page_of
    from graph_service.cli.validation_tables import print_checks
    from validation.outside_graphs.report import list_checks

    checks = list_checks(open_service(), source, condition, outcome)
    return print_json(page_of(checks)) if as_json else print_checks(checks)


@validation.command()
def show(signal: Annotated[str, typer.Argument(help="A signal's id or alias.")], as_json: JsonFlag = False) -> None:
    """Show what each source says of one signal, with its edges and the mappings that led to them."""
    from domain.paging import page_of
    from graph_service.cli.validation_tables import print_signal
    from validation.outside_graphs.report import signal_validation

    service = open_service()
    checks = signal_validation(service, service.graph().signal(signal))
    return print_json(page_of(checks)) if as_json else print_signal(checks)
