"""What was read from one report for one outcome, and where each number stands."""

from dataclasses import dataclass
from enum import StrEnum

from domain.identifiers import content_id
from systematic_review.checks import EffectRecord
from systematic_review.checks.records import MAX_LABEL_CHARACTERS


class Method(StrEnum):
    REGISTRY = "registry"
    MODEL = "model"
    MANUAL = "manual"


class Provenance(StrEnum):
    REGISTRY = "registry"
    TABLE = "table"
    TEXT = "text"
    ABSTRACT = "abstract"
    MANUAL = "manual"


@dataclass(frozen=True, slots=True)
class Value:
    """`field` is a column of `whel pool`. A `snippet` from a paper is the text at `location`, letter for letter."""

    field: str
    value: float
    provenance: Provenance
    confidence: float
    snippet: str | None = None
    location: str | None = None


@dataclass(frozen=True, slots=True)
class Refusal:
    """A number that a model gave and that could not be pinned. It is shown, and never used."""

    field: str
    value: float
    snippet: str
    reason: str


@dataclass(frozen=True, slots=True)
class Extraction:
    """`doubts` are what only a person can settle. `by` is the model or the person."""

    report: str
    outcome: str
    method: Method
    values: tuple[Value, ...]
    arm_t: str | None = None
    arm_c: str | None = None
    timepoint: str | None = None
    unit: str | None = None
    refused: tuple[Refusal, ...] = ()
    doubts: tuple[str, ...] = ()
    by: str | None = None
    prompt_hash: str | None = None

    @property
    def numbers(self) -> dict[str, float]:
        return {value.field: value.value for value in self.values}

    @property
    def id(self) -> str:
        """It follows what was read, so a decision holds through a rerun that reads the same."""
        numbers = [(field, float(value)) for field, value in sorted(self.numbers.items())]
        read = (self.report, self.outcome, self.method, self.arm_t, self.arm_c, self.timepoint, numbers)
        return content_id(*map(str, read))[:8]

    @property
    def confidence(self) -> float:
        """That of its least certain value."""
        return min((value.confidence for value in self.values), default=0)

    def record(self, study: str) -> EffectRecord:
        labels = {"study": study, "outcome": self.outcome, "arm_t": self.arm_t, "arm_c": self.arm_c}
        short = {name: (text or "").strip()[:MAX_LABEL_CHARACTERS] or None for name, text in labels.items()}
        return EffectRecord.model_validate(short | self.numbers)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One method's latest go at one report and outcome. `note` says why it found nothing, or what it passed over."""

    report: str
    outcome: str
    method: Method
    extractions: tuple[Extraction, ...] = ()
    note: str | None = None
