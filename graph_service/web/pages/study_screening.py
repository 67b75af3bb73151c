"""A systematic review's screening, conflicts, records and full texts."""

from itertools import chain, filterfalse
from typing import Annotated, Literal

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from adapters.documents.reading import SUFFIXES
from domain.paging import page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.web.formats import url
from graph_service.web.parameters import Offset, OrAny, Text
from graph_service.web.rendering import page_router
from graph_service.web.study_pages import ITEMS_A_PAGE, ROWS_A_PAGE, render_step
from graph_service.web.words import WORDS
from systematic_review.contents.agreement import agreements
from systematic_review.contents.screening_decisions import Status
from systematic_review.fulltext.texts import sought_by_eligibility, text_status
from systematic_review.fulltext.uploads import find_document
from systematic_review.reports.characteristics import roles
from systematic_review.screening.record_views import list_records, record_detail
from systematic_review.screening.worklist import TermMarker
from systematic_review.search.duplicate_review import merge_of
from systematic_review.storage.parts import load_review, load_text

router = page_router()


@router.get("/studies/{study_id}/screening")
def screening(request: Request, study_id: str, service: ServiceDep, status: Status | None = None) -> Response:
    """Release 0.1.0 listed the records of one `status` here."""
    review = load_review(service, study_id)
    if status:
        return RedirectResponse(url(f"/studies/{review.id}/records", status=status))
    return render_step(request, "screening", review)


@router.get("/studies/{study_id}/conflicts")
def conflicts(request: Request, study_id: str, service: ServiceDep, offset: Offset = 0) -> Response:
    review = load_review(service, study_id)
    disputed = review.screening.conflicts
    only_unsure = filterfalse(disputed.__contains__, review.screening.with_status[Status.UNSURE])
    page = page_of(list(chain(disputed, only_unsure)), ITEMS_A_PAGE, offset)
    return render_step(
        request, "conflicts", review, page=page, agreement=agreements(review.screening), mark=TermMarker(review)
    )


@router.get("/studies/{study_id}/records")
def records(
    request: Request,
    study_id: str,
    service: ServiceDep,
    status: Annotated[Status | None, OrAny] = None,
    q: Text = "",
    offset: Offset = 0,
) -> Response:
    page = list_records(service, study_id, status=status, text=q, limit=ROWS_A_PAGE, offset=offset)
    statuses = [(code, WORDS["study_status"][code]) for code in Status]
    review = load_review(service, study_id)
    return render_step(request, "records", review, page=page, status=status, statuses=statuses, q=q)


@router.get("/studies/{study_id}/records/{record_id}")
def record(request: Request, study_id: str, record_id: str, service: ServiceDep, actor: ActorDep) -> Response:
    review = load_review(service, study_id)
    found = review.find(record_id)
    trial = review.trial_of[found.id]
    return render_step(
        request,
        "record",
        review,
        detail=record_detail(review, found, viewer=actor.name),
        roles=roles(trial, trial.records),
        merged=merge_of(service, study_id, found.id),
        mark=TermMarker(review),
    )


@router.get("/studies/{study_id}/texts")
def texts(
    request: Request,
    study_id: str,
    service: ServiceDep,
    show: Literal["all", "missing", "eligible", "ineligible"] = "all",
    offset: Offset = 0,
) -> Response:
    review = load_review(service, study_id)
    groups = {"all": review.sought, **sought_by_eligibility(review)}
    page = page_of(groups[show], ITEMS_A_PAGE, offset)
    return render_step(
        request,
        "texts",
        review,
        show=show,
        counts={name: len(group) for name, group in groups.items()},
        page=page,
        texts=[text_status(review, report) for report in page.items],
        suffixes=(*SUFFIXES, ".xml", ".nxml"),
    )


@router.get("/studies/{study_id}/documents/{document_id}")
def document(request: Request, study_id: str, document_id: str, service: ServiceDep) -> Response:
    review = load_review(service, study_id)
    found = find_document(service, study_id, document_id)
    article = load_text(service, study_id, document_id)
    return render_step(
        request, "document", review, document=found, record=review.find(found.record_id), article=article
    )
