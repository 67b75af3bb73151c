"""A systematic review's outcomes, numbers and risks of bias."""

from fastapi import Request, Response

from domain.paging import page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.web.formats import url
from graph_service.web.parameters import Offset
from graph_service.web.rendering import page_router
from graph_service.web.study_pages import ROWS_A_PAGE, render_step
from knowledge_graph.service import Service
from systematic_review.appraisal.appraising import bias_rows
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.extraction import fields
from systematic_review.extraction.beside import passages_on_methods, passages_on_outcome
from systematic_review.extraction.outcomes import outcome_roles
from systematic_review.extraction.queue_items import cell_address
from systematic_review.extraction.records import Method
from systematic_review.reports.characteristics import design_of
from systematic_review.storage.synthesis import Synthesis, load_synthesis

router = page_router()


@router.get("/studies/{study_id}/outcomes")
def outcomes(request: Request, study_id: str, service: ServiceDep) -> Response:
    state = load_synthesis(service, study_id)
    return render_step(request, "outcomes", state.review, outcomes=state.outcomes, roles=outcome_roles(state.outcomes))


@router.get("/studies/{study_id}/extraction")
def extraction(
    request: Request, study_id: str, service: ServiceDep, trial: str = "", outcome: str = "", offset: Offset = 0
) -> Response:
    state = load_synthesis(service, study_id)
    if trial:
        return _numbers(request, service, state, trial, outcome or state.require_outcomes()[0].name)
    page = page_of(state.matrix.rows, ROWS_A_PAGE, offset)
    return render_step(request, "matrix", state.review, state=state, page=page, cell_address=cell_address)


@router.get("/studies/{study_id}/appraisal")
def appraisal(
    request: Request, study_id: str, service: ServiceDep, trial: str = "", outcome: str = "", offset: Offset = 0
) -> Response:
    state = load_synthesis(service, study_id)
    if trial:
        return _appraisal(request, service, state, trial, state.outcome(outcome).name if outcome else None)
    page = page_of(bias_rows(state), ROWS_A_PAGE, offset)
    addresses = [url(request.scope["path"], trial=row.trial, outcome=row.outcome) for row in page.items]
    return render_step(request, "appraisals", state.review, page=page, addresses=addresses)


def _numbers(request: Request, service: Service, state: Synthesis, trial_id: str, outcome_name: str) -> Response:
    outcome = state.outcome(outcome_name)
    cell = state.cell(trial_id, outcome_name)
    numbers = cell.chosen.extraction.numbers if cell.chosen else {}
    readings = [candidate.extraction for candidate in (cell.chosen, *cell.candidates) if candidate]
    snippets = {value.snippet for read in readings for value in read.values if value.snippet}
    entries = [found.extraction.report for found in cell.candidates if found.extraction.method is Method.MANUAL]
    shown_fields = fields.with_other_arm((*fields.usual_fields(outcome.measure), *numbers))
    cells = [other for _, other in state.matrix.cells]
    later = cells[cells.index(cell) + 1 :]
    return render_step(
        request,
        "numbers",
        state.review,
        state=state,
        row=state.row(trial_id),
        outcome=outcome,
        cell=cell,
        numbers=numbers,
        effect=fields.effect_text(cell.chosen.checked, outcome.measure) if cell.chosen else None,
        entry_record=entries[0] if entries else state.record_id(state.labels[trial_id]),
        has_entry=bool(entries),
        passages=passages_on_outcome(service, state.review, trial_id, outcome, sorted(snippets)),
        following=cell_address(state.review.id, later[0].trial, later[0].outcome) if later else None,
        shown_fields=shown_fields,
        other_fields=set(fields.possible_fields(outcome.measure)) - shown_fields,
        all_fields=NUMBER_FIELDS,
        arm_labels=fields.ARM_LABELS,
        contrast_labels=fields.CONTRAST_LABELS,
        in_plain_words=fields.in_plain_words,
        field_label=fields.field_label,
        number_text=fields.number_text,
        cell_address=cell_address,
    )


def _appraisal(request: Request, service: Service, state: Synthesis, trial_id: str, outcome: str | None) -> Response:
    row = state.row(trial_id)
    trial = state.review.trial_of[trial_id]
    whole = state.appraisal(trial)
    own = state.appraisal(trial, outcome)
    design_by_records = design_of(state.review.candidates(trial))
    trial_ids = list(state.labels)
    return render_step(
        request,
        "appraisal",
        state.review,
        row=row,
        outcome=outcome,
        own=own,
        shown=own or whole,
        design=(whole.design if whole else None) or design_by_records,
        design_by_records=design_by_records,
        passages=passages_on_methods(service, state.review, trial_id),
        following=next(iter(trial_ids[trial_ids.index(trial_id) + 1 :]), None),
    )
