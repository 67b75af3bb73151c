"""The ways in which a sentence counts people. `tallies` and `groups` decide what a match is worth.

The named groups are `n` (a count), `sex`, `size` (the whole that `n` is part of), `percent` (a share given in place of
a count), `share` (one given beside a count), and `were` (a verb which shows that a group is being divided).
"""

import re

from scoring.sex_equity.wording import ANIMALS, FEMALE, MODIFIERS, NUMBER, PEOPLE, SEX, either

# --- Parts

_COUNT = rf"(?P<n>{NUMBER})"
_DIGITS = r"\d{1,8}"
_SEX = rf"(?P<sex>{SEX})"
_SEX_OR_INITIAL = rf"{SEX}|[mf]"
# The end of a word that no hyphen or apostrophe carries on, as they do in male-dominated and women's.
_WORD_ENDS = r"\b(?![-'])"
# "52.5%", but not the end of a range (40-60%) nor the second of two arms' shares (40% and 60%).
_PERCENT = r"(?<![\d.,-])(?<!% and )(?P<percent>\d{1,3}(?:\.\d{1,2})?)%"
_SHARE = r"(?P<share>\d{1,3}(?:\.\d+)?)%"
# " (60%)"
_MAYBE_SHARE = rf"(?: ?\({_SHARE}\))?"
# "of the 200 enrolled patients ", or only "patients "
_MAYBE_OF_EVERYONE = (
    rf"(?:of (?:the |all |our )?(?:\d+ )?(?:\S+ ){{0,2}}(?:{PEOPLE}|sample|cohort|population|total) |{PEOPLE} )?"
)
# "were ", "of whom were "
_WERE = r"(?P<were>(?:of (?:whom|them|which|these) )?(?:were|was|are|being|identified as) )"
_JOINED_TO_OTHER_SEX = rf"(?:,? (?:and|or|and/or|&|to) | ?[/:] ?){MODIFIERS}{SEX}\b"
_ITS_OWN_NUMBER = r" ?[(,:=] ?(?:n ?= ?)?\d"
# The 120 of `120 men and women` counts both sexes, but that of `120 men and women (n = 80)` counts the men.
_NOT_OF_BOTH = rf"(?!{_JOINED_TO_OTHER_SEX}(?!{_ITS_OWN_NUMBER}))"

# --- A number of people: "200 healthy volunteers", "120 (60%) women", "n = 12"

SIZE = re.compile(
    either(
        rf"{_COUNT}{_MAYBE_SHARE} {MODIFIERS}(?P<noun>{PEOPLE}|{SEX}){_WORD_ENDS}",
        rf"\bn ?= ?(?P<bare>{_DIGITS})\b(?!\.\d)",
    )
)

# --- A number or a share of one sex

# "120 of the 200 patients (60%) were women"
_COUNT_OF_SIZE_WERE = re.compile(
    rf"{_COUNT}(?: \([\d.]+%\))? (?:out )?of (?:the )?(?P<size>{_DIGITS}) (?:{MODIFIERS}{PEOPLE})?"
    rf"{_MAYBE_SHARE} ?{_WERE}{_SEX}\b"
)
# "120 patients (60%) were women"
_COUNT_WERE = re.compile(rf"{_COUNT}(?: {PEOPLE})?{_MAYBE_SHARE} {_MAYBE_OF_EVERYONE}{_WERE}{_SEX}\b{_NOT_OF_BOTH}")
# "120 healthy women"
_COUNT_THEN_SEX = re.compile(rf"{_COUNT}{_MAYBE_SHARE} {MODIFIERS}{_SEX}{_WORD_ENDS}{_NOT_OF_BOTH}")
# "women (n = 120)", "female: 120;"
_SEX_THEN_COUNT = re.compile(
    rf"\b{_SEX}(?: {PEOPLE})?(?: ?[(,:] ?n ?= ?| ?= ?| ?: )(?P<n>{_DIGITS})"
    r"(?![\d%/:]|\.\d)"  # not a share, a ratio or a decimal
    r"(?=[),;]| \(|\.?$)"  # and with no unit after it
)
# "60% female", "60% of the patients were women"
_PERCENT_THEN_SEX = re.compile(rf"{_PERCENT}\)? (?:{_MAYBE_OF_EVERYONE}{_WERE})?{_SEX}{_WORD_ENDS}{_NOT_OF_BOTH}")
_STARTS_LIST_ITEM = r"(?:(?<=[(;] )|(?<=\()|(?<=, ))"
# "(mean age 54; female sex, 60%)"
_SEX_THEN_PERCENT = re.compile(rf"{_STARTS_LIST_ITEM}{_SEX}(?: sex| gender)?[,:=]? ?{_PERCENT}(?=[),;])")
# "were mostly women (n = 120, 60%)"
_WERE_SEX_THEN_PERCENT = re.compile(
    rf"(?P<were>were|was) (?:mostly |mainly |predominantly )?{_SEX} \((?:n ?= ?\d+[,;] )?{_PERCENT}\)"
)
# The order matters: a sex word goes to the first form that reads it.
ONE_SEX_FORMS = (
    _COUNT_OF_SIZE_WERE,
    _COUNT_WERE,
    _COUNT_THEN_SEX,
    _SEX_THEN_COUNT,
    _PERCENT_THEN_SEX,
    _SEX_THEN_PERCENT,
    _WERE_SEX_THEN_PERCENT,
)

# --- Both sexes at once

_FIRST_COUNT = rf"(?P<first_n>{_DIGITS})"
_SECOND_COUNT = rf"(?P<second_n>{_DIGITS})"
# "12m, 8f", "27 f/18 m"
_COUNTS_WITH_INITIALS = re.compile(
    rf"(?<![\w.]){_FIRST_COUNT} ?(?P<first_sex>[mf])(?:[,;/:]| and| /) ?{_SECOND_COUNT} ?(?P<second_sex>[mf])\b"
)
# "male/female: 12/8", "m:f ratio was 3:2"
_SEXES_THEN_COUNTS = re.compile(
    rf"\b(?P<first_sex>{_SEX_OR_INITIAL}) ?[/:] ?(?P<second_sex>{_SEX_OR_INITIAL})\b(?P<ratio> ratio)?(?: was| of)?"
    rf"[ ,:=(]{{1,3}}{_FIRST_COUNT} ?[/:] ?{_SECOND_COUNT}(?!\d|\.\d|%)"
)
BOTH_SEXES_FORMS = (_COUNTS_WITH_INITIALS, _SEXES_THEN_COUNTS)
IS_FEMALE = re.compile(rf"{FEMALE}|f")

# --- What stands before a number. These are matched against the text up to it, and so end in $.

# It may be a part of a group that was just named: "patients (", "including ".
INTRODUCES_PART = re.compile(r"(?:[(;,:]|\bincluding|\bof whom|\bof which|\bwith|\b(?:number|no\.) of) ?$")
_APPROXIMATE = "over|about|around|approximately|nearly|almost|some|than|least|most|up to|estimated"
_RATE_OR_RANGE = r"per|every|\d to|\d in|and \d+ or"
_LABEL = "aged?|stage|grade|type|phase|class|day|week|visit|group|study|experiment|table|figure"
# It is no exact count of people: "about ", "1 in ", "stage ", "18 - ".
NOT_A_COUNT = re.compile(rf"(?:\b{either(_APPROXIMATE, _RATE_OR_RANGE, _LABEL)}|\d ?-) $")
# It is a year, if it is of that size: "since ", "march ", "2010 and ".
INTRODUCES_YEAR = re.compile(
    either(
        r"\b(?:in|since|during|until|january|february|march|april|may|june|july|august|\w+ber) $",
        r"\b(?:19|20)\d\d,? (?:and|to|through)(?: \w+)? $",
    )
)

# --- What stands after a tally

# Its phrase ends there, and is not the subject of a finding: ")", " with a mean age".
ENDS_TALLY = re.compile(
    rf"(?: {PEOPLE})?(?: ?[),;/(:.]|$| (?:and|plus|aged?|with (?:a |an )?(?:mean|median|average))\b)"
)
# " (60%)", or ", 60%)" where a bracket is already open.
SHARE_AFTER = re.compile(rf"(?: \(|, ){_SHARE}\)")

# --- The group that a tally belongs to

# A number before a bracket, even with no noun for people: "40 right-handers (".
COUNT_BEFORE_BRACKET = re.compile(rf"{_COUNT} {MODIFIERS}(?=\()")
# The last few words name a group: "the final cohort ", "patients with migraine ".
ENDS_IN_GROUP = re.compile(rf"\b(?:{PEOPLE}|sample|cohort|population|\d+)(?: \S+){{0,3}} ?$")
NAMES_SEX = re.compile(rf"\b{SEX}\b")
NAMES_HUMANS = re.compile(rf"\b(?:{PEOPLE}|(?:wo)?men)\b")
# "40 adult rats"
COUNTS_ANIMALS = re.compile(rf"\d {MODIFIERS}{ANIMALS}\b")
