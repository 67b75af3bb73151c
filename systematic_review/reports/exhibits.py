"""The tables and figures of a report."""

from collections.abc import Mapping, Sequence

from systematic_review.contents.prisma import flow
from systematic_review.contents.question import Question
from systematic_review.contents.state import Review
from systematic_review.extraction.outcomes import Outcome
from systematic_review.pooling import wording
from systematic_review.pooling.plots import Plot
from systematic_review.pooling.wording import EffectFormat
from systematic_review.reports.document import BoardItem, Exhibit, ItemKind, Table
from systematic_review.reports.facts import comparator
from systematic_review.reports.runs import Favours, Run

_LABELS = {
    ItemKind.FOREST: "Forest plot",
    ItemKind.FUNNEL: "Funnel plot",
    ItemKind.BAUJAT: "Baujat plot",
    ItemKind.EFFECTS: "Effect in each study",
    ItemKind.LEAVE_ONE_OUT: "Leave-one-out analysis",
    ItemKind.PRISMA: "PRISMA flow of records",
    ItemKind.SEARCHES: "Searches",
    ItemKind.NOTE: "Note",
}


def default_label(kind: ItemKind, run: Run | None) -> str:
    return _LABELS[kind] + (f": {run.outcome.name}" if run else "")


def exhibit_of(item: BoardItem, review: Review, runs: Mapping[int, Run]) -> Exhibit | None:
    """None for a note, which is prose."""
    if item.kind is ItemKind.PRISMA:
        return Exhibit(item.label, flow=flow(review))
    if item.kind is ItemKind.SEARCHES:
        rows = tuple((s.source, s.query, s.searched_at[:10], f"{s.found:,}") for s in review.searches)
        return Exhibit(item.label, Table(item.label, ("Source", "Query", "Date", "Found"), rows))
    if item.run is None:
        return None
    run = runs[item.run]
    caption = item.label + (" (exploratory)" if run.exploratory else "")
    if item.kind in (ItemKind.EFFECTS, ItemKind.LEAVE_ONE_OUT):
        return Exhibit(caption, (_effects if item.kind is ItemKind.EFFECTS else _leave_one_out)(caption, run))
    return Exhibit(caption, plot=Plot(item.kind), run=run.id)


def findings_table(question: Question, outcomes: Sequence[Outcome], main: Mapping[str, Run]) -> Table:
    """Every outcome has a row, pinned or not, so that no report can leave out a result."""
    names = {Favours.TREATMENT: question.intervention, Favours.CONTROL: comparator(question)}
    rows = []
    for outcome in outcomes:
        name = outcome.name + (" (safety)" if outcome.safety else "")
        if (run := main.get(outcome.name)) is None:
            rows.append((name, "0", "", "not pooled", "", ""))
            continue
        result = run.result
        size = f"{result.participants:,}" if result.participants else "not known"
        effect, spread = f"{result.measure.abbreviation} {run.pooled_effect}", f"{result.i2:.0f}%" * (result.k > 1)
        rows.append((name, str(result.k), size, effect, spread, names.get(run.favours, "neither")))
    columns = ("Outcome", "Studies", "Participants", "Effect", "I²", "Favours")
    used = dict.fromkeys(f"{r.result.measure.abbreviation}: {r.result.measure.label.lower()}. " for r in main.values())
    note = "".join(used) + "An effect favours neither arm if its confidence interval (CI) includes no effect."
    return Table("Summary of findings", columns, tuple(rows), note)


def _effects(caption: str, run: Run) -> Table:
    result, show = run.result, EffectFormat.of(run.result).effect
    rows = [(s.study, show(s.estimate, s.ci_low, s.ci_high), f"{s.weight_percent:.1f}%") for s in result.studies]
    rows.append((wording.model_name(result), show(result.estimate, result.ci_low, result.ci_high), "100%"))
    note = " ".join(f"{each.label} is left out: {each.reason}" for each in run.left_out)
    return Table(caption, ("Study", f"{result.measure.abbreviation} [95% CI]", "Weight"), tuple(rows), note or None)


def _leave_one_out(caption: str, run: Run) -> Table:
    show = EffectFormat.of(run.result).effect
    refits = [(study.study, study.leave_one_out) for study in run.result.studies if study.leave_one_out]
    rows = tuple((name, show(r.estimate, r.ci_low, r.ci_high), f"{r.i2:.1f}%") for name, r in refits)
    return Table(caption, ("Without", f"{run.result.measure.abbreviation} [95% CI]", "I²"), rows)
