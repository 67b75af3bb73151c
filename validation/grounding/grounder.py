"""Check summaries against their sources, a sentence at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import wrap

from adapters.encoders.interface import EntailmentModel, Inference, TextEncoder
from domain.errors import InputError, TooLargeError
from domain.identifiers import fold
from domain.sentences import Sentence, split_sentences
from validation.grounding.citation_marks import without_citations
from validation.grounding.drug_names import DrugFinder, named_drugs, no_registry, swapped_drugs
from validation.grounding.numbers import distinct_numbers, find_numbers, is_derivable
from validation.grounding.polarity import find_flip, word_overlap
from validation.grounding.results import Reason, SentenceCheck, Thresholds

MAX_SUMMARY_CHARACTERS = 20_000
MAX_SUMMARY_SENTENCES = 100
MAX_SOURCE_CHARACTERS = 200_000
MAX_SOURCE_SENTENCES = 2_000
MAX_SOURCE_NUMBERS = 5_000

# A sentence and a passage must fit the entailment model's 512 tokens together.
_SENTENCE_CHARACTERS = 800
_PASSAGE_CHARACTERS = 1_400
_PASSAGE_SENTENCES = 5
_WORD = re.compile(r"[^\W_]")
_REASSURANCE = re.compile(r"\b(?:safe(?:r|st|ly)?|harmless|tolerated|cur(?:e[sd]?|ative))\b", re.IGNORECASE)
_LEFT_BY_CITATIONS = re.compile(r"[(\[][\s,;]*[)\]]")


class Source:
    """A source text, read once for all the sentences that are checked against it."""

    def __init__(self, text: str) -> None:
        sentences = _sentences(text, "source", MAX_SOURCE_CHARACTERS, MAX_SOURCE_SENTENCES)
        self.text = text
        self.sentences = [piece for sentence in sentences for piece in _pieces(sentence.text)]
        self.numbers = distinct_numbers(text)
        if len(self.numbers) > MAX_SOURCE_NUMBERS:
            raise TooLargeError(f"The source has over {MAX_SOURCE_NUMBERS:,} different numbers. Check it in parts.")


class Summary:
    def __init__(self, text: str) -> None:
        self.sentences = _sentences(text, "summary", MAX_SUMMARY_CHARACTERS, MAX_SUMMARY_SENTENCES)


class Grounder:
    """With no entailment model this is the published check: the cosine alone, and no rules."""

    def __init__(
        self,
        encoder: TextEncoder,
        entailment: EntailmentModel | None,
        thresholds: Thresholds,
        find_drugs: DrugFinder = no_registry,
    ) -> None:
        self._encoder = encoder
        self._entailment = entailment
        self._thresholds = thresholds
        self._find_drugs = find_drugs

    def check(self, pairs: Sequence[tuple[Summary, Source]]) -> list[list[SentenceCheck]]:
        """The checks of each summary's sentences. The models run once over all the pairs."""
        texts = {sentence.text for summary, _ in pairs for sentence in summary.sentences}
        ordered = sorted(texts.union(*(source.sentences for _, source in pairs)))
        vectors = self._encoder.embed(ordered)
        row = {text: index for index, text in enumerate(ordered)}
        screened = []
        for summary, source in pairs:
            cosines = vectors[[row[s.text] for s in summary.sentences]] @ vectors[[row[s] for s in source.sentences]].T
            screened.append(list(self._screen(summary, source, cosines.tolist())))
        asked = [(one.passage, _statement(one.sentence)) for checks in screened for one in checks if one.passage]
        inferences = iter(self._entailment.infer(asked) if self._entailment else ())
        return [[self._weigh(one, next(inferences)) if one.passage else one for one in checks] for checks in screened]

    def _screen(self, summary: Summary, source: Source, cosines: list[list[float]]) -> Iterator[SentenceCheck]:
        """All that can be said without the entailment model. A check with a `passage` still awaits it."""
        find = self._find_drugs
        source_drugs = named_drugs(source.text, find) if self._entailment else {}
        for sentence, row in zip(summary.sentences, cosines, strict=True):
            ranked = sorted(range(len(row)), key=lambda index: -row[index])
            check = self._by_cosine(sentence, row[ranked[0]], source.sentences[ranked[0]])
            if self._entailment is None or not check.supported:
                yield check
            elif fold(_statement(sentence.text)).rstrip(" .") == fold(_statement(check.evidence)).rstrip(" ."):
                yield _decided(check, Reason.VERBATIM, "The source has this very sentence.")
            elif len(sentence.text) > _SENTENCE_CHARACTERS:
                yield _decided(check, Reason.TOO_LONG, f"Over {_SENTENCE_CHARACTERS} characters. Split it to check it.")
            elif swap := swapped_drugs(sentence.text, named_drugs(sentence.text, find), source.text, source_drugs):
                detail = f"It names {', '.join(swap[0])}; the source names {', '.join(swap[1][:5])}."
                yield _decided(check, Reason.DIFFERENT_DRUG, detail)
            else:
                yield _by_wording(check, source, _closest(source.sentences, ranked))

    def _by_cosine(self, sentence: Sentence, cosine: float, evidence: str) -> SentenceCheck:
        similarity, needed = min(round(cosine, 4), 1.0), self._thresholds.similarity
        if similarity >= needed:
            reason, detail = Reason.SIMILAR, "A source sentence is similar. Whether it agrees was not checked."
        else:
            reason, detail = Reason.LOW_SIMILARITY, f"No source sentence reaches a similarity of {needed:g}."
        place = (sentence.text, sentence.start, sentence.end)
        return SentenceCheck(*place, reason.supports, reason, detail, similarity, evidence)

    def _weigh(self, check: SentenceCheck, inference: Inference) -> SentenceCheck:
        statement, passage = _statement(check.sentence), check.passage or ""
        overlap = None if self._must_follow(statement, passage) else round(word_overlap(statement, passage), 6)
        return replace(
            _decided(check, *self._thresholds.weigh(inference.entailment, inference.contradiction, overlap)),
            entailment=round(inference.entailment, 6),
            contradiction=round(inference.contradiction, 6),
            word_overlap=overlap,
        )

    def _must_follow(self, statement: str, passage: str) -> bool:
        """A reassurance, or a drug that the passage does not name, gets no benefit of the doubt."""
        known = frozenset[str]().union(*named_drugs(passage, self._find_drugs).values())
        added = any(not ids & known for ids in named_drugs(statement, self._find_drugs).values())
        return added or _REASSURANCE.search(statement) is not None


def _by_wording(check: SentenceCheck, source: Source, closest: list[str]) -> SentenceCheck:
    numbers = find_numbers(without_citations(check.sentence))
    if absent := [n.text for n in numbers if not n.figurative and not is_derivable(n, source.numbers)]:
        return _decided(check, Reason.NUMBER_NOT_IN_SOURCE, f"The source does not state {'; '.join(absent)}.")
    if flip := find_flip(check.sentence, closest):
        reason = Reason.NEGATION_FLIPPED if flip.negation else Reason.DIRECTION_FLIPPED
        detail = f"It says {flip.said} where the source says {flip.source_said}."
        return replace(_decided(check, reason, detail), evidence=flip.source_sentence)
    return replace(check, passage=" ".join(closest))


def _decided(check: SentenceCheck, reason: Reason, detail: str) -> SentenceCheck:
    return replace(check, supported=reason.supports, reason=reason, detail=detail)


def _statement(sentence: str) -> str:
    """A source does not cite itself, so the model is not asked whether it entails the citation."""
    return " ".join(_LEFT_BY_CITATIONS.sub("", without_citations(sentence)).split())


def _closest(sentences: list[str], ranked: list[int]) -> list[str]:
    """The most similar sentences that fit in one passage, in the source's order."""
    chosen, room = [], _PASSAGE_CHARACTERS
    for index in ranked[:_PASSAGE_SENTENCES]:
        if len(sentences[index]) <= room:
            chosen.append(index)
            room -= len(sentences[index])
    return [sentences[index] for index in sorted(chosen)]


def _pieces(sentence: str) -> list[str]:
    """Text with no full stops, such as a table, would otherwise be read only as far as the model reaches."""
    return [sentence] if len(sentence) <= _PASSAGE_CHARACTERS else wrap(sentence, _PASSAGE_CHARACTERS // 3)


def _sentences(text: str, name: str, max_characters: int, max_sentences: int) -> list[Sentence]:
    if len(text) > max_characters:
        raise TooLargeError(f"The {name} is over {max_characters:,} characters. Check it in parts.")
    sentences = [sentence for sentence in split_sentences(text) if _WORD.search(sentence.text)]
    if len(sentences) > max_sentences:
        raise TooLargeError(f"The {name} has over {max_sentences:,} sentences. Check it in parts.")
    if not sentences:
        raise InputError(f"The {name} has no words. Give at least one sentence.")
    return sentences
