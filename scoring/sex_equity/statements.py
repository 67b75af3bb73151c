"""A record as a list of sentences, each knowing where it stands and whether it speaks of the study itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from domain.articles import Paragraph
from domain.sentences import split_sentences
from scoring.sex_equity.findings import Evidence, Source
from scoring.sex_equity.plain_text import may_name_sex, plain
from scoring.sex_equity.wording import Phrases

ABSTRACT_PASSAGE = 0
INCLUSION_CRITERIA = "inclusion criteria"
EXCLUSION_CRITERIA = "exclusion criteria"

# Headings of sections, by what they speak of: the field, the lesson drawn, or the study itself.
_CONTEXT_SECTION = re.compile(r"(?i)background|introduction|context|importance|rationale|discussion|limitation")
_CLOSING_SECTION = re.compile(r"(?i)conclusion|interpretation|relevance")
_STUDY_SECTION = re.compile(r"(?i)method|result|finding|participant|patient|subject|population|design|setting|sample")
_OTHERS_WORK = Phrases(
    # "several earlier trials"
    r"(?:previous|prior|earlier|recent|other|several|many|few|some) (?:\w+ ){0,2}"
    r"(?:studies|reports|trials|research|work|data)",
    "et al",
    # "has been widely reported"
    r"(?:has|have) been (?:\w+ly )?(?:shown|reported|found)",
)
_OWN_WORK = Phrases(
    # The first person, or a tense other than the present: "we", "was measured".
    "we|our|were|was|had|will",
    # "this double-blind trial"
    r"(?:this|present|current) (?:\S+ ){0,4}(?:study|trial|analysis|survey)",
    # An aim, which opens its sentence: "to compare".
    r"(?<=^ )(?:to|there are \d+)",
    # Numbers of participants: "n = 40", "(60% women)".
    r"n ?= ?\d+",
    r"\d+% (?:(?:fe)?males?|(?:wo)?men)(?=[),;])",
    # Case reports and protocols use the present tense: "a case of", "is described", "are randomised".
    r"(?:the|a) case of",
    r"(?:is|are) (?:presented|described|reported here|randomi[sz]ed)",
)
# The present tense of a general truth: "migraine affects 18% of women".
_GENERAL_CLAIM = Phrases(
    r"is|are|has|have|may|might|can|could|should|must|affects?|remains?|occurs?|suffers?|appears?|seems?"
    r"|suggests?|represents?|provides|offers|reduces|improves|develop|tend|accounts?"
)

# The place before a heading of criteria, at the start of a line or within one: "Adults. Exclusion criteria: ...".
_BEFORE_CRITERIA_HEADING = re.compile(
    r"(?i)(?<=[\n\r])(?=(?:\w{1,12} ){0,2}(?:in|ex)clusion criteria)|(?<=[.;] )(?=(?:in|ex)clusion criteria:)"
)
# "key exclusion criteria", "inclusion:"
_CRITERIA_HEADING = re.compile(r"^\W*(?:\w+ ){0,3}(?P<kind>inclusion|exclusion|non-inclusion)(?: criteria\b|\W*$|:)")


class Role(Enum):
    """A `GENERAL` sentence speaks of the world or of others' work, so the people in it are not participants."""

    TITLE = auto()
    STUDY = auto()
    GENERAL = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """`text` is the plain form, for matching; the evidence quotes the original. `passage` numbers its paragraph."""

    text: str
    role: Role
    evidence: Evidence
    passage: int = ABSTRACT_PASSAGE
    names_sex: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names_sex", may_name_sex(self.text))


def abstract_statements(title: str, abstract: str) -> Iterator[Statement]:
    title = title.strip()
    if title:
        yield Statement(plain(title), Role.TITLE, Evidence(Source.ABSTRACT, title, "title"))
    for sentence in split_sentences(abstract):
        text = plain(sentence.text)
        section = sentence.section or ""
        yield Statement(text, _role(text, section), Evidence(Source.ABSTRACT, sentence.text, sentence.section))


def body_statements(paragraphs: tuple[Paragraph, ...]) -> Iterator[Statement]:
    """The introduction and the discussion are left out: their women and men are those of other studies."""
    for number, paragraph in enumerate(paragraphs, 1):
        section = paragraph.headings[0] if paragraph.headings else ""
        is_about_others = _CONTEXT_SECTION.search(section) or _CLOSING_SECTION.search(section)
        if is_about_others and not _STUDY_SECTION.search(section):
            continue
        location = " > ".join(paragraph.headings) or None
        for sentence in split_sentences(paragraph.text):
            text = plain(sentence.text)
            evidence = Evidence(Source.FULL_TEXT, sentence.text, location)
            yield Statement(text, _role(text, section=""), evidence, passage=number)


def criteria_statements(criteria: str) -> Iterator[Statement]:
    """A registry's eligibility criteria, each located under `inclusion criteria` or `exclusion criteria`."""
    location = INCLUSION_CRITERIA
    for part in _BEFORE_CRITERIA_HEADING.split(criteria):
        for sentence in split_sentences(part):
            text = plain(sentence.text)
            section = (sentence.section or "").lower()
            heading = _CRITERIA_HEADING.match(text) or _CRITERIA_HEADING.match(section)
            if heading:
                location = INCLUSION_CRITERIA if heading["kind"] == "inclusion" else EXCLUSION_CRITERIA
            yield Statement(text, Role.STUDY, Evidence(Source.STRUCTURED_FIELD, sentence.text, location))


def holding_any(statements: Sequence[Statement], stems: Sequence[str]) -> list[Statement]:
    """A quick sieve before slow patterns: most records hold none of the stems."""
    everything = " ".join([statement.text for statement in statements])
    present = [stem for stem in stems if stem in everything]
    if not present:
        return []
    return [statement for statement in statements if any(stem in statement.text for stem in present)]


def _role(text: str, section: str) -> Role:
    if _OTHERS_WORK.search(text):
        return Role.GENERAL
    if _STUDY_SECTION.search(section):
        return Role.STUDY
    if _CLOSING_SECTION.search(section):
        return Role.GENERAL
    if _OWN_WORK.search(text):
        return Role.STUDY
    if _CONTEXT_SECTION.search(section) or _GENERAL_CLAIM.search(text):
        return Role.GENERAL
    return Role.STUDY
