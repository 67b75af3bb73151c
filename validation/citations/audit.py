"""The stored audits, and which references stand verified."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from domain.errors import NotFoundError, StorageError
from domain.paging import Page
from domain.references import Bibliography
from domain.rejections import Rejection
from domain.review_queue import ReviewStatus, Topic
from knowledge_graph.service import Service
from validation.citations.results import CitationCheck, Outcome, Work

_FORMAT = 1
_AUDITS = "citation_audits"
_RETRACTED = "retracted_citations"


@dataclass(frozen=True, slots=True)
class AuditedCitation(CitationCheck):
    """`blocked` keeps it from publication: it failed, and no reviewer has accepted it. `audit` names its audit."""

    audit: str
    blocked: bool
    review_id: str | None
    review_status: ReviewStatus | None


@dataclass(frozen=True, slots=True)
class AuditSummary:
    """`skipped` counts the rows that cite no registry. An audit is `publishable` if nothing in it is blocked.

    `uncompared_columns` are those of a table that seem to describe its references, and that were not checked.
    """

    name: str
    checked_at: str
    total: int
    outcomes: dict[Outcome, int]
    retracted: int
    blocked: int
    publishable: bool
    skipped: tuple[Rejection, ...]
    uncompared_columns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CitationAudit:
    summary: AuditSummary
    items: tuple[AuditedCitation, ...]


@dataclass(frozen=True)
class AuditPage(Page[AuditedCitation]):
    """`audits` count all their references, whatever the filters."""

    items: Sequence[AuditedCitation]
    audits: tuple[AuditSummary, ...]


@dataclass(frozen=True, slots=True)
class _Stored:
    items: tuple[AuditedCitation, ...]
    skipped: tuple[Rejection, ...]
    uncompared_columns: tuple[str, ...] = ()


_CODEC = TypeAdapter(_Stored)


def verified_works(service: Service) -> list[Work]:
    """The records that prose may cite, as their registries describe them. No service is asked.

    A record is here if a reference to it in a stored audit matched, or was accepted by a reviewer.
    One that any check has found retracted never is.
    """
    retracted = service.workspace.shelf(_RETRACTED).all().keys()
    items = (item for audit in stored_audits(service) for item in audit.items)
    works = (item.record for item in items if item.record and not item.blocked)
    return list(dict.fromkeys(work for work in works if retracted.isdisjoint(work.identifiers)))


def audit_citations(
    service: Service, name: str | None = None, outcome: Outcome | None = None, blocked: bool | None = None
) -> AuditPage:
    audits = stored_audits(service, name)
    items = [
        item
        for audit in audits
        for item in audit.items
        if outcome in (None, item.outcome) and blocked in (None, item.blocked)
    ]
    return AuditPage(items, len(items), len(items), 0, tuple(audit.summary for audit in audits))


def stored_audits(service: Service, name: str | None = None) -> list[CitationAudit]:
    """The latest audit under each name, or under this one, with the reviewers' decisions as they stand now."""
    records = service.workspace.shelf(_AUDITS).all()
    if name is not None and name not in records:
        raise _unknown(name)
    statuses = {item.id: item.status for item in service.workspace.review.items(Topic.CITATION)}
    audits = []
    for key in records if name is None else [name]:
        stored = _decoded(key, records[key].value)
        items = tuple(_reviewed(item, statuses.get(item.review_id or "")) for item in stored.items)
        audits.append(CitationAudit(_summary(key, records[key].stored_at, replace(stored, items=items)), items))
    return audits


def with_known_retractions(service: Service, checks: Sequence[CitationCheck]) -> list[CitationCheck]:
    """Remember each retraction under all the paper's ids: one registry can know of it when another does not."""
    shelf = service.workspace.shelf(_RETRACTED)
    works = [check.record for check in checks if check.retracted and check.record]
    for identifier in {identifier for work in works for identifier in work.identifiers}:
        shelf.put(identifier, {"format": _FORMAT})
    known = shelf.all().keys()
    return [
        check
        if check.retracted or known.isdisjoint(check.record.identifiers if check.record else check.identifiers)
        else replace(check, retracted=True, summary=f"RETRACTED, as an earlier check found. {check.summary}")
        for check in checks
    ]


def store_audit(service: Service, name: str, items: Sequence[AuditedCitation], source: Bibliography) -> None:
    value = _CODEC.dump_python(_Stored(tuple(items), source.skipped, source.uncompared_columns), mode="json")
    service.workspace.shelf(_AUDITS).put(name, value | {"format": _FORMAT})


def delete_audit(service: Service, name: str) -> None:
    shelf = service.workspace.shelf(_AUDITS)
    if shelf.get(name) is None:
        raise _unknown(name)
    shelf.delete(name)


def _unknown(name: str) -> NotFoundError:
    return NotFoundError(f"There is no citation audit named {name[:200]!r}. `whel audit citations` lists them.")


def _decoded(name: str, value: dict[str, object]) -> _Stored:
    try:
        if value.get("format") == _FORMAT:
            return _CODEC.validate_python(value)
    except ValidationError:
        pass
    raise StorageError(f"The citation audit {name!r} is damaged or from a newer release. Verify its references again.")


def _reviewed(item: AuditedCitation, status: ReviewStatus | None) -> AuditedCitation:
    return replace(item, review_status=status, blocked=not item.passed and status is not ReviewStatus.ACCEPTED)


def _summary(name: str, checked_at: str, stored: _Stored) -> AuditSummary:
    counts = Counter(item.outcome for item in stored.items)
    blocked = sum(item.blocked for item in stored.items)
    return AuditSummary(
        name=name,
        checked_at=checked_at,
        total=len(stored.items),
        outcomes={outcome: counts[outcome] for outcome in reversed(Outcome)},
        retracted=sum(item.retracted for item in stored.items),
        blocked=blocked,
        publishable=not blocked,
        skipped=stored.skipped,
        uncompared_columns=stored.uncompared_columns,
    )
