"""Gradings that a person has to settle: their review items, and the entries that decisions on them make."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from claim_verdicts.rules.agreement import Doubt, verdict_of
from claim_verdicts.rules.history import standing, with_change
from claim_verdicts.storage import ledger_of
from claim_verdicts.vocabulary import CanonicalClaim, ClaimStatus, Entry, EvidenceGrade, Risk
from domain.errors import ConflictError, InputError
from domain.identifiers import content_id, fold
from domain.resolution import Candidate
from domain.review_queue import Action, Flag, ReviewItem, Topic
from knowledge_graph.decisions.handlers import Ruling, TopicHandler
from knowledge_graph.service import Service

_HOW = (
    "Accept with `to` naming a grader, override with `to` giving an evidence grade and then a risk level, "
    "or reject to withhold the verdict."
)


def record_entry(service: Service, claim: CanonicalClaim, entry: Entry, doubt: Doubt | None = None) -> None:
    """The same grades on the same papers are the same item, so a decision on it holds through a regrade."""
    queue, raiser = service.workspace.review, f"claim:{claim.id}"
    flags = [_flag(claim, entry, doubt)] if doubt else []
    if flags:
        queue.raise_flags(raiser, flags)
        item = queue.item(flags[0].id)
        entry = replace(_as_decided(entry, item) if item.decision else entry, review_item=item.id)
    ledger_of(service).append(claim.id, lambda history: with_change(entry, history))
    if not flags and entry.status is not ClaimStatus.COULD_NOT_CHECK:
        queue.raise_flags(raiser, [])


def chosen_grades(service: Service, item: ReviewItem | Flag, action: Action, to: Sequence[str]) -> dict[str, Any]:
    """The value of a decision. Raises ConflictError if a regrade has left the item behind."""
    entry = standing(ledger_of(service).record(_claim_id(item)).history)
    if entry.review_item != item.id:
        raise ConflictError(f"The claim has been graded again since item {item.id}. Decide its open item, if any.")
    words = [word for target in to for word in fold(target.replace(",", " ")).split()]
    if action is Action.ACCEPT:
        chosen = {(g.evidence_grade, g.risk_level) for g in entry.gradings if words in ([], [g.grader])}
        if len(chosen) != 1:
            raise InputError(f"Say with `to` whose grading to accept: {' or '.join(c.id for c in item.candidates)}.")
        return {"to": [*chosen.pop()]}
    if action is Action.OVERRIDE:
        if len(words) != 2 or words[0] not in [*EvidenceGrade] or words[1] not in [*Risk]:
            raise InputError(
                f"An override needs `to`: an evidence grade ({', '.join(EvidenceGrade)}) and then a risk level "
                f"({', '.join(Risk)})."
            )
        return {"to": words}
    if words:
        raise InputError(f"To {action} takes no `to`. {_HOW}")
    return {}


class DisputeHandler(TopicHandler):
    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        return chosen_grades(service, item, ruling.action, ruling.to)

    def apply(self, service: Service, item: ReviewItem) -> None:
        def following(history: Sequence[Entry]) -> Entry | None:
            entry = standing(history)
            return with_change(_as_decided(entry, item), history) if entry.review_item == item.id else None

        ledger_of(service).append(_claim_id(item), following)


def _as_decided(entry: Entry, item: ReviewItem) -> Entry:
    decision = item.history[-1]
    entry = replace(entry, verdict=None, evidence_grade=None, risk_level=None, reviewer=decision.reviewer)
    note = f" {decision.note}" if decision.note else ""
    if decision.action is Action.UNDO:
        return replace(entry, status=ClaimStatus.IN_REVIEW, detail=f"A reviewer undid the decision.{note}")
    if decision.action is Action.REJECT:
        return replace(entry, status=ClaimStatus.WITHHELD, detail=f"A reviewer withheld the verdict.{note}")
    grade, risk = EvidenceGrade(decision.value["to"][0]), Risk(decision.value["to"][1])
    entry = replace(entry, status=ClaimStatus.PUBLISHED, detail=f"A reviewer settled the grades.{note}")
    return replace(entry, verdict=verdict_of(grade, risk), evidence_grade=grade, risk_level=risk)


def _flag(claim: CanonicalClaim, entry: Entry, doubt: Doubt) -> Flag:
    candidates = tuple(Candidate(g.grader, f"{g.evidence_grade} evidence, {g.risk_level} risk") for g in entry.gradings)
    paper_ids = sorted(paper.id for paper in entry.papers)
    key = f"{claim.id}:{content_id(*(candidate.name for candidate in candidates), *paper_ids)}"
    detail = f"{entry.detail} `whel claims show {claim.id}` gives their reasons. Papers: {', '.join(paper_ids)}. {_HOW}"
    conditions = (entry.condition,) if entry.condition else ()
    return Flag(Topic.CLAIM_VERDICT, key, claim.text, doubt, detail, conditions=conditions, candidates=candidates)


def _claim_id(item: ReviewItem | Flag) -> str:
    return item.key.partition(":")[0]
