"""Whether pregnancy or lactation barred entry to a study. A `state` is the pattern of one of the two."""

import re
from collections.abc import Iterator, Sequence

from domain.english import NEGATIONS, any_of
from scoring.sex_equity.findings import Evidence
from scoring.sex_equity.statements import EXCLUSION_CRITERIA, INCLUSION_CRITERIA, Role, Statement, holding_any
from scoring.sex_equity.wording import either

PREGNANCY = re.compile(r"\b(?:non-?)?pregnan(?:t|cy)\b")
LACTATION = re.compile(
    r"\b(?:non-?)?(?:lactat(?:ing|ion)|breast[ -]?feed(?:ing|ers?)?|nursing(?! (?:home|staff|care|facilit)))\b"
)
_STATE_STEMS = ("pregnan", "lactat", "feed", "nursing")

# Words before "pregnancy" or "pregnant" that make it something other than being pregnant at entry.
_QUALIFIER = either(
    # One kind of pregnancy: "twin".
    r"multiple|twin|multifetal|singleton|ectopic|molar|tubal|high-risk|complicated",
    # A past one: "history of".
    r"previous|earlier|prior|past|recent|history of",
    # A later one: "became", "planning a".
    r"bec[ao]m(?:e|ing)",
    r"(?:plan|intend|wish|desir|try|seek)\w* (?:(?!or |and )\w+ ){0,3}",
    # Someone else's: "partner is".
    r"partners? (?:\w+ ){0,3}",
    # The setting of something else: "smoking during", "vomiting of".
    r"complications? (?:of|during|in)|(?<=\w )during|the|outside(?: of)?",
    r"(?:weeks|trimesters?|cholestasis|disorders?|vomiting|termination) of",
)
_QUALIFIED_BEFORE = re.compile(rf"\b{_QUALIFIER} ?$")
# Words after it that do the same: " rate", "-induced".
_QUALIFIED_AFTER = re.compile(r"[ -](?:loss|outcomes?|rates?|complications?|induced|related|associated|termination)\b")

# "Never pregnant" and "none became pregnant" describe the participants, and bar nobody.
_DENIAL = any_of((NEGATIONS - {"never", "none"}) | {"non", "negative", "absence of", "free of", "can't"})
_IN_SAME_CLAUSE = r"(?:(?!\b(?:but|who|and (?:is|are))\b)[^.;])"
# A denial shortly before the state: "not currently ", "a negative urine ".
_NEGATED = re.compile(rf"\b{_DENIAL}\b{_IN_SAME_CLAUSE}{{0,50}}$")
# A denial right before it: "not ", "non-".
_DIRECTLY_NEGATED = re.compile(r"\b(?:not|non)[ -]?$")
# After "pregnancy": " test must be negative".
_NEGATIVE_TEST = re.compile(r"[^.;]{0,12}\btest\w*[^.;]{0,60}\bnegative")

# "were excluded", "were not eligible", "could not take part"
_EXCLUDES = re.compile(
    r"\b(?:exclu(?:ded?|des|ding|sions?|sionary)|ineligible"
    r"|not (?:be )?(?:eligible|enrolled|included|recruited|allowed)"
    r"|(?:cannot|could not) (?:participate|take part))\b"
)
# An exclusion that is denied, or is other studies': "was not an exclusion criterion", "are often excluded".
_KEEPS = re.compile(
    r"\b(?:not (?:be )?(?:an? )?(?:exclu\w+)|no exclusions?|(?:often|usually|routinely|typically) excluded)\b"
)
# A condition of entry: "had to", "were eligible".
_REQUIRES = re.compile(r"\b(?:eligib\w+|inclusion|required|had to|must|enroll?ed|recruited|included|randomi[sz]ed)\b")
# They were in the study: "pregnant and non-pregnant women".
_PREGNANT_PARTICIPANTS = re.compile(
    r"(?<!non-)(?<!non )(?<!not )\b(?:pregnant|lactating) (?:and|wom[ae]n|patients|versus|vs)"
)
_LIST_MARKER = r"\W*(?:\d+\W+)?"
# An inclusion criterion that asks for pregnancy: "1. healthy pregnant women", "singleton pregnancy".
_REQUIRES_PREGNANCY = re.compile(
    rf"{_LIST_MARKER}"
    r"(?:(?:healthy |singleton )?pregnant (?:wom[ae]n|patients)|(?:healthy|normal|singleton) pregnancy)\b"
    r"(?!.*\b(?:not|excluded|ineligible|may|can|allowed)\b)"  # and does not go on to bar it, or merely to allow it
)
# After "pregnant", only some of them or all who got in: " women with diabetes", " women were enrolled".
_NARROWED = re.compile(r" (?:wom[ae]n|patients) (?:with|who|at|were (?:enrolled|recruited|included|random))")
_ENDS_IN_NUMBER = re.compile(r"\d $")


def exclusion_in_prose(statements: Sequence[Statement], state: re.Pattern[str]) -> Evidence | None:
    naming = [statement for statement in holding_any(statements, _STATE_STEMS) if state.search(statement.text)]
    # Where pregnant women took part, "non-pregnant women" are the controls, and no condition of entry.
    some_took_part = any(
        _PREGNANT_PARTICIPANTS.search(statement.text) and not _EXCLUDES.search(statement.text) for statement in naming
    )
    for statement in naming:
        text = statement.text
        is_background = statement.role is Role.GENERAL and "criteria" not in text
        if is_background or _KEEPS.search(text):
            continue
        for mention in _mentions(text, state):
            if _is_excluded(text, mention) or (_must_be_absent(text, mention) and not some_took_part):
                return statement.evidence
    return None


def exclusion_in_criteria(criteria: Sequence[Statement], state: re.Pattern[str]) -> Evidence | None:
    """A study that requires pregnancy does not exclude it by turning some pregnant women away."""
    required = [criterion.text for criterion in criteria if criterion.evidence.location == INCLUSION_CRITERIA]
    if state is PREGNANCY and any(_REQUIRES_PREGNANCY.match(text) for text in required):
        return None
    for criterion in criteria:
        if _KEEPS.search(criterion.text):
            continue
        if any(_criterion_bars(criterion, mention) for mention in _mentions(criterion.text, state)):
            return criterion.evidence
    return None


def _criterion_bars(criterion: Statement, mention: re.Match[str]) -> bool:
    """Under the exclusion criteria "pregnant" bars entry, and under the inclusion criteria "not pregnant" does."""
    if criterion.evidence.location == EXCLUSION_CRITERIA:
        return not _DIRECTLY_NEGATED.search(_before(mention, characters=5))
    return _is_negated(criterion.text, mention) or bool(_EXCLUDES.search(criterion.text))


def _mentions(text: str, state: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for mention in state.finditer(text):
        is_qualified_before = _QUALIFIED_BEFORE.search(_before(mention, characters=50))
        if not is_qualified_before and not _QUALIFIED_AFTER.match(text, mention.end()):
            yield mention


def _must_be_absent(text: str, mention: re.Match[str]) -> bool:
    """As in "non-pregnant women" and "women had to have a negative pregnancy test"."""
    return _has_non_prefix(mention) or (_is_negated(text, mention) and bool(_REQUIRES.search(text)))


def _is_excluded(text: str, mention: re.Match[str]) -> bool:
    """In "pregnant women with diabetes were excluded" and "of 90 pregnant women, 4 were excluded" they took part."""
    if _has_non_prefix(mention) or not _EXCLUDES.search(text):
        return False
    are_counted = text.startswith(" wom", mention.end()) and _ENDS_IN_NUMBER.search(_before(mention, characters=2))
    return not are_counted and not _NARROWED.match(text, mention.end())


def _is_negated(text: str, mention: re.Match[str]) -> bool:
    if _has_non_prefix(mention):
        return True
    return bool(_NEGATED.search(_before(mention, characters=60)) or _NEGATIVE_TEST.match(text, mention.end()))


def _has_non_prefix(mention: re.Match[str]) -> bool:
    return mention[0].startswith("non")


def _before(mention: re.Match[str], *, characters: int) -> str:
    return mention.string[max(0, mention.start() - characters) : mention.start()]
