"""The step that a review needs next, from its search to its draft."""

from dataclasses import dataclass, replace

from knowledge_graph.service import Service
from systematic_review.contents.eligibility import Ground
from systematic_review.contents.prisma import Flow
from systematic_review.contents.state import Review


@dataclass(frozen=True, slots=True)
class NextStep:
    """`page` is where the explorer does it, under the review's address. `commands` is how a terminal does it."""

    task: str
    page: str
    commands: str
    remarks: tuple[str, ...] = ()

    @property
    def for_terminal(self) -> str:
        return " ".join((f"{self.task}: {self.commands}.", *self.remarks))


def next_step(service: Service, review: Review, counts: Flow) -> NextStep:
    """Neither a full text that cannot be had nor a possible duplicate holds up the steps after it."""
    step = _step(service, review, counts)
    if review.catalogue.open_pairs:
        pairs = f"Possible duplicates: {len(review.catalogue.open_pairs):,} (`whel study duplicates {review.id}`)."
        return replace(step, remarks=(*step.remarks, pairs))
    return step


def _step(service: Service, review: Review, counts: Flow) -> NextStep:
    name = review.id
    if not counts.records:
        return NextStep("Find records", "search", f"`whel study search {name}`, or `whel study import {name} FILE`")
    if counts.unscreened:
        commands = f"`whel study screen {name}`, or `whel study records {name}` and `whel study decide`"
        return NextStep("Screen", "screening", commands)
    if counts.unsure:
        return NextStep("Settle the unsure records", "conflicts", f"`whel study unsure {name}`")
    if not counts.included_trials and not counts.not_retrieved:
        return NextStep("No trial is eligible", "texts", f"`whel study texts {name}` says why")
    get_texts = f"`whel study upload {name} FILE`"
    untried = _has_untried_paper(review)
    if untried:
        get_texts = f"`whel study retrieve {name}`, or {get_texts}"
    step = _synthesis_step(service, name, texts_first=untried) if counts.included_trials else None
    if step is None:
        return NextStep("Get full texts", "texts", get_texts)
    if counts.not_retrieved:
        lacking = f"Reports without a full text: {counts.not_retrieved:,} ({get_texts})."
        return replace(step, remarks=(*step.remarks, lacking))
    return step


def _has_untried_paper(review: Review) -> bool:
    untried = (record.id for record in review.sought if record.publication and record.id not in review.retrievals)
    return any(review.eligibility(record_id).ground is Ground.NO_FULL_TEXT for record_id in untried)


def _synthesis_step(service: Service, name: str, *, texts_first: bool) -> NextStep | None:
    """None if extraction has not begun and there are texts to get first."""
    # These are slow to import, and most commands never come this far.
    from systematic_review.extraction.cells import Status
    from systematic_review.reports.drafts import list_drafts
    from systematic_review.storage.synthesis import load_synthesis

    state = load_synthesis(service, name)
    statuses = state.matrix.statuses
    if texts_first and not state.attempts:
        return None
    if not state.outcomes:
        command = f"`whel study outcome {name} NAME --measure MEASURE --better lower`"
        return NextStep("Define an outcome to extract", "outcomes", command)
    if statuses[Status.NEEDS_REVIEW]:
        return NextStep("Settle the extractions in doubt", "extraction", "`whel queue list --topic extraction`")
    if not state.main_runs and not state.unpooled_outcomes:
        return NextStep("Extract data", "extraction", f"`whel study extract {name}`, or `whel study enter {name}`")
    gaps = statuses[Status.EMPTY] + statuses[Status.PARTIAL]
    remarks = (f"Results without usable numbers: {gaps:,} (`whel study matrix {name}`).",) if gaps else ()
    if state.unpooled_outcomes:
        return NextStep("Pool", "results", f"`whel study pool {name}`", remarks)
    drafts = list_drafts(service, state)
    if not (drafts and drafts[0].current):
        return NextStep("Draft the report", "reports", f"`whel study draft {name}`", remarks)
    commands = f"`whel study export {name} report.docx`, or `whel study reading {name}`"
    return NextStep("The draft is up to date", "reports", commands, remarks)
