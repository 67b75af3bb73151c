"""Whether outcomes were analysed by sex. Adjusting, matching or balancing for sex is not that."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity import analysis_phrases as phrases
from scoring.sex_equity.findings import Evidence, SexDifference
from scoring.sex_equity.statements import Role, Statement


@dataclass(frozen=True, slots=True)
class Analysis:
    difference: SexDifference
    evidence: Evidence


def analysis_by_sex(statements: Sequence[Statement]) -> Analysis | None:
    """One difference found outweighs any number of outcomes without one."""
    analyses = []
    for statement in statements:
        if statement.role is Role.GENERAL or not statement.names_sex:
            continue
        text = phrases.CONTROLLED_FOR.sub("_", statement.text)
        if _reports_analysis(text):
            analyses.append(Analysis(_difference(text), statement.evidence))
    precedence = list(SexDifference)
    return min(analyses, key=lambda analysis: precedence.index(analysis.difference), default=None)


def _reports_analysis(text: str) -> bool:
    if phrases.NOT_DONE.search(text):
        return False
    if phrases.COMPARED.search(text) and not phrases.RECRUITING.search(text):
        return True
    return bool(phrases.ANALYSED.search(text)) and not phrases.BASELINE.search(text)


def _difference(text: str) -> SexDifference:
    clauses = [clause for clause in phrases.CLAUSE_END.split(text) if phrases.MENTIONS_SEX.search(clause)]
    if any(_shows_difference(clause) for clause in clauses):
        return SexDifference.FOUND
    if any(phrases.NO_DIFFERENCE.search(clause) for clause in clauses):
        return SexDifference.NONE_FOUND
    return SexDifference.NOT_STATED


def _shows_difference(clause: str) -> bool:
    """In "higher in women than men, consistent with earlier work" the direction comes first, and decides."""
    sameness = phrases.NO_DIFFERENCE.search(clause)
    if sameness is None:
        return bool(phrases.DIFFERENCE.search(clause)) and not phrases.ALIKE_IN_BOTH.search(clause)
    direction = phrases.DIRECTION.search(clause)
    return direction is not None and direction.start() < sameness.start()
