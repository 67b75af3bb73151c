"""The rules that propose a certainty for a pooled result. Their thresholds are common rules of thumb."""

import math
from collections.abc import Sequence

from domain.wording import counted
from scoring.evidence import FEW_EVENTS
from systematic_review.appraisal.certainty import Certainty, CertaintyDomain, CertaintyProposal, LevelChange
from systematic_review.appraisal.risk_of_bias import RiskOfBias, StudyDesign
from systematic_review.checks import Measure
from systematic_review.pooling import MetaAnalysis, wording
from systematic_review.reports.characteristics import Characteristics, share_of_women
from systematic_review.reports.runs import Favours, Run, favours

_SUBSTANTIAL_I2 = 50
_CONSIDERABLE_I2 = 75
_FEW_PARTICIPANTS = 400
_STUDIES_FOR_A_FUNNEL_TEST = 10
_FUNNEL_TEST_P = 0.1
# Effects that would matter to a patient, on the analysis scale. A difference in an outcome's own units has none.
_APPRECIABLE_RATIOS = (math.log(0.75), math.log(1.25))
_APPRECIABLE_SMDS = (-0.5, 0.5)


def propose(run: Run, pooled: Sequence[Characteristics], unreported_trials: int) -> CertaintyProposal:
    """`pooled` follows the run's studies. `unreported_trials` are registered, not under way, and without results."""
    others = sum(trial.design is not StudyDesign.RCT for trial in pooled)
    not_randomised = f"Studies that are not known to be randomised: {others} of {len(pooled)}."
    return CertaintyProposal(
        start=Certainty.LOW if others else Certainty.HIGH,
        start_reason=not_randomised if others else "Every pooled study is a randomised trial.",
        lowered={
            CertaintyDomain.RISK_OF_BIAS: _risk_of_bias(run.result, pooled),
            CertaintyDomain.INCONSISTENCY: _inconsistency(run),
            CertaintyDomain.INDIRECTNESS: _indirectness(pooled),
            CertaintyDomain.IMPRECISION: _imprecision(run),
            CertaintyDomain.PUBLICATION_BIAS: _publication_bias(run.result, unreported_trials),
        },
    )


def _risk_of_bias(result: MetaAnalysis, pooled: Sequence[Characteristics]) -> LevelChange:
    unassessed = sum(trial.risk_of_bias is None for trial in pooled)
    if unassessed:
        return LevelChange(None, f"Risk of bias is not assessed for {unassessed} of {counted(len(pooled), 'study')}.")
    weights = dict.fromkeys(RiskOfBias, 0.0)
    for trial, study in zip(pooled, result.studies, strict=True):
        assert trial.risk_of_bias
        weights[trial.risk_of_bias] += study.weight_percent
    low, some, high = weights.values()
    reason = f"Of the weight, {low:.0f}% is at low risk, {some:.0f}% has some concerns and {high:.0f}% is at high risk."
    if high > 50:
        return LevelChange(2, reason)
    return LevelChange(0 if low > 50 and high < 25 else 1, reason)


def _inconsistency(run: Run) -> LevelChange:
    result = run.result
    if result.k == 1:
        return LevelChange(0, "There is only one study.")
    same_way = sum(study.estimate * result.estimate > 0 for study in result.studies)
    reason = f"I² is {result.i2:.0f}%, and {same_way} of {result.k} studies point the way of the pooled effect."
    sides = {favours(run.outcome, study.ci_low, study.ci_high) for study in result.studies}
    if result.i2 >= _CONSIDERABLE_I2 and {Favours.TREATMENT, Favours.CONTROL} <= sides:
        return LevelChange(2, f"{reason} Some clearly favour each arm.")
    return LevelChange(1 if result.i2 >= _SUBSTANTIAL_I2 else 0, reason)


def _indirectness(pooled: Sequence[Characteristics]) -> LevelChange:
    """Only a person can compare the studies' participants, doses and outcomes with the question."""
    share = share_of_women(pooled)
    if share is None:
        return LevelChange(None, "The share of women among the participants is not known.")
    return LevelChange(1 if share < 50 else None, f"Women were {share:.0f}% of the participants.")


def _imprecision(run: Run) -> LevelChange:
    result = run.result
    shortage = _shortage(result)
    if run.favours is not Favours.NEITHER:
        reason = "The confidence interval lies wholly on one side of the line of no effect"
        return LevelChange(1, f"{reason}, but {shortage}.") if shortage else LevelChange(0, f"{reason}.")
    appreciable = _APPRECIABLE_SMDS if result.measure is Measure.SMD else None
    appreciable = _APPRECIABLE_RATIOS if result.measure.is_ratio else appreciable
    reason = "The confidence interval crosses the line of no effect"
    further = f" Also, {shortage}." if shortage else ""
    if appreciable is None:
        return LevelChange(1, f"{reason}.{further}")
    ends_that_matter = (result.ci_low < appreciable[0]) + (result.ci_high > appreciable[1])
    besides = (
        "and reaches no appreciable benefit or harm",
        "and reaches an appreciable effect",
        "and reaches both appreciable benefit and appreciable harm",
    )
    return LevelChange(max(ends_that_matter, 1 if shortage else 0), f"{reason}, {besides[ends_that_matter]}.{further}")


def _shortage(result: MetaAnalysis) -> str | None:
    effects = [result.records[study.record].effect for study in result.studies]
    tables = [effect.counts for effect in effects if effect and effect.counts]
    if len(tables) == result.k:
        events = round(sum(table.events_t + table.events_c for table in tables))
        return f"it rests on {counted(events, 'event')}, fewer than {FEW_EVENTS}" if events < FEW_EVENTS else None
    if result.participants is None:
        return "the number of participants is not known"
    if result.participants < _FEW_PARTICIPANTS:
        return f"it rests on {counted(result.participants, 'participant')}, fewer than {_FEW_PARTICIPANTS}"
    return None


def _publication_bias(result: MetaAnalysis, unreported_trials: int) -> LevelChange:
    registered = f" Registered trials with no results: {unreported_trials}." if unreported_trials else ""
    if result.k < _STUDIES_FOR_A_FUNNEL_TEST or result.egger is None:
        reason = f"There are too few studies to test the funnel plot.{registered}"
        return LevelChange(None if unreported_trials else 0, reason)
    test = f"Egger's test, {wording.p_value(result.egger.p)}"
    if result.egger.p < _FUNNEL_TEST_P:
        return LevelChange(1, f"Small studies give other results than large ones ({test}).{registered}")
    return LevelChange(
        None if unreported_trials else 0, f"The funnel plot shows no clear asymmetry ({test}).{registered}"
    )
