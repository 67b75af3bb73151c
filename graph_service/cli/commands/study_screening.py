"""`whel study records`, `record`, `decide`, `screen` and `unsure`, and `whel eval screening`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from graph_service.cli.app import JsonFlag, evaluate, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.model_output import BatchFlag, DryRunFlag, print_plan
from graph_service.cli.output import print_json, print_table, progress, say
from graph_service.cli.study_group import StudyId, study

if TYPE_CHECKING:
    from systematic_review.screening.deciding import Screened

_PANEL = "Screening"


@study.command(rich_help_panel=_PANEL)
def records(
    study_id: StudyId,
    status: Annotated[
        Literal["unscreened", "included", "excluded", "unsure"] | None,
        Option(help="Only the records with this status."),
    ] = None,
    limit: Annotated[int, Option(min=1, help="How many to show.")] = 50,
    as_json: JsonFlag = False,
) -> None:
    """List the records, ranked for screening by the question and the decisions so far. Needs no model."""
    from systematic_review.contents.screening_decisions import Status
    from systematic_review.screening.record_views import RECORD_COLUMNS, list_records, record_row

    page = list_records(open_service(), study_id, status=Status(status) if status else None, limit=limit, wait=True)
    if as_json:
        return print_json(page)
    print_table(RECORD_COLUMNS, map(record_row, page.items))
    return say(f"{len(page.items):,} of {page.total:,} records.")


@study.command(rich_help_panel=_PANEL)
def record(
    study_id: StudyId,
    name: Annotated[str, Argument(help="Its id, PMID or DOI.")],
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a record with its abstract, its documents and every decision on it."""
    from systematic_review.screening.record_views import show_record

    found = show_record(open_service(), study_id, name, viewer=who(reviewer))
    if as_json:
        return print_json(found)
    shown = found.record
    say(f"{shown.id} ({shown.label}; {found.status}; trial {found.trial_id})\n{shown.title}\n\n{shown.abstract}\n")
    rows: list[tuple[object, ...]] = []
    for decision in found.history:
        confidence = {judged.element: judged.confidence for judged in decision.elements}
        rows.append((decision.decided_at, decision.by, decision.status or "undo", decision.reason, confidence))
    rows += [(override.decided_at, override.by, override.action, override.reason, None) for override in found.overrides]
    if rows:
        print_table(["when", "by", "decision", "reason", "confidence"], rows)
    if found.documents:
        documents = [(document.id, document.role, document.name, document.notes) for document in found.documents]
        print_table(["document", "role", "name", "notes"], documents)
    return say("\n".join(found.retrieval.steps)) if found.retrieval else None


@study.command(rich_help_panel=_PANEL)
def decide(
    study_id: StudyId,
    action: Annotated[Literal["include", "exclude", "unsure", "undo"], Argument(help="Your decision.")],
    names: Annotated[list[str], Argument(metavar="RECORD...", help="By id, PMID or DOI. All are decided, or none.")],
    reason: Annotated[str | None, Option(help="Why; the PRISMA flow counts exclusions by it.")] = None,
    overrule: Annotated[bool, Option("--overrule", help="Settle a conflict, or replace another's decision.")] = False,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Record your screening decisions. `undo` brings back the decision before."""
    from systematic_review.requests import checked
    from systematic_review.screening import deciding as screening
    from systematic_review.screening.record_views import show_record

    service = open_service()
    decisions = []
    for name in dict.fromkeys(names):
        standing = show_record(service, study_id, name).decision if overrule else None
        decisions.append({"record": name, "action": action, "reason": reason, "replaces": standing and standing.id})
    asked = checked(screening.Verdicts, reviewer=who(reviewer), decisions=decisions)
    _print_screened(screening.decide(service, study_id, asked), as_json)


@study.command(rich_help_panel=_PANEL)
def screen(
    study_id: StudyId,
    which: Annotated[
        Literal["unscreened", "unsure", "all"], Option("--records", help="Which records to screen.")
    ] = "unscreened",
    escalate: Annotated[bool, Option("--escalate", help="Force a decision on the unsure records.")] = False,
    batch: BatchFlag = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Screen titles and abstracts with a model. People's decisions stand."""
    from systematic_review.requests import in_words
    from systematic_review.screening.by_model import ScreenRequest, plan_screening, screen_study

    asked = ScreenRequest(records=which, escalate=escalate)
    if dry_run:
        return print_plan(plan_screening(open_service(), study_id, asked), as_json)
    return _print_screened(
        screen_study(open_service(), study_id, asked, batch=batch, progress=in_words(progress)), as_json
    )


@study.command(rich_help_panel=_PANEL)
def unsure(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """Say why records are unsure, and what would settle them."""
    from systematic_review.screening.diagnostics import diagnose
    from systematic_review.storage.parts import load_review

    found = diagnose(load_review(open_service(), study_id))
    if as_json:
        return print_json(found)
    if found.causes:
        rows = [(cause.cause, len(cause.record_ids), cause.remedy, cause.notes) for cause in found.causes]
        print_table(["cause", "records", "remedy", "notes"], rows)
    return say(f"{found.unsure:,} of {found.screened:,} screened records are unsure.")


@evaluate.command("screening")
def screening_(
    gold: Annotated[Path, Argument(help="A table with title, abstract, label_included and perhaps keywords.")],
    question: Annotated[Path, Option(help="A text file with the review's question or criteria.")],
    as_json: JsonFlag = False,
) -> None:
    """Measure the work that ranking saves at 95% recall, beside random order."""
    from systematic_review.evaluation.screening import evaluate_screening

    found = evaluate_screening(gold, question)
    if as_json:
        return print_json(found)
    rows = [(saving.order, round(saving.read), f"{saving.work_saved:.1%}") for saving in found.savings]
    print_table(["order", "read", "work saved"], rows, f"{found.records:,} records, {found.included:,} included")
    return say(f"One random order in 20 saves {found.random_95th_percentile:.1%} or more.")


def _print_screened(done: "Screened", as_json: bool) -> None:
    if as_json:
        return print_json(done)
    decided = ", ".join(f"{count:,} {status}" for status, count in done.decided.items()) or "nothing"
    return say(f"Recorded {decided}. Left: {done.flow.unscreened:,} unscreened and {done.flow.unsure:,} unsure.")
