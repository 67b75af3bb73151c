"""The Semantic Scholar Graph API: a search, and the references of what it found."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field, TypeAdapter

from adapters.http import HttpClient, HttpPolicy, Reply, TransientError
from adapters.literature.replies import MISSING, checked
from domain.markup import plain_text
from domain.publications import AbstractSection, Publication

SEMANTIC_SCHOLAR_URL = "https://api.semanticscholar.org/graph/v1"

_FIELDS = "title,abstract,year,venue,externalIds"


@dataclass(frozen=True, slots=True)
class Hit:
    paper_id: str
    publication: Publication


class _Ids(BaseModel):
    pmid: str | None = Field(default=None, validation_alias="PubMed", coerce_numbers_to_str=True)
    doi: str | None = Field(default=None, validation_alias="DOI")


class _Cited(BaseModel):
    paper_id: str | None = Field(default=None, validation_alias="paperId")


class _Paper(_Cited):
    ids: _Ids | None = Field(default=None, validation_alias="externalIds")
    title: str | None = None
    abstract: str | None = None
    venue: str | None = None
    year: int | None = None
    references: list[_Cited] | None = None


class _Found(BaseModel):
    total: int
    data: list[_Paper] = []


_BATCH = TypeAdapter(list[_Paper | None])


class SemanticScholar:
    def __init__(self, base_url: str, policy: HttpPolicy, api_key: str | None = None) -> None:
        secret = {"x-api-key": api_key} if api_key else None
        self.http = HttpClient("Semantic Scholar", base_url, policy, requests_per_second=1, secret_headers=secret)

    def search(self, words: Sequence[str], limit: int) -> list[Hit]:
        """Up to 100 papers, the most relevant first. Some publishers' abstracts are withheld."""
        params: dict[str, str | int] = {"query": " ".join(words), "fields": _FIELDS, "limit": limit}
        return self.http.request("GET", "paper/search", checked(_hits), params=params, accept=MISSING)

    def references(self, paper_ids: Sequence[str]) -> dict[str, frozenset[str]]:
        """The papers that each of up to 500 cites. One that is unknown, or whose list is withheld, is left out."""
        papers = self.http.request(
            "POST",
            "paper/batch",
            checked(lambda reply: _BATCH.validate_python(reply.json())),
            params={"fields": "references.paperId"},
            json={"ids": list(paper_ids)},
            accept=MISSING,
        )
        return {
            paper.paper_id: frozenset(cited.paper_id for cited in paper.references if cited.paper_id)
            for paper in papers
            if paper and paper.paper_id and paper.references
        }


def _hits(reply: Reply) -> list[Hit]:
    found = _Found.model_validate(reply.json())
    if found.total and not found.data:
        raise TransientError("it counted papers and sent none")
    return [Hit(paper.paper_id, _publication(paper)) for paper in found.data if paper.paper_id]


def _publication(paper: _Paper) -> Publication:
    ids = paper.ids or _Ids()
    abstract = plain_text(paper.abstract or "")
    return Publication(
        title=plain_text(paper.title or ""),
        pmid=ids.pmid,
        doi=ids.doi.lower() if ids.doi else None,
        sections=(AbstractSection(abstract),) if abstract else (),
        container=paper.venue or None,
        years=(paper.year,) if paper.year else (),
    )
