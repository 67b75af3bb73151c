"""Saved claims, and the feed of their verdicts' changes."""

from dataclasses import dataclass

from claim_verdicts.names import checked_name
from claim_verdicts.storage import ledger_of
from claim_verdicts.views import PapersStatus, as_shown, papers_status
from claim_verdicts.vocabulary import CanonicalClaim, Change, CitedPaper, ClaimStatus, Entry, Verdict
from domain.identifiers import fold
from knowledge_graph.service import Service

DEFAULT_READER = "default"
FEED_COLUMNS = (
    *("number", "changed_at", "claim_id", "text", "earlier", "verdict", "status", "reviewer"),
    *("papers_added", "papers_removed", "papers_retracted"),
)

_SHELF = "saved_claims"


@dataclass(frozen=True, slots=True)
class Saved:
    claim_id: str
    reader: str
    saved: bool


@dataclass(frozen=True, slots=True)
class FeedItem:
    """`earlier` is null for a first verdict, and `verdict` where one was withdrawn."""

    number: int
    changed_at: str
    claim_id: str
    text: str
    earlier: Verdict | None
    verdict: Verdict | None
    status: ClaimStatus
    reviewer: str | None
    papers_status: PapersStatus
    papers_added: tuple[CitedPaper, ...]
    papers_removed: tuple[CitedPaper, ...]
    papers_retracted: tuple[CitedPaper, ...]


def save_claim(service: Service, claim_id: str, reader: str, saved: bool) -> Saved:
    record, shelf = ledger_of(service).record(claim_id), service.workspace.shelf(_SHELF)
    key = _key(reader, record.claim.id)
    if not saved:
        shelf.delete(key)
    elif shelf.get(key) is None:
        shelf.put(key, {"format": 1, "after": max((entry.number for entry in record.history), default=0)})
    return Saved(record.claim.id, reader, saved)


def is_saved(service: Service, claim_id: str, reader: str) -> bool:
    return service.workspace.shelf(_SHELF).get(_key(reader, claim_id)) is not None


def feed(service: Service, reader: str, after: int = 0) -> list[FeedItem]:
    """The changes since each claim was saved, the newest first. `after` is the highest `number` already seen."""
    status, prefix, items = papers_status(service), _key(reader, ""), []
    for key, saved in service.workspace.shelf(_SHELF).all().items():
        if not key.startswith(prefix):
            continue
        record = ledger_of(service).record(key.removeprefix(prefix))
        for entry in (as_shown(entry, status) for entry in record.history):
            if (change := entry.change) and entry.number > max(after, saved.value["after"]):
                items.append(_item(record.claim, entry, change, status))
    return sorted(items, key=lambda item: -item.number)


def feed_row(item: FeedItem) -> list[object]:
    cells = [getattr(item, column) for column in FEED_COLUMNS]
    return [[paper.id for paper in cell] if isinstance(cell, tuple) else cell for cell in cells]


def _item(claim: CanonicalClaim, entry: Entry, change: Change, status: PapersStatus) -> FeedItem:
    return FeedItem(
        number=entry.number,
        changed_at=entry.recorded_at,
        claim_id=claim.id,
        text=claim.text,
        earlier=change.earlier,
        verdict=entry.verdict,
        status=entry.status,
        reviewer=entry.reviewer,
        papers_status=status,
        papers_added=change.papers_added,
        papers_removed=change.papers_removed,
        papers_retracted=change.papers_retracted,
    )


def _key(reader: str, claim_id: str) -> str:
    return f"{fold(checked_name(reader, 'reader') or DEFAULT_READER)}\n{claim_id}"
