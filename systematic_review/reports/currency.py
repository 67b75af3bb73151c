"""Whether a draft still says what the review says."""

from collections.abc import Iterator

from domain.identifiers import content_id
from systematic_review.contents.prisma import flow
from systematic_review.reports import facts
from systematic_review.reports.document import Report
from systematic_review.storage.synthesis import Synthesis

# The aspects of a review that a draft rests on. Their names are stored with each draft.
_WORDING = {
    "question": "the question or the outcomes",
    "records": "the searches or their records",
    "screening": "screening or eligibility decisions",
    "texts": "the full texts",
    "results": "the numbers or the pooled results",
    "appraisals": "risk-of-bias ratings",
    "certainty": "certainty ratings",
    "pins": "the pins",
}


def basis_of(state: Synthesis) -> dict[str, str]:
    """A fingerprint of each aspect. It follows contents, so a change that is undone leaves a draft current."""
    review = state.review
    counts = flow(review)
    sources = [record for trial in review.included_trials for record in review.data_sources(trial)]
    outcome_names = (None, *(outcome.name for outcome in state.outcomes))
    appraisals = [state.appraisal(trial, name) for trial in review.included_trials for name in outcome_names]
    ratings = [state.current_rating(run) for run in state.main_runs_in_order]
    aspects = {
        "question": (
            review.question.title,
            review.question.text,
            [outcome.model_dump_json() for outcome in state.outcomes],
        ),
        "records": (
            [(search.source, search.query, search.found, len(search.record_ids)) for search in review.searches],
            counts.records,
            len(review.catalogue.open_pairs),
        ),
        "screening": (
            [counts.excluded, counts.unsure, counts.sought, counts.not_retrieved],
            [sorted(counts.excluded_by_reason.items()), sorted(counts.ineligible_by_reason.items())],
            sorted((str(method), count) for method, count in (+review.screening.methods).items()),
            [(record.id, review.trial_of[record.id].id) for record in review.sought],
            [(record.id, record.title, record.publication and record.publication.retracted) for record in sources],
        ),
        "texts": [document.id for record in sources for document in review.documents_of(record.id)],
        "results": (
            [state.result_fingerprint(run) for run in state.main_runs_in_order],
            [cell.version for _, cell in state.matrix.cells],
        ),
        "appraisals": [
            (place, str(found.design), str(found.risk_of_bias), [str(risk) for risk in found.risks])
            for place, found in enumerate(appraisals)
            if found
        ],
        "certainty": [rating.version for rating in ratings if rating],
        "pins": [(item.id, item.label, str(item.section)) for item in state.board],
    }
    return {name: content_id(repr(contents)) for name, contents in aspects.items()}


def changes_since(state: Synthesis, report: Report, basis: dict[str, str] | None = None) -> tuple[str, ...]:
    """What has changed since the draft was written, in words. Pass today's `basis` when asking of many drafts."""
    if report.basis:
        now = basis or basis_of(state)
        changed = {name for name, fingerprint in report.basis.items() if now.get(name) != fingerprint}
    else:
        changed = set(_changes_by_contents(state, report))
    return tuple(words for name, words in _WORDING.items() if name in changed)


def _changes_by_contents(state: Synthesis, report: Report) -> Iterator[str]:
    """A draft of release 0.1.0 has no fingerprints, so what it says is compared with what it would say now."""
    review = state.review
    said = "\n".join(source.text for source in report.sources)
    searched = list(dict.fromkeys(search.source for search in review.searches if search.record_ids))
    asked = facts.question_facts(review.question, [outcome.name for outcome in state.outcomes], searched)
    if any(fact.text not in said for fact in asked):
        yield "question"
    risks = {state.labels[trial.id]: state.risk_of_bias(trial) for trial in review.included_trials}
    rows = report.characteristics.rows
    counts = flow(review)
    drawn = [exhibit.flow for section in report.sections for exhibit in section.exhibits if exhibit.flow]
    same_flow = all(fact.text in said for fact in facts.flow_facts(counts)) and all(old == counts for old in drawn)
    if not same_flow or list(risks) != [row[0] for row in rows]:
        yield "screening"
    elif [(risk or "not assessed").replace("_", " ") for risk in risks.values()] != [row[-1] for row in rows]:
        yield "appraisals"
    if any(appraisal.version != "first" for appraisal in state.appraisals.values()):
        yield "appraisals"
    main = {run.id for run in state.main_runs.values()}
    if not main <= set(report.runs) or not all(state.is_current(state.runs[run_id]) for run_id in report.runs):
        yield "results"
    if state.ratings:
        yield "certainty"
    if any(state.staleness(item) for item in state.board if item.id in report.items):
        yield "pins"
