"""When two gradings become a verdict, and which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from claim_verdicts.vocabulary import CitedPaper, Entry, EvidenceGrade, Grading, Risk, Stance, Verdict

MIN_PAPERS = 3


class Doubt(StrEnum):
    """Why a person has to decide."""

    GRADE = "graders_differ_on_grade"
    RISK = "graders_differ_on_risk"
    BOTH = "graders_differ_on_both"
    NOT_BORNE_OUT = "grade_not_borne_out"

    @property
    def sentence(self) -> str:
        return {
            Doubt.GRADE: "The graders differ on the evidence grade.",
            Doubt.RISK: "The graders agree on the evidence grade and differ on the risk level.",
            Doubt.BOTH: "The graders differ on the evidence grade and on the risk level.",
            Doubt.NOT_BORNE_OUT: "The graders agree on a grade that their reading of the papers does not bear out.",
        }[self]


def verdict_of(grade: EvidenceGrade, risk: Risk) -> Verdict:
    """Well supported also means low risk."""
    if grade is EvidenceGrade.CONTRADICTED:
        return Verdict.NOT_SUPPORTED
    if grade is EvidenceGrade.INSUFFICIENT:
        return Verdict.LIMITED_RESEARCH
    return Verdict.WELL_SUPPORTED if (grade, risk) == (EvidenceGrade.STRONG, Risk.LOW) else Verdict.PARTIALLY_SUPPORTED


def with_grades(entry: Entry, grade: EvidenceGrade, risk: Risk) -> Entry:
    return replace(entry, verdict=verdict_of(grade, risk), evidence_grade=grade, risk_level=risk)


def doubt_about(first: Grading, second: Grading, papers: Sequence[CitedPaper]) -> Doubt | None:
    same_grade = first.evidence_grade is second.evidence_grade
    same_risk = first.risk_level is second.risk_level
    if not same_grade:
        return Doubt.GRADE if same_risk else Doubt.BOTH
    if not same_risk:
        return Doubt.RISK
    return None if is_borne_out(first.evidence_grade, papers) else Doubt.NOT_BORNE_OUT


def is_borne_out(grade: EvidenceGrade, papers: Sequence[CitedPaper]) -> bool:
    """Even a shared grade must rest on the joint reading of the papers, and not on what both models remember."""
    count = Counter(paper.stance for paper in papers)
    borne_out = {
        EvidenceGrade.STRONG: count[Stance.SUPPORTS] >= 2,
        EvidenceGrade.MODERATE: count[Stance.SUPPORTS] + count[Stance.MIXED] >= 1,
        EvidenceGrade.INSUFFICIENT: True,
        EvidenceGrade.CONTRADICTED: count[Stance.CONTRADICTS] >= 1,
    }
    return borne_out[grade]
