"""Each included trial's design, size and sex reporting."""

from collections.abc import Sequence
from dataclasses import dataclass

from knowledge_graph.service import Service
from scoring.sex_equity import Composition, SexEquity, assess_record
from systematic_review.contents.documents import Role
from systematic_review.contents.records import Record
from systematic_review.contents.trials import LinkType
from systematic_review.extraction.entering import appraisal_of
from systematic_review.extraction.matrix import MatrixRow
from systematic_review.reports.characteristics import Characteristics, design_of, roles
from systematic_review.storage.parts import load_text
from systematic_review.storage.synthesis import Synthesis

_SHARES = {Composition.FEMALE_ONLY: 100.0, Composition.MALE_ONLY: 0.0}


@dataclass(frozen=True, slots=True)
class IncludedTrial:
    about: Characteristics
    sex: SexEquity
    records: tuple[Record, ...]


def included_trials(service: Service, state: Synthesis) -> list[IncludedTrial]:
    return [_trial(service, state, row) for row in state.matrix.rows]


def _trial(service: Service, state: Synthesis, row: MatrixRow) -> IncludedTrial:
    trial = state.review.trial_of[row.trial]
    records = state.review.candidates(trial)
    role_of, appraisal = roles(trial, records), appraisal_of(state, [each.id for each in trial.records])
    # A later analysis may be of a subgroup, and a protocol is only a plan.
    main = [each for each in records if role_of[each.id] not in (LinkType.SECONDARY, LinkType.PROTOCOL)] or records
    findings = [found for record in main for found in _sex_findings(service, state, record)]
    sex = max(findings, key=lambda each: (each.female_percent is not None, each.sex_reported, bool(each.n_total)))
    chosen = [cell.chosen for cell in row.cells if cell.chosen and cell.is_settled]
    arms = (f"{e.arm_t} against {e.arm_c}" for each in chosen if (e := each.extraction).arm_t and e.arm_c)
    analysed = [round(v["n_t"] + v["n_c"]) for each in chosen if {"n_t", "n_c"} <= (v := each.checked.values).keys()]
    barred = {
        "pregnancy": [f.pregnancy_excluded for f in findings],
        "lactation": [f.lactation_excluded for f in findings],
    }
    about = Characteristics(
        trial=row.trial,
        label=row.label,
        reports=role_of,
        design=(appraisal and appraisal.design) or design_of(records),
        risk_of_bias=appraisal.risk_of_bias if appraisal else None,
        participants=max(analysed, default=None) or _enrolled(main, sex),
        arms=next(arms, None),
        outcomes=tuple(cell.outcome for cell in row.cells if cell.is_settled),
        sex_reporting=sex.reporting,
        female_percent=_SHARES.get(sex.composition, sex.female_percent),
        analysed_by_sex=any(each.analysed_by_sex for each in findings),
        exclusions=tuple(f"{name} excluded" for name, said in barred.items() if any(said)),
        band=sex.band,
    )
    return IncludedTrial(about, sex, tuple(records))


def _sex_findings(service: Service, state: Synthesis, record: Record) -> list[SexEquity]:
    documents = [each for each in state.review.documents_of(record.id) if each.role is Role.MAIN]
    texts = [load_text(service, state.review.id, each.id) for each in documents]
    return [assess_record(each) for each in (record.trial, *texts, record.publication) if each]


def _enrolled(records: Sequence[Record], sex: SexEquity) -> int | None:
    counted = (each.trial.enrolment for each in records if each.trial and each.trial.enrolment_is_actual)
    return next(counted, None) or sex.n_total
