"""A finished review as a Direct reading, and as the substrate folder that `whel build --signals` takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from adapters.whel.substrate_writer import ScoredPair, check_destination, stable_id, storable, write_substrate_tables
from domain.errors import InputError
from domain.headline import headline
from domain.signals import Arm, Aspect, Band, Dimensions, Document, Reading, Signal, Tier
from knowledge_graph.service import Service
from scoring.evidence import Evidence
from scoring.rubric import AppliedCap, score_reading
from scoring.sex_equity import BandDecision, Composition, assess_text, body_band
from scoring.sex_equity.differences import SexDifferences
from stores.files import staged
from systematic_review.checks.records import Label
from systematic_review.contents.prisma import flow
from systematic_review.extraction.cells import Status
from systematic_review.reports.characteristics import share_of_women
from systematic_review.reports.facts import limits, pooled_sentence, verdict
from systematic_review.reports.runs import Favours, Run
from systematic_review.search.synonyms import resolve_drug
from systematic_review.storage.synthesis import Synthesis, load_synthesis
from systematic_review.synthesis import rating
from systematic_review.synthesis.evidence import ReviewEvidence, evidence_of
from systematic_review.synthesis.runs import require_main_runs
from systematic_review.synthesis.trials import IncludedTrial, included_trials


class ReadingChoices(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    drug: Annotated[Label | None, Field(description="For a free question: the drug that it stands for.")] = None
    condition: Annotated[Label | None, Field(description="Likewise, the condition.")] = None
    plausibility: Annotated[int, Field(ge=0, le=2, description="Trials do not show it. Needs a mechanism.")] = 0
    mechanism: Label | None = None


@dataclass(frozen=True, slots=True)
class ReviewReading:
    """The review's first efficacy outcome, graded. `tier` is what the signal shows, after any cap in `notice`."""

    drug: str
    condition: str
    outcome: str
    run: int
    favours: Favours
    independent_trials: int
    participants: int | None
    i2: float | None
    female_percent: float | None
    reading: Reading
    caps: tuple[AppliedCap, ...]
    score: float
    tier: Tier | None
    notice: str | None


def review_reading(service: Service, study_id: str, choices: ReadingChoices, out: Path | None = None) -> ReviewReading:
    """With `out`, also write the folder."""
    state = load_synthesis(service, study_id)
    run = _primary_run(state)
    drug, condition = _pair(service, state, choices)
    trials = included_trials(service, state, run.outcome.name)
    pooled = [trial for trial in trials if trial.about.trial in run.pooled_trials]
    about = {trial.about.trial: trial.about for trial in pooled}
    sources = rating.sources_of(run, about)
    scores = {
        "corroboration": rating.corroboration(run, sources),
        "rigor": rating.rigor(run, about),
        "specificity": _specificity(state),
        "plausibility": _plausibility(choices),
        "consistency": rating.consistency(run),
    }
    band = _band(service, state, drug, pooled)
    proposed = Dimensions(**{name: score for name, (score, _) in scores.items()})
    scored = score_reading(Evidence(Arm.DIRECT, Aspect.EFFICACY, proposed, tuple(sources), band.band))
    pair = ScoredPair(drug, condition, readings=(), claims=(), contradictions=(), subgraph=None)
    evidence = evidence_of(state, run, trials, sources, "__".join(pair.ids))
    reading = replace(
        scored.as_reading(),
        rationales={name: " ".join((why, *_capped(scored.caps, name))) for name, (_, why) in scores.items()},
        band_rationale=band.reason,
        synthesis=" ".join((pooled_sentence(run), verdict(run, state.review.question), *limits(run))),
        mechanism=choices.mechanism,
        claim_ids=evidence.primary_claim_ids,
    )
    if out:
        _write(out, state, replace(pair, readings=(reading,)), evidence)
    shown = headline(Signal(stable_id(drug, condition), drug, condition, (reading,)), evidence.claims)
    return ReviewReading(
        drug=drug,
        condition=condition,
        outcome=run.outcome.name,
        run=run.id,
        favours=run.favours,
        independent_trials=scored.independent_sources,
        participants=run.result.participants,
        i2=run.result.i2 if run.result.k > 1 else None,
        female_percent=share_of_women(list(about.values())),
        reading=reading,
        caps=scored.caps,
        score=scored.score,
        tier=shown.tier,
        notice=shown.cap.reason if shown.cap else None,
    )


def _primary_run(state: Synthesis) -> Run:
    counts = flow(state.review)
    waiting = counts.unscreened + counts.unsure
    doubtful = state.matrix.statuses[Status.NEEDS_REVIEW]
    if state.review.question.exposure:
        raise InputError("The review is of an exposure, not a treatment, so it grades no signal.")
    if waiting:
        raise InputError(f"The review is not finished. Records to screen: {waiting:,}. Screen them first.")
    if doubtful:
        raise InputError(f"The review is not finished. Results to review: {doubtful:,}. Settle them first.")
    require_main_runs(state)
    primary = next((outcome for outcome in state.outcomes if not outcome.safety), None)
    if primary is None:
        raise InputError(
            "Every outcome is a safety outcome, and harms are no evidence of benefit. Add an efficacy outcome."
        )
    if primary.name not in state.main_runs:
        raise InputError(
            f"The primary outcome, {primary.name}, has no result. Extract or enter its numbers, then pool."
        )
    return state.main_runs[primary.name]


def _pair(service: Service, state: Synthesis, choices: ReadingChoices) -> tuple[str, str]:
    question = state.review.question
    if (question.drug and choices.drug) or (question.condition and choices.condition):
        raise InputError("The review has its own drug or condition, and cannot grade another. Leave that option out.")
    if choices.drug:
        resolve_drug(service.graph(), choices.drug)
    drug = question.drug or choices.drug
    condition = service.graph().conditions.find(choices.condition).slug if choices.condition else question.condition
    if not (drug and condition):
        raise InputError("The review asks a free question. Say which drug and condition of the graph it stands for.")
    return drug, condition


def _specificity(state: Synthesis) -> rating.Score:
    question = state.review.question
    if question.drug and question.condition:
        return 2, "The studies were screened for this drug in this condition."
    return 1, f"The review asks a free question: {question.intervention} in {question.population}."


def _plausibility(choices: ReadingChoices) -> rating.Score:
    if choices.plausibility and not choices.mechanism:
        raise InputError("A plausibility above 0 needs the mechanism that it rests on. Give one.")
    if choices.mechanism:
        return choices.plausibility, f"As the reviewer states it: {choices.mechanism}"
    return 0, "Not assessed: pooled trials show no mechanism."


def _band(service: Service, state: Synthesis, drug: str, pooled: Sequence[IncludedTrial]) -> BandDecision:
    if disadvantage := SexDifferences(service).disadvantage(drug):
        return BandDecision(Band.F6, disadvantage.reason)
    female_specific = assess_text(state.review.question.population, "").composition is Composition.FEMALE_ONLY
    return body_band([trial.sex for trial in pooled], female_specific=female_specific)


def _capped(caps: Sequence[AppliedCap], dimension: str) -> Iterator[str]:
    return (cap.reason for cap in caps if cap.dimension == dimension)


def _write(out: Path, state: Synthesis, pair: ScoredPair, evidence: ReviewEvidence) -> None:
    documents: list[Document] = [storable(document) for document in evidence.documents]
    whole = replace(pair, claims=evidence.claims, trials=evidence.trials)
    check_destination(out)
    with staged(out.resolve()) as draft:
        write_substrate_tables(draft, documents=documents, pairs=[whole], held=(), about={"review": state.review.id})
