"""Uploading, storing and removing full texts."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from adapters.documents.reading import read_document
from domain.articles import Article
from domain.errors import NotFoundError, TooLargeError, WhelError
from domain.identifiers import content_id
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.documents import Document, Role
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.extraction.records import Method
from systematic_review.fulltext.matching import match_record, role_of, shows_title
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.parts import DOCUMENTS, TEXTS, load_review
from systematic_review.storage.synthesis import ATTEMPTS

MAX_FILES = 50


@dataclass(frozen=True, slots=True)
class Upload:
    """`read` is called when the file's turn comes, so that a batch is never in memory at once."""

    name: str
    read: Callable[[], bytes]
    record: str | None = None
    role: Role | None = None


@dataclass(frozen=True, slots=True)
class Uploaded:
    """Either a `document` or an `error`."""

    name: str
    document: Document | None = None
    error: str | None = None
    record_label: str | None = None


def upload(service: Service, study_id: str, files: Sequence[Upload]) -> list[Uploaded]:
    """Each file is stored or refused by itself."""
    if len(files) > MAX_FILES:
        raise TooLargeError(f"An upload takes up to {MAX_FILES} files, and this has {len(files)}. Send them in parts.")
    review = load_review(service, study_id)
    results = []
    for file in files:
        try:
            document = _take(service, review, file)
            results.append(Uploaded(file.name, document, record_label=review.records[document.record_id].label))
        except WhelError as error:
            results.append(Uploaded(file.name, error=str(error)))
    return results


def _take(service: Service, review: Review, file: Upload) -> Document:
    data = file.read()
    article, notes = read_document(data, file.name)
    if file.record:
        record = review.find(file.record)
        matched_by = "given"
    else:
        record, matched_by = match_record(file.name, article, list(review.records.values()))
    role = file.role or role_of(file.name, article)
    if role is Role.MAIN and record.publication and not shows_title(article, record):
        notes += ("It does not open with the record's title. Check that it is the right paper.",)
    document = describe(record, article, data, role=role, name=file.name, origin="upload")
    document = replace(document, matched_by=matched_by, notes=notes)
    store(service, review.id, document, article)
    return document


def describe(record: Record, article: Article, data: bytes, *, role: Role, name: str, origin: str) -> Document:
    """The same file for the same record is the same document."""
    digest = hashlib.sha256(data).hexdigest()
    return Document(
        id=content_id(record.id, digest),
        record_id=record.id,
        role=role,
        name=name,
        origin=origin,
        sha256=digest,
        added_at=utc_now(),
        characters=sum(len(paragraph.text) for paragraph in article.paragraphs),
        tables=len(article.tables),
    )


def find_document(service: Service, study_id: str, document_id: str) -> Document:
    with studies_of(service).open(study_id) as study:
        return _find(study, document_id)


def store(service: Service, study_id: str, document: Document, article: Article) -> None:
    with studies_of(service).open(study_id, write=True) as study:
        study.put(DOCUMENTS, document, document.id)
        study.put(TEXTS, article, document.id)


def remove_document(service: Service, study_id: str, document_id: str) -> Document:
    """What a model read from the record's documents goes too: it may be another trial's numbers."""
    with studies_of(service).open(study_id, write=True) as study:
        document = _find(study, document_id)
        study.delete(DOCUMENTS, document_id)
        study.delete(TEXTS, document_id)
        for key, attempt in study.all(ATTEMPTS).items():
            if attempt.report == document.record_id and attempt.method is Method.MODEL:
                study.delete(ATTEMPTS, key)
        return document


def _find(study: StoredStudy, document_id: str) -> Document:
    document = study.get(DOCUMENTS, document_id)
    if document is None:
        raise NotFoundError(f"There is no document {document_id[:100]!r}. Its record lists those that it has.")
    return document
