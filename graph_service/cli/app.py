"""The command tree and the options that commands share."""

import gc
import os
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

if TYPE_CHECKING:
    from knowledge_graph.service import Service

GRAPH = "Build and serve"
ASK = "Ask the graph"
NAMES = "Names and review"
EVIDENCE = "Score evidence"
CHECK = "Check"
OPERATE = "Operate"

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")]


class _Sectioned(TyperGroup):
    """Lists commands by panel in plain text. Drawing Typer's own panels would double the time of `whel --help`."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for panel in (GRAPH, ASK, NAMES, EVIDENCE, CHECK, OPERATE):
            listed = [
                command for command in self.commands.values() if getattr(command, "rich_help_panel", None) == panel
            ]
            with formatter.section(panel):
                formatter.write_dl([(f"{command.name:<10}", command.get_short_help_str(200)) for command in listed])


app = typer.Typer(
    name="whel",
    cls=_Sectioned,
    rich_markup_mode=None,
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
    from knowledge_graph.service import Service

    return Service()


def tune_for_one_answer() -> None:
    """For a process that ends within a second or two, and would gain nothing from what is switched off here."""
    gc.set_threshold(0)  # no search for cycles
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Arrow's own allocator is slow to start
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")  # finding them reads every installed package's metadata
