"""`whel eval claim-graders`, `claim-extraction`, `claim-papers` and `claim-gates`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_service.cli.app import JsonFlag, evaluate, open_service
from graph_service.cli.claim_text import print_gates
from graph_service.cli.output import print_json, print_table, progress

if TYPE_CHECKING:
    from claim_verdicts.gates import GateResult


@evaluate.command("claim-graders")
def graders(
    gold: Annotated[Path, typer.Argument(help="A table with claim, and any of title, abstract, grade and risk.")],
    as_json: JsonFlag = False,
) -> None:
    """Gate: the two claim graders agree on both grade and risk for 85% of claims or more."""
    from claim_verdicts.evaluation.measuring import evaluate_graders

    _report(evaluate_graders(open_service(), gold, progress), as_json)


@evaluate.command("claim-extraction")
def extraction(
    gold: Annotated[Path, typer.Argument(help="A table with text, hedges and negations.")], as_json: JsonFlag = False
) -> None:
    """Gate: every marked hedge and negation of a transcript survives into its claim."""
    from claim_verdicts.evaluation.measuring import evaluate_extraction

    _report(evaluate_extraction(open_service(), gold, progress), as_json)


@evaluate.command("claim-papers")
def papers(
    gold: Annotated[Path, typer.Argument(help="A table with claim, title and abstract, a row for each right paper.")],
    pool: Annotated[list[Path] | None, typer.Option(help="A table of other abstracts. May be repeated.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Gate: the ranking puts 70% or more of a claim's papers in its top three."""
    from claim_verdicts.evaluation.measuring import evaluate_papers

    _report(evaluate_papers(open_service(), gold, pool or ()), as_json)


@evaluate.command("claim-gates")
def gates(as_json: JsonFlag = False) -> None:
    """Show the three gates of claim verdicts. Exits with 1 unless all have passed with the present prompts."""
    from claim_verdicts.gates import GateStatus, gate_results
    from domain.paging import page_of

    results = gate_results(open_service())
    print_json(page_of(results)) if as_json else print_gates(results)
    waiting = [result.gate for result in results if result.status is not GateStatus.PASSED]
    if waiting:
        progress(f"Not passed: {', '.join(waiting)}. `whel eval claim-{waiting[0]} GOLD` measures the first.")
        raise typer.Exit(1)


def _report(result: "GateResult", as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        if result.misses:
            print_table(("missed",), [(miss,) for miss in result.misses])
        print_table(("", ""), [(name.replace("_", " "), value) for name, value in result.figures.items()])
        print_gates([result])
    if result.status != "passed":
        progress(f"The gate failed: {result.measure} is {result.result}, under {result.target:.0%}.")
        raise typer.Exit(1)
