"""The passages to show beside a form, so that nobody has to hunt through a paper to fill it in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from domain.sentences import split_sentences
from knowledge_graph.service import Service
from scoring.quotes import find_quote
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.extraction.outcomes import Outcome, words
from systematic_review.extraction.passages import Passage, passages_of
from systematic_review.extraction.records import Provenance
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import TEXTS

_MOST_SUGGESTED = 8
_MOST_ON_METHODS = 20
_EXCERPT_CHARACTERS = 450
_DIGITS_IN_A_TABLE = 0.15
_NUMBER = re.compile(r"\d[\d.,]*")
# The stems of words that bear on a risk of bias.
_ON_METHODS = re.compile(
    r"\b(?:randomi[sz]ation|randomly|allocat|conceal|blind|mask|open-label|intention.to.treat|per.protocol|withdr"
    r"|drop-?out|dropped out|lost to follow|missing|imput|protocol|pre-?specif|regist)\w*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ShownPassage:
    """`stretches` make up its text. Each is a piece of text, and whether it is to be highlighted."""

    location: str
    is_table: bool
    stretches: tuple[tuple[str, bool], ...]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.stretches)

    @property
    def is_quoted(self) -> bool:
        return any(quoted for _, quoted in self.stretches)

    @property
    def keeps_lines(self) -> bool:
        """A PDF breaks prose into lines that mean nothing, but its tables are lines too."""
        return sum(map(str.isdigit, self.text)) > _DIGITS_IN_A_TABLE * len(self.text)

    @property
    def rows(self) -> list[tuple[list[str], bool]]:
        """Of a table: each row's cells, and whether it is to be highlighted."""
        highlighted = [quoted for text, quoted in self.stretches for _ in text]
        lines = re.finditer(r".+", self.text)
        return [(line[0].split(" | "), any(highlighted[line.start() : line.end()])) for line in lines]


def record_passages(service: Service, review: Review, record: Record) -> list[Passage]:
    """Those of its documents, or else its abstract."""
    with studies_of(service).open(review.id) as study:
        texts = [(document.name, study.get(TEXTS, document.id)) for document in review.documents_of(record.id)]
    passages = [passage for name, article in texts if article for passage in passages_of(name, article)]
    if not passages and record.publication and record.abstract:
        return [Passage("abstract", Provenance.ABSTRACT, record.abstract)]
    return passages


def passages_on_outcome(
    service: Service, review: Review, trial_id: str, outcome: Outcome, snippets: Sequence[str]
) -> list[ShownPassage]:
    """Those that hold one of the `snippets`, then those that are richest in numbers and in the outcome's words."""
    wanted = {word for name in (outcome.name, *outcome.synonyms) for word in words(name)}
    quoted = []
    suggested: list[tuple[float, ShownPassage]] = []
    for record, passage in _trial_passages(service, review, trial_id):
        spans = filter(None, (find_quote(snippet, passage.text) for snippet in snippets))
        for shown in _excerpts(record, passage, [(span.start, span.end) for span in spans]):
            shared_words = len(wanted & set(words(shown.text)))
            numbers = len(_NUMBER.findall(shown.text))
            if shown.is_quoted:
                quoted.append(shown)
            elif shared_words and numbers:
                suggested.append((shared_words * min(numbers, 8), shown))
    suggested.sort(key=lambda scored: -scored[0])
    return [*quoted, *(shown for _, shown in suggested[:_MOST_SUGGESTED])]


def passages_on_methods(service: Service, review: Review, trial_id: str) -> list[ShownPassage]:
    """Those that say most about how the trial was run, in the reports' own order."""

    def variety(shown: ShownPassage) -> int:
        return len({text[:5].casefold() for text, highlighted in shown.stretches if highlighted})

    found = [
        shown
        for record, passage in _trial_passages(service, review, trial_id)
        for shown in _excerpts(record, passage, [word.span() for word in _ON_METHODS.finditer(passage.text)])
        if shown.is_quoted
    ]
    richest = set(sorted(found, key=variety, reverse=True)[:_MOST_ON_METHODS])
    return [shown for shown in found if shown in richest]


def _trial_passages(service: Service, review: Review, trial_id: str) -> Iterator[tuple[Record, Passage]]:
    for record in review.data_sources(review.trial_of[trial_id]):
        for passage in record_passages(service, review, record):
            yield record, passage


def _excerpts(record: Record, passage: Passage, spans: Sequence[tuple[int, int]]) -> Iterator[ShownPassage]:
    """A table whole, and other text in runs of a few sentences, since a PDF's passage is an entire page."""
    is_table = passage.provenance is Provenance.TABLE
    cuts = [0]
    for sentence in () if is_table else split_sentences(passage.text):
        if sentence.start - cuts[-1] >= _EXCERPT_CHARACTERS:
            cuts.append(sentence.start)
    for start, end in pairwise((*cuts, len(passage.text))):
        within = [
            (max(first, start) - start, min(last, end) - start) for first, last in spans if first < end and last > start
        ]
        yield ShownPassage(f"{record.label}: {passage.location}", is_table, _stretches(passage.text[start:end], within))


def _stretches(text: str, spans: Sequence[tuple[int, int]]) -> tuple[tuple[str, bool], ...]:
    stretches = []
    position = 0
    for start, end in sorted(spans):
        if end > position:  # spans may overlap
            start = max(start, position)
            stretches += [(text[position:start], False), (text[start:end], True)]
            position = end
    return (*stretches, (text[position:], False))
