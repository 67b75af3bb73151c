"""Searching PubMed and ClinicalTrials.gov, and following the links between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adapters.literature.clients import LiteratureClients
from adapters.literature.pubmed import MAX_HITS
from adapters.literature.replies import batches
from domain.errors import InputError, NotFoundError, UnavailableError
from knowledge_graph.language_model import describe_spending, open_model
from knowledge_graph.service import Service
from systematic_review.contents.records import Record, SourceKind
from systematic_review.contents.state import Review
from systematic_review.requests import Progress, unreported
from systematic_review.search.agent import SAMPLE_SIZE, Refinement, Scouted, refine
from systematic_review.search.intake import Intake, Taken
from systematic_review.search.queries import Queries, build_queries, query_fault
from systematic_review.storage.parts import load_review

PUBMED = "PubMed"
REGISTRY = "ClinicalTrials.gov"
_STORED_AT_ONCE = 500


class SearchRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    source: Literal["all", "pubmed", "clinicaltrials"] = "all"
    pubmed_query: Annotated[str | None, Field(description="In place of the query made from the question.")] = None
    clinicaltrials_query: str | None = None
    limit: Annotated[int, Field(ge=1, le=MAX_HITS, description="The most hits to take from each source.")] = 2000
    refine: Annotated[int, Field(ge=0, le=10, description="How many PubMed queries a model may try.")] = 0
    dry_run: Annotated[bool, Field(description="Give the queries and send nothing.")] = False


@dataclass(frozen=True, slots=True)
class Searched:
    """A source that failed has its `problem`; what it gave until then is kept."""

    queries: Queries
    refinement: Refinement | None
    results: tuple[Taken, ...]


def queries_for(review: Review, asked: SearchRequest) -> Queries:
    """The request's own, or else those made from the question."""
    built = build_queries(review.question)
    queries = Queries(asked.pubmed_query or built.pubmed, asked.clinicaltrials_query or built.clinicaltrials)
    for name, query in ((PUBMED, queries.pubmed), (REGISTRY, queries.clinicaltrials)):
        if fault := query_fault(query):
            raise InputError(f"The {name} query cannot be used: {fault}. Correct it, or shorten the question's terms.")
    return queries


def search(service: Service, study_id: str, asked: SearchRequest, progress: Progress = unreported) -> Searched:
    review = load_review(service, study_id)
    queries = queries_for(review, asked)
    if asked.dry_run:
        return Searched(queries, refinement=None, results=())
    refinement = None
    results = []
    with LiteratureClients(progress) as clients:
        if asked.source != "clinicaltrials":
            if asked.refine:
                refinement = _refine(service, review, clients, queries.pubmed, steps=asked.refine, progress=progress)
                queries = replace(queries, pubmed=refinement.query)
            intake = Intake(service, review.id, SourceKind.DATABASE, PUBMED, queries.pubmed)
            results.append(take_pages(intake, _pubmed(clients, intake, queries.pubmed, asked.limit), progress))
        if asked.source != "pubmed":
            intake = Intake(service, review.id, SourceKind.REGISTER, REGISTRY, queries.clinicaltrials)
            pages = clients.clinicaltrials.search(queries.clinicaltrials, asked.limit)
            stored_pages = (intake.add(page.total or 0, trials=page.studies) for page in pages)
            results.append(take_pages(intake, stored_pages, progress))
    return Searched(queries, refinement, tuple(results))


def take_pages(
    intake: Intake, pages: Iterator[list[Record]], progress: Progress, hint: str = "Raise the limit, or narrow it."
) -> Taken:
    """`hint` is the remedy for hits that were found and not taken."""
    progress(f"Asking {intake.source}")
    try:
        for _ in pages:
            progress(f"Taking records from {intake.source}", done=intake.taken, total=intake.taken + intake.missing)
    except (UnavailableError, NotFoundError) as error:
        return intake.finish(str(error), failed=True)
    return intake.finish(f"{intake.missing:,} hits were not taken. {hint}" if intake.missing > 0 else None)


def fetch_papers(
    clients: LiteratureClients, intake: Intake, pmids: Sequence[str], found: int
) -> Iterator[list[Record]]:
    for batch in batches(pmids, _STORED_AT_ONCE):
        yield intake.add(found, list(clients.pubmed.fetch(batch).values()))


def _pubmed(clients: LiteratureClients, intake: Intake, query: str, limit: int) -> Iterator[list[Record]]:
    hits = clients.pubmed.search(query, limit)
    yield from fetch_papers(clients, intake, hits.pmids, hits.count)


def _refine(
    service: Service, review: Review, clients: LiteratureClients, query: str, steps: int, progress: Progress
) -> Refinement:
    def scout(tried: str) -> Scouted:
        hits = clients.pubmed.search(tried, MAX_HITS)
        # Evenly through the hits: the best matches alone would flatter the query.
        size = min(SAMPLE_SIZE, len(hits.pmids))
        sample = [hits.pmids[index * len(hits.pmids) // size] for index in range(size)]
        intake = Intake(service, review.id, SourceKind.DATABASE, PUBMED, tried)
        records = intake.add(hits.count, list(clients.pubmed.fetch(sample).values()))
        intake.finish("Only sampled, while the query was refined.")
        return Scouted(hits.count, hits.pmids, records)

    model = open_model(service, progress=progress)
    refinement = refine(model, review.question, review.rules, query, scout=scout, max_steps=steps)
    progress(describe_spending(model.spending()))
    return refinement
