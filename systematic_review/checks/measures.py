"""Effect measures. Each is treatment against control, and ratios are analysed as natural logarithms."""

import math
from enum import StrEnum
from typing import Self

_LARGEST_EXPONENT = 700


class AnyCaseEnum(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if member == str(value).lower()), None)


class Measure(AnyCaseEnum):
    RR = "rr"
    OR = "or"
    RD = "rd"
    MD = "md"
    SMD = "smd"
    HR = "hr"
    RATIO = "ratio"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def abbreviation(self) -> str:
        return self.label if self is Measure.RATIO else self.name

    @property
    def is_ratio(self) -> bool:
        return self in (Measure.RR, Measure.OR, Measure.HR, Measure.RATIO)

    @property
    def from_counts(self) -> bool:
        return self in (Measure.RR, Measure.OR, Measure.RD)

    @property
    def from_means(self) -> bool:
        return self in (Measure.MD, Measure.SMD)

    def natural(self, value: float) -> float:
        """A value of the analysis scale as people read it."""
        return math.exp(min(value, _LARGEST_EXPONENT)) if self.is_ratio else value


_LABELS = {
    Measure.RR: "Risk ratio",
    Measure.OR: "Odds ratio",
    Measure.RD: "Risk difference",
    Measure.MD: "Mean difference",
    Measure.SMD: "Standardised mean difference",
    Measure.HR: "Hazard ratio",
    Measure.RATIO: "Ratio",
}
