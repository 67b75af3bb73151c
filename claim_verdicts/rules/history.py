"""What a claim's history amounts to, and what a new entry changes."""

from collections.abc import Sequence
from dataclasses import replace

from claim_verdicts.vocabulary import Change, ClaimStatus, Entry

_NEVER_CHECKED = Entry(ClaimStatus.COULD_NOT_CHECK, "The check has not ended, or was interrupted. Regrade the claim.")


def standing(history: Sequence[Entry]) -> Entry:
    """The entry that holds now. A check that could not be made leaves the one before it in force."""
    checked = [entry for entry in history if entry.status is not ClaimStatus.COULD_NOT_CHECK]
    return (checked or history or [_NEVER_CHECKED])[-1]


def with_change(entry: Entry, history: Sequence[Entry]) -> Entry:
    """Mark the entry if it publishes, alters or withdraws the verdict."""
    if entry.status is ClaimStatus.COULD_NOT_CHECK or entry.verdict is standing(history).verdict:
        return replace(entry, change=None)
    last = next((earlier for earlier in reversed(history) if earlier.verdict), None)
    if last is None:
        return replace(entry, change=Change(None))
    before, now = {paper.id for paper in last.papers}, {paper.id for paper in entry.papers}
    retracted = {paper_id for later in (*history, entry) for paper_id in later.retracted_ids}
    gone = [paper for paper in last.papers if paper.id not in now]
    change = Change(
        last.verdict,
        papers_added=tuple(paper for paper in entry.papers if paper.id not in before),
        papers_removed=tuple(paper for paper in gone if paper.id not in retracted),
        papers_retracted=tuple(paper for paper in gone if paper.id in retracted),
    )
    return replace(entry, change=change)
