"""A systematic review's pooled results, their certainty, and its reports."""

from fastapi import Request, Response

from domain.errors import InputError
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import page_router
from graph_service.web.study_pages import plot_problem, render_step
from systematic_review.appraisal.grading import list_certainty
from systematic_review.pooling import Model
from systematic_review.pooling.plots import MAX_FOREST_STUDIES
from systematic_review.reports.audiences import STYLES, Audience
from systematic_review.reports.board import list_board
from systematic_review.reports.document import SOURCE_MARKER, Heading
from systematic_review.reports.drafts import list_drafts, load_draft
from systematic_review.reports.exhibits import findings_table
from systematic_review.reports.exports import can_write_docx
from systematic_review.reports.flow_diagram import stages
from systematic_review.reports.runs import Run
from systematic_review.reports.summary_of_findings import summary_of_findings
from systematic_review.storage.synthesis import Synthesis, load_synthesis
from systematic_review.synthesis.reading import ReadingChoices, review_reading
from systematic_review.synthesis.runs import history

router = page_router()

_NO_DOCX = "This server lacks the packages that write it. Ask its admin to install Whel Graph's “documents” extra."


@router.get("/studies/{study_id}/results")
def results(request: Request, study_id: str, service: ServiceDep, run: int | None = None) -> Response:
    state = load_synthesis(service, study_id)
    graded = None
    ungraded = None
    try:
        graded = review_reading(service, study_id, ReadingChoices())
    except InputError as error:
        ungraded = str(error)
    return render_step(
        request,
        "results",
        state.review,
        state=state,
        findings=findings_table(state.review.question, state.outcomes, state.main_runs),
        shown=_runs_to_show(state) if run is None else [state.run(run)],
        history={summary.id: summary for summary in history(state)},
        models=[(model.value, model.label) for model in Model],
        latest_options=state.runs[max(state.runs)].options if state.runs else None,
        forest_problem=_forest_problem,
        graded=graded,
        ungraded=ungraded,
    )


@router.get("/studies/{study_id}/certainty")
def certainty(request: Request, study_id: str, service: ServiceDep) -> Response:
    state = load_synthesis(service, study_id)
    rated = list_certainty(service, state)
    return render_step(
        request, "certainty", state.review, state=state, results=rated, findings=summary_of_findings(state)
    )


@router.get("/studies/{study_id}/reports")
def reports(request: Request, study_id: str, service: ServiceDep, draft: int | None = None) -> Response:
    state = load_synthesis(service, study_id)
    drafts = list_drafts(service, state)
    return render_step(
        request,
        "reports",
        state.review,
        board=list_board(state),
        drafts=drafts,
        shown=load_draft(service, study_id, draft) if drafts or draft is not None else None,
        audiences=[(audience, style) for audience, style in STYLES.items() if audience is not Audience.CUSTOM],
        headings=list(Heading),
        stages=stages,
        split_sources=SOURCE_MARKER.split,
        docx_problem=None if can_write_docx() else _NO_DOCX,
    )


def _runs_to_show(state: Synthesis) -> list[Run]:
    """The main results, and any exploratory run that is its outcome's latest."""
    latest = {run.outcome.name: run for run in state.runs.values()}
    return [*state.main_runs_in_order, *(run for run in latest.values() if run.exploratory and state.is_current(run))]


def _forest_problem(run: Run) -> str | None:
    if run.result.k > MAX_FOREST_STUDIES:
        return f"A forest plot holds {MAX_FOREST_STUDIES} studies. Pin the table of effects in its place."
    return plot_problem()
