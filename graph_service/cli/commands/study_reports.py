"""`whel study pool`, `runs`, `pin`, `unpin`, `board`, `draft`, `drafts`, `export` and `reading`."""

from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from domain.errors import InputError
from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.output import print_json, print_table, progress, say
from graph_service.cli.study_group import StudyId, study

if TYPE_CHECKING:
    from systematic_review.reports.document import BoardItem

_PANEL = "Results and reports"

Kind = Literal["forest", "funnel", "baujat", "effects", "leave-one-out", "prisma", "searches", "note", "risk-of-bias"]
Section = Literal["introduction", "methods", "results", "discussion", "conclusions"]
Readers = Literal["academic", "clinical", "regulatory", "stakeholders", "hta", "payer", "patient"]


@study.command(rich_help_panel=_PANEL)
def pool(
    study_id: StudyId,
    outcome: Annotated[str | None, Option(help="Default: every outcome that has data.")] = None,
    model: Annotated[str, Option(help="fixed, mh, dl, reml or pm.")] = "reml",
    knapp_hartung: Annotated[bool, Option("--knapp-hartung", help="As in `whel pool`.")] = False,
    drop_double_zeros: Annotated[bool, Option("--drop-double-zeros", help="As in `whel pool`.")] = False,
    mh_correction: Annotated[bool, Option("--mh-correction", help="As in `whel pool`.")] = False,
    quantiles: Annotated[str, Option(help="As in `whel pool`.")] = "luo",
    arm_ci: Annotated[str, Option(help="As in `whel pool`.")] = "t",
    exploratory: Annotated[bool, Option("--exploratory", help="Take in unreviewed and invalid numbers too.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Pool each outcome, with one effect for each trial, and keep the run."""
    fields = dict(locals())
    from domain.paging import page_of
    from graph_service.cli.synthesis_text import print_run
    from systematic_review.requests import checked
    from systematic_review.synthesis.runs import PoolChoices, pool_outcomes

    del fields["as_json"], fields["study_id"]
    found = pool_outcomes(open_service(), study_id, checked(PoolChoices, **fields))
    if as_json:
        print_json(page_of(found))
    for run in () if as_json else found:
        print_run(run)


@study.command(rich_help_panel=_PANEL)
def runs(
    study_id: StudyId,
    run: Annotated[int | None, Argument(help="Show this run in full.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the pooling runs, the latest first."""
    from domain.paging import page_of
    from graph_service.cli.synthesis_text import print_run
    from systematic_review.storage.synthesis import load_synthesis
    from systematic_review.synthesis.runs import COLUMNS, history

    state = load_synthesis(open_service(), study_id)
    if run is not None:
        return print_json(state.run(run)) if as_json else print_run(state.run(run))
    return print_json(page_of(history(state))) if as_json else print_table(COLUMNS, map(astuple, history(state)))


@study.command(rich_help_panel=_PANEL)
def pin(
    study_id: StudyId,
    kind: Annotated[Kind, Argument(help="What to pin.")],
    text: Annotated[str | None, Argument(help="A note's text.")] = None,
    run: Annotated[int | None, Option(help="The run to show. Default: the latest.")] = None,
    label: Annotated[str | None, Option(help="Its caption.")] = None,
    section: Annotated[Section | None, Option(help="Where in a report it goes.")] = None,
    replaces: Annotated[str | None, Option(help="The id of a pin to take off, such as a stale one.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Pin a plot, a table or a note to the evidence board. Pin it again to change its label or section."""
    from systematic_review.reports import board
    from systematic_review.requests import checked

    item = board.pin(
        open_service(),
        study_id,
        checked(board.Pin, kind=kind, text=text, run=run, label=label, section=section, replaces=replaces),
    )
    return print_json(item) if as_json else _print_items([item])


@study.command(rich_help_panel=_PANEL)
def unpin(study_id: StudyId, item: Annotated[str, Argument(help="The item's id.")], as_json: JsonFlag = False) -> None:
    """Take an item off the evidence board."""
    from systematic_review.reports import board

    removed = board.unpin(open_service(), study_id, item)
    return print_json(removed) if as_json else say(f"Unpinned: {removed.label}")


@study.command("board", rich_help_panel=_PANEL)
def board_(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """List the evidence board."""
    from domain.paging import page_of
    from systematic_review.reports.board import list_board
    from systematic_review.storage.synthesis import load_synthesis

    items = list_board(load_synthesis(open_service(), study_id))
    return print_json(page_of(items)) if as_json else _print_items(items)


@study.command(rich_help_panel=_PANEL)
def draft(
    study_id: StudyId,
    audience: Annotated[Readers | None, Option(help="Who it is for. Default: academic.")] = None,
    readers: Annotated[str | None, Option(help="A custom audience, in your own words.")] = None,
    title: Annotated[str | None, Option(help="Default: the review's.")] = None,
    items: Annotated[list[str] | None, Option("--item", help="Use this board item alone. Repeat it for more.")] = None,
    rules_only: Annotated[bool, Option("--rules-only", help="Ask no model, even if there is a key.")] = False,
    ground: Annotated[bool, Option("--ground", help="Also check each sentence's meaning.")] = False,
    edited: Annotated[Path | None, Option(help="Store your edit of a draft, as exported to .md.")] = None,
    base: Annotated[int | None, Option("--draft", help="The draft that you edited. Default: the latest.")] = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Draft the report under the prose guard: by a model if there is a key, or else by rule."""
    from adapters.tables import read_text
    from systematic_review.reports import drafts
    from systematic_review.requests import checked, in_words

    choices = {"audience": audience, "readers": readers, "title": title, "items": items}
    if any((*choices.values(), rules_only, ground)) if edited else base is not None:
        raise InputError("--draft goes with --edited, and an edit keeps its draft's audience, title and items.")
    if edited:
        edit = checked(drafts.Edit, reviewer=who(reviewer), text=read_text(edited))
        report = drafts.edit_draft(open_service(), study_id, base, edit)
    else:
        asked = checked(drafts.DraftChoices, rules_only=rules_only, ground=ground, **choices)
        report = drafts.write_draft(open_service(), study_id, asked, in_words(progress))
    for line in (
        *report.notices,
        *(f"Blocked: {blocked.sentence} ({' '.join(blocked.reasons)})" for blocked in report.blocked),
    ):
        progress(line)
    progress(f"Stored draft {report.id}, by {report.author}. Save it with `whel study export {study_id} report.docx`.")
    return print_json(report) if as_json else say(report.markdown)


@study.command("drafts", rich_help_panel=_PANEL)
def drafts_(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """List the drafts, the latest first."""
    from domain.paging import page_of
    from systematic_review.reports.drafts import COLUMNS, list_drafts
    from systematic_review.storage.synthesis import load_synthesis

    service = open_service()
    found = list_drafts(service, load_synthesis(service, study_id))
    return print_json(page_of(found)) if as_json else print_table(COLUMNS, map(astuple, found))


@study.command(rich_help_panel=_PANEL)
def export(
    study_id: StudyId,
    file: Annotated[Path, Argument(help="A draft goes to .docx or .md, and the review's data to .xlsx.")],
    draft: Annotated[int | None, Option(help="Default: the latest.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Save a draft as a Word document, or the review's data as a workbook."""
    from systematic_review.reports.exports import save_export

    save_export(open_service(), study_id, file, draft)
    print_json({"file": file}) if as_json else progress(f"Saved {file}")


@study.command(rich_help_panel=_PANEL)
def reading(
    study_id: StudyId,
    out: Annotated[Path | None, Option(help="Write a folder for `whel build --signals`.")] = None,
    plausibility: Annotated[int, Option(help="0, 1 or 2. Above 0 it needs --mechanism.")] = 0,
    mechanism: Annotated[str | None, Option(help="The mechanism, in a sentence.")] = None,
    drug: Annotated[str | None, Option(help="For a free question: the drug that it stands for.")] = None,
    condition: Annotated[str | None, Option(help="Likewise, the condition.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Grade a finished review as a Direct reading."""
    from graph_service.cli.synthesis_text import print_reading
    from systematic_review.requests import checked
    from systematic_review.synthesis.reading import ReadingChoices, review_reading

    choices = checked(ReadingChoices, plausibility=plausibility, mechanism=mechanism, drug=drug, condition=condition)
    found = review_reading(open_service(), study_id, choices, out)
    if out:
        progress(f"Wrote {out}. Add `--signals {out}` to `whel build`.")
    return print_json(found) if as_json else print_reading(found)


def _print_items(items: "list[BoardItem]") -> None:
    from systematic_review.reports.board import BOARD_COLUMNS, board_row

    print_table(BOARD_COLUMNS, map(board_row, items))
