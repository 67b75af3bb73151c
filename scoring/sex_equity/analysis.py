"""Whether outcomes were analysed by sex. Adjusting, matching or balancing for sex is not that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.findings import Evidence, SexDifference
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.wording import FEMALE, MALE, PEOPLE, SEX

_VARIABLE = r"(?:sex|gender)\b"
_LIST = r"(?:[\w()'-]+(?: [\w()'-]+){0,3}(?:,|,? and|,? or|,? nor) ){0,6}(?:the |patient'?s?'? |fe)?(?:male )?"
_MENTION = re.compile(rf"\b(?:sex(?:es)?|genders?|{SEX})\b")
_CONTROLLED_FOR = re.compile(
    r"\b(?:adjust\w*|controll?(?:ed|ing)|correct(?:ed|ing)|match(?:ed|ing)|accounting|standardi[sz]ed|weighted|balanced"
    rf"|covariates?|confounders?|independent(?:ly)? of)\b[^.;]{{0,160}}?\b{_VARIABLE}"
    rf"|\b{_VARIABLE}[^.;]{{0,50}}?[ -](?:matched|adjusted|standardi[sz]ed|as (?:a )?covariates?)\b"
    rf"|\b(?:randomi[sz]\w+|allocat\w+|sampl\w+|minimi[sz]\w+)\b[^.;]{{0,60}}\bstratif\w+[^.;]{{0,80}}?\b{_VARIABLE}"
    rf"|\bstratified random\w+[^.;]{{0,80}}?\b{_VARIABLE}"
)
_BASELINE = re.compile(
    r"\b(?:at baseline|baseline characteristics|demographic\w*|(?:sex|gender) (?:distribution|ratio|composition)"
    r"|(?:groups?|arms|cohorts|controls)\b[^.;]{0,80}\b(?:regard|respect|terms|differ\w* in|similar in|comparable)"
    rf"|differences? (?:\w+ ){{0,2}}in {_LIST}{_VARIABLE}(?![ -]specific)|likely to be {SEX}"
    rf"|(?:proportion|percentage|number) of {SEX})"
)
_NOT_DONE = re.compile(
    r"\b(?:not|never|nor|no)\b (?:\w+ ){0,3}(?:analy[sz]\w+|reported|stratified|disaggregated"
    r"|examined|assessed|broken)\b"
    r"|\b(?:analys[ie]s)\b[^.;]{0,40}\b(?:was|were|could) not\b|\b(?:future|further) (?:research|studies|work|trials)\b"
    r"|\b(?:too small|underpowered|precluded)\b"
)
_EFFECT = r"(?:associated|correlat\w+|related|predict\w+|affect\w*|influenc\w+|modif\w+|depend\w*|risk factors?|effect)"
_ANALYSED = re.compile(
    rf"\b(?:stratified|disaggregated|analy[sz]\w+|subgroups?|differ\w*|var(?:y|ied)|compared|examined|reported)\b"
    rf"[^.;]{{0,50}}\b(?:by|according to|across|defined by) {_LIST}{_VARIABLE}"
    rf"|\b{_VARIABLE}[ -](?:specific|stratified|disaggregated|based|related|dependent"
    rf"|differences?|interactions?|effects?)"
    rf"|\b{_VARIABLE}[ -](?:by|x|×)[ -]\w+|\w[ -](?:x|×)[ -]{_VARIABLE}|-by-{_VARIABLE}"
    rf"|\binteractions?\b[^.;]{{0,50}}\b{_VARIABLE}|\b(?:regardless|irrespective) of {_LIST}{_VARIABLE}"
    rf"|\b(?:un)?{_EFFECT} (?:with|to|by|of|on|were) {_LIST}{_VARIABLE}"
    rf"|\b{_VARIABLE}[^.;]{{0,120}}?\b(?:w(?:as|ere)|did|had|is|are) (?:\w+ ){{0,3}}{_EFFECT}"
    r"|\b(?:between|in|for|across) (?:the |both |the 2 )?(?:sexes|genders)\b"
    rf"|\bsubgroup analys[ie]s\b[^.;]{{0,120}}\b{SEX} and {SEX}\b"
    rf"|\bseparately (?:for|in|among) {SEX}|\b{SEX} and {SEX} (?:\w+ ){{0,2}}separately"
)
_CONTRAST = r"(?:than|compared (?:with|to)|versus|vs\.?|but not|whereas|while|relative to)"
_COMPARED = re.compile(
    "|".join(
        rf"\b{a}\b[^.;]{{0,120}}?\b{_CONTRAST} (?:\S+ ){{0,4}}{b}\b"
        rf"|\b(?:between|both|similar (?:in|for|among)|both in) {a}(?: {PEOPLE})? and (?:in )?{b}\b"
        rf"|\d\S{{0,12}} (?:in|for|among|of) {a}\b[^.;]{{0,60}}\d\S{{0,12}} (?:in|for|among|of) {b}\b"
        for a, b in ((FEMALE, MALE), (MALE, FEMALE))
    )
    + rf"|\b{SEX}(?: \([^()]{{0,60}}\)[^.]{{0,240}}?)? were (?:significantly )?(?:more|less) likely to (?!be\b)"
)
_RECRUITING = re.compile(r"\b(?:enroll?ed|recruited|eligible|included|invited|participated)\b")
_NO_DIFFERENCE = re.compile(
    r"\b(?:no (?:[\w×-]+ ){0,6}(?:differences?|interactions?|effects?|associations?|heterogeneity|influence)|unaffected"
    r"|not (?:an? )?(?:\w+ly )?(?:significant|independent|predict\w*|differ\w*|var(?:y|ied)|affect\w*"
    r"|influenc\w+|modif\w+|associated|correlate\w*|related|depend)"
    r"|similar(?:ly)?|comparable|the same|consistent(?! with)|equally|regardless|irrespective|unrelated|neither)\b"
)
_DIFFERENCE = re.compile(
    r"\b(?:higher|lower|greater|larger|smaller|more|less|better|worse|stronger|but not|only in|differed|significant\w*"
    r"|associated|predict\w+)\b"
)
_DIRECTION = re.compile(rf"\b(?:higher|lower|greater|larger|smaller|more|less|better|worse)\b[^.;]{{0,30}}\b{SEX}\b")
_ALIKE_IN_BOTH = re.compile(rf"\bboth (?:sexes|genders|{SEX} and {SEX})\b")
_CLAUSE = re.compile(r";|\b(?:but|whereas|although|however|while)\b(?! not)")


@dataclass(frozen=True, slots=True)
class Analysis:
    difference: SexDifference
    evidence: Evidence


def analysis_by_sex(statements: Sequence[Statement]) -> Analysis | None:
    """One difference found outweighs any number of outcomes without one."""
    found = [
        Analysis(_difference(text), each.evidence)
        for each in statements
        if each.role is not Role.GENERAL and each.names_sex and (text := _analysing(each.text))
    ]
    return min(found, key=lambda analysis: list(SexDifference).index(analysis.difference), default=None)


def _analysing(sentence: str) -> str | None:
    text = _CONTROLLED_FOR.sub("_", sentence)
    if _NOT_DONE.search(text):
        return None
    if _COMPARED.search(text) and not _RECRUITING.search(text):
        return text
    return text if _ANALYSED.search(text) and not _BASELINE.search(text) else None


def _shows_difference(clause: str) -> bool:
    """In "higher in women than men, consistent with earlier work" the direction comes first, and decides."""
    same, differs = _NO_DIFFERENCE.search(clause), _DIRECTION.search(clause)
    if same is None:
        return bool(_DIFFERENCE.search(clause)) and not _ALIKE_IN_BOTH.search(clause)
    return differs is not None and differs.start() < same.start()


def _difference(text: str) -> SexDifference:
    clauses = [clause for clause in _CLAUSE.split(text) if _MENTION.search(clause)]
    if any(map(_shows_difference, clauses)):
        return SexDifference.FOUND
    return SexDifference.NONE_FOUND if any(map(_NO_DIFFERENCE.search, clauses)) else SexDifference.NOT_STATED
