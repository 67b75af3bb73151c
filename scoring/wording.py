"""Cues in the wording of a result: hedges, negations, and whether it speaks of a benefit.

These are word lists. They decide only what is quoted in full or shown to a person, and never set a score.
"""

import re

from domain.english import IMPLIED_NEGATIONS, NEGATIONS, any_of

_NEGATIVE_RESULT = r"ineffective|insufficient|non-?significant(?:ly)?|insignificant(?:ly)?"
# Forum posts often drop the apostrophe: "didnt".
_BARE_CONTRACTION = r"(?:did|does|do|was|is|has)nt"
_NEGATION = re.compile(
    rf"\b(?:{any_of(NEGATIONS | IMPLIED_NEGATIONS)}|{_NEGATIVE_RESULT}|{_BARE_CONTRACTION})\b|n['’]t\b", re.IGNORECASE
)
# "may help", "low-certainty evidence"
_HEDGE = re.compile(
    r"\b(?:may|might|could|maybe|perhaps|possibl[ey]|probabl[ey]|potential(?:ly)?|likely|suggest\w*|appear(?:s|ed)?"
    r"|seem(?:s|ed)?|tend(?:s|ed)?|trend|uncertain|unclear|preliminary|hypothesi\w+|whether|if|think"
    r"|(?:low|limited|weak)[- ](?:quality|certainty|evidence))\b",
    re.IGNORECASE,
)
# "reduced pain", "it worked"
_BENEFIT = re.compile(
    r"\b(?:reduc\w+|improv\w+|reliev\w+|relief|alleviat\w+|lower(?:s|ed)?|decreas\w+|superior|better|effective(?:ly)?"
    r"|efficacious|benefi\w+|help(?:s|ed)?|work(?:s|ed)?)\b",
    re.IGNORECASE,
)
# "no significant difference", "was not better than"
_NO_DIFFERENCE = re.compile(
    r"\bineffective\b|\b(?:no|not)\b(?: \w+){0,2} (?:differ\w*|effect|change|more than|better than)\b", re.IGNORECASE
)
# Phrases that hold a negation and deny nothing: "not only".
_NO_NEGATION = re.compile(r"\b(?:not only|with (?:or|and) without)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[;.](?:\s|$)|\b(?:but|whereas|while|although|though|however)\b", re.IGNORECASE)
# The one denial that comes after its verb: "reduced pain no more than placebo".
_NO_BETTER = re.compile(r"\bno (?:more|better) than\b", re.IGNORECASE)
# How far before "reduce" a "not" still governs it: "no statistically significant reduction".
_NEGATION_SCOPE_WORDS = 6


def qualifiers(text: str) -> frozenset[str]:
    """Which of "negation" and "hedge" the text has."""
    text = _NO_NEGATION.sub("", text)
    return frozenset(name for name, cue in (("negation", _NEGATION), ("hedge", _HEDGE)) if cue.search(text))


def states_benefit(text: str) -> bool:
    """Some clause speaks of a benefit and does not negate it."""
    return any(_benefit_stands(clause) for clause in _clauses(text))


def denies_benefit(text: str) -> bool:
    """It says that there was no benefit or no difference, and no clause says otherwise."""
    return not states_benefit(text) and bool(_BENEFIT.search(text) or _NO_DIFFERENCE.search(text))


def _clauses(text: str) -> list[str]:
    return _CLAUSE_END.split(_NO_NEGATION.sub("", text))


def _benefit_stands(clause: str) -> bool:
    """Only the first cue is judged: in "did not reduce pain or improve sleep", the "not" governs both."""
    found = _BENEFIT.search(clause)
    if not found or _NO_BETTER.search(clause):
        return False
    words_before = clause[: found.start()].split()[-_NEGATION_SCOPE_WORDS:]
    return not _NEGATION.search(" ".join(words_before))
