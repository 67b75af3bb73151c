"""Pregnancy and lactation exclusions, and the reproductive contexts that a record speaks of."""

import re
from collections.abc import Iterator, Sequence

from domain.sentences import split_sentences
from scoring.sex_equity.findings import Context, Evidence, Source
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.wording import Phrases, plain

PREGNANCY = re.compile(r"\b(?:non-?)?pregnan(?:t|cy)\b")
LACTATION = re.compile(
    r"\b(?:non-?)?(?:lactat(?:ing|ion)|breast[ -]?feed(?:ing|ers?)?|nursing(?! (?:home|staff|care|facilit)))\b"
)

_STATE_STEMS = ("pregnan", "lactat", "feed", "nursing")
_CONTEXTS = {
    Context.CYCLE_PHASE: Phrases(
        r"menstrual (?:cycles?|phases?)|(?:follicular|luteal|ovulatory|secretory|proliferative|premenstrual) phases?"
        r"|mid-?(?:luteal|follicular|cycle)|cycle (?:phase|day)s?|phases? of the cycle"
    ),
    Context.CONTRACEPTION: Phrases(r"contracepti\w+|birth control|intra-?uterine (?:device|system)s?|iuds?"),
    Context.MENOPAUSE: Phrases(r"(?:pre|peri|post)?menopaus\w+|climacteric"),
}
_CONTEXT_STEMS = (
    "phase",
    "cycle",
    "luteal",
    "follicular",
    "contracept",
    "birth c",
    "uterine",
    "iud",
    "menop",
    "climact",
)
# One kind of pregnancy, a past one, or someone else's: pregnancy itself is then no bar.
_QUALIFIED_BEFORE = re.compile(
    r"\b(?:multiple|twin|multifetal|singleton|ectopic|molar|tubal|previous|earlier|prior|past|recent|high-risk|complicated"
    r"|bec[ao]m(?:e|ing)|history of|partners? (?:\w+ ){0,3}|complications? (?:of|during|in)|(?<=\w )during|the"
    r"|(?:weeks|trimesters?|cholestasis|disorders?|vomiting|termination) of|outside(?: of)?"
    r"|(?:plan|intend|wish|desir|try|seek)\w* (?:(?!or |and )\w+ ){0,3})[ ]?$"
)
_QUALIFIED_AFTER = re.compile(r"[ -](?:loss|outcomes?|rates?|complications?|induced|related|associated|termination)\b")
_NEGATED = re.compile(
    r"\b(?:not|no|non|neither|nor|negative|absence of|without|free of|cannot"
    r"|can't)\b(?:(?!\b(?:but|who|and (?:is|are))\b)[^.;]){0,50}$"
)
_NEGATIVE_TEST = re.compile(r"[^.;]{0,12}\btest\w*[^.;]{0,60}\bnegative")
_EXCLUDES = re.compile(
    r"\b(?:exclu(?:ded?|des|ding|sions?|sionary)|ineligible|not (?:be )?(?:eligible|enrolled"
    r"|included|recruited|allowed)"
    r"|(?:cannot|could not) (?:participate|take part))\b"
)
_KEEPS = re.compile(
    r"\b(?:not (?:be )?(?:an? )?(?:exclu\w+)|no exclusions?|(?:often|usually|routinely|typically) excluded)\b"
)
_REQUIRES = re.compile(r"\b(?:eligib\w+|inclusion|required|had to|must|enroll?ed|recruited|included|randomi[sz]ed)\b")
_COMPARED_WITH_PREGNANT = re.compile(
    r"(?<!non-)(?<!non )(?<!not )\b(?:pregnant|lactating) (?:and|wom[ae]n|patients|versus|vs)"
)
_REQUIRES_PREGNANCY = re.compile(
    r"\W*(?:\d+\W+)?(?:(?:healthy |singleton )?pregnant (?:wom[ae]n|patients)|(?:healthy|normal|singleton) pregnancy)\b"
    r"(?!.*\b(?:not|excluded|ineligible|may|can|allowed)\b)"
)
_BEFORE_HEADING = re.compile(
    r"(?i)(?<=[\n\r])(?=(?:\w{1,12} ){0,2}(?:in|ex)clusion criteria)|(?<=[.;] )(?=(?:in|ex)clusion criteria:)"
)
_HEADING = re.compile(r"^\W*(?:\w+ ){0,3}(?P<kind>inclusion|exclusion|non-inclusion)(?: criteria\b|\W*$|:)")


def context_evidence(statements: Sequence[Statement]) -> dict[Context, Evidence]:
    """For each context that the record names, a sentence that does; one about the study itself if there is one."""
    naming = sorted(_holding(statements, _CONTEXT_STEMS), key=lambda each: each.role is Role.GENERAL)
    found = {
        context: next((each.evidence for each in naming if phrases.search(each.text)), None)
        for context, phrases in _CONTEXTS.items()
    }
    return {context: evidence for context, evidence in found.items() if evidence}


def _holding(statements: Sequence[Statement], stems: Sequence[str]) -> list[Statement]:
    """A quick sieve before the patterns: most records hold none of the stems."""
    everything = " ".join([each.text for each in statements])
    present = [stem for stem in stems if stem in everything]
    return [each for each in statements if any(stem in each.text for stem in present)] if present else []


def exclusion_in_prose(statements: Sequence[Statement], state: re.Pattern[str]) -> Evidence | None:
    naming = [each for each in _holding(statements, _STATE_STEMS) if state.search(each.text)]
    has_them = any(_COMPARED_WITH_PREGNANT.search(each.text) and not _EXCLUDES.search(each.text) for each in naming)
    for each in naming:
        if _KEEPS.search(each.text) or (each.role is Role.GENERAL and "criteria" not in each.text):
            continue
        for found in _mentions(each.text, state):
            if (
                _is_negated(each.text, found)
                and not has_them
                and (found[0].startswith("non") or _REQUIRES.search(each.text))
            ):
                return each.evidence
            if _EXCLUDES.search(each.text) and not found[0].startswith("non") and not _is_kept_clause(each.text, found):
                return each.evidence
    return None


def criteria_statements(criteria: str) -> Iterator[Statement]:
    """A registry's eligibility criteria, each located under `inclusion criteria` or `exclusion criteria`."""
    kind = "inclusion"
    for sentence in (sentence for part in _BEFORE_HEADING.split(criteria) for sentence in split_sentences(part)):
        text = plain(sentence.text)
        for candidate in ((sentence.section or "").lower(), text):
            if heading := _HEADING.match(candidate):
                kind = "inclusion" if heading["kind"] == "inclusion" else "exclusion"
        yield Statement(text, Role.STUDY, Evidence(Source.STRUCTURED_FIELD, sentence.text, f"{kind} criteria"))


def exclusion_in_criteria(criteria: Sequence[Statement], state: re.Pattern[str]) -> Evidence | None:
    """A study that requires pregnancy does not exclude it by turning some pregnant women away."""
    required = (each.text for each in criteria if each.evidence.location == "inclusion criteria")
    if state is PREGNANCY and any(map(_REQUIRES_PREGNANCY.match, required)):
        return None
    for each in criteria:
        is_exclusion = each.evidence.location == "exclusion criteria"
        for found in () if _KEEPS.search(each.text) else _mentions(each.text, state):
            if is_exclusion and not re.search(r"\b(?:not|non)[ -]?$", each.text[: found.start()][-5:]):
                return each.evidence
            if not is_exclusion and (_is_negated(each.text, found) or _EXCLUDES.search(each.text)):
                return each.evidence
    return None


def _mentions(text: str, state: re.Pattern[str]) -> Iterator[re.Match[str]]:
    for found in state.finditer(text):
        before = text[max(0, found.start() - 50) : found.start()]
        if not _QUALIFIED_BEFORE.search(before) and not _QUALIFIED_AFTER.match(text, found.end()):
            yield found


def _is_negated(text: str, found: re.Match[str]) -> bool:
    before = text[max(0, found.start() - 60) : found.start()]
    return found[0].startswith("non") or bool(_NEGATED.search(before) or _NEGATIVE_TEST.match(text, found.end()))


def _is_kept_clause(text: str, found: re.Match[str]) -> bool:
    """In "pregnant women with diabetes were excluded" and "of 90 pregnant women, 4 were excluded" they took part."""
    after = text[found.end() : found.end() + 40]
    is_narrowed = re.match(r" (?:wom[ae]n|patients) (?:with|who|at|were (?:enrolled|recruited|included|random))", after)
    return bool(is_narrowed or (after.startswith(" wom") and re.search(r"\d $", text[: found.start()][-4:])))
