"""Searching PubMed and ClinicalTrials.gov, and following the links between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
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
from systematic_review.search.agent import SAMPLE_SIZE, Refinement, Scouted, refine
from systematic_review.search.intake import Intake, Taken
from systematic_review.search.queries import Queries, build_queries, query_fault
from systematic_review.storage.parts import load_review

PUBMED, REGISTRY = "PubMed", "ClinicalTrials.gov"
Progress = Callable[[str], None]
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


def search(service: Service, study_id: str, asked: SearchRequest, progress: Progress = lambda _: None) -> Searched:
    review = load_review(service, study_id)
    built = build_queries(review.question)
    pubmed, registry = asked.pubmed_query or built.pubmed, asked.clinicaltrials_query or built.clinicaltrials
    for name, query in ((PUBMED, pubmed), (REGISTRY, registry)):
        if fault := query_fault(query):
            raise InputError(f"The {name} query cannot be used: {fault}. Correct it, or shorten the question's terms.")
    refinement, results = None, []
    with LiteratureClients(progress) as clients:
        if asked.source != "clinicaltrials" and not asked.dry_run:
            if asked.refine:
                refinement = _refine(service, review, clients, pubmed, asked.refine, progress)
                pubmed = refinement.query
            intake = Intake(service, review.id, SourceKind.DATABASE, PUBMED, pubmed)
            results.append(run(intake, _pubmed(clients, intake, pubmed, asked.limit), progress))
        if asked.source != "pubmed" and not asked.dry_run:
            intake = Intake(service, review.id, SourceKind.REGISTER, REGISTRY, registry)
            pages = clients.clinicaltrials.search(registry, asked.limit)
            results.append(run(intake, (intake.add(p.total or 0, trials=p.studies) for p in pages), progress))
    return Searched(Queries(pubmed, registry), refinement, tuple(results))


def run(
    intake: Intake, pages: Iterator[list[Record]], progress: Progress, hint: str = "Raise the limit, or narrow it."
) -> Taken:
    try:
        for page in pages:
            progress(f"  {len(page):,} records")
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
    refinement = refine(model, review.question, review.rules, query, scout, steps)
    progress(describe_spending(model.spending()))
    return refinement
