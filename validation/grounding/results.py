"""What grounding says of a sentence, and the thresholds that turn the models' numbers into that."""

from dataclasses import dataclass
from enum import StrEnum

PUBLISHED_SIMILARITY = 0.40

_MOST_LIKELY = 0.5
# Lay wording lowers the cosine, so the model also reads sentences that are somewhat under the published threshold.
_SHARE_OF_SIMILARITY = 0.75


class Method(StrEnum):
    FULL = "full"
    COSINE = "cosine"  # Whel's published check, as it is


class Reason(StrEnum):
    VERBATIM = "verbatim"
    ENTAILED = "entailed"
    CONSISTENT = "consistent"
    SIMILAR = "similar"

    LOW_SIMILARITY = "low_similarity"
    NUMBER_NOT_IN_SOURCE = "number_not_in_source"
    DIFFERENT_DRUG = "different_drug"
    DIRECTION_FLIPPED = "direction_flipped"
    NEGATION_FLIPPED = "negation_flipped"
    CONTRADICTED = "contradicted"
    NOT_ENTAILED = "not_entailed"
    TOO_LONG = "too_long"

    @property
    def supports(self) -> bool:
        return self in (Reason.VERBATIM, Reason.ENTAILED, Reason.CONSISTENT, Reason.SIMILAR)


@dataclass(frozen=True, slots=True)
class SentenceCheck:
    """One sentence of a summary, which is the summary's `[start:end]`.

    `similarity` is its highest cosine with a source sentence. `evidence` is that sentence, or the one that a rule
    found at odds with it. `passage` is what the entailment model read; it and the last three fields are null where
    the model was not asked. `word_overlap` is null too for a sentence that only strict entailment can support.
    """

    sentence: str
    start: int
    end: int
    supported: bool
    reason: Reason
    detail: str
    similarity: float
    evidence: str
    passage: str | None = None
    entailment: float | None = None
    contradiction: float | None = None
    word_overlap: float | None = None


@dataclass(frozen=True, slots=True)
class Thresholds:
    """`similarity` is Whel's published figure. The others come from `python -m benchmarks.grounding thresholds`.

    `word_overlap` is 0, since no overlap is asked for. It is kept for the programs that read it.
    """

    similarity: float = PUBLISHED_SIMILARITY
    entailment: float = 0.002
    odds: float = 1.0
    contradiction: float = 0.1
    word_overlap: float = 0.0

    def by_similarity(self, similarity: float) -> tuple[Reason, str]:
        if similarity >= self.similarity:
            return Reason.SIMILAR, "A source sentence is similar. Whether it agrees was not checked."
        return Reason.LOW_SIMILARITY, f"No source sentence reaches a similarity of {self.similarity:g}."

    def is_worth_reading(self, similarity: float) -> bool:
        return similarity >= _SHARE_OF_SIMILARITY * self.similarity

    def weigh(self, *, entailment: float, contradiction: float, must_follow: bool) -> tuple[Reason, str]:
        """Entailment models call many paraphrases "neither", so a lean towards entailment counts too."""
        if contradiction >= _MOST_LIKELY:
            return Reason.CONTRADICTED, "The source contradicts it."
        if contradiction > self.contradiction:
            return Reason.NOT_ENTAILED, "The source may contradict it."
        if entailment >= _MOST_LIKELY:
            return Reason.ENTAILED, "The source entails it."
        if not must_follow and entailment >= max(self.entailment, self.odds * contradiction):
            return Reason.CONSISTENT, "It agrees with the source, but does not strictly follow from it."
        return Reason.NOT_ENTAILED, "The source is on the same subject but does not say this."
