"""The passages to show beside a form, so that nobody has to hunt through a paper to fill it in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge_graph.service import Service
from scoring.quotes import find_quote
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.extraction.outcomes import Outcome, words
from systematic_review.extraction.passages import Passage, passages_of
from systematic_review.extraction.records import Provenance
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import TEXTS

_MOST_SUGGESTED = 6
_MOST_ON_METHODS = 20
# The stems of words that bear on a risk of bias.
_ON_METHODS = re.compile(
    r"\b(?:random|allocat|conceal|blind|mask|open-label|intention-to-treat|per-protocol|withdr|drop-?out|dropped out"
    r"|lost to follow|missing|imput|protocol|pre-?specif|regist)\w*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ShownPassage:
    """`stretches` make up its text. Each is a piece of text, and whether it is to be highlighted."""

    location: str
    is_table: bool
    stretches: tuple[tuple[str, bool], ...]

    @property
    def is_quoted(self) -> bool:
        return any(quoted for _, quoted in self.stretches)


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
    """Those that hold one of the `snippets`, then those with numbers that name most of the outcome's words."""
    wanted = {word for name in (outcome.name, *outcome.synonyms) for word in words(name)}
    quoted = []
    suggested: list[tuple[int, ShownPassage]] = []
    for record, passage in _trial_passages(service, review, trial_id):
        spans = filter(None, (find_quote(snippet, passage.text) for snippet in snippets))
        shown = _shown(record, passage, [(span.start, span.end) for span in spans])
        shared_words = len(wanted & set(words(passage.text)))
        if shown.is_quoted:
            quoted.append(shown)
        elif shared_words and any(map(str.isdigit, passage.text)):
            suggested.append((shared_words, shown))
    suggested.sort(key=lambda pair: (-pair[0], not pair[1].is_table))
    return [*quoted, *(shown for _, shown in suggested[:_MOST_SUGGESTED])]


def passages_on_methods(service: Service, review: Review, trial_id: str) -> list[ShownPassage]:
    """Those that say most about how the trial was run, in the reports' own order."""
    found = [
        _shown(record, passage, [word.span() for word in _ON_METHODS.finditer(passage.text)])
        for record, passage in _trial_passages(service, review, trial_id)
    ]
    richest = sorted(found, key=lambda shown: -len(shown.stretches))[:_MOST_ON_METHODS]
    return [shown for shown in found if shown.is_quoted and shown in richest]


def _trial_passages(service: Service, review: Review, trial_id: str) -> Iterator[tuple[Record, Passage]]:
    for record in review.data_sources(review.trial_of[trial_id]):
        for passage in record_passages(service, review, record):
            yield record, passage


def _shown(record: Record, passage: Passage, spans: Sequence[tuple[int, int]]) -> ShownPassage:
    stretches = []
    position = 0
    for start, end in sorted(spans):
        if end > position:  # spans may overlap
            start = max(start, position)
            stretches += [(passage.text[position:start], False), (passage.text[start:end], True)]
            position = end
    stretches.append((passage.text[position:], False))
    is_table = passage.provenance is Provenance.TABLE
    return ShownPassage(f"{record.label}: {passage.location}", is_table, tuple(stretches))
