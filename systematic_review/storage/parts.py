"""The parts of a stored review, and reading them as a whole.

A later step declares a `Part` of its own, and writes it in `studies_of(service).open(study_id, write=True)`.
"""

from dataclasses import replace
from typing import Any

from domain.articles import Article
from domain.errors import NotFoundError, StorageError
from knowledge_graph.service import Service
from systematic_review.contents.catalogue import Catalogue
from systematic_review.contents.documents import Document, Override, Retrieval
from systematic_review.contents.duplicate_pairs import Copy, DoubtfulPair
from systematic_review.contents.full_texts import FullTexts
from systematic_review.contents.question import Question
from systematic_review.contents.records import Record, Search, WithdrawnSearch
from systematic_review.contents.screening import Screening
from systematic_review.contents.screening_decisions import ScreeningDecision, ScreeningPlan, ScreeningRules
from systematic_review.contents.state import Review
from systematic_review.contents.trials import Link
from systematic_review.storage.database import Part, StoredStudy, studies_of

QUESTION = Part("question", Question)
RULES = Part("screening_rules", ScreeningRules)
PLAN = Part("screening_plan", ScreeningPlan)
SEARCHES = Part("searches", Search)
WITHDRAWN = Part("withdrawn_searches", WithdrawnSearch)
RECORDS = Part("records", Record)
COPIES = Part("copies", list[Copy])  # by record id, for the papers that were found more than once
PAIRS = Part("doubtful_pairs", DoubtfulPair)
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
    parts: tuple[Part[Any], ...] = (QUESTION, RULES, PLAN, DECISIONS, DOCUMENTS, OVERRIDES, RETRIEVALS)
    version = (_catalogue(study), study.updated_at, *map(study.revision, parts))
    return study.remembered("review", version, lambda: _review(study))


def load_text(service: Service, study_id: str, document_id: str) -> Article:
    with studies_of(service).open(study_id) as study:
        article = study.get(TEXTS, document_id)
    if article is None:
        raise NotFoundError(f"The review {study.id!r} has no document {document_id[:100]!r}.")
    return article


def _review(study: StoredStudy) -> Review:
    question = study.get(QUESTION)
    if question is None:
        raise StorageError(f"The review {study.id!r} has lost its question. Restore the database from a backup.")
    plan = study.get(PLAN) or ScreeningPlan()
    catalogue = _catalogue(study)
    return Review(
        id=study.id,
        created_at=study.created_at,
        updated_at=study.updated_at,
        question=question,
        rules=study.get(RULES) or ScreeningRules(),
        plan=plan,
        catalogue=catalogue,
        screening=_screening(study, catalogue, plan.screeners),
        texts=study.remembered(
            "full texts",
            (catalogue, study.revision(DOCUMENTS), study.revision(OVERRIDES)),
            lambda: FullTexts(study.all(DOCUMENTS).values(), study.all(OVERRIDES).values()),
        ),
        retrievals=study.all(RETRIEVALS),
    )


def _catalogue(study: StoredStudy) -> Catalogue:
    def read() -> Catalogue:
        records = study.all(RECORDS)
        study.memory.record_count = len(records)
        return Catalogue(
            stored=records,
            searches=list(study.all(SEARCHES).values()),
            pairs=list(study.all(PAIRS).values()),
            people_links=list(study.all(LINKS).values()),
        )

    version = (study.revision(RECORDS), study.revision(SEARCHES), study.revision(PAIRS), study.revision(LINKS))
    return study.remembered("catalogue", version, read)


def _screening(study: StoredStudy, catalogue: Catalogue, screeners: int) -> Screening:
    """Only the decisions made since the last reading are read."""

    def entries_from(key: str) -> list[ScreeningDecision]:
        return [replace(decision, id=own_key) for own_key, decision in study.log_from(DECISIONS, key).items()]

    def read() -> tuple[tuple[Catalogue, int], Screening]:
        earlier_basis, earlier = study.memory.latest("screening state") or (None, None)
        if earlier and earlier_basis == basis and earlier.last_entry:
            entries = entries_from(earlier.last_entry.id)
            # After a rollback or a restore, the log no longer ends as it is remembered.
            if entries[:1] == [earlier.last_entry]:
                return basis, earlier.after(entries[1:])
        whole_log = [replace(decision, id=key) for key, decision in study.all(DECISIONS).items()]
        return basis, Screening(catalogue.records, screeners).after(whole_log)

    basis = (catalogue, screeners)
    return study.remembered("screening state", (basis, study.revision(DECISIONS)), read)[1]
