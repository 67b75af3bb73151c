"""The ways in which prose reports an analysis by sex and its result, or only seems to. `analysis` weighs them."""

import re

from domain.english import NEGATIONS, any_of
from scoring.sex_equity.wording import FEMALE, MALE, PEOPLE, SEX, either


def _gap(characters: int) -> str:
    """Any text of up to this length that stays within one clause. With a `?` after it, as little as will do."""
    return rf"[^.;]{{0,{characters}}}"


_VARIABLE = r"(?:sex|gender)\b"
_LIST_ITEM = r"[\w()'-]+(?: [\w()'-]+){0,3}(?:,|,? and|,? or|,? nor) "
# Sex, perhaps after other variables: "age, body mass index and female sex".
_LISTED_VARIABLE = rf"(?:{_LIST_ITEM}){{0,6}}(?:the |patient'?s?'? |fe)?(?:male )?{_VARIABLE}"

MENTIONS_SEX = re.compile(rf"\b(?:sex(?:es)?|genders?|{SEX})\b")
CLAUSE_END = re.compile(r";|\b(?:but|whereas|although|however|while)\b(?! not)")

# --- What is no analysis by sex

_ADJUSTING = (
    r"(?:adjust\w*|controll?(?:ed|ing)|correct(?:ed|ing)|match(?:ed|ing)|accounting|standardi[sz]ed|weighted|balanced"
    r"|covariates?|confounders?|independent(?:ly)? of)"
)
CONTROLLED_FOR = re.compile(
    either(
        # "adjusted for age and sex"
        rf"\b{_ADJUSTING}\b{_gap(160)}?\b{_VARIABLE}",
        # "sex-matched", "with sex as a covariate"
        rf"\b{_VARIABLE}{_gap(50)}?[ -](?:matched|adjusted|standardi[sz]ed|as (?:a )?covariates?)\b",
        # "randomisation was stratified by sex", "stratified randomisation by sex"
        rf"\b(?:randomi[sz]\w+|allocat\w+|sampl\w+|minimi[sz]\w+)\b{_gap(60)}\bstratif\w+{_gap(80)}?\b{_VARIABLE}",
        rf"\bstratified random\w+{_gap(80)}?\b{_VARIABLE}",
    )
)
_MAKEUP_OF_GROUPS = either(
    # "at baseline", "sex ratio"
    r"at baseline|baseline characteristics|demographic\w*|(?:sex|gender) (?:distribution|ratio|composition)",
    # "the groups were alike in terms of"
    rf"(?:groups?|arms|cohorts|controls)\b{_gap(80)}\b(?:regard|respect|terms|differ\w* in|similar in|comparable)",
    # "no difference in age or sex"
    rf"differences? (?:\w+ ){{0,2}}in {_LISTED_VARIABLE}(?![ -]specific)",
    # "more likely to be male", "the proportion of women"
    rf"likely to be {SEX}",
    rf"(?:proportion|percentage|number) of {SEX}",
)
# Sex is what the groups are compared on, and not what an outcome is divided by.
BASELINE = re.compile(rf"\b{_MAKEUP_OF_GROUPS}")
# The others can stand in a finding, as in "neither sex reported pain".
_DENIES_VERB = any_of(NEGATIONS - {"cannot", "neither", "none", "without"})
NOT_DONE = re.compile(
    either(
        # "results were not broken down by sex"
        rf"\b{_DENIES_VERB}\b (?:\w+ ){{0,3}}"
        r"(?:analy[sz]\w+|reported|stratified|disaggregated|examined|assessed|broken)\b",
        # "analysis by sex was not possible"
        rf"\banalys[ie]s\b{_gap(40)}\b(?:was|were|could) not\b",
        # "future studies should", "the sample was too small"
        r"\b(?:future|further) (?:research|studies|work|trials)\b",
        r"\b(?:too small|underpowered|precluded)\b",
    )
)
# In "both men and women were eligible" the sexes stand side by side, but are not compared.
RECRUITING = re.compile(r"\b(?:enroll?ed|recruited|eligible|included|invited|participated)\b")

# --- An analysis by sex

_ANALYSING = r"(?:stratified|disaggregated|analy[sz]\w+|subgroups?|differ\w*|var(?:y|ied)|compared|examined|reported)"
_EFFECT = r"(?:associated|correlat\w+|related|predict\w+|affect\w*|influenc\w+|modif\w+|depend\w*|risk factors?|effect)"
ANALYSED = re.compile(
    either(
        # "did not differ by age or sex"
        rf"\b{_ANALYSING}\b{_gap(50)}\b(?:by|according to|across|defined by) {_LISTED_VARIABLE}",
        # "sex-specific", "gender differences"
        rf"\b{_VARIABLE}[ -](?:specific|stratified|disaggregated|based|related|dependent|differences?|interactions?"
        r"|effects?)",
        # "sex-by-treatment", "group x sex", "treatment-by-sex", "an interaction with sex"
        rf"\b{_VARIABLE}[ -](?:by|x|×)[ -]\w+",
        rf"\w[ -](?:x|×)[ -]{_VARIABLE}",
        rf"-by-{_VARIABLE}",
        rf"\binteractions?\b{_gap(50)}\b{_VARIABLE}",
        # "regardless of sex"
        rf"\b(?:regardless|irrespective) of {_LISTED_VARIABLE}",
        # "was unrelated to sex", "female sex was associated with"
        rf"\b(?:un)?{_EFFECT} (?:with|to|by|of|on|were) {_LISTED_VARIABLE}",
        rf"\b{_VARIABLE}{_gap(120)}?\b(?:w(?:as|ere)|did|had|is|are) (?:\w+ ){{0,3}}{_EFFECT}",
        # "between the sexes"
        r"\b(?:between|in|for|across) (?:the |both |the 2 )?(?:sexes|genders)\b",
        # "subgroup analyses of men and women"
        rf"\bsubgroup analys[ie]s\b{_gap(120)}\b{SEX} and {SEX}\b",
        # "separately for women", "men and women were analysed separately"
        rf"\bseparately (?:for|in|among) {SEX}",
        rf"\b{SEX} and {SEX} (?:\w+ ){{0,2}}separately",
    )
)
_CONTRAST = r"(?:than|compared (?:with|to)|versus|vs\.?|but not|whereas|while|relative to)"
_FIGURE_FOR = r"\d\S{0,12} (?:in|for|among|of)"


def _comparisons(first: str, second: str) -> list[str]:
    return [
        # "higher in women than in men"
        rf"\b{first}\b{_gap(120)}?\b{_CONTRAST} (?:\S+ ){{0,4}}{second}\b",
        # "similar in women and men"
        rf"\b(?:between|both|similar (?:in|for|among)|both in) {first}(?: {PEOPLE})? and (?:in )?{second}\b",
        # "12% in women and 8% in men"
        rf"{_FIGURE_FOR} {first}\b{_gap(60)}{_FIGURE_FOR} {second}\b",
    ]


# The other sex goes unnamed: "women were more likely to stop", "women (or 1.4) and smokers were less likely to stop".
_MORE_LIKELY = rf"\b{SEX}(?: \([^()]{{0,60}}\)[^.]{{0,240}}?)? were (?:significantly )?(?:more|less) likely to (?!be\b)"
COMPARED = re.compile(either(*_comparisons(FEMALE, MALE), *_comparisons(MALE, FEMALE), _MORE_LIKELY))

# --- What it found

_SAMENESS = either(
    # "no significant sex difference"
    r"no (?:[\w×-]+ ){0,6}(?:differences?|interactions?|effects?|associations?|heterogeneity|influence)",
    "unaffected",
    # "did not significantly differ"
    r"not (?:an? )?(?:\w+ly )?(?:significant|independent|predict\w*|differ\w*|var(?:y|ied)|affect\w*"
    r"|influenc\w+|modif\w+|associated|correlate\w*|related|depend)",
    # "was similar"
    r"similar(?:ly)?|comparable|the same|consistent(?! with)|equally|regardless|irrespective|unrelated|neither",
)
NO_DIFFERENCE = re.compile(rf"\b{_SAMENESS}\b")
_COMPARATIVE = "higher|lower|greater|larger|smaller|more|less|better|worse"
# "was higher", "only in women"
DIFFERENCE = re.compile(
    rf"\b(?:{_COMPARATIVE}|stronger|but not|only in|differed|significant\w*|associated|predict\w+)\b"
)
# "higher in women"
DIRECTION = re.compile(rf"\b(?:{_COMPARATIVE})\b{_gap(30)}\b{SEX}\b")
# In "significantly lower in both sexes" the difference is between the arms.
ALIKE_IN_BOTH = re.compile(rf"\bboth (?:sexes|genders|{SEX} and {SEX})\b")
