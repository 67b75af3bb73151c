"""Check summaries against their sources, a sentence at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adapters.encoders.interface import EntailmentModel, Inference, TextEncoder
from domain.errors import InputError, TooLargeError
from domain.identifiers import fold
from domain.sentences import Sentence, split_sentences
from validation.grounding.drug_names import DrugFinder, drugs_missing_from, named_drugs, no_registry
from validation.grounding.numbers import distinct_numbers
from validation.grounding.passages import MAX_STATEMENT_CHARACTERS, passage_for, pieces_of, statement_of
from validation.grounding.polarity import word_overlap
from validation.grounding.results import Reason, SentenceCheck, Thresholds
from validation.grounding.rules import RULES, Comparison, Rule

MAX_SUMMARY_CHARACTERS = 20_000
MAX_SUMMARY_SENTENCES = 100
MAX_SOURCE_CHARACTERS = 200_000
MAX_SOURCE_SENTENCES = 2_000
MAX_SOURCE_NUMBERS = 5_000

_SENTENCES_FOR_RULES = 5
_LONG_SENTENCE_WORDS = 25
_WORD = re.compile(r"[^\W_]")
_REASSURANCE = re.compile(r"\b(?:safe(?:r|st|ly)?|harmless|tolerated|cur(?:e[sd]?|ative))\b", re.IGNORECASE)


class Source:
    """A source text, read once for all the sentences that are checked against it."""

    def __init__(self, text: str) -> None:
        sentences = _sentences(text, "source", MAX_SOURCE_CHARACTERS, MAX_SOURCE_SENTENCES)
        self.text = text
        self.sentences = [piece for sentence in sentences for piece in pieces_of(sentence.text)]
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
        rules: Sequence[Rule] = RULES,
    ) -> None:
        self._encoder = encoder
        self._entailment = entailment
        self._thresholds = thresholds
        self._find_drugs = find_drugs
        self._rules = rules

    def check(self, pairs: Sequence[tuple[Summary, Source]]) -> list[list[SentenceCheck]]:
        """The checks of each summary's sentences. The models run once over all the pairs."""
        screened = [
            list(self._screen(summary, source, cosines))
            for (summary, source), cosines in zip(pairs, self._cosines(pairs), strict=True)
        ]
        questions = [
            (check.passage, statement_of(check.sentence)) for checks in screened for check in checks if check.passage
        ]
        inferences = iter(self._entailment.infer(questions) if self._entailment else ())
        return [
            [self._weigh(check, next(inferences)) if check.passage else check for check in checks]
            for checks in screened
        ]

    def _cosines(self, pairs: Sequence[tuple[Summary, Source]]) -> Iterator[list[list[float]]]:
        """For each pair, a row for each sentence of the summary and a column for each sentence of the source."""
        summary_texts = {sentence.text for summary, _ in pairs for sentence in summary.sentences}
        source_texts = {sentence for _, source in pairs for sentence in source.sentences}
        texts = sorted(summary_texts | source_texts)
        vectors = self._encoder.embed(texts)
        row_of = {text: row for row, text in enumerate(texts)}
        for summary, source in pairs:
            summary_vectors = vectors[[row_of[sentence.text] for sentence in summary.sentences]]
            source_vectors = vectors[[row_of[sentence] for sentence in source.sentences]]
            yield (summary_vectors @ source_vectors.T).tolist()

    def _screen(self, summary: Summary, source: Source, cosines: list[list[float]]) -> Iterator[SentenceCheck]:
        """All that can be said without the entailment model. A check with a `passage` still awaits it."""
        source_drugs = named_drugs(source.text, self._find_drugs) if self._entailment else {}
        for sentence, row in zip(summary.sentences, cosines, strict=True):
            most_similar_first = sorted(range(len(row)), key=row.__getitem__, reverse=True)
            nearest = most_similar_first[0]
            check = self._by_cosine(sentence, cosine=row[nearest], evidence=source.sentences[nearest])
            if self._entailment is None or not self._thresholds.is_worth_reading(check.similarity):
                yield check
                continue
            statement = statement_of(sentence.text)
            texts = Comparison(
                statement=statement,
                statement_drugs=named_drugs(statement, self._find_drugs),
                source=source.text,
                source_drugs=source_drugs,
                source_numbers=source.numbers,
                closest=[source.sentences[index] for index in most_similar_first[:_SENTENCES_FOR_RULES]],
            )
            yield self._by_rules(check, texts) or replace(
                check, passage=passage_for(statement, source.sentences, most_similar_first=most_similar_first)
            )

    def _by_cosine(self, sentence: Sentence, *, cosine: float, evidence: str) -> SentenceCheck:
        similarity = min(round(cosine, 4), 1.0)
        reason, detail = self._thresholds.by_similarity(similarity)
        return SentenceCheck(
            sentence=sentence.text,
            start=sentence.start,
            end=sentence.end,
            supported=reason.supports,
            reason=reason,
            detail=detail,
            similarity=similarity,
            evidence=evidence,
        )

    def _by_rules(self, check: SentenceCheck, texts: Comparison) -> SentenceCheck | None:
        if fold(texts.statement).rstrip(" .") == fold(statement_of(check.evidence)).rstrip(" ."):
            return _decided(check, Reason.VERBATIM, "The source has this very sentence.")
        if len(check.sentence) > MAX_STATEMENT_CHARACTERS:
            return _decided(
                check, Reason.TOO_LONG, f"Over {MAX_STATEMENT_CHARACTERS} characters. Split it to check it."
            )
        for rule in self._rules:
            if objection := rule(texts):
                decided = _decided(check, objection.reason, objection.detail)
                return replace(decided, evidence=objection.evidence or check.evidence)
        return None

    def _weigh(self, check: SentenceCheck, inference: Inference) -> SentenceCheck:
        statement = statement_of(check.sentence)
        passage = check.passage or ""
        must_follow = self._must_follow(statement, passage)
        reason, detail = self._thresholds.weigh(
            entailment=inference.entailment,
            contradiction=inference.contradiction,
            must_follow=must_follow,
        )
        return replace(
            _decided(check, reason, detail),
            entailment=round(inference.entailment, 6),
            contradiction=round(inference.contradiction, 6),
            word_overlap=None if must_follow else round(word_overlap(statement, passage), 6),
        )

    def _must_follow(self, statement: str, passage: str) -> bool:
        """A reassurance, or a drug that the passage does not name, gets no benefit of the doubt.

        Nor does a long sentence: it leans towards its source even when one of its many details is wrong.
        """
        is_long = len(statement.split()) > _LONG_SENTENCE_WORDS
        added_drugs = drugs_missing_from(
            passage,
            named_there=named_drugs(passage, self._find_drugs),
            wanted=named_drugs(statement, self._find_drugs),
        )
        return bool(is_long or added_drugs or _REASSURANCE.search(statement))


def _decided(check: SentenceCheck, reason: Reason, detail: str) -> SentenceCheck:
    return replace(check, supported=reason.supports, reason=reason, detail=detail)


def _sentences(text: str, name: str, max_characters: int, max_sentences: int) -> list[Sentence]:
    if len(text) > max_characters:
        raise TooLargeError(f"The {name} is over {max_characters:,} characters. Check it in parts.")
    sentences = [sentence for sentence in split_sentences(text) if _WORD.search(sentence.text)]
    if len(sentences) > max_sentences:
        raise TooLargeError(f"The {name} has over {max_sentences:,} sentences. Check it in parts.")
    if not sentences:
        raise InputError(f"The {name} has no words. Give at least one sentence.")
    return sentences
