"""`whel fetch`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from graph_service.cli.app import GRAPH, JsonFlag, app
from graph_service.cli.output import print_json, print_table, progress, say


@app.command(rich_help_panel=GRAPH)
def fetch(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The source folder to write or bring up to date.")],
    graph: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also download an outside graph: drkg, primekg or matrix. Repeatable."),
    ] = None,
    graphs_only: Annotated[bool, typer.Option("--graphs-only", help="Download the outside graphs alone.")] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Leave out a source: genetics, interactions or drugcentral. Repeatable."),
    ] = None,
    opentargets_release: Annotated[
        str | None, typer.Option(metavar="YY.MM", help="Stop unless Open Targets serves this release.")
    ] = None,
    chembl_release: Annotated[
        str | None, typer.Option(metavar="NN", help="Stop unless ChEMBL serves this release.")
    ] = None,
    mondo_release: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Take this release of Mondo in place of the latest.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Download Open Targets, ChEMBL, Mondo and DrugCentral into a source folder.

    If it is interrupted, run it again.
    """
    from knowledge_graph.building.fetch.pins import Pins
    from knowledge_graph.building.fetch.run import fetch_graphs, fetch_sources

    pins = Pins(opentargets=opentargets_release, chembl=chembl_release, mondo=mondo_release)
    if graphs_only:
        report = fetch_graphs(out, graph or (), progress)
    else:
        report = fetch_sources(out, pins, graph or (), progress, without=without or ())
    if as_json:
        return print_json(report)
    if not graphs_only:
        print_table(
            ["source", "release", "dataset", "rows"], [(d.source, d.release, d.name, d.rows) for d in report.datasets]
        )
        print_table(
            ["condition", "term", "proxy", "associated targets, by the id asked"],
            [(term.condition, term.id, term.proxy, term.targets) for term in report.conditions],
        )
        for line in (*report.notes, f"Next: whel build --sources {shlex.quote(str(out))} --signals PATH"):
            say(line)
    for file in report.graph_files:
        say(f"Downloaded {file}")
    return None
