"""The feed of changes to the verdicts of saved claims."""

from dataclasses import dataclass

from claim_verdicts.saved import Follower, saved_claims
from claim_verdicts.storage import ledger_of
from claim_verdicts.views import PapersStatus, papers_status, shown_history
from claim_verdicts.vocabulary import CanonicalClaim, Change, CitedPaper, ClaimStatus, Entry, Verdict
from knowledge_graph.service import Service

FEED_COLUMNS = (
    *("number", "changed_at", "claim_id", "text", "earlier", "verdict", "status", "reviewer"),
    *("papers_added", "papers_removed", "papers_retracted"),
)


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


def feed(service: Service, follower: Follower, after: int = 0) -> list[FeedItem]:
    """The changes since each claim was saved, the newest first. `after` is the highest `number` already seen."""
    status = papers_status(service)
    items = []
    for claim_id, saved_after in saved_claims(service, follower).items():
        record = ledger_of(service).record(claim_id)
        for entry in shown_history(record, status):
            if entry.change and entry.number > max(after, saved_after):
                items.append(_item(record.claim, entry, entry.change, status))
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
