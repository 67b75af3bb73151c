"""`whel export`."""

from pathlib import Path
from typing import Annotated

import typer

from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, say
from knowledge_graph.exports import job


@app.command(rich_help_panel=ASK)
def export(
    file_format: Annotated[
        job.Format,
        typer.Option("--format", case_sensitive=False, help="kgx and graphml hold the graph; csv and xlsx, tables."),
    ],
    out: Annotated[Path, typer.Option(help="The folder to write into.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files of the same names.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write the live graph as KGX or GraphML, or its signals as CSV or XLSX tables."""
    done = job.export(open_service(), file_format, out, overwrite=overwrite)
    if as_json:
        return print_json(done)
    print_table(["file", "bytes"], [(path, f"{path.stat().st_size:,}") for path in done.files])
    if done.left_out:
        print_table(["", ""], done.left_out.items(), "Left out, as Biolink has no identifiers for them")
    if done.signals_left_out:
        title = "Those signals, by what their names are. The other formats hold them all"
        print_table(["", ""], done.signals_left_out.items(), title)
    return say(f"Exported snapshot {done.snapshot}. The sources' licences cover these files; `whel stats` lists them.")
