"""Recording people's appraisals of the included trials."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import uuid4

from pydantic import Field

from domain.errors import InputError
from knowledge_graph.decisions.deciding import checked_note
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.appraisal.risk_of_bias import (
    Appraisal,
    BiasDomain,
    BiasRow,
    DomainRating,
    RiskOfBias,
    StudyDesign,
    overall_by_rule,
    worst,
)
from systematic_review.requests import SEEN, Signed, refuse_if_changed
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import APPRAISALS, Synthesis, appraisal_key, latest_appraisal, load_synthesis


class Appraised(Signed):
    """What is left out stays as it is. When `domains` change and no `risk_of_bias` is given, it follows from them."""

    study: str = Field(description="A record's id or a trial's label.")
    design: StudyDesign | None = None
    risk_of_bias: RiskOfBias | None = Field(None, description="Overall. It cannot be lower than the worst domain.")
    domains: dict[BiasDomain, DomainRating] = Field(default_factory=dict)
    outcome: str | None = Field(None, description="Rate this outcome's result apart from the trial's others.")
    withdraw: bool = Field(False, description="Take the appraisal back.")
    seen: str | None = Field(None, description=SEEN)


def appraise(service: Service, study_id: str, asked: Appraised) -> Appraisal:
    state = load_synthesis(service, study_id)
    if not (asked.design or asked.risk_of_bias or asked.domains or asked.withdraw):
        raise InputError("Give a design, a risk of bias, or both.")
    if asked.design and asked.outcome:
        raise InputError("A design belongs to the whole trial. Give it without an outcome.")
    trial = state.review.trial_of[state.record_id(asked.study)]
    outcome = state.outcome(asked.outcome).name if asked.outcome else None
    with studies_of(service).open(study_id, write=True) as study:
        earlier = latest_appraisal(study.all(APPRAISALS), trial, outcome)
        change = (
            f"{earlier.by} saved an appraisal of this trial meanwhile." if earlier else "It was taken back meanwhile."
        )
        refuse_if_changed(asked.seen, earlier.version if earlier else None, change)
        blank = Appraisal(design=None, risk_of_bias=None, by=asked.by, decided_at=utc_now(), outcome=outcome)
        appraisal = blank if asked.withdraw else _revised(earlier or blank, asked)
        for record in trial.records:
            if asked.withdraw:
                study.delete(APPRAISALS, appraisal_key(record.id, outcome))
            else:
                study.put(APPRAISALS, appraisal, appraisal_key(record.id, outcome))
    return appraisal


def bias_rows(state: Synthesis) -> list[BiasRow]:
    """A row for each included trial, and one more for each result that was rated apart."""
    rows = []
    for trial in state.review.included_trials:
        label = state.labels[trial.id]
        whole = state.appraisal(trial)
        apart = list(filter(None, (state.appraisal(trial, outcome.name) for outcome in state.outcomes)))
        if whole:
            rows.append(BiasRow(trial.id, None, label, whole.risks, whole.risk_of_bias))
        elif not apart:
            rows.append(BiasRow(trial.id, None, label, (None,) * len(BiasDomain), overall=None))
        rows += [
            BiasRow(trial.id, result.outcome, f"{label}: {result.outcome}", result.risks, result.risk_of_bias)
            for result in apart
        ]
    return rows


def _revised(earlier: Appraisal, asked: Appraised) -> Appraisal:
    domains = _rated({**earlier.domains, **asked.domains})
    revised = replace(
        earlier,
        design=asked.design or earlier.design,
        domains=domains,
        by=asked.by,
        decided_at=utc_now(),
        version=uuid4().hex[:12],
    )
    if asked.risk_of_bias:
        if worst((asked.risk_of_bias, *revised.risks)) is not asked.risk_of_bias:
            raise InputError(
                "The overall risk of bias cannot be lower than that of the worst domain. "
                "Raise it, or leave it to follow from the domains."
            )
        return replace(revised, risk_of_bias=asked.risk_of_bias, overall_is_given=True)
    if asked.domains:
        return replace(revised, risk_of_bias=overall_by_rule(domains), overall_is_given=False)
    return revised


def _rated(domains: Mapping[BiasDomain, DomainRating]) -> dict[BiasDomain, DomainRating]:
    tidy = {domain: replace(rating, note=checked_note(rating.note)) for domain, rating in domains.items()}
    return {domain: rating for domain, rating in tidy.items() if rating.risk or rating.note}
