"""What grounding says of a sentence, and the thresholds that turn the models' numbers into that."""

from dataclasses import dataclass
from enum import StrEnum

PUBLISHED_SIMILARITY = 0.40

_MOST_LIKELY = 0.5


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
    """`similarity` is Whel's published figure. The others come from `python -m benchmarks.calibrate_grounding`."""

    similarity: float = PUBLISHED_SIMILARITY
    entailment: float = 0.02
    odds: float = 2.0
    word_overlap: float = 0.4

    def weigh(self, entailment: float, contradiction: float, word_overlap: float | None) -> tuple[Reason, str]:
        """Entailment models call many paraphrases "neither", so a clear lean in the source's words counts."""
        if entailment >= _MOST_LIKELY:
            return Reason.ENTAILED, "The closest source sentences entail it."
        if contradiction >= _MOST_LIKELY:
            return Reason.CONTRADICTED, "The closest source sentences contradict it."
        leans = entailment >= max(self.entailment, self.odds * contradiction)
        if leans and word_overlap is not None and word_overlap >= self.word_overlap:
            return Reason.CONSISTENT, "It agrees with the source and uses its terms, but does not strictly follow."
        return Reason.NOT_ENTAILED, "The source is on the same subject but does not say this."
