"""The ways in which prose says who was studied, or only seems to. `population` weighs them."""

import re

from scoring.sex_equity.wording import FEMALE, MALE, MODIFIERS, NUMBER, PEOPLE, SEX, Phrases, either

NAMES_FEMALES = re.compile(rf"\b{FEMALE}\b")
NAMES_MALES = re.compile(rf"\b{MALE}\b")

# --- Both sexes took part

_AND = rf"(?:,? (?:and|or|and/or|&) |/)(?:\d+ )?{MODIFIERS}"
_BOTH_SEXES = either(
    # "men and women", "female or male"
    rf"{MALE}{_AND}{FEMALE}",
    rf"{FEMALE}{_AND}{MALE}",
    # "of either sex"
    r"(?:both|either) (?:sex(?:es)?|genders?)",
    # "male-to-female ratio"
    rf"{SEX}(?: ?: ?|[ -]to[ -]){SEX}(?= ratio| ?=)",
    # "mostly young men", "half of them were women"
    rf"(?:mostly|mainly|predominantly|primarily|largely) (?:\w+ )?{SEX}",
    rf"(?:most|majority|half)\b[^.,;]{{0,40}} were {SEX}",
)
BOTH_SEXES = re.compile(rf"\b{_BOTH_SEXES}\b")

# --- One sex took part

_ALL_WERE = rf"all (?:(?:of )?(?:the )?(?:\d+ )?(?:{PEOPLE}|whom|them) )?were"
_TOOK_ONLY = r"(?:recruited|enrolled|included|studied) only"
ALL_ONE_SEX = re.compile(
    either(
        # "all 40 patients were women", "we enrolled only men"
        rf"\b(?:{_ALL_WERE}|{_TOOK_ONLY}) (?P<sex>{SEX})\b(?! (?:and|or)\b)",
        # "40 volunteers (all male)"
        rf"[(,;] ?all (?P<aside>{SEX})[),;]",
    )
)
# Only a whole sentence counts, since "women with diabetes were excluded" leaves the other women in.
SEX_EXCLUDED = re.compile(
    either(
        # "women were excluded from the study."
        r"^(?P<sex>women|men|females|males|(?:fe)?male (?=patients|participants|subjects))"
        r"(?:patients|participants|subjects)?"
        r" were excluded(?: from (?:the|this) (?:study|trial))?(?:\.|$| because| to avoid)",
        # "no women were enrolled."
        r"^no (?P<none>women|men|females|males) (?:were (?:enroll?ed|recruited|included)|participated|took part)"
        r"(?: in (?:the|this) (?:study|trial))?\.?$",
    )
)
SINGLE_CASE = re.compile(
    either(
        # "a 34-year-old woman"
        rf"\b(?:years?|y|yr|months?)[ -]old,? {MODIFIERS}{SEX}\b",
        # "the case of a young man"
        rf"\b(?:case of an?|in an?) {MODIFIERS}(?:wo)?man\b",
    )
)
# "women with migraine", "men aged 40 to 60"
AS_POPULATION = re.compile(
    rf"\b{SEX}\b,? (?:\w+ )?(?:\(?aged?|with|without|who|undergoing|attending|presenting|\(n ?=)"
)
# A sex word that stands for people, and is no mere adjective: "girls", "male subjects".
AS_NOUN = re.compile(
    r"\b(?:(?:fe)?males|wom[ae]n|m[ae]n|girls?|boys?|mothers|old (?:fe)?male|(?:fe)?male (?:subjects|adults))\b"
)
# Beside a sex word, a sign that those people were in the study: "were compared with men".
TOOK_PART = re.compile(r"\b(?:enroll?ed|recruited|randomi[sz]ed|included|participated|controls?|compared|than)\b")

# --- One sex is named, but it may not be the only one

# "adjusted for sex", "a female predominance", "being male"
SEX_AS_VARIABLE = re.compile(
    rf"\b(?:sex(?:es)?|genders?)\b|\b{SEX} (?:predominance|preponderance)|\bbeing (?:fe)?male\b"
)
SOME_WERE = re.compile(
    either(
        # "responders were female, and younger"
        rf"\b(?:were|was) {SEX}(?:[.,;)]| \(| and\b)",
        # "more common in women"
        rf"\bmore (?:\w+ ){{1,2}}(?:in|among) {SEX}\b",
    )
)
SUBSET = re.compile(
    either(
        # "30% of the women"
        rf"(?:%\)?|\d) (?:of|were) (?:the )?{SEX}\b",
        # "especially in women"
        rf"\b(?:especially|particularly|except|excluding) (?:\w+ ){{0,2}}{SEX}\b",
        # "of 800 adults, 90 women"
        rf"^(?:of|among) (?:the )?\d+ {MODIFIERS}(?:participants|adults|people|subjects),? \d+ {SEX}\b",
        # "the subgroup of 90 older women"
        rf"\b(?:subgroup|subset) of (?:\d+ )?{MODIFIERS}{SEX}\b",
    )
)
# At the start of a sentence: "2 women with rash", "among men who smoked".
SOME_OF_THEM = re.compile(rf"(?:(?:in|among) )?(?:the )?(?:\d+ )?{MODIFIERS}{SEX} (?:with|who|aged)\b")
EXCLUSION = re.compile(r"\b(?:exclu\w+|ineligible|not eligible)\b")

# --- Whether there was a study of real people at all

REVIEW = Phrases(
    # "this narrative review"
    r"this (?:\w+ )?(?:review|overview|commentary|editorial)",
    # "the options are briefly discussed"
    r"(?:is|are) (?:\w+ly )?(?:reviewed|discussed|summari[sz]ed)",
    # "the article reviews", "we summarise"
    r"(?:article|paper|chapter) (?:\w+ )?(?:reviews?|summari[sz]es|discuss(?:es)?)",
    r"we (?:review|discuss|summari[sz]e)",
)
# The words of health-economic modelling: "a hypothetical cohort", "a markov model".
MODELLED = Phrases(
    r"base[ -]case",
    r"hypothetical (?:\S+ ){0,3}(?:cohorts?|patients?|wom[ae]n|m[ae]n)",
    r"(?:markov|decision|decision[ -]analy\w+|state[ -]transition|microsimulation) (?:\w+ )?model",
)
# A number of people ("40 patients", "n = 40"), or a verb that reports work ("we measured").
STUDY_DONE = re.compile(
    either(
        rf"{NUMBER} {MODIFIERS}(?:{PEOPLE}|{SEX})\b",
        r"\b(?:were|was|we \w+ed|will be|underwent|received)\b",
        r"\bn ?= ?\d",
    )
)
