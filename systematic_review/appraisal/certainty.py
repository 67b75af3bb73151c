"""The certainty of an outcome's evidence, in the terms of GRADE (Guyatt et al., 2011)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Certainty(StrEnum):
    VERY_LOW = "very_low"
    LOW = "low"
    MODERATE = "moderate"
    HIGH = "high"

    @property
    def label(self) -> str:
        return self.replace("_", " ")

    @property
    def pips(self) -> str:
        filled = list(Certainty).index(self) + 1
        return "\N{BLACK CIRCLE}" * filled + "\N{WHITE CIRCLE}" * (len(Certainty) - filled)


class CertaintyDomain(StrEnum):
    RISK_OF_BIAS = "risk_of_bias"
    INCONSISTENCY = "inconsistency"
    INDIRECTNESS = "indirectness"
    IMPRECISION = "imprecision"
    PUBLICATION_BIAS = "publication_bias"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


@dataclass(frozen=True, slots=True)
class LevelChange:
    """By how many levels the certainty moves, and why. In a proposal, `levels` is None where no rule can tell."""

    levels: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class CertaintyProposal:
    """What the rules suggest. It is never reported as a rating."""

    start: Certainty
    start_reason: str
    lowered: dict[CertaintyDomain, LevelChange]


@dataclass(frozen=True, slots=True)
class CertaintyRating:
    """A person's decision. `basis` is a fingerprint of the pooled result and the appraisals that they saw.

    `control_risk`, from 0 to 1, is the risk without treatment that they chose for the absolute effect.
    """

    certainty: Certainty
    start: Certainty
    lowered: dict[CertaintyDomain, LevelChange]
    raised: LevelChange | None
    control_risk: float | None
    by: str
    decided_at: str
    basis: str
    version: str


def certainty_after(start: Certainty, lowered: Mapping[CertaintyDomain, LevelChange], raised: int = 0) -> Certainty:
    scale = list(Certainty)
    level = scale.index(start) + raised - sum(change.levels or 0 for change in lowered.values())
    return scale[min(max(level, 0), len(scale) - 1)]
