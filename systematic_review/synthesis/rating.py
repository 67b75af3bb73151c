"""The scores that a pooled result proposes for a Direct reading. The rubric then caps them."""

from collections.abc import Mapping, Sequence

from domain.wording import counted
from scoring.caps import REPLICATED
from scoring.evidence import FEW_EVENTS, Design, Source
from systematic_review.appraisal.risk_of_bias import RiskOfBias, StudyDesign
from systematic_review.reports.characteristics import Characteristics
from systematic_review.reports.runs import Favours, Run, favours

_AGREE_BELOW_I2 = 50
_CONFLICT_FROM_I2 = 75

Score = tuple[int, str]
"""A dimension's score and its rationale."""


def sources_of(run: Run, trials: Mapping[str, Characteristics]) -> list[Source]:
    """One for each pooled trial. Events are held to the rubric's threshold all together, as they are pooled."""
    records = [run.result.records[study.record] for study in run.result.studies]
    tables = [record.effect.counts if record.effect else None for record in records]
    events = [round(table.events_t + table.events_c) if table else None for table in tables]
    too_few = None not in events and sum(filter(None, events)) < FEW_EVENTS
    sources = []
    for trial_id, record, own_events in zip(run.pooled_trials, records, events, strict=True):
        about = trials[trial_id]
        sizes = [record.values.get(name) for name in ("n_t", "n_c")]
        sources.append(
            Source(
                id=trial_id,
                design=Design(about.design) if about.design else None,
                sample_size=round(sum(filter(None, sizes))) if all(sizes) else about.participants,
                events=own_events if too_few else None,
                has_confidence_interval=True,
                low_risk_of_bias=about.risk_of_bias is RiskOfBias.LOW,
            )
        )
    return sources


def corroboration(run: Run, sources: Sequence[Source]) -> Score:
    size = f", with {run.result.participants:,} participants" if run.result.participants else ""
    said = f"{counted(run.result.k, 'independent study')}{size}."
    if any(source.is_pivotal for source in sources) and consistency(run)[0] > 0:
        return 2, f"{said} One is a large randomised trial at low risk of bias."
    if run.result.k >= REPLICATED and consistency(run)[0] == 0:
        return 1, f"{said} Their results conflict."
    return min(run.result.k - 1, 2), said


def rigor(run: Run, trials: Mapping[str, Characteristics]) -> Score:
    """A study whose design is not known is not taken for randomised."""
    pooled = [(trials[run.trials[study.record]], study.weight_percent) for study in run.result.studies]
    sound = sum(
        weight
        for trial, weight in pooled
        if trial.design is StudyDesign.RCT and trial.risk_of_bias is not RiskOfBias.HIGH
    )
    said = f"Randomised trials that are not judged at high risk of bias carry {sound:.0f}% of the weight."
    unassessed = sum(trial.risk_of_bias is None for trial, _ in pooled)
    if unassessed:
        said += f" Risk of bias was not assessed for {unassessed} of {len(pooled)}."
    return 2 if sound > 50 else 1, said


def consistency(run: Run) -> Score:
    result = run.result
    if result.k == 1:
        return 1, "One study can neither agree nor disagree with another."
    sides = {favours(run.outcome, study.ci_low, study.ci_high) for study in result.studies}
    same_way = sum(study.estimate * result.estimate > 0 for study in result.studies)
    said = f"I² is {result.i2:.0f}%, and {same_way} of {result.k} studies point the way of the pooled effect."
    if {Favours.TREATMENT, Favours.CONTROL} <= sides or (result.i2 >= _CONFLICT_FROM_I2 and same_way < result.k):
        return 0, said
    agree = sides == {Favours.NEITHER} if run.favours is Favours.NEITHER else same_way == result.k
    return 2 if agree and result.i2 < _AGREE_BELOW_I2 else 1, said
