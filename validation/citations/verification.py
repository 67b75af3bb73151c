"""Verify a bibliography, store its audit, and send its failures to review."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from datetime import timedelta
from functools import partial

from pydantic import Field
from pydantic_core import to_json

from adapters.literature.clients import LiteratureClients
from adapters.settings import EnvironmentSettings
from domain.errors import InputError, UnavailableError
from domain.identifiers import content_id, local_id
from domain.references import Bibliography, Reference
from domain.resolution import EntityKind
from domain.review_queue import Flag, ReviewStatus, Topic
from knowledge_graph.service import Service
from validation.citations.audit import (
    AuditedCitation,
    CitationAudit,
    delete_audit,
    store_audit,
    stored_audits,
    with_known_retractions,
)
from validation.citations.lookups import RecordCache
from validation.citations.results import CitationCheck, Outcome
from validation.citations.verifier import Registries, check_references

_NAME = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff]{1,500}")
_RAISER = "citations:"
_CHOICE = "Accept to publish the reference as it is cited; reject to keep it blocked."


class CitationSettings(EnvironmentSettings):
    citation_cache_days: float = Field(
        default=7,
        ge=0,
        le=365,
        description="How long a registry's record is reused, and so how late a retraction can be seen.",
    )


def verify_references(
    service: Service, name: str, bibliography: Bibliography, notify: Callable[[str], None] | None = None
) -> CitationAudit:
    """The audit replaces the last one of that `name`. An outage blocks, but gives a reviewer nothing to decide."""
    if not _NAME.fullmatch(name):
        raise InputError("An audit's name is one line of 1 to 500 characters. Choose another.")
    references = bibliography.references
    checks = with_known_retractions(service, _checks(service, references, notify))
    flags = [_flag(reference, check) for reference, check in zip(references, checks, strict=True)]
    unsettled = {_claim(reference) for reference, check in zip(references, checks, strict=True) if check.only_outage}
    raised = [*filter(None, flags), *_still_open(service, unsettled)]
    service.workspace.review.raise_flags(_RAISER + name, raised)
    items = [_audited(name, check, flag) for check, flag in zip(checks, flags, strict=True)]
    store_audit(service, name, items, bibliography)
    return stored_audits(service, name)[0]


def _checks(
    service: Service, references: Sequence[Reference], notify: Callable[[str], None] | None
) -> list[CitationCheck]:
    max_age = timedelta(days=CitationSettings.load().citation_cache_days)
    cache = RecordCache(service.workspace.shelf("citation_records"), max_age)
    with LiteratureClients(notify) as clients:
        registries = Registries(**{field.name: getattr(clients, field.name) for field in fields(Registries)})
        return check_references(references, registries, cache, partial(_local_id, service))


def _local_id(service: Service, name: str) -> str | None:
    try:
        found = service.resolver().drug(name)
    except UnavailableError:  # nothing is built, so Open Targets is asked
        return None
    return local_id(found.ids[0]) if found.kind is EntityKind.DRUG and len(found.ids) == 1 else None


def forget_audit(service: Service, name: str) -> None:
    """Its references no longer stand verified, and its undecided review items are cleared."""
    delete_audit(service, name)
    service.workspace.review.raise_flags(_RAISER + name, [])


def _claim(reference: Reference) -> str:
    """The same claim is one item, wherever it stands in whichever file."""
    stated = reference if not reference.identifiers and not reference.title else replace(reference, key="")
    return content_id(to_json(stated, exclude={"unchecked"}).decode())


def _flag(reference: Reference, check: CitationCheck) -> Flag | None:
    """The key holds what was found, so that accepting a wrong year does not accept a later retraction."""
    if check.passed or check.only_outage:
        return None
    failed = sorted({f"{field.field}={field.outcome}" for field in check.fields if field.outcome is not Outcome.MATCH})
    key = "/".join((_claim(reference), *failed, *["retracted"] * check.retracted))
    described = (*check.identifiers, reference.first_author, reference.year, reference.title, reference.drug)
    text = ", ".join(str(part) for part in described if part) or reference.key
    reason = "retracted" if check.retracted else check.outcome.value
    return Flag(Topic.CITATION, key, text, reason, f"{check.summary} {_CHOICE}")


def _still_open(service: Service, claims: set[str]) -> Iterable[Flag]:
    """An outage does not clear what an earlier run found."""
    for item in service.workspace.review.items(Topic.CITATION):
        if item.status is ReviewStatus.OPEN and item.key.partition("/")[0] in claims:
            yield Flag(item.topic, item.key, item.text, item.reason, item.detail)


def _audited(name: str, check: CitationCheck, flag: Flag | None) -> AuditedCitation:
    found = {field.name: getattr(check, field.name) for field in fields(check)}
    review_id = flag.id if flag else None
    return AuditedCitation(**found, audit=name, blocked=not check.passed, review_id=review_id, review_status=None)
