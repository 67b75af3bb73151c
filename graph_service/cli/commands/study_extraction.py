"""`whel study outcome`, `extract`, `enter` and `matrix`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from domain.errors import InputError
from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.model_output import BatchFlag, DryRunFlag, print_plan
from graph_service.cli.output import print_json, progress
from graph_service.cli.study_group import StudyId, study

_PANEL = "Extraction"
_TRIAL = "A record's id, or a trial's label such as 'Smith 2019'."


@study.command(rich_help_panel=_PANEL)
def outcome(
    study_id: StudyId,
    name: Annotated[str, Argument(help="The outcome. The first that is not a safety outcome is the primary one.")],
    measure: Annotated[str | None, Option(help="RR, OR, RD, MD, SMD, HR or RATIO.")] = None,
    better: Annotated[Literal["lower", "higher"] | None, Option(help="Which way is good for the patient.")] = None,
    safety: Annotated[bool, Option("--safety", help="It is a harm, and never evidence of benefit.")] = False,
    timepoint: Annotated[str | None, Option(help="Such as 'week 12'.")] = None,
    synonyms: Annotated[list[str] | None, Option("--synonym", help="Another name. Repeat it for more.")] = None,
    first: Annotated[bool, Option("--first", help="Move it to the top, to make it the primary outcome.")] = False,
    remove: Annotated[bool, Option("--remove", help="Take the outcome out of the review.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Define an outcome to extract and pool, or replace the one of that name."""
    from domain.paging import page_of
    from graph_service.cli.synthesis_text import print_outcomes
    from systematic_review.extraction.defining import define_outcome, put_first, remove_outcome
    from systematic_review.extraction.outcomes import Outcome
    from systematic_review.requests import checked

    if remove:
        outcomes = remove_outcome(open_service(), study_id, name)
    elif first and measure is None:
        outcomes = put_first(open_service(), study_id, name)
    else:
        fields = {"measure": measure, "better": better, "safety": safety, "timepoint": timepoint, "synonyms": synonyms}
        outcomes = define_outcome(open_service(), study_id, checked(Outcome, name=name, **fields))
        outcomes = put_first(open_service(), study_id, name) if first else outcomes
    return print_json(page_of(outcomes)) if as_json else print_outcomes(outcomes)


@study.command(rich_help_panel=_PANEL)
def extract(
    study_id: StudyId,
    rules_only: Annotated[bool, Option("--rules-only", help="Read registry results alone; ask no model.")] = False,
    batch: BatchFlag = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Read each outcome from registry results by rule, and from papers by a model."""
    from graph_service.cli.synthesis_text import print_matrix
    from systematic_review.extraction import extracting
    from systematic_review.requests import in_words

    if dry_run:
        return print_plan(extracting.plan_extraction(open_service(), study_id, batch), as_json)
    found = extracting.extract(
        open_service(), study_id, rules_only=rules_only, batch=batch, progress=in_words(progress)
    )
    for problem in found.problems:
        progress(problem)
    return print_json(found) if as_json else print_matrix(found.matrix)


@study.command(rich_help_panel=_PANEL)
def enter(
    study_id: StudyId,
    trial: Annotated[str | None, Argument(help=_TRIAL)] = None,
    numbers: Annotated[list[str] | None, Argument(help="Such as events_t=12 n_t=80 events_c=24 n_c=78.")] = None,
    outcome: Annotated[str | None, Option(help="Needed if the review has several.")] = None,
    file: Annotated[Path | None, Option(help="A spreadsheet with the columns of `whel pool`, for many.")] = None,
    source: Annotated[str | None, Option(help="Where the numbers stand, such as 'Table 2, page 5'.")] = None,
    withdraw: Annotated[bool, Option("--withdraw", help="Take the entry back.")] = False,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Give a study's numbers yourself. They stand before those that were extracted."""
    from adapters.tables import read_bytes
    from graph_service.cli.synthesis_text import print_matrix
    from systematic_review.checks import EffectRecord
    from systematic_review.extraction import entering
    from systematic_review.extraction.corrections import parse_numbers
    from systematic_review.pooling.spreadsheet import MAX_FILE_BYTES
    from systematic_review.requests import checked

    if (file is None) == (trial is None) or (file and outcome):
        raise InputError("Give either a trial with its outcome and numbers, or --file.")
    service = open_service()
    if file:
        rows, empty = entering.read_entries(service, study_id, str(file), read_bytes(file, MAX_FILE_BYTES))
        progress(f"Rows with numbers: {len(rows):,}. Rows without any, which change nothing: {empty:,}.")
    else:
        rows = [checked(EffectRecord, study=trial, outcome=outcome, **parse_numbers(numbers or []))]
    source = source or (file.name if file else None)
    entries = checked(entering.Entries, reviewer=who(reviewer), rows=rows, source=source, withdraw=withdraw)
    found = entering.enter(service, study_id, entries)
    return print_json(found) if as_json else print_matrix(found)


@study.command(rich_help_panel=_PANEL)
def matrix(
    study_id: StudyId,
    trial: Annotated[str | None, Argument(help="Show this trial's values, each with its snippet.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the trials by the outcomes, and the quality of what was extracted."""
    from graph_service.cli.synthesis_text import print_matrix, print_trial
    from systematic_review.storage.synthesis import load_synthesis

    state = load_synthesis(open_service(), study_id)
    if not as_json:
        state.require_outcomes()
    if trial is None:
        return print_json(state.matrix) if as_json else print_matrix(state.matrix)
    row = state.row(state.review.trial_of[state.record_id(trial)].id)
    return print_json(row) if as_json else print_trial(row)
