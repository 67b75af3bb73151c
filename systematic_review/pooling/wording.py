"""A result in the words and roundings of a paper, the same in tables and plots."""

import math
from dataclasses import dataclass
from statistics import median

from systematic_review.checks import Measure
from systematic_review.pooling.results import MetaAnalysis


@dataclass(frozen=True, slots=True)
class EffectFormat:
    """Writes values of the analysis scale as people read them, with the same decimals throughout."""

    measure: Measure
    decimals: int

    @classmethod
    def of(cls, result: MetaAnalysis) -> "EffectFormat":
        """Enough decimals to tell a typical study's limits from its estimate."""
        typical = min(median(study.se for study in result.studies), 5 * result.se)
        return cls(
            result.measure, max(2, math.ceil(-math.log10(typical)) + (not result.measure.is_ratio and typical < 0.1))
        )

    def value(self, value: float) -> str:
        shown = self.measure.natural(value)
        if abs(shown) >= 1e7 or (self.measure.is_ratio and round(shown, self.decimals) == 0):
            return f"{shown:.2g}"
        return f"{shown:z.{self.decimals}f}"

    def interval(self, low: float, high: float) -> str:
        return f"[{self.value(low)}, {self.value(high)}]"

    def effect(self, estimate: float, low: float, high: float) -> str:
        return f"{self.value(estimate)} {self.interval(low, high)}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def model_name(result: MetaAnalysis) -> str:
    label = result.model.label
    return f"{label[:-1]}, Knapp-Hartung)" if result.test == "knapp_hartung" else label


def overall_test(result: MetaAnalysis) -> str:
    statistic = (
        f"t = {result.estimate / result.se:z.2f}, df = {result.q_df}" if result.z is None else f"z = {result.z:z.2f}"
    )
    return f"Overall effect: {statistic}, {p_value(result.p)}"


def heterogeneity(result: MetaAnalysis) -> str:
    if result.k == 1:
        return "Heterogeneity: not assessed with one study"
    tau2 = f"τ² = {result.tau2:{'.0f' if result.tau2 >= 1000 else '.3g'}}; " if result.model.is_random else ""
    return f"Heterogeneity: {tau2}I² = {result.i2:.1f}%; Q = {result.q:.2f}, df = {result.q_df}, {p_value(result.q_p)}"


def small_study_test(result: MetaAnalysis) -> str | None:
    if (egger := result.egger) is None:
        return None
    return f"Egger's test: intercept = {egger.bias:z.2f}, t = {egger.t:z.2f}, df = {egger.df}, {p_value(egger.p)}"
