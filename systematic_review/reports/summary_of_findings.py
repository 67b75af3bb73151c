"""The GRADE summary of findings: each outcome's relative and absolute effect, and its certainty."""

from systematic_review.appraisal.certainty import Certainty, CertaintyRating
from systematic_review.checks import Measure
from systematic_review.extraction.outcomes import Outcome
from systematic_review.pooling.wording import EffectFormat
from systematic_review.reports.document import Table
from systematic_review.reports.facts import comparator
from systematic_review.reports.runs import Run, absolute_effect
from systematic_review.storage.synthesis import Synthesis

_NOT_APPLICABLE = "\N{EN DASH}"
_EXPLANATION = (
    "Ranges are 95% confidence intervals. The risk with treatment is the relative effect applied to the risk without "
    "it, which is that of all the control arms together unless it is marked as assumed. "
    "Certainty is a person's judgement by GRADE."
)


def summary_of_findings(state: Synthesis) -> Table:
    """Every outcome has a row. A certainty is shown only once a person has decided it."""
    question = state.review.question
    rows = []
    notes = [_EXPLANATION]
    for outcome in state.outcomes:
        run = state.main_runs.get(outcome.name)
        if run is None:
            rows.append((_name(outcome), "not pooled", *[_NOT_APPLICABLE] * 5))
            continue
        rating = state.current_rating(run)
        certainty = f"{rating.certainty.pips}\n{rating.certainty.label.capitalize()}" if rating else "Not rated"
        rows.append((_name(outcome), _size(run), *_effects(run, rating), certainty))
        if rating:
            notes.append(_reasons(outcome, rating))
    columns = (
        "Outcome",
        "Studies",
        "Relative effect",
        f"With {comparator(question)}",
        f"With {question.intervention}",
        "Absolute difference",
        "Certainty",
    )
    return Table("Summary of findings", columns, tuple(rows), "\n".join(notes))


def _name(outcome: Outcome) -> str:
    return (
        outcome.name
        + (f" at {outcome.timepoint}" if outcome.timepoint else "")
        + (" (safety)" if outcome.safety else "")
    )


def _size(run: Run) -> str:
    participants = run.result.participants
    return f"{run.result.k}\n({participants:,} people)" if participants else str(run.result.k)


def _effects(run: Run, rating: CertaintyRating | None) -> tuple[str, str, str, str]:
    """The relative effect, the risk in each arm, and their difference."""
    result = run.result
    show = EffectFormat.of(result).value
    pooled = f"{result.measure.abbreviation} {show(result.estimate)}\n({show(result.ci_low)} to {show(result.ci_high)})"
    relative = pooled if result.measure.is_ratio else _NOT_APPLICABLE
    assumed = rating.control_risk if rating else None
    absolute = absolute_effect(result, assumed)
    if absolute is None:
        unknown = "needs an assumed risk" if result.measure.is_ratio and result.measure is not Measure.RATIO else None
        difference = (unknown or _NOT_APPLICABLE) if result.measure.is_ratio else pooled
        return relative, _NOT_APPLICABLE, _NOT_APPLICABLE, difference
    control = absolute.control_risk
    low, high = absolute.treated_limits
    limits = f"{_change(low - control)} to {_change(high - control)}"
    return (
        relative,
        f"{_per_thousand(control)} per 1,000" + ("\n(assumed)" if assumed else ""),
        f"{_per_thousand(absolute.treated_risk)} per 1,000\n({_per_thousand(low)} to {_per_thousand(high)})",
        f"{_change(absolute.treated_risk - control)} per 1,000\n({limits})",
    )


def _per_thousand(risk: float) -> str:
    """A rare event keeps a decimal, so that it does not read as none."""
    return f"{1000 * risk:.1f}" if 0 < risk < 0.00095 else f"{1000 * risk:,.0f}"


def _change(difference: float) -> str:
    return f"{_per_thousand(abs(difference))} {'fewer' if difference < 0 else 'more'}"


def _reasons(outcome: Outcome, rating: CertaintyRating) -> str:
    steps = ["Starts low, as not every study is known to be randomised."] if rating.start is Certainty.LOW else []
    for domain, change in rating.lowered.items():
        if change.levels:
            steps.append(f"Down {change.levels} for {domain.label}: {change.reason.rstrip('.')}.")
    if rating.raised:
        steps.append(f"Up {rating.raised.levels}: {rating.raised.reason.rstrip('.')}.")
    reasons = " ".join(steps) or "There was no reason to rate it down."
    return f"The certainty on {outcome.name} was rated by {rating.by}. {reasons}"
