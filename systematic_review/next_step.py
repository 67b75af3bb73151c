"""The step that a review needs next, from its search to its draft."""

from knowledge_graph.service import Service
from systematic_review.contents.eligibility import Ground
from systematic_review.contents.prisma import Flow
from systematic_review.contents.state import Review
from systematic_review.storage.database import studies_of


def next_step(service: Service, review: Review, counts: Flow) -> str:
    """A full text that cannot be had does not hold up the steps after it."""
    name = review.id
    if not counts.records:
        return f"Find records: `whel study search {name}`, or `whel study import {name} FILE`."
    if counts.unscreened:
        return f"Screen: `whel study screen {name}`, or `whel study records {name}` and `whel study decide`."
    if counts.unsure:
        return f"Settle the unsure records: `whel study unsure {name}`."
    if not counts.included_trials and not counts.not_retrieved:
        return f"No trial is eligible. `whel study texts {name}` says why."
    get_texts = f"`whel study upload {name} FILE`"
    if untried := _has_untried_paper(review):
        get_texts = f"`whel study retrieve {name}`, or {get_texts}"
    step = _synthesis_step(service, name, texts_first=untried) if counts.included_trials else None
    if step is None:
        return f"Get full texts: {get_texts}."
    lacking = f" Reports without a full text: {counts.not_retrieved:,} ({get_texts})."
    return step + lacking if counts.not_retrieved else step


def _has_untried_paper(review: Review) -> bool:
    papers = (each.id for trial in review.screened_in for each in review.candidates(trial) if each.publication)
    return any(key not in review.retrievals and review.eligibility(key).ground is Ground.NO_FULL_TEXT for key in papers)


def _synthesis_step(service: Service, name: str, *, texts_first: bool) -> str | None:
    """None if extraction has not begun and there are texts to get first."""
    # These are slow to import, and most commands never come this far.
    from systematic_review.extraction.cells import Status
    from systematic_review.reports.drafts import is_current
    from systematic_review.storage.synthesis import DRAFTS, load_synthesis

    state = load_synthesis(service, name)
    if texts_first and not state.attempts:
        return None
    if not state.outcomes:
        return f"Define an outcome to extract: `whel study outcome {name} NAME --measure MEASURE --better lower`."
    if state.matrix.statuses[Status.NEEDS_REVIEW]:
        return "Settle the extractions in doubt: `whel review list --topic extraction`."
    with_data = {cell.outcome for row, cell in state.matrix.cells if row.may_pool and cell.is_settled}
    if not with_data:
        return f"Extract data: `whel study extract {name}`, or `whel study enter {name}`."
    with studies_of(service).open(name) as study:
        draft = next(reversed(study.all(DRAFTS).values()), None)
    if with_data - state.main_runs.keys():
        step = f"Pool: `whel study pool {name}`."
    elif not (draft and is_current(state, draft) and all(run.id in draft.runs for run in state.main_runs.values())):
        step = f"Draft the report: `whel study draft {name}`."
    else:
        step = f"The draft is up to date: `whel study export {name} report.docx`, or `whel study reading {name}`."
    gaps = state.matrix.statuses[Status.EMPTY] + state.matrix.statuses[Status.PARTIAL]
    return f"{step} Results without usable numbers: {gaps:,} (`whel study matrix {name}`)." if gaps else step
