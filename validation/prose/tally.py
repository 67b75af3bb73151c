"""How much the guard has kept from publication, over the latest walkthrough of each signal."""

from dataclasses import dataclass

from domain.errors import StorageError
from knowledge_graph.service import Service
from validation.prose.guard import GuardReport

_FORMAT = 1
_SHELF = "walkthrough_counts"


@dataclass(frozen=True, slots=True)
class WalkthroughCounts:
    signal: str
    written_at: str
    sentences: int
    sentences_blocked: int
    numbers_blocked: int
    blocked_references: list[str]


@dataclass(frozen=True, slots=True)
class ProseAudit:
    walkthroughs: int
    references_blocked: int
    numbers_blocked: int
    sentences_blocked: int
    items: tuple[WalkthroughCounts, ...]


def record_walkthrough(service: Service, signal_id: str, report: GuardReport) -> None:
    counts = {
        "sentences": len(report.items),
        "sentences_blocked": report.sentences_blocked,
        "numbers_blocked": report.numbers_blocked,
        "blocked_references": report.blocked_references,
    }
    service.workspace.shelf(_SHELF).put(signal_id, {"format": _FORMAT, "counts": counts})


def prose_audit(service: Service) -> ProseAudit:
    records = service.workspace.shelf(_SHELF).all()
    if any(record.value["format"] != _FORMAT for record in records.values()):
        raise StorageError("The walkthroughs' counts are from a newer release. Upgrade Whel Graph.")
    items = tuple(WalkthroughCounts(key, record.stored_at, **record.value["counts"]) for key, record in records.items())
    return ProseAudit(
        walkthroughs=len(items),
        references_blocked=sum(len(item.blocked_references) for item in items),
        numbers_blocked=sum(item.numbers_blocked for item in items),
        sentences_blocked=sum(item.sentences_blocked for item in items),
        items=items,
    )
