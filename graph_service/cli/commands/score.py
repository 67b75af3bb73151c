"""`whel score`, and the checks of its parts: `whel eval quotes` and `whel eval subgraph`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from graph_service.cli.app import EVIDENCE, JsonFlag, app, evaluate, open_service
from graph_service.cli.model_output import BatchFlag, DryRunFlag, print_plan
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from scoring.pipeline.comparison import Outcome
    from scoring.pipeline.run import ScoreReport

_SHOWN = 20


@app.command(rich_help_panel=EVIDENCE)
def score(
    ids: Annotated[list[str] | None, typer.Argument(help="PubMed ids and NCT ids.", show_default=False)] = None,
    out: Annotated[Path | None, typer.Option(help="The folder to write, for `whel build --signals`.")] = None,
    ids_file: Annotated[Path | None, typer.Option("--ids", help="A file of PubMed ids and NCT ids.")] = None,
    substrate: Annotated[Path | None, typer.Option(help="A substrate folder, whose documents are read anew.")] = None,
    posts: Annotated[Path | None, typer.Option(help="A table of forum posts, with `text` and `author`.")] = None,
    open_targets: Annotated[
        list[str] | None, typer.Option(metavar="DRUG", help="Add this drug's indication records. Repeatable.")
    ] = None,
    openfda: Annotated[
        list[str] | None, typer.Option(metavar="DRUG", help="Add this drug's adverse-event counts. Repeatable.")
    ] = None,
    condition: Annotated[list[str] | None, typer.Option(help="Score only this condition. Repeatable.")] = None,
    sex_differences: Annotated[
        Path | None, typer.Option(help="Your table of sex differences, for band F6. Default: WHEL_SEX_DIFFERENCES.")
    ] = None,
    batch: BatchFlag = False,
    dry_run: DryRunFlag = False,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Pay again for answers that were refused, cut off or invalid.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Turn papers, trials, records and posts into scored signals.

    Needs ANTHROPIC_API_KEY.
    """
    from knowledge_graph.language_model import ModelSettings
    from scoring.pipeline.run import Inputs, plan_scoring, score_documents

    inputs = Inputs(
        ids=ids or (),
        ids_file=ids_file,
        substrate=substrate,
        posts=posts,
        open_targets=open_targets or (),
        openfda=openfda or (),
        conditions=condition or (),
        sex_differences=sex_differences,
    )
    if dry_run:
        print_plan(plan_scoring(open_service(), inputs, retry_failed=retry_failed, progress=progress), as_json)
        return progress("Each reading takes one more request, which shows here once its documents have been read.")
    if out is None:
        raise InputError("Name the folder to write with --out, or see the prompts with --dry-run.")
    if ModelSettings.load().anthropic_api_key is None:
        progress("ANTHROPIC_API_KEY is not set, so this can end well only if every reply is already cached.")
    report = score_documents(open_service(), inputs, out, batch=batch, retry_failed=retry_failed, progress=progress)
    return print_json(report) if as_json else _print_report(report)


def _print_report(report: "ScoreReport") -> None:
    from domain.grades import SAFETY_ONLY
    from knowledge_graph.language_model import describe_spending

    rows = [
        (
            signal.drug,
            signal.condition,
            signal.tier,
            signal.score,
            signal.claims,
            signal.rules,
            SAFETY_ONLY if signal.headline_aspect == "safety" else signal.cap,
        )
        for signal in report.signals
    ]
    if rows:
        print_table(["drug", "condition", "tier", "score", "claims", "rules that fired", "note"], rows)
    items = report.review_items
    if items:
        shown = [(item.id, item.text, item.reason, item.detail) for item in items[:_SHOWN]]
        print_table(["item", "about", "reason", "detail"], shown, f"For `whel queue`: {len(shown)} of {len(items):,}")
    for skipped in report.skipped:
        say(f"Skipped {skipped.name}: {skipped.reason}")
    if report.held_claims:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.held_claims.items())
        say(f"Claims kept in held_claims.csv and not scored: {reasons}.")
    say(describe_spending(report.spending))
    say(f"Wrote {len(rows):,} signals from {report.documents:,} documents to {report.out}.")
    if rows:
        say(f"To serve them, add `--signals {shlex.quote(report.out)}` to `whel build`.")


@evaluate.command("quotes")
def quotes(
    folder: Annotated[Path, typer.Argument(help="A substrate folder, with claims.csv and documents.csv.")],
    as_json: JsonFlag = False,
) -> None:
    """Check each claim's quote against its document.

    No model is called.
    """
    from scoring.quote_audit import check_quotes

    check = check_quotes(folder)
    if as_json:
        return print_json(check)
    if check.rejected:
        rows = [(rejected.claim_id, rejected.document, rejected.quote, rejected.reason) for rejected in check.rejected]
        print_table(["rejected claim", "document", "quote", "reason"], rows)
    return say(
        f"Accepted {check.accepted:,} of {check.claims:,} quotes: {check.verbatim:,} verbatim, and "
        f"{check.white_space_differs:,} that differ only in white space. "
        f"The substrate's own labels disagree on {len(check.against_labels):,}."
    )


@evaluate.command("subgraph")
def subgraph(
    condition: Annotated[str | None, typer.Option(help="Only this condition's readings.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many readings; each takes two requests.")] = 20,
    batch: BatchFlag = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Score served readings with and without the subgraph in the prompt.

    Needs ANTHROPIC_API_KEY.
    """
    from knowledge_graph.language_model import describe_spending
    from scoring.pipeline.comparison import compare_subgraph, plan_comparison

    if dry_run:
        return print_plan(plan_comparison(open_service(), condition, limit), as_json)
    found = compare_subgraph(open_service(), condition, limit, batch=batch, progress=progress)
    if as_json:
        return print_json(found)
    print_table(
        ["drug", "condition", "reading", "without the subgraph", "with it"],
        [
            (
                item.drug,
                item.condition,
                f"{item.arm} {item.aspect}",
                _outcome(item.without_subgraph),
                _outcome(item.with_subgraph),
            )
            for item in found.items
        ],
    )
    say(
        f"Of {found.compared:,} readings answered both ways, {found.scores_changed:,} differ in score and "
        f"{found.tiers_changed:,} in tier. A model's answers also vary by chance."
    )
    if found.mean_change:
        say(f"Mean change: {', '.join(f'{name} {change:+.2f}' for name, change in found.mean_change.items())}.")
    return say(describe_spending(found.spending))


def _outcome(outcome: "Outcome") -> str:
    return outcome.failure or f"{outcome.score} {outcome.tier}"
