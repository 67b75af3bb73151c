"""A systematic review's full texts and eligibility."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from domain.articles import Article
from domain.paging import Page, page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.files import File
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from systematic_review.contents.documents import Document, Retrieval, Role
from systematic_review.fulltext import retrieval, texts
from systematic_review.fulltext import uploads as documents
from systematic_review.fulltext.texts import OverrideRequest, TextStatus
from systematic_review.storage.parts import load_text

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_FILES = {"table": Example(value={"files": [{"name": "26036434-table.csv", "content": "YXJtLG4KQSwyMAo="}]})}
_OVERRIDE = {
    "exclude": Example(
        value={"reviewer": "reviewer-1", "record": "26036434", "action": "exclude", "reason": "No control"}
    )
}


class StudyFile(File):
    record: str | None = Field(None, description="The record that it belongs to. Default: match it.")
    role: Role | None = None


class StudyFiles(BaseModel):
    model_config = ConfigDict(extra="forbid")

    files: list[StudyFile] = Field(min_length=1, max_length=documents.MAX_FILES)


@router.post("/retrieval", summary="Retrieve open full texts")
def study_retrieval(study_id: str, service: ServiceDep) -> Page[Retrieval]:
    """Tries each included paper that has none, and records why it failed."""
    return page_of(retrieval.retrieve(service, study_id))


@router.post("/documents", summary="Upload full texts and supplements")
def study_upload(
    study_id: str, batch: Annotated[StudyFiles, Body(openapi_examples=_FILES)], service: ServiceDep
) -> Page[documents.Uploaded]:
    """Each file gets its `document` or its `error`. The body may be 16 times the usual limit."""
    uploads = [documents.Upload(file.name, file.read, file.record, file.role) for file in batch.files]
    return page_of(documents.upload(service, study_id, uploads))


@router.get("/documents/{document_id}", summary="Read a document")
def study_document(study_id: str, document_id: str, service: ServiceDep) -> Article:
    """Its paragraphs and tables, as they were parsed."""
    return load_text(service, study_id, document_id)


@router.delete("/documents/{document_id}", summary="Remove a document")
def study_detach(study_id: str, document_id: str, service: ServiceDep) -> Document:
    """For one that was matched to the wrong record."""
    return documents.remove_document(service, study_id, document_id)


@router.get(
    "/texts", summary="List full texts and eligibility", response_model=Page[TextStatus], responses=TSV_RESPONSE
)
def study_texts(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[TextStatus] | Response:
    """The reports of the trials that passed screening."""
    return listing.answer(texts.list_texts(service, study_id), texts.TEXT_COLUMNS, texts.text_row)


@router.post("/overrides", summary="Override a report's eligibility")
def study_override(
    study_id: str,
    asked: Annotated[OverrideRequest, Body(openapi_examples=_OVERRIDE)],
    service: ServiceDep,
    actor: ActorDep,
) -> TextStatus:
    """The reviewer, the time and the reason are kept."""
    return texts.override(service, study_id, asked.signed_by(actor))
