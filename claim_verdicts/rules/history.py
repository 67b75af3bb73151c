"""What a claim's history amounts to, and what a new entry changes."""

from collections.abc import Sequence
from dataclasses import replace

from claim_verdicts.rules.agreement import is_borne_out
from claim_verdicts.vocabulary import Change, ClaimStatus, Entry

_NEVER_CHECKED = Entry(ClaimStatus.COULD_NOT_CHECK, "The check was stopped before it ended. Grade the claim again.")


def standing(history: Sequence[Entry]) -> Entry:
    """The entry that holds now. An outage leaves the one before it in force."""
    in_force = [entry for entry in history if not entry.is_outage]
    return (in_force or history or [_NEVER_CHECKED])[-1]


def with_change(entry: Entry, history: Sequence[Entry]) -> Entry:
    """Mark the entry if it publishes, alters or withdraws the verdict."""
    if entry.is_outage or entry.verdict is standing(history).verdict:
        return replace(entry, change=None)
    last_published = next((earlier for earlier in reversed(history) if earlier.verdict), None)
    if last_published is None:
        return replace(entry, change=Change(None))
    ids_before = {paper.id for paper in last_published.papers}
    ids_now = {paper.id for paper in entry.papers}
    retracted_ids = {paper_id for step in (*history, entry) for paper_id in step.retracted_ids}
    gone = [paper for paper in last_published.papers if paper.id not in ids_now]
    change = Change(
        last_published.verdict,
        papers_added=tuple(paper for paper in entry.papers if paper.id not in ids_before),
        papers_removed=tuple(paper for paper in gone if paper.id not in retracted_ids),
        papers_retracted=tuple(paper for paper in gone if paper.id in retracted_ids),
    )
    return replace(entry, change=change)


def under_earlier_decision(entry: Entry) -> Entry:
    """A check that ends as one which a reviewer has decided. It is not their act, so it is not put down to them."""
    detail = f"The papers and both gradings are those that {entry.reviewer} decided on, so that decision holds."
    return replace(entry, reviewer=None, detail=detail)


def as_published(history: Sequence[Entry]) -> list[Entry]:
    """The history as it is shown. Stored entries cannot be altered, so these rules are applied on reading."""
    published = []
    last_of_item: dict[str | None, Entry] = {}
    for stored in history:
        entry = stored
        # Release 0.1.0 repeated the reviewer's entry at each regrade.
        if _repeats_decision(stored, last_of_item.get(stored.review_item)):
            entry = under_earlier_decision(entry)
        if stored.verdict and not _score_fits_grades(stored):
            entry = replace(entry, score_parts=None)
        last_of_item[stored.review_item] = stored
        published.append(entry)
    return published


def _repeats_decision(entry: Entry, earlier: Entry | None) -> bool:
    def decision(step: Entry) -> tuple[object, ...]:
        return step.reviewer, step.status, step.evidence_grade, step.risk_level

    is_decided = entry.reviewer is not None and entry.status is not ClaimStatus.IN_REVIEW
    return is_decided and earlier is not None and decision(entry) == decision(earlier)


def _score_fits_grades(entry: Entry) -> bool:
    """The score sums up the graders' reading of the papers. It says nothing of grades that depart from that reading."""
    return any(
        (grading.evidence_grade, grading.risk_level) == (entry.evidence_grade, entry.risk_level)
        and is_borne_out(grading.evidence_grade, entry.papers)
        for grading in entry.gradings
    )
