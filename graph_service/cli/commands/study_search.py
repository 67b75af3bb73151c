"""`whel study search`, `import`, `link`, `relink` and `trials`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.output import print_json, print_table, progress, say
from graph_service.cli.study_group import StudyId, study

if TYPE_CHECKING:
    from systematic_review.search.intake import Taken

_PANEL = "Search"
Query = Annotated[str | None, Option(help="In place of the query made from the question.")]


@study.command(rich_help_panel=_PANEL)
def search(
    study_id: StudyId,
    source: Annotated[Literal["all", "pubmed", "clinicaltrials"], Option(help="Where to search.")] = "all",
    pubmed_query: Query = None,
    clinicaltrials_query: Query = None,
    limit: Annotated[int, Option(help="The most hits to take from each source.")] = 2000,
    refine: Annotated[int, Option(help="Let a model try up to this many PubMed queries.")] = 0,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the queries and send nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Search PubMed and ClinicalTrials.gov. Exits with 1 if a source failed."""
    from systematic_review.requests import checked, in_words
    from systematic_review.search import searching

    queries = {"pubmed_query": pubmed_query, "clinicaltrials_query": clinicaltrials_query}
    asked = checked(searching.SearchRequest, source=source, limit=limit, refine=refine, dry_run=dry_run, **queries)
    done = searching.search(open_service(), study_id, asked, in_words(progress))
    if not as_json:
        say(f"PubMed: {done.queries.pubmed}\n\nClinicalTrials.gov: {done.queries.clinicaltrials}")
        if done.refinement:
            steps = [
                (step.query, step.found, step.sampled, step.precision, step.lost) for step in done.refinement.steps
            ]
            print_table(["query tried", "found", "sampled", "precision", "relevant records lost"], steps)
            say(f"Refining stopped: {done.refinement.stopped}")
    _report(done, done.results, as_json)


@study.command("import", rich_help_panel=_PANEL)
def import_(
    study_id: StudyId,
    files: Annotated[list[Path], Argument(help="Exports of databases or reference managers.")],
    database: Annotated[str | None, Option(help="Its name in the PRISMA flow. Default: each file's name.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add the records of database exports, without their duplicates."""
    from adapters.tables import read_bytes
    from domain.paging import page_of
    from systematic_review.search.importing import import_files

    results = import_files(open_service(), study_id, [(file.name, read_bytes(file)) for file in files], database)
    _report(page_of(results), results, as_json)


@study.command(rich_help_panel=_PANEL)
def link(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """Fetch the trials that papers name, and the other papers of registered trials."""
    from domain.paging import page_of
    from systematic_review.requests import in_words
    from systematic_review.trials.completing import follow_links

    results = follow_links(open_service(), study_id, in_words(progress))
    _report(page_of(results), results, as_json)


@study.command(rich_help_panel=_PANEL)
def relink(
    study_id: StudyId,
    trial: Annotated[str, Argument(help="A registry entry, or the main paper of an unregistered trial.")],
    report: Annotated[str, Argument(help="A paper, by id, PMID or DOI.")],
    type: Annotated[Literal["primary", "secondary", "protocol", "other", "none"], Argument(help="What it is to it.")],
    reason: Annotated[str | None, Option(help="Why; it is kept with the link.")] = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Set or correct the link between a trial and a paper."""
    from systematic_review.contents.trials import LinkType
    from systematic_review.trials.completing import TRIAL_COLUMNS, LinkRequest, set_link, trial_row

    kind = None if type == "none" else LinkType(type)
    asked = LinkRequest(reviewer=who(reviewer), trial=trial, report=report, type=kind, reason=reason)
    view = set_link(open_service(), study_id, asked)
    return print_json(view) if as_json else print_table(TRIAL_COLUMNS, [trial_row(view)])


@study.command(rich_help_panel=_PANEL)
def trials(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """List the canonical trials with their reports."""
    from domain.paging import page_of
    from systematic_review.trials.completing import TRIAL_COLUMNS, list_trials, trial_row

    views = list_trials(open_service(), study_id)
    return print_json(page_of(views)) if as_json else print_table(TRIAL_COLUMNS, map(trial_row, views))


def _report(whole: object, results: Sequence["Taken"], as_json: bool) -> None:
    if as_json:
        print_json(whole)
    elif results:
        rows = [(result.source, result.found, result.taken, result.new, result.problem) for result in results]
        print_table(["source", "found", "taken", "new", "problem"], rows)
    if any(result.failed for result in results):
        raise Exit(1)
