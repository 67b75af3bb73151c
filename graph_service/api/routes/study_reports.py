"""A systematic review's runs, evidence board, drafts, exports and reading."""

from dataclasses import astuple
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example

from domain.paging import Page, page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from systematic_review.pooling.plots import ImageFormat, Plot, draw
from systematic_review.reports import board, drafts, exports
from systematic_review.reports.document import BoardItem, Report
from systematic_review.reports.runs import Run
from systematic_review.storage.synthesis import load_synthesis
from systematic_review.synthesis import runs
from systematic_review.synthesis.reading import ReadingChoices, ReviewReading, review_reading

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_POOL = {"all": Example(value={"model": "reml"})}
_PIN = {
    "plot": Example(value={"kind": "forest", "run": 1}),
    "note": Example(value={"kind": "note", "text": "No trial followed women beyond treatment."}),
}
_DRAFT = {"preset": Example(value={"audience": "clinical"}), "custom": Example(value={"readers": "midwives"})}
_EDIT = {"short": Example(value={"reviewer": "reviewer-1", "text": "## Methods\n\nEach study counts once [S1]."})}


def _file(*media_types: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {name: {} for name in media_types}}}}


_PICTURE = _file(*(image_format.media_type for image_format in ImageFormat))
PictureFormat = Annotated[ImageFormat, Query(alias="format")]


@router.post("/runs", summary="Pool the outcomes", status_code=201)
def new_runs(
    study_id: str, choices: Annotated[runs.PoolChoices, Body(openapi_examples=_POOL)], service: ServiceDep
) -> Page[Run]:
    """A run for each outcome, with one effect for each trial."""
    return page_of(runs.pool_outcomes(service, study_id, choices))


@router.get("/runs", summary="List the runs", response_model=Page[runs.RunSummary], responses=TSV_RESPONSE)
def list_runs(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[runs.RunSummary] | Response:
    """The latest first."""
    return listing.answer(runs.history(load_synthesis(service, study_id)), runs.COLUMNS, astuple)


@router.get("/runs/{run_id}", summary="Show a run")
def run(study_id: str, run_id: int, service: ServiceDep) -> Run:
    """`result` is as `POST /v1/meta-analysis` gives it."""
    return load_synthesis(service, study_id).run(run_id)


@router.get("/runs/{run_id}/plots/{plot}", summary="Draw a run", **_PICTURE)
def run_plot(
    study_id: str,
    run_id: int,
    plot: Plot,
    service: ServiceDep,
    image_format: PictureFormat = ImageFormat.SVG,
) -> Response:
    """A forest, funnel or Baujat plot."""
    result = load_synthesis(service, study_id).run(run_id).result
    return Response(draw(result, plot, image_format), media_type=image_format.media_type)


@router.get("/figures/prisma", summary="Draw the PRISMA flow", **_PICTURE)
def flow_figure(study_id: str, service: ServiceDep, image_format: PictureFormat = ImageFormat.SVG) -> Response:
    """As the review stands."""
    return Response(exports.flow_picture(service, study_id, image_format), media_type=image_format.media_type)


@router.get("/figures/risk-of-bias", summary="Draw the risks of bias as traffic lights", **_PICTURE)
def bias_figure(study_id: str, service: ServiceDep, image_format: PictureFormat = ImageFormat.SVG) -> Response:
    """A row for each included trial."""
    return Response(exports.risk_of_bias_picture(service, study_id, image_format), media_type=image_format.media_type)


@router.get("/board", summary="List the evidence board", response_model=Page[BoardItem], responses=TSV_RESPONSE)
def list_board(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[BoardItem] | Response:
    """In the order of pinning. Reports leave out a pin that is `stale`."""
    return listing.answer(board.list_board(load_synthesis(service, study_id)), board.BOARD_COLUMNS, board.board_row)


@router.post("/board", summary="Pin a plot, a table or a note")
def pin(study_id: str, asked: Annotated[board.Pin, Body(openapi_examples=_PIN)], service: ServiceDep) -> BoardItem:
    """Pinning the same thing again changes its label and its section."""
    return board.pin(service, study_id, asked)


@router.delete("/board/{item_id}", summary="Unpin an item")
def unpin(study_id: str, item_id: str, service: ServiceDep) -> BoardItem:
    """Drafts that used it keep it."""
    return board.unpin(service, study_id, item_id)


@router.post("/drafts", summary="Draft the report", status_code=201)
def new_draft(
    study_id: str, choices: Annotated[drafts.DraftChoices, Body(openapi_examples=_DRAFT)], service: ServiceDep
) -> Report:
    """By a model if there is a key, or else by rule. `blocked` is what the prose guard took out."""
    return drafts.write_draft(service, study_id, choices)


@router.get("/drafts", summary="List the drafts", response_model=Page[drafts.DraftSummary], responses=TSV_RESPONSE)
def list_drafts(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[drafts.DraftSummary] | Response:
    """The latest first."""
    return listing.answer(drafts.list_drafts(service, load_synthesis(service, study_id)), drafts.COLUMNS, astuple)


@router.get("/drafts/{draft_id}", summary="Show a draft")
def draft(study_id: str, draft_id: int, service: ServiceDep) -> Report:
    """With the sources that its sentences name."""
    return drafts.load_draft(service, study_id, draft_id)


@router.post("/drafts/{draft_id}/edits", summary="Store an edit as a new draft", status_code=201)
def edit(
    study_id: str,
    draft_id: int,
    asked: Annotated[drafts.Edit, Body(openapi_examples=_EDIT)],
    service: ServiceDep,
    actor: ActorDep,
) -> Report:
    """Refused whole if the prose guard blocks a sentence."""
    return drafts.edit_draft(service, study_id, draft_id, asked.signed_by(actor))


@router.get("/drafts/{draft_id}/report.docx", summary="Download a draft", **_file(exports.DOCX))
def docx(study_id: str, draft_id: int, service: ServiceDep) -> Response:
    """With its plots and tables."""
    return Response(exports.export_docx(service, study_id, draft_id), media_type=exports.DOCX)


@router.get("/data.xlsx", summary="Download the review's data", **_file(exports.XLSX))
def xlsx(study_id: str, service: ServiceDep) -> Response:
    """Results, characteristics, numbers with their provenance, the PRISMA flow and the runs."""
    return Response(exports.export_xlsx(service, study_id), media_type=exports.XLSX)


@router.get("/reading", summary="Grade a finished review")
def reading(study_id: str, choices: Annotated[ReadingChoices, Query()], service: ServiceDep) -> ReviewReading:
    """`whel study reading --out` writes it for `whel build`."""
    return review_reading(service, study_id, choices)
