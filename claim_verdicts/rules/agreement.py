"""When two gradings become a verdict, and which."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from claim_verdicts.vocabulary import CitedPaper, EvidenceGrade, Grading, Risk, Stance, Verdict

MIN_PAPERS = 3


class Doubt(StrEnum):
    """Why a person has to decide."""

    GRADE = "graders_differ_on_grade"
    RISK = "graders_differ_on_risk"
    BOTH = "graders_differ_on_both"
    NOT_BORNE_OUT = "grade_not_borne_out"


def verdict_of(grade: EvidenceGrade, risk: Risk) -> Verdict:
    """Well supported also means low risk."""
    if grade is EvidenceGrade.CONTRADICTED:
        return Verdict.NOT_SUPPORTED
    if grade is EvidenceGrade.INSUFFICIENT:
        return Verdict.LIMITED_RESEARCH
    return Verdict.WELL_SUPPORTED if (grade, risk) == (EvidenceGrade.STRONG, Risk.LOW) else Verdict.PARTIALLY_SUPPORTED


def doubt_about(first: Grading, second: Grading, papers: Sequence[CitedPaper]) -> Doubt | None:
    """Even a shared grade must rest on the joint reading of the papers, and not on what both models remember."""
    same_grade, same_risk = first.evidence_grade is second.evidence_grade, first.risk_level is second.risk_level
    if not (same_grade and same_risk):
        return Doubt.RISK if same_grade else Doubt.GRADE if same_risk else Doubt.BOTH
    count = Counter(paper.stance for paper in papers)
    borne_out = {
        EvidenceGrade.STRONG: count[Stance.SUPPORTS] >= 2,
        EvidenceGrade.MODERATE: count[Stance.SUPPORTS] + count[Stance.MIXED] >= 1,
        EvidenceGrade.INSUFFICIENT: True,
        EvidenceGrade.CONTRADICTED: count[Stance.CONTRADICTS] >= 1,
    }
    return None if borne_out[first.evidence_grade] else Doubt.NOT_BORNE_OUT
