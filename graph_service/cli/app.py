"""The command tree and the options that commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from graph_service.service import Service

GRAPH = "Build and serve"
ASK = "Ask the graph"
NAMES = "Names and review"
EVIDENCE = "Score evidence"
CHECK = "Check"
OPERATE = "Operate"

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]

app = typer.Typer(
    name="whel",
    help="Whel Graph: does shared biology support a drug-repurposing signal, and what is that support worth?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def group(name: str, summary: str, panel: str) -> typer.Typer:
    commands = typer.Typer(help=summary, no_args_is_help=True)
    app.add_typer(commands, name=name, rich_help_panel=panel)
    return commands


audit = group("audit", "Report on names and scores, changing nothing.", CHECK)
verify = group("verify", "Check citations, summaries and prose against their sources.", CHECK)
evaluate = group("eval", "Measure the rules and models on gold sets.", CHECK)


def open_service() -> "Service":
    from graph_service.service import Service

    return Service()
