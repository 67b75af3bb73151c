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
from systematic_review.extraction.records import Method
from systematic_review.fulltext.matching import match_record, role_of, shows_title
from systematic_review.storage.database import studies_of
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


def upload(service: Service, study_id: str, files: Sequence[Upload]) -> list[Uploaded]:
    """Each file is stored or refused by itself."""
    if len(files) > MAX_FILES:
        raise TooLargeError(f"An upload takes up to {MAX_FILES} files, and this has {len(files)}. Send them in parts.")
    review, results = load_review(service, study_id), []
    for file in files:
        try:
            data = file.read()
            article, notes = read_document(data, file.name)
            records = list(review.records.values())
            record, how = (
                (review.find(file.record), "given") if file.record else match_record(file.name, article, records)
            )
        except WhelError as error:
            results.append(Uploaded(file.name, error=str(error)))
            continue
        role = file.role or role_of(file.name, article)
        if role is Role.MAIN and record.publication and not shows_title(article, record):
            notes += ("It does not open with the record's title. Check that it is the right paper.",)
        document = replace(describe(record, role, file.name, "upload", data, article), matched_by=how, notes=notes)
        store(service, study_id, document, article)
        results.append(Uploaded(file.name, document))
    return results


def describe(record: Record, role: Role, name: str, origin: str, data: bytes, article: Article) -> Document:
    """The same file for the same record is the same document."""
    digest, characters = hashlib.sha256(data).hexdigest(), sum(len(each.text) for each in article.paragraphs)
    return Document(
        content_id(record.id, digest), record.id, role, name, origin, digest, utc_now(), characters, len(article.tables)
    )


def store(service: Service, study_id: str, document: Document, article: Article) -> None:
    with studies_of(service).open(study_id, write=True) as study:
        study.put(DOCUMENTS, document, document.id)
        study.put(TEXTS, article, document.id)


def remove_document(service: Service, study_id: str, document_id: str) -> Document:
    """What a model read from the record's documents goes too: it may be another trial's numbers."""
    with studies_of(service).open(study_id, write=True) as study:
        if (document := study.all(DOCUMENTS).get(document_id)) is None:
            raise NotFoundError(f"There is no document {document_id[:100]!r}. `whel study record` shows the ids.")
        study.delete(DOCUMENTS, document_id)
        study.delete(TEXTS, document_id)
        for key, attempt in study.all(ATTEMPTS).items():
            if attempt.report == document.record_id and attempt.method is Method.MODEL:
                study.delete(ATTEMPTS, key)
        return document
