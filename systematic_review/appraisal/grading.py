"""Rating the certainty of each outcome: rules propose, and a person decides."""

from dataclasses import dataclass
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import ConflictError, InputError
from domain.identifiers import fold
from knowledge_graph.decisions.deciding import MAX_NOTE_LENGTH
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.appraisal.certainty import (
    Certainty,
    CertaintyDomain,
    CertaintyProposal,
    CertaintyRating,
    LevelChange,
    certainty_after,
)
from systematic_review.appraisal.proposals import propose
from systematic_review.contents.eligibility import Ground
from systematic_review.reports.runs import Run
from systematic_review.requests import SEEN, Signed, refuse_if_changed
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import CERTAINTY, Synthesis, load_synthesis
from systematic_review.synthesis.trials import included_trials


class LevelChoice(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    levels: int = Field(ge=0, le=2)
    reason: str | None = Field(None, max_length=MAX_NOTE_LENGTH, description="Needed to depart from the proposal.")


class CertaintyDecision(Signed):
    """A domain that is left out takes the rules' proposal, if they have one."""

    outcome: str
    lowered: dict[CertaintyDomain, LevelChoice] = Field(default_factory=dict)
    raised: LevelChoice | None = Field(
        None, description="For a large effect or a dose response, without randomisation."
    )
    control_risk_per_1000: float | None = Field(None, gt=0, lt=1000, description="Default: the control arms' own.")
    basis: str | None = Field(
        None, description="The `basis` that you were shown. If it has changed, the answer is 409."
    )
    seen: str | None = Field(None, description=SEEN)


@dataclass(frozen=True, slots=True)
class OutcomeCertainty:
    """`rating` is the latest. It `is_current`, and counts, while the result and the appraisals are as it saw them."""

    outcome: str
    run: int
    basis: str
    proposal: CertaintyProposal
    rating: CertaintyRating | None
    is_current: bool


def list_certainty(service: Service, state: Synthesis) -> list[OutcomeCertainty]:
    """For each outcome that has a pooled result."""
    return [_outcome_certainty(service, state, run) for run in state.main_runs_in_order]


def rate_certainty(service: Service, study_id: str, asked: CertaintyDecision) -> CertaintyRating:
    state = load_synthesis(service, study_id)
    outcome = state.outcome(asked.outcome)
    if outcome.name not in state.main_runs:
        raise InputError(f"{outcome.name} has no pooled result that is up to date. Pool it first.")
    shown = _outcome_certainty(service, state, state.main_runs[outcome.name])
    if asked.basis not in (None, shown.basis):
        raise ConflictError(
            "The result or its appraisals changed meanwhile. Look at the new proposal, then save again."
        )
    start = shown.proposal.start
    lowered = {domain: _decided(domain, shown.proposal, asked.lowered.get(domain)) for domain in CertaintyDomain}
    raised = _raised(asked.raised, start)
    rating = CertaintyRating(
        certainty=certainty_after(start, lowered, raised=(raised.levels or 0) if raised else 0),
        start=start,
        lowered=lowered,
        raised=raised,
        control_risk=asked.control_risk_per_1000 / 1000 if asked.control_risk_per_1000 else None,
        by=asked.by,
        decided_at=utc_now(),
        basis=shown.basis,
        version=uuid4().hex[:12],
    )
    with studies_of(service).open(study_id, write=True) as study:
        earlier = study.get(CERTAINTY, fold(outcome.name))
        if earlier:
            change = f"{earlier.by} rated it {earlier.certainty.label} meanwhile."
            refuse_if_changed(asked.seen, earlier.version, change)
        study.put(CERTAINTY, rating, fold(outcome.name))
    return rating


def _outcome_certainty(service: Service, state: Synthesis, run: Run) -> OutcomeCertainty:
    about = {trial.about.trial: trial.about for trial in included_trials(service, state, run.outcome.name)}
    pooled = [about[trial_id] for trial_id in run.pooled_trials]
    grounds = (found.ground for trial in state.review.assessments for found in trial.eligibility.values())
    return OutcomeCertainty(
        outcome=run.outcome.name,
        run=run.id,
        basis=state.certainty_basis(run),
        proposal=propose(run, pooled, unreported_trials=sum(ground is Ground.NO_RESULTS for ground in grounds)),
        rating=state.ratings.get(fold(run.outcome.name)),
        is_current=state.current_rating(run) is not None,
    )


def _decided(domain: CertaintyDomain, proposal: CertaintyProposal, choice: LevelChoice | None) -> LevelChange:
    proposed = proposal.lowered[domain]
    if choice is None:
        if proposed.levels is None:
            raise InputError(f"No rule can judge {domain.label} here. {proposed.reason} Give your own judgement.")
        return proposed
    if choice.reason:
        return LevelChange(choice.levels, choice.reason)
    if choice.levels != (proposed.levels or 0):
        raise InputError(f"Give the reason for your judgement of {domain.label}, as it is not the rules' proposal.")
    return LevelChange(choice.levels, proposed.reason)


def _raised(choice: LevelChoice | None, start: Certainty) -> LevelChange | None:
    if choice is None or choice.levels == 0:
        return None
    if start is Certainty.HIGH:
        raise InputError("Evidence from randomised trials starts at high certainty, and is not rated up.")
    if not choice.reason:
        raise InputError("Give the reason for rating up, such as a large effect or a dose response.")
    return LevelChange(choice.levels, choice.reason)
