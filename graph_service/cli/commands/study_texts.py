"""`whel study retrieve`, `upload`, `detach`, `texts` and `override`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.output import print_json, print_table, progress, say
from graph_service.cli.study_group import StudyId, study

_PANEL = "Full text"


@study.command(rich_help_panel=_PANEL)
def retrieve(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """Get the open full texts and supplements of the papers that passed screening."""
    from domain.paging import page_of
    from systematic_review.fulltext import retrieval
    from systematic_review.requests import in_words

    results = retrieval.retrieve(open_service(), study_id, in_words(progress))
    if as_json:
        return print_json(page_of(results))
    rows = [(tried.record_id, tried.failure or "retrieved", " ".join(tried.steps)) for tried in results]
    return print_table(["record", "result", "steps"], rows) if rows else say("No included paper lacks its full text.")


@study.command(rich_help_panel=_PANEL)
def upload(
    study_id: StudyId,
    files: Annotated[list[Path], Argument(help="Up to 50 PDF, DOCX, XLSX, CSV or JATS files.")],
    record: Annotated[str | None, Option(help="The record that they belong to. Default: match each.")] = None,
    role: Annotated[Literal["main", "supplement"] | None, Option(help="Default: by name and content.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add full texts and supplements. Exits with 1 if a file was refused; the others are kept."""
    from adapters.tables import read_bytes
    from domain.paging import page_of
    from systematic_review.contents.documents import Role
    from systematic_review.fulltext import uploads as documents

    chosen = Role(role) if role else None
    uploads = [documents.Upload(file.name, partial(read_bytes, file), record, chosen) for file in files]
    results = documents.upload(open_service(), study_id, uploads)
    stored = [result.document for result in results if result.document]
    if as_json:
        print_json(page_of(results))
    else:
        rows = [
            (document.name, document.record_id, document.role, document.matched_by, document.notes)
            for document in stored
        ]
        print_table(["file", "record", "role", "matched by", "notes"], rows, f"Stored {len(stored)} of {len(files)}.")
        say("\n".join(result.error for result in results if result.error))
    if len(stored) < len(files):
        raise Exit(1)


@study.command(rich_help_panel=_PANEL)
def detach(
    study_id: StudyId,
    document: Annotated[str, Argument(help="Its id, as `whel study record` shows it.")],
    as_json: JsonFlag = False,
) -> None:
    """Remove a document, such as one that was matched to the wrong record."""
    from systematic_review.fulltext.uploads import remove_document

    removed = remove_document(open_service(), study_id, document)
    return print_json(removed) if as_json else say(f"Removed {removed.name} from {removed.record_id}.")


@study.command(rich_help_panel=_PANEL)
def texts(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """List the reports that passed screening, with their full texts and their eligibility."""
    from domain.paging import page_of
    from systematic_review.fulltext.texts import TEXT_COLUMNS, list_texts, text_row

    found = list_texts(open_service(), study_id)
    return print_json(page_of(found)) if as_json else print_table(TEXT_COLUMNS, map(text_row, found))


@study.command(rich_help_panel=_PANEL)
def override(
    study_id: StudyId,
    action: Annotated[Literal["extract", "exclude", "no_pooling", "undo"], Argument(help="What to do with it.")],
    record: Annotated[str, Argument(help="By id, PMID or DOI.")],
    reason: Annotated[str, Option(help="Why; it is kept with the override.")],
    whole_trial: Annotated[bool, Option("--whole-trial", help="Also exclude the trial's other reports.")] = False,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a report eligible, exclude it on its full text, or keep its trial out of pooling."""
    from systematic_review.fulltext import texts as stage
    from systematic_review.requests import checked

    asked = checked(
        stage.OverrideRequest,
        reviewer=who(reviewer),
        record=record,
        action=action,
        reason=reason,
        whole_trial=whole_trial,
    )
    status = stage.override(open_service(), study_id, asked)
    return print_json(status) if as_json else print_table(stage.TEXT_COLUMNS, [stage.text_row(status)])
