"""Gradings that a person has to settle: their queue items, and the entries that decisions on them make."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from claim_verdicts.dispute_view import dispute_view
from claim_verdicts.rules.agreement import Doubt, with_grades
from claim_verdicts.rules.history import standing, under_earlier_decision, with_change
from claim_verdicts.storage import ledger_of
from claim_verdicts.views import papers_status
from claim_verdicts.vocabulary import CanonicalClaim, ClaimStatus, Entry, EvidenceGrade, Risk
from domain.errors import ConflictError, InputError
from domain.identifiers import content_id, fold
from domain.resolution import Candidate
from domain.review_queue import Action, Decision, Flag, ReviewItem, Topic
from knowledge_graph.decisions.handlers import Ruling, TopicHandler
from knowledge_graph.decisions.views import ItemView
from knowledge_graph.service import Service

_HOW = (
    "Accept with `to` naming a grader, override with `to` giving an evidence grade and then a risk level, "
    "or reject to withhold the verdict."
)


def record_entry(service: Service, claim: CanonicalClaim, entry: Entry, doubt: Doubt | None = None) -> None:
    """The same grades on the same papers are the same item, so a decision on it holds through a regrade."""
    queue = service.workspace.review
    raiser = f"claim:{claim.id}"
    if doubt:
        flag = _flag(claim, entry, doubt)
        queue.raise_flags(raiser, [flag])
        entry = replace(entry, review_item=flag.id)
        decision = queue.item(flag.id).decision
        if decision:
            entry = under_earlier_decision(_as_decided(entry, decision))
    ledger_of(service).append(claim.id, lambda history: with_change(entry, history))
    if not doubt and not entry.is_outage:
        queue.raise_flags(raiser, [])


class DisputeHandler(TopicHandler):
    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        """Raises ConflictError if a regrade has left the item behind."""
        entry = standing(ledger_of(service).record(_claim_id(item)).history)
        if entry.review_item != item.id:
            raise ConflictError(f"The claim has been graded again since item {item.id}. Decide its open item, if any.")
        words = [word for target in ruling.to for word in fold(target.replace(",", " ")).split()]
        if ruling.action is Action.ACCEPT:
            return {"to": _accepted_grades(entry, words)}
        if ruling.action is Action.OVERRIDE:
            return {"to": _own_grades(words)}
        if words:
            raise InputError(f"To {ruling.action} takes no `to`. {_HOW}")
        return {}

    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        return dispute_view(item, ledger_of(service).record(_claim_id(item)), papers_status(service))

    def apply(self, service: Service, item: ReviewItem) -> None:
        def following(history: Sequence[Entry]) -> Entry | None:
            entry = standing(history)
            if entry.review_item != item.id:
                return None
            return with_change(_as_decided(entry, item.history[-1]), history)

        ledger_of(service).append(_claim_id(item), following)


def _accepted_grades(entry: Entry, words: list[str]) -> list[str]:
    """`words` name a grader. They may be left out where both gave the same grades."""
    named = [grading for grading in entry.gradings if words in ([], [grading.grader])]
    grades = {(grading.evidence_grade, grading.risk_level) for grading in named}
    if len(grades) != 1:
        graders = " or ".join(grading.grader for grading in entry.gradings)
        raise InputError(f"Say with `to` whose grading to accept: {graders}.")
    return list(grades.pop())


def _own_grades(words: list[str]) -> list[str]:
    if len(words) != 2 or words[0] not in list(EvidenceGrade) or words[1] not in list(Risk):
        raise InputError(
            f"An override needs `to`: an evidence grade ({', '.join(EvidenceGrade)}) and then a risk level "
            f"({', '.join(Risk)})."
        )
    return words


def _as_decided(entry: Entry, decision: Decision) -> Entry:
    entry = replace(entry, verdict=None, evidence_grade=None, risk_level=None, reviewer=decision.reviewer)
    note = f" {decision.note}" if decision.note else ""
    if decision.action is Action.UNDO:
        return replace(entry, status=ClaimStatus.IN_REVIEW, detail=f"A reviewer undid the decision.{note}")
    if decision.action is Action.REJECT:
        return replace(entry, status=ClaimStatus.WITHHELD, detail=f"A reviewer withheld the verdict.{note}")
    grade, risk = decision.value["to"]
    entry = replace(entry, status=ClaimStatus.PUBLISHED, detail=f"A reviewer settled the grades.{note}")
    return with_grades(entry, EvidenceGrade(grade), Risk(risk))


def _flag(claim: CanonicalClaim, entry: Entry, doubt: Doubt) -> Flag:
    candidates = tuple(Candidate(grading.grader, grading.summary) for grading in entry.gradings)
    paper_ids = sorted(paper.id for paper in entry.papers)
    key = f"{claim.id}:{content_id(*(candidate.name for candidate in candidates), *paper_ids)}"
    detail = f"{entry.detail} `whel claims show {claim.id}` gives their reasons. Papers: {', '.join(paper_ids)}. {_HOW}"
    return Flag(
        topic=Topic.CLAIM_VERDICT,
        key=key,
        text=claim.text,
        reason=doubt,
        detail=detail,
        conditions=(entry.condition,) if entry.condition else (),
        candidates=candidates,
    )


def _claim_id(item: ReviewItem | Flag) -> str:
    return item.key.partition(":")[0]
