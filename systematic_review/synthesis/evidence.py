"""A review's documents, claims and trials, as the graph holds them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adapters.whel.substrate_writer import stable_id
from domain.signals import Aspect, Claim, Direction, Document, Pipeline, ReviewedTrial
from scoring.evidence import Source
from systematic_review.contents.records import Record
from systematic_review.reports.facts import comparator, pooled_sentence, verdict
from systematic_review.reports.runs import Favours, Run
from systematic_review.storage.synthesis import Synthesis
from systematic_review.synthesis.trials import IncludedTrial

_DIRECTIONS = {
    Favours.TREATMENT: Direction.POSITIVE,
    Favours.CONTROL: Direction.NEGATIVE,
    Favours.NEITHER: Direction.NULL,
}


@dataclass(frozen=True, slots=True)
class ReviewEvidence:
    documents: tuple[Document, ...]
    claims: tuple[Claim, ...]
    primary_claim_ids: tuple[str, ...]
    trials: tuple[ReviewedTrial, ...]


def evidence_of(
    state: Synthesis, primary: Run, trials: Sequence[IncludedTrial], sources: Sequence[Source], signal_id: str
) -> ReviewEvidence:
    """Only the primary outcome's pooled result has a direction of efficacy: one positive trial or secondary outcome
    must not lift the "no benefit" cap from a null result."""
    study_id = state.review.id
    stated = [
        (run, text, direction)
        for run in state.main_runs.values()
        for text, direction in _statements(state, run, run is primary)
    ]
    title = f"Systematic review: {state.review.question.title}"
    summary = _document(study_id, "pooled", title, [text for _, text, _ in stated])
    claims = [_claim(summary, run, text, direction) for run, text, direction in stated]
    rested_on = [claim.id for claim, (run, *_) in zip(claims, stated, strict=True) if run is primary]
    documents = [summary]
    for study, source in zip(primary.result.studies, sources, strict=True):
        effect = primary.effect(study.estimate, study.ci_low, study.ci_high)
        text = f"In {study.study}, the {primary.result.measure.label.lower()} for {primary.outcome.name} was {effect}."
        documents.append(_document(study_id, source.id, f"Extracted result: {study.study}", [text], source))
        claims.append(_claim(documents[-1], primary, text, None))
        rested_on.append(claims[-1].id)
    documents += [_report(record) for trial in trials for record in trial.records]
    nodes = tuple(_trial(trial, signal_id, trial.about.trial in primary.pooled_trials) for trial in trials)
    return ReviewEvidence(tuple(documents), tuple(claims), tuple(rested_on), nodes)


def _statements(state: Synthesis, run: Run, is_primary: bool) -> Iterator[tuple[str, Direction | None]]:
    question = state.review.question
    direction = _DIRECTIONS[run.favours] if is_primary or run.outcome.safety else None
    yield f"{pooled_sentence(run)} {verdict(run, question)}", direction
    if is_primary and run.favours is Favours.CONTROL:
        yield f"The primary outcome therefore shows no benefit over {comparator(question)}.", Direction.NULL


def _document(study_id: str, key: str, title: str, lines: Sequence[str], source: Source | None = None) -> Document:
    """A text that code wrote from the review's numbers. `meta` has what the score audit reads of a study."""
    facts = ("design", "sample_size", "events", "has_confidence_interval", "low_risk_of_bias")
    study = {name: getattr(source, name) for name in facts} | {"trial_ids": [key]} if source else {}
    meta = {"review": study_id, "study": study or {"design": "systematic_review", "has_confidence_interval": True}}
    return Document(
        id=stable_id("review", study_id, key),
        pipeline=Pipeline.OTHER,
        external_id=f"review:{study_id}/{key}",
        title=title,
        url=None,
        text="\n".join(lines),
        meta=meta,
    )


def _claim(document: Document, run: Run, text: str, direction: Direction | None) -> Claim:
    start = (document.text or "").index(text)
    return Claim(
        id=stable_id("claim", document.id, text),
        document_id=document.id,
        text=text,
        quote=text,
        quote_start=start,
        quote_end=start + len(text),
        outcome=run.outcome.name,
        aspect=Aspect.SAFETY if run.outcome.safety else Aspect.EFFICACY,
        direction=direction,
        verified=True,
    )


def _report(record: Record) -> Document:
    paper = record.publication
    source = Pipeline.CLINICALTRIALS
    if paper:
        source = Pipeline.PUBMED if paper.pmid else Pipeline.OTHER
    return Document(
        id=stable_id("report", record.id),
        pipeline=source,
        external_id=(paper and (paper.pmid or paper.doi)) or record.id,
        title=record.title,
        url=None if source is Pipeline.OTHER else record.url,
        text=record.abstract,
    )


def _trial(trial: IncludedTrial, signal_id: str, pooled: bool) -> ReviewedTrial:
    about = trial.about
    return ReviewedTrial(
        id=about.trial,
        name=about.label,
        signal_id=signal_id,
        pooled=pooled,
        reports={stable_id("report", record_id): role for record_id, role in about.reports.items()},
        registry_ids=tuple(record.id for record in trial.records if record.trial),
        design=about.design,
        participants=about.participants,
        female_percent=about.female_percent,
    )
