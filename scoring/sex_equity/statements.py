"""A record as a list of sentences, each knowing where it stands and whether it speaks of the study itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from domain.articles import Paragraph
from domain.sentences import split_sentences
from scoring.sex_equity.findings import Evidence, Source
from scoring.sex_equity.wording import Phrases, may_name_sex, plain

_CONTEXT_SECTION = re.compile(r"(?i)background|introduction|context|importance|rationale|discussion|limitation")
_CLOSING_SECTION = re.compile(r"(?i)conclusion|interpretation|relevance")
_STUDY_SECTION = re.compile(r"(?i)method|result|finding|participant|patient|subject|population|design|setting|sample")
_OTHERS_WORK = Phrases(
    r"(?:previous|prior|earlier|recent|other|several|many|few|some) (?:\w+ ){0,2}"
    r"(?:studies|reports|trials|research|work|data)|et al|(?:has|have) been (?:\w+ly )?(?:shown|reported|found)"
)
_OWN_WORK = Phrases(
    r"we|our|were|was|had|will|(?:this|present|current) (?:\S+ ){0,4}(?:study|trial|analysis|survey)"
    r"|(?<=^ )(?:to|there are \d+)|n ?= ?\d+|\d+% (?:(?:fe)?males?|(?:wo)?men)(?=[),;])"
    r"|(?:the|a) case of|(?:is|are) (?:presented"
    r"|described|reported here|randomi[sz]ed)"
)
_GENERAL_CLAIM = Phrases(
    r"is|are|has|have|may|might|can|could|should|must|affects?|remains?|occurs?|suffers?|appears?|seems?"
    r"|suggests?|represents?|provides|offers|reduces|improves|develop|tend|accounts?"
)


class Role(Enum):
    TITLE = auto()
    STUDY = auto()
    GENERAL = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    """`text` is the plain form, for matching; the evidence quotes the original. `passage` numbers its paragraph."""

    text: str
    role: Role
    evidence: Evidence
    passage: int = 0
    names_sex: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names_sex", may_name_sex(self.text))


def abstract_statements(title: str, abstract: str) -> Iterator[Statement]:
    if title := title.strip():
        yield Statement(plain(title), Role.TITLE, Evidence(Source.ABSTRACT, title, "title"))
    for sentence in split_sentences(abstract):
        text, section = plain(sentence.text), sentence.section or ""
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
            yield Statement(text, _role(text, ""), Evidence(Source.FULL_TEXT, sentence.text, location), number)


def _role(text: str, section: str) -> Role:
    if section and _STUDY_SECTION.search(section):
        return Role.GENERAL if _OTHERS_WORK.search(text) else Role.STUDY
    if (section and _CLOSING_SECTION.search(section)) or _OTHERS_WORK.search(text):
        return Role.GENERAL
    if _OWN_WORK.search(text):
        return Role.STUDY
    return Role.GENERAL if _CONTEXT_SECTION.search(section) or _GENERAL_CLAIM.search(text) else Role.STUDY
