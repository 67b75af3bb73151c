"""`whel support`, `whel subgraph` and `whel prompt`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from graph_service.cli.app import ASK, JsonFlag, app, open_service, tune_for_one_answer
from graph_service.cli.output import print_json, print_table, say
from graph_service.cli.thresholds import with_thresholds

if TYPE_CHECKING:
    from domain.support import Thresholds

_DRUG = "A name or an id."
_CONDITION = "A slug, a name or an id."
Drug = Annotated[str, typer.Argument(help=_DRUG)]
Condition = Annotated[str, typer.Argument(help=_CONDITION)]


@app.command(rich_help_panel=ASK)
@with_thresholds
def support(
    thresholds: "Thresholds",
    drug: Annotated[str | None, typer.Argument(help=_DRUG)] = None,
    condition: Annotated[str | None, typer.Argument(help=_CONDITION)] = None,
    file: Annotated[Path | None, typer.Option(help="A table of pairs, with the columns drug and condition.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Say whether shared biology links a drug to a condition, and in which direction it acts."""
    if file and drug is None:
        _support_table(file, thresholds, as_json)
    elif not file and drug is not None and condition is not None:
        _support_of_pair(drug, condition, thresholds, as_json)
    else:
        raise InputError("Give a drug and a condition, as in `whel support danazol endometriosis`, or else --file.")


@app.command(rich_help_panel=ASK)
@with_thresholds
def subgraph(thresholds: "Thresholds", drug: Drug, condition: Condition, as_json: JsonFlag = False) -> None:
    """List the nodes and edges that bear on a drug and a condition."""
    found = open_service().graph().subgraph(drug, condition, thresholds)
    if as_json:
        return print_json(found)
    names = {node.id: node.name for node in found.nodes}
    print_table(
        ["from", "edge", "to", "on a path", "properties", "source"],
        [
            (names[edge.start], edge.type, names[edge.end], edge.on_path, edge.properties, edge.source)
            for edge in found.edges
        ],
    )
    return say(f"{found.support.summary}\nWarnings: {found.support.warnings_summary}\n{found.support.caveat}")


@app.command(rich_help_panel=ASK)
@with_thresholds
def prompt(
    thresholds: "Thresholds",
    drug: Drug,
    condition: Condition,
    max_tokens: Annotated[int | None, typer.Option(help="The budget (1,500).")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print a pair's subgraph as a scoring model sees it."""
    from knowledge_graph.subgraph_prompt import DEFAULT_TOKENS, render_prompt

    budget = DEFAULT_TOKENS if max_tokens is None else max_tokens
    rendered = render_prompt(open_service().graph(), drug, condition, budget, thresholds)
    print_json(rendered) if as_json else say(rendered.text.rstrip("\n"))


def _support_of_pair(drug: str, condition: str, thresholds: "Thresholds", as_json: bool) -> None:
    from graph_service.cli.support_text import show_support

    tune_for_one_answer()
    answer = open_service().graph().support(drug, condition, thresholds)
    if as_json:
        print_json(answer)
    else:
        show_support(answer)


def _support_table(file: Path, thresholds: "Thresholds", as_json: bool) -> None:
    from domain.paging import page_of
    from domain.support import CAVEAT, Support
    from graph_service.api.problems import failed_pair
    from graph_service.cli.support_text import tag_text
    from knowledge_graph.signals.pairs import read_pairs, support_many

    pairs = read_pairs(file)
    answers = list(support_many(open_service().graph(), pairs, thresholds))
    if as_json:
        print_json(page_of([answer if isinstance(answer, Support) else failed_pair(answer) for answer in answers]))
    else:
        rows = [
            (*pair, tag_text(answer), answer.summary) if isinstance(answer, Support) else (*pair, "error", answer.error)
            for pair, answer in zip(pairs, answers, strict=True)
        ]
        print_table(["drug", "condition", "tag", ""], rows)
        say(CAVEAT)

    failed = sum(not isinstance(answer, Support) for answer in answers)
    if failed:
        raise InputError(f"{failed:,} of {len(answers):,} pairs could not be answered. Each has its error above.")
