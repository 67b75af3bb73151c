"""The parts of a stored review, and reading them as a whole.

A later step declares a `Part` of its own, and writes it in `studies_of(service).open(study_id, write=True)`.
"""

from typing import Any

from domain.articles import Article
from domain.errors import NotFoundError, StorageError
from knowledge_graph.service import Service
from systematic_review.contents.documents import Document, Override, Retrieval
from systematic_review.contents.question import Question
from systematic_review.contents.records import Record, Search
from systematic_review.contents.screening_decisions import ScreeningDecision, ScreeningRules
from systematic_review.contents.state import Review
from systematic_review.contents.trials import Link
from systematic_review.storage.database import Part, StoredStudy, studies_of
from systematic_review.trials.linking import standing_links

QUESTION = Part("question", Question)
RULES = Part("screening_rules", ScreeningRules)
SEARCHES = Part("searches", Search)
RECORDS = Part("records", Record)
REGISTRY = Part("registry", dict[str, Any])  # by record id: the whole ClinicalTrials.gov study, with its results
LINKS = Part("links", Link)  # a log of people's links; the others follow from the records
DECISIONS = Part("screening", ScreeningDecision)
DOCUMENTS = Part("documents", Document)
TEXTS = Part("texts", Article)  # by document id
RETRIEVALS = Part("retrievals", Retrieval)
OVERRIDES = Part("overrides", Override)


def load_review(service: Service, study_id: str) -> Review:
    with studies_of(service).open(study_id) as study:
        return read_review(study)


def read_review(study: StoredStudy) -> Review:
    """The review within an open transaction, so that a writer can check before it writes."""
    if (question := study.get(QUESTION)) is None:
        raise StorageError(f"The review {study.id!r} has lost its question. Restore the database from a backup.")
    records = study.all(RECORDS)
    return Review(
        id=study.id,
        created_at=study.created_at,
        updated_at=study.updated_at,
        question=question,
        rules=study.get(RULES) or ScreeningRules(),
        searches=list(study.all(SEARCHES).values()),
        records=records,
        links=standing_links(records, study.all(LINKS).values()),
        screening_log=list(study.all(DECISIONS).values()),
        documents=list(study.all(DOCUMENTS).values()),
        retrievals=study.all(RETRIEVALS),
        override_log=list(study.all(OVERRIDES).values()),
    )


def load_text(service: Service, study_id: str, document_id: str) -> Article:
    with studies_of(service).open(study_id) as study:
        if (article := study.get(TEXTS, document_id)) is None:
            raise NotFoundError(f"The review {study.id!r} has no document {document_id[:100]!r}.")
        return article
