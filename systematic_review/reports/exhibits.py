"""The tables and figures of a report."""

from collections.abc import Mapping, Sequence

from systematic_review.appraisal.appraising import bias_rows
from systematic_review.contents.prisma import flow
from systematic_review.contents.question import Question
from systematic_review.extraction.outcomes import Outcome
from systematic_review.pooling import wording
from systematic_review.pooling.plots import Plot
from systematic_review.pooling.wording import EffectFormat
from systematic_review.reports.document import BoardItem, Exhibit, ItemKind, Table
from systematic_review.reports.facts import comparator
from systematic_review.reports.runs import Favours, Run
from systematic_review.storage.synthesis import Synthesis

_LABELS = {
    ItemKind.FOREST: "Forest plot",
    ItemKind.FUNNEL: "Funnel plot",
    ItemKind.BAUJAT: "Baujat plot",
    ItemKind.EFFECTS: "Effect in each study",
    ItemKind.LEAVE_ONE_OUT: "Leave-one-out analysis",
    ItemKind.PRISMA: "PRISMA flow of records",
    ItemKind.SEARCHES: "Searches",
    ItemKind.NOTE: "Note",
    ItemKind.RISK_OF_BIAS: "Risk of bias in each study",
}


def default_label(kind: ItemKind, run: Run | None) -> str:
    return _LABELS[kind] + (f": {run.outcome.name}" if run else "")


def exhibit_of(item: BoardItem, state: Synthesis) -> Exhibit | None:
    """None for a note, which is prose."""
    if item.kind is ItemKind.PRISMA:
        return Exhibit(item.label, flow=flow(state.review))
    if item.kind is ItemKind.RISK_OF_BIAS:
        return Exhibit(item.label, risk_of_bias=tuple(bias_rows(state)))
    if item.kind is ItemKind.SEARCHES:
        searches = state.review.searches
        rows = tuple((search.source, search.query, search.searched_at[:10], f"{search.found:,}") for search in searches)
        return Exhibit(item.label, Table(item.label, ("Source", "Query", "Date", "Found"), rows))
    if item.run is None:
        return None
    run = state.runs[item.run]
    caption = item.label
    if run.exploratory:
        caption += " (exploratory)"
    elif not state.is_main_result(run):
        caption += f" (a further analysis, not the main result: {wording.model_name(run.result)})"
    if item.kind is ItemKind.EFFECTS:
        return Exhibit(caption, _effects(caption, run))
    if item.kind is ItemKind.LEAVE_ONE_OUT:
        return Exhibit(caption, _leave_one_out(caption, run))
    return Exhibit(caption, plot=Plot(item.kind), run=run.id)


def findings_table(question: Question, outcomes: Sequence[Outcome], main: Mapping[str, Run]) -> Table:
    """Every outcome has a row, pinned or not, so that no report can leave out a result."""
    arms = {Favours.TREATMENT: question.intervention, Favours.CONTROL: comparator(question), Favours.NEITHER: "neither"}
    rows = []
    for outcome in outcomes:
        name = outcome.name + (" (safety)" if outcome.safety else "")
        run = main.get(outcome.name)
        if run is None:
            rows.append((name, "0", "", "not pooled", "", ""))
            continue
        result = run.result
        size = f"{result.participants:,}" if result.participants else "not known"
        effect = f"{result.measure.abbreviation} {run.pooled_effect}"
        i2 = f"{result.i2:.0f}%" if result.k > 1 else ""
        rows.append((name, str(result.k), size, effect, i2, arms[run.favours]))
    measures = dict.fromkeys(run.result.measure for run in main.values())
    note = "".join(f"{measure.abbreviation}: {measure.label.lower()}. " for measure in measures)
    note += "An effect favours neither arm if its confidence interval (CI) includes no effect."
    return Table("Pooled results", ("Outcome", "Studies", "Participants", "Effect", "I²", "Favours"), tuple(rows), note)


def _effects(caption: str, run: Run) -> Table:
    result = run.result
    show = EffectFormat.of(result).effect
    rows = [
        (study.study, show(study.estimate, study.ci_low, study.ci_high), f"{study.weight_percent:.1f}%")
        for study in result.studies
    ]
    rows.append((wording.model_name(result), show(result.estimate, result.ci_low, result.ci_high), "100%"))
    note = " ".join(f"{trial.label} is left out: {trial.reason}" for trial in run.left_out)
    return Table(caption, ("Study", f"{result.measure.abbreviation} [95% CI]", "Weight"), tuple(rows), note or None)


def _leave_one_out(caption: str, run: Run) -> Table:
    show = EffectFormat.of(run.result).effect
    refits = [(study.study, study.leave_one_out) for study in run.result.studies if study.leave_one_out]
    rows = tuple((name, show(fit.estimate, fit.ci_low, fit.ci_high), f"{fit.i2:.1f}%") for name, fit in refits)
    return Table(caption, ("Without", f"{run.result.measure.abbreviation} [95% CI]", "I²"), rows)
