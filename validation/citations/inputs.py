"""Where the references to verify come from: a file, a request, or the graph's own documents."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import to_json

from adapters.literature.bibliography import MAX_BIBLIOGRAPHY_BYTES, bibliography_of, read_bibliography
from adapters.literature.reference_rows import read_rows
from adapters.tables import read_bytes
from domain.errors import InputError
from domain.identifiers import content_id
from domain.references import MAX_FIELD_LENGTH
from domain.signals import Document, Pipeline
from knowledge_graph.service import Service
from validation.citations.audit import CitationAudit
from validation.citations.verification import verify_references

GRAPH_AUDIT = "graph"
MAX_REQUEST_REFERENCES = 2_500

_Text = Annotated[str | None, Field(max_length=MAX_FIELD_LENGTH)]
_Notify = Callable[[str], None] | None


class CitedReference(BaseModel):
    """A field that is left out is not compared."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    key: _Text = None
    pmid: _Text = None
    doi: _Text = None
    arxiv: _Text = None
    pmcid: _Text = None
    nct: _Text = None
    chembl: _Text = None
    url: _Text = None
    title: _Text = None
    first_author: _Text = None
    container: _Text = None
    year: _Text = None
    retrieved: _Text = None


class CitationRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="The content of a file in any format that the command reads.")
    references: list[CitedReference] | None = Field(None, min_length=1, max_length=MAX_REQUEST_REFERENCES)
    name: str | None = Field(None, description="The audit to replace. By default, one named after the content.")

    @model_validator(mode="after")
    def _one_input(self) -> Self:
        if (self.text is None) == (self.references is None):
            raise ValueError("give either text or references")
        return self


def verify_request(service: Service, request: CitationRequest) -> CitationAudit:
    data = to_json(request.references) if request.text is None else request.text.encode(errors="replace")
    bibliography = read_bibliography(data, "the request", MAX_REQUEST_REFERENCES)
    name = f"request-{content_id(data.decode())}" if request.name is None else request.name
    return verify_references(service, name, bibliography)


def verify_file(service: Service, path: Path, name: str | None = None, notify: _Notify = None) -> CitationAudit:
    """The audit is named after the path, from the working directory if the file is under it."""
    bibliography = read_bibliography(read_bytes(path, MAX_BIBLIOGRAPHY_BYTES), str(path))
    place = path.resolve()
    shown = place.relative_to(Path.cwd()) if place.is_relative_to(Path.cwd()) else place
    return verify_references(service, shown.as_posix() if name is None else name, bibliography, notify)


def verify_graph(service: Service, name: str | None = None, notify: _Notify = None) -> CitationAudit:
    """The documents that the live snapshot's signals rest on."""
    documents = service.graph().documents
    rows = ((key, _row(documents[key])) for key in sorted(documents))
    bibliography = bibliography_of(read_rows(rows, "the graph"))
    if not bibliography.references:
        raise InputError("The graph's signals cite no document that a registry holds. Name a file of references.")
    return verify_references(service, GRAPH_AUDIT if name is None else name, bibliography, notify)


def _row(document: Document) -> dict[str, str]:
    record = document.meta.get("record")
    cells = {
        "source_type": None if document.pipeline is Pipeline.TABLE else document.pipeline,
        "external_id": document.external_id,
        "url": document.url,
        "title": document.title,
        "text": document.text,
        "container": document.meta.get("journal"),
        "year": document.meta.get("year"),
        "retrieved": record.get("retrieved") if isinstance(record, dict) else None,
    }
    return {name: str(value) for name, value in cells.items() if value}
