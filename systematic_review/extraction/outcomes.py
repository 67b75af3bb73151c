"""What a review extracts: its outcomes, between its two arms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from domain.english import STOP_WORDS
from domain.identifiers import fold
from systematic_review.checks import Measure
from systematic_review.checks.records import Label

_WORD = re.compile(r"[^\W_]+(?:\.\d+)?")
# Signs and words that join treatments: +, &, a comma before a word, a slash that is no dose's, "then", "plus".
_JOINED = re.compile(r"[+>&]|, *[^\W\d]|/ *(?!day|week|dose)[^\W\d]{3}|\b(?:then|plus|and|followed)\b")
_FILLER = STOP_WORDS | {"at", "or", "with"}
_INACTIVE = ("placebo", "sham", "control", "vehicle", "usual care", "standard care", "no treatment", "no intervention")


class Better(StrEnum):
    LOWER = "lower"
    HIGHER = "higher"


class Outcome(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Label
    measure: Measure
    better: Better = Field(description="Whether a lower or a higher value, or rate of events, is good for the patient.")
    safety: bool = Field(False, description="A harm, which never counts as evidence of benefit.")
    timepoint: Label | None = Field(None, examples=["week 12"])
    synonyms: tuple[Label, ...] = Field((), max_length=20, description="Other names that reports give it.")


def outcome_roles(outcomes: Sequence[Outcome]) -> list[str]:
    """The first that is not a safety outcome is the primary one."""
    roles = ["safety" if outcome.safety else "secondary" for outcome in outcomes]
    if "secondary" in roles:
        roles[roles.index("secondary")] = "primary"
    return roles


class Side(StrEnum):
    TREATMENT = "treatment"
    CONTROL = "control"
    BOTH = "both"


@dataclass(frozen=True, slots=True)
class Comparison:
    """The names of each arm, the main one first. Without a `control`, any inactive arm is one."""

    treatment: tuple[str, ...]
    control: tuple[str, ...] = ()

    def side(self, arm: str) -> Side | None:
        """An arm such as "placebo for metformin", "metformin-matched placebo" or "no metformin" has no metformin."""
        text = re.sub(r"\b(?:active|birth|positive) control\b", "", " ".join(words(arm)))
        for name in (" ".join(words(name)) for name in (*self.treatment, *self.control) if "placebo" not in fold(name)):
            drug = re.escape(name)
            text = re.sub(rf"\b(?:no|non|not|without) {drug}\b", "no treatment", text)
            if not is_combined(arm):
                text = re.sub(rf"placebo (?:match\w* )?{drug}\b|\b{drug} (?:match\w* )?placebo", "placebo", text)
        treated, control = (
            any(f" {' '.join(words(name))} " in f" {text} " for name in names if words(name))
            for names in (self.treatment, self.control or _INACTIVE)
        )
        if treated:
            return Side.BOTH if control else Side.TREATMENT
        return Side.CONTROL if control else None


def is_combined(arm: str) -> bool:
    """Whether the arm's name joins several treatments, together or in turn. Doses such as mg/kg join nothing."""
    return _JOINED.search(fold(arm)) is not None


def words(text: str) -> list[str]:
    """Without case, filler words and plural endings."""
    found = (word for word in _WORD.findall(fold(text)) if word not in _FILLER)
    return [re.sub(r"(?<=\w{3})ies$", "y", word).removesuffix("s") if len(word) > 3 else word for word in found]


def mentions(text: str, phrase: str) -> bool:
    """Every word of the phrase is in the text, in any order."""
    return bool(wanted := set(words(phrase))) and wanted <= set(words(text))
