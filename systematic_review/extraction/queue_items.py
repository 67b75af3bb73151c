"""A doubtful extraction as the curation queue shows it: each number beside its passage, and what can be decided."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from domain.errors import ConflictError, InputError
from domain.review_queue import Action, Flag, ReviewItem
from knowledge_graph.decisions.views import Exhibit, ItemLink, ItemView, Offer, OfferField
from knowledge_graph.service import Service
from systematic_review.checks import Measure, Severity, check_records
from systematic_review.extraction.cells import Candidate, Cell
from systematic_review.extraction.corrections import DROP_OTHERS, Correction
from systematic_review.extraction.fields import field_label, in_plain_words, number_text, usual_fields
from systematic_review.extraction.quality import Reason
from systematic_review.extraction.records import Extraction
from systematic_review.storage.synthesis import Synthesis, load_synthesis

_OVERTAKEN = "The numbers of this result have changed since the item was raised, so there is nothing left to decide."


def cell_address(study_id: str, trial_id: str, outcome: str) -> str:
    return f"/studies/{study_id}/extraction?{urlencode({'trial': trial_id, 'outcome': outcome})}"


def describe_item(service: Service, item: ReviewItem) -> ItemView:
    state, cell = _find(service, item)
    review_link = ItemLink(f"The review: {state.review.question.title}", f"/studies/{state.review.id}/extraction")
    if cell is None:
        return ItemView(_OVERTAKEN, offers=(), links=(review_link,), can_undo=False)
    doubts = in_plain_words(" ".join(concern.detail for concern in cell.concerns or cell.candidates[0].concerns))
    full_text = ItemLink("These numbers beside the full text", cell_address(state.review.id, cell.trial, cell.outcome))
    names = [f"reading {number}" for number in range(1, len(cell.candidates) + 1)]
    measure = state.outcome(cell.outcome).measure
    return ItemView(
        question=f"Which numbers stand for {cell.outcome} in {state.labels[cell.trial]}? {doubts}".strip(),
        offers=tuple(_offers(cell.candidates, names, measure)),
        exhibits=tuple(map(_exhibit, cell.candidates, names)),
        links=(full_text, review_link),
    )


def check_correction(service: Service, item: ReviewItem | Flag, correction: Correction) -> None:
    """Refuse numbers that could not be pooled, while the person still has them on screen."""
    state, cell = _find(service, item)
    if cell is None:
        raise ConflictError(_OVERTAKEN)
    [original] = (candidate.extraction for candidate in cell.candidates if candidate.id == correction.candidate)
    record = correction.applied(original, reviewer="", note=None).record(state.labels[cell.trial])
    [checked] = check_records([record], state.outcome(cell.outcome).measure)
    errors = [finding.message for finding in checked.findings if finding.severity is Severity.ERROR]
    if errors:
        raise InputError(f"These numbers cannot be pooled. {in_plain_words(' '.join(errors))}")


def _find(service: Service, item: ReviewItem | Flag) -> tuple[Synthesis, Cell | None]:
    study_id, _, review_key = item.key.partition("/")
    state = load_synthesis(service, study_id)
    return state, next((cell for _, cell in state.matrix.cells if cell.review_key == review_key), None)


def _exhibit(candidate: Candidate, name: str) -> Exhibit:
    read = candidate.extraction
    about = {
        "Arms": f"{read.arm_t} against {read.arm_c}" if read.arm_t else None,
        "Time": read.timepoint,
        "Unit": read.unit,
    }
    facts = [(label, value) for label, value in about.items() if value]
    passages = list(dict.fromkeys(value.snippet for value in read.values if value.snippet))
    for value in read.values:
        passage = f" (passage {passages.index(value.snippet) + 1})" if value.snippet and len(passages) > 1 else ""
        facts.append((field_label(value.field), number_text(value.value) + passage))
    for refusal in read.refused:
        facts.append((field_label(refusal.field), f"{number_text(refusal.value)}, discarded: {refusal.reason}"))
    quoted = passages if len(passages) == 1 else [f"({number}) {text}" for number, text in enumerate(passages, start=1)]
    places = "; ".join(dict.fromkeys(value.location for value in read.values if value.location))
    return Exhibit(
        title=f"{name.capitalize()}: {read.report}, by {read.by or 'the registry rule'}",
        text=f"From {places}." if places else None,
        quote="\n".join(quoted) or None,
        facts=tuple(facts),
    )


def _offers(candidates: Sequence[Candidate], names: Sequence[str], measure: Measure) -> Iterator[Offer]:
    pooled = "The numbers stand at once, and count when the outcome is next pooled."
    for candidate, name in zip(candidates, names, strict=True):
        if any(concern.reason is Reason.INVALID for concern in candidate.concerns):
            continue  # no decision makes impossible numbers valid
        label = f"Use {name}" if len(candidates) > 1 else "Use these numbers"
        if candidate is candidates[0]:
            yield Offer(Action.ACCEPT, label, effect=pooled)
        else:
            yield Offer(Action.OVERRIDE, label, effect=pooled, to=(candidate.id,))
    first = candidates[0]
    yield Offer(
        Action.OVERRIDE,
        "Correct the numbers",
        effect=f"A field that you empty is taken away. {pooled}",
        to=(first.id, DROP_OTHERS),
        fields=tuple(_fields(first.extraction, measure)),
    )
    yield Offer(Action.REJECT, "Use none", effect="The trial is left out of this outcome, and the report says so.")


def _fields(read: Extraction, measure: Measure) -> Iterator[OfferField]:
    numbers = read.numbers
    for field in dict.fromkeys((*usual_fields(measure), *numbers, *(refusal.field for refusal in read.refused))):
        value = number_text(numbers[field]) if field in numbers else ""
        yield OfferField(field_label(field), prefix=f"{field}=", value=value, required=False)
