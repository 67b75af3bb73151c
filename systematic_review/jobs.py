"""The long steps of a review as jobs. Each stores as it goes, so that running it again goes on where it stopped."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import UnavailableError
from domain.wording import counted
from knowledge_graph.jobs.kinds import JobKind, JobOutcome, JobProgress
from knowledge_graph.service import Service
from systematic_review.contents.documents import Failure
from systematic_review.extraction.cells import Status
from systematic_review.extraction.extracting import extract, records_to_extract
from systematic_review.fulltext.retrieval import retrieve
from systematic_review.reports.drafts import DraftChoices, check_draftable, write_draft
from systematic_review.screening.by_model import ScreenRequest, has_model, screen_study
from systematic_review.search.intake import Taken
from systematic_review.search.searching import SearchRequest, queries_for, search
from systematic_review.storage.parts import load_review
from systematic_review.storage.synthesis import load_synthesis
from systematic_review.trials.completing import follow_links


class StudyJob(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, json_schema_extra={"examples": [{"study": "metformin-pcos"}]}
    )

    study: str = Field(description="The review's id.", max_length=64)


class StudySearchJob(StudyJob, SearchRequest):
    """A search of one review."""


class StudyScreeningJob(StudyJob, ScreenRequest):
    """A model's screening of one review."""


class StudyExtractionJob(StudyJob):
    rules_only: bool = Field(False, description="Read registry results alone, and ask no model.")


class StudyDraftJob(StudyJob, DraftChoices):
    """A draft of one review's report."""


def _search(service: Service, asked: StudySearchJob, progress: JobProgress) -> JobOutcome:
    done = search(service, asked.study, asked, progress)
    return _taken(asked, done.results, result=done)


def _link(service: Service, asked: StudyJob, progress: JobProgress) -> JobOutcome:
    results = follow_links(service, asked.study, progress)
    return _taken(asked, results, result={"items": results})


def _taken(asked: StudyJob, results: Sequence[Taken], result: object) -> JobOutcome:
    said = []
    for taken in results:
        said.append(f"{taken.source} gave {counted(taken.taken, 'record')}, {taken.new:,} of them new.")
        if taken.problem:
            said.append(taken.problem)
    failed = any(taken.failed for taken in results)
    return JobOutcome(" ".join(said) or "Nothing was sent.", link=_page(asked, "search"), result=result, failed=failed)


def _check_screening(service: Service, asked: StudyScreeningJob) -> None:
    load_review(service, asked.study)
    if not has_model():
        raise UnavailableError(
            "The server has no model key. Screen by hand, or ask its admin to set ANTHROPIC_API_KEY."
        )


def _screen(service: Service, asked: StudyScreeningJob, progress: JobProgress) -> JobOutcome:
    done = screen_study(service, asked.study, asked, progress=progress)
    decided = ", ".join(f"{count:,} {status}" for status, count in done.decided.items())
    message = f"The model's decisions: {decided}." if decided else "There was no record for the model to screen."
    return JobOutcome(message, link=_page(asked, "records"), result=done)


def _retrieve(service: Service, asked: StudyJob, progress: JobProgress) -> JobOutcome:
    tried = retrieve(service, asked.study, progress)
    found = sum(retrieval.failure is None for retrieval in tried)
    unchecked = sum(retrieval.failure is Failure.COULD_NOT_CHECK for retrieval in tried)
    message = f"Found an open full text for {found:,} of {counted(len(tried), 'paper')}."
    if unchecked:
        message += f" For {unchecked:,}, a source could not be asked; each report says why."
    return JobOutcome(
        message if tried else "No included paper lacks its full text.",
        link=_page(asked, "texts"),
        result={"items": tried},
        failed=bool(tried) and unchecked == len(tried),
    )


def _extract(service: Service, asked: StudyExtractionJob, progress: JobProgress) -> JobOutcome:
    done = extract(service, asked.study, rules_only=asked.rules_only, progress=progress)
    statuses = done.matrix.statuses
    settled = statuses[Status.EXTRACTED] + statuses[Status.VALIDATED]
    message = (
        f"Results with numbers: {settled:,}. In doubt: {statuses[Status.NEEDS_REVIEW]:,}. "
        f"Still without numbers: {statuses[Status.EMPTY]:,}."
    )
    more = [f"There are {len(done.problems) - 5:,} more problems."] if done.problems[5:] else []
    return JobOutcome(
        " ".join((message, *done.problems[:5], *more)),
        link=_page(asked, "extraction"),
        result={"statuses": statuses, "problems": done.problems},
        failed=bool(done.problems) and statuses[Status.EMPTY] == len(done.matrix.cells),
    )


def _draft(service: Service, asked: StudyDraftJob, progress: JobProgress) -> JobOutcome:
    progress("Writing the draft")
    report = write_draft(service, asked.study, asked, progress)
    message = f"Draft {report.id} is written, by {report.author}."
    return JobOutcome(message, link=_page(asked, "reports"), result={"draft": report.id})


def _page(asked: StudyJob, name: str) -> str:
    return f"/studies/{asked.study.strip().lower()}/{name}"


def _subject(asked: StudyJob) -> str:
    return f"study:{asked.study.strip().lower()}"


KINDS = (
    JobKind(
        name="study-search",
        parameters=StudySearchJob,
        run=_search,
        title=lambda asked: f"Search for {asked.study}",
        subject=_subject,
        check=lambda service, asked: queries_for(load_review(service, asked.study), asked),
        resumable=True,
    ),
    JobKind(
        name="study-linking",
        parameters=StudyJob,
        run=_link,
        title=lambda asked: f"Find companion reports for {asked.study}",
        subject=_subject,
        check=lambda service, asked: load_review(service, asked.study),
        resumable=True,
    ),
    JobKind(
        name="study-screening",
        parameters=StudyScreeningJob,
        run=_screen,
        title=lambda asked: f"Screen {asked.study} with a model",
        subject=_subject,
        check=_check_screening,
        resumable=True,
    ),
    JobKind(
        name="study-retrieval",
        parameters=StudyJob,
        run=_retrieve,
        title=lambda asked: f"Retrieve full texts for {asked.study}",
        subject=_subject,
        check=lambda service, asked: load_review(service, asked.study),
        resumable=True,
    ),
    JobKind(
        name="study-extraction",
        parameters=StudyExtractionJob,
        run=_extract,
        title=lambda asked: f"Extract the outcomes of {asked.study}",
        subject=_subject,
        check=lambda service, asked: records_to_extract(load_synthesis(service, asked.study)),
        resumable=True,
    ),
    JobKind(
        name="study-draft",
        parameters=StudyDraftJob,
        run=_draft,
        title=lambda asked: f"Draft the report of {asked.study}",
        subject=_subject,
        check=lambda service, asked: check_draftable(load_synthesis(service, asked.study), asked),
        resumable=True,
    ),
)
