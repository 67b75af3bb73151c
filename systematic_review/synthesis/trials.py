"""Each included trial's design, size and sex reporting."""

from collections.abc import Sequence
from dataclasses import dataclass

from knowledge_graph.service import Service
from scoring.sex_equity import Composition, SexEquity, assess_record
from systematic_review.contents.documents import Role
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.contents.trials import LinkType
from systematic_review.extraction.cells import Candidate
from systematic_review.extraction.matrix import MatrixRow
from systematic_review.reports.characteristics import Characteristics, design_of, roles
from systematic_review.storage.memory import memory_of
from systematic_review.storage.parts import load_text
from systematic_review.storage.synthesis import Synthesis

_SHARES = {Composition.FEMALE_ONLY: 100.0, Composition.MALE_ONLY: 0.0}


@dataclass(frozen=True, slots=True)
class IncludedTrial:
    about: Characteristics
    sex: SexEquity
    records: tuple[Record, ...]


def included_trials(service: Service, state: Synthesis, outcome: str | None = None) -> list[IncludedTrial]:
    """With an `outcome`, the risk of bias is that of its result."""
    return [_trial(service, state, row, outcome) for row in state.matrix.rows]


def _trial(service: Service, state: Synthesis, row: MatrixRow, outcome: str | None) -> IncludedTrial:
    trial = state.review.trial_of[row.trial]
    records = state.review.candidates(trial)
    role_of = roles(trial, records)
    # A later analysis may be of a subgroup, and a protocol is only a plan.
    main = [record for record in records if role_of[record.id] not in (LinkType.SECONDARY, LinkType.PROTOCOL)]
    main = main or list(records)
    findings = [found for record in main for found in _sex_findings(service, state.review, record)]
    sex = max(findings, key=lambda found: (found.female_percent is not None, found.sex_reported, bool(found.n_total)))
    chosen = [cell.chosen for cell in row.cells if cell.chosen and cell.is_settled]
    excluded = {
        "pregnancy": any(found.pregnancy_excluded for found in findings),
        "lactation": any(found.lactation_excluded for found in findings),
    }
    appraisal = state.appraisal(trial)
    about = Characteristics(
        trial=row.trial,
        label=row.label,
        reports=role_of,
        design=(appraisal.design if appraisal else None) or design_of(records),
        risk_of_bias=state.risk_of_bias(trial, outcome),
        participants=_analysed(chosen) or _enrolled(main, sex),
        arms=_arms(chosen),
        outcomes=tuple(cell.outcome for cell in row.cells if cell.is_settled),
        sex_reporting=sex.reporting,
        female_percent=_SHARES.get(sex.composition, sex.female_percent),
        analysed_by_sex=any(found.analysed_by_sex for found in findings),
        exclusions=tuple(f"{name} excluded" for name, is_excluded in excluded.items() if is_excluded),
        band=sex.band,
    )
    return IncludedTrial(about, sex, tuple(records))


def _sex_findings(service: Service, review: Review, record: Record) -> list[SexEquity]:
    """Remembered, since reading every full text would slow each page of results."""
    document_ids = [document.id for document in review.documents_of(record.id) if document.role is Role.MAIN]

    def read() -> list[SexEquity]:
        texts = [load_text(service, review.id, document_id) for document_id in document_ids]
        return [assess_record(source) for source in (record.trial, *texts, record.publication) if source]

    memory = memory_of(service.workspace.database.path, review.id)
    return memory.get(f"sex reporting of {record.id}", (record, *document_ids), read)


def _analysed(chosen: Sequence[Candidate]) -> int | None:
    values = (candidate.checked.values for candidate in chosen)
    return max(
        (round(known["n_t"] + known["n_c"]) for known in values if "n_t" in known and "n_c" in known), default=None
    )


def _arms(chosen: Sequence[Candidate]) -> str | None:
    readings = (candidate.extraction for candidate in chosen)
    return next((f"{read.arm_t} against {read.arm_c}" for read in readings if read.arm_t and read.arm_c), None)


def _enrolled(records: Sequence[Record], sex: SexEquity) -> int | None:
    counted = (record.trial.enrolment for record in records if record.trial and record.trial.enrolment_is_actual)
    return next(counted, None) or sex.n_total
