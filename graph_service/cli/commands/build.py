"""`whel build`, `whel load` and `whel config`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from graph_service.cli.app import GRAPH, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from knowledge_graph.building.job import BuildOptions, BuildReport


@app.command(rich_help_panel=GRAPH)
def build(
    sources: Annotated[Path | None, typer.Option(help="A folder with opentargets/, chembl/ and mondo/.")] = None,
    signals: Annotated[
        list[Path] | None,
        typer.Option(help="Whel's corpus JSON, a substrate folder, or a table of your own. May be repeated."),
    ] = None,
    example: Annotated[bool, typer.Option("--example", help="Use the shipped example in place of --sources.")] = False,
    all_diseases: Annotated[
        bool, typer.Option("--all-diseases", help="Keep every disease for Cypher, not only the listed conditions.")
    ] = False,
    neo4j_home: Annotated[
        Path | None, typer.Option(help="Also bulk-import into the stopped Neo4j that is installed in this folder.")
    ] = None,
    as_json: JsonFlag = False,
    knowledge: Annotated[
        list[Path] | None,
        typer.Option(help="A table of your own cited targets, genes, directions and warnings. May be repeated."),
    ] = None,
    if_empty: Annotated[bool, typer.Option("--if-empty", help="Build only if no snapshot is live yet.")] = False,
) -> None:
    """Build a snapshot from source files, load it, and make it live."""
    if example == bool(sources):
        raise InputError("Give either --sources DIR or --example. `whel fetch --out DIR` writes a source folder.")
    service = open_service()
    live = service.workspace.snapshots.current_id()
    if if_empty and live:
        if as_json:
            print_json({"snapshot": live, "changed": False})
        else:
            say(f"Snapshot {live} is live already, and is kept.")
        return
    from knowledge_graph.building import job
    from knowledge_graph.building.example.workspace import holds_other_data

    options = job.BuildOptions(
        signals=signals or (), all_diseases=all_diseases, neo4j_home=neo4j_home, knowledge=knowledge or ()
    )
    if sources:
        report = job.build(service, sources, options, progress)
    else:
        replaces_other_data = holds_other_data(service)
        report = job.build_example(service, options, progress)
        if replaces_other_data and report.changed:
            progress(f"The example replaces snapshot {live}. `whel snapshots rollback {live}` brings that back.")
    if as_json:
        print_json(report)
    else:
        _print_report(report, options)


def _print_report(report: "BuildReport", options: "BuildOptions") -> None:
    print_table(["type", "count"], [(name, f"{count:,}") for name, count in (report.nodes | report.edges).items()])
    if report.rejected:
        rows = [(left.dataset, left.reason, f"{left.count:,}", left.examples[0]) for left in report.rejected]
        print_table(["dataset", "reason", "rows", "example"], rows, "Rows left out")
    for note in report.notes:
        say(note)
    if options.neo4j_home:
        say("Neo4j has imported the graph. Start it, set WHEL_NEO4J_URI, and run `whel load --imported`.")
    elif options.all_diseases and report.store == "embedded":
        say(f"To put it into Neo4j, build with --neo4j-home, or run {report.import_call} from Neo4j's home folder.")
    if report.open_review_items:
        say(f"Waiting for review: {report.open_review_items:,}. See `whel queue list`.")
    say(f"Snapshot {report.snapshot} {'is now' if report.changed else 'was already'} live ({report.store} store).")


@app.command(rich_help_panel=GRAPH)
def load(
    imported: Annotated[
        bool, typer.Option("--imported", help="Check and take over what neo4j-admin has bulk-imported.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Load the live snapshot into the store, such as a Neo4j server that is new to this workspace."""
    from knowledge_graph.building.job import load_store

    loaded = load_store(open_service(), imported=imported, progress=progress)
    if as_json:
        print_json(loaded)
    else:
        say(f"The {loaded.store} store holds snapshot {loaded.snapshot}.")


@app.command(rich_help_panel=GRAPH)
def config(
    folder: Annotated[Path, typer.Argument(help="Where to put them.")] = Path(),
    as_json: JsonFlag = False,
) -> None:
    """Write conditions.yaml and the other editable files into a folder.

    Existing files are kept.
    """
    from knowledge_graph.editable_files import write_configuration

    outcomes = write_configuration(folder)
    if as_json:
        return print_json(outcomes)
    print_table(["file", ""], outcomes.items())
    return say("A build reads them from WHEL_CONFIG_DIR, or else from the working directory.")
