"""A draft as DOCX, and a review's data as XLSX."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from importlib.util import find_spec
from pathlib import Path

from adapters.tables.writing import write_workbook
from domain.errors import InputError, TooLargeError, UnavailableError
from knowledge_graph.service import Service
from stores.files import staged
from systematic_review.appraisal.appraising import bias_rows
from systematic_review.appraisal.risk_of_bias import BiasDomain
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.contents.prisma import flow
from systematic_review.pooling.plots import MAX_FOREST_STUDIES, ImageFormat, can_draw, require_plots
from systematic_review.reports.characteristics import characteristics_table
from systematic_review.reports.drafts import load_draft
from systematic_review.reports.summary_of_findings import summary_of_findings
from systematic_review.storage.parts import load_review
from systematic_review.storage.synthesis import Synthesis, load_synthesis
from systematic_review.synthesis import runs
from systematic_review.synthesis.trials import included_trials

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

NO_DOCX = "DOCX needs python-docx and matplotlib. In Whel Graph's clone, run: pip install '.[documents]'"

_POOLED = "outcome measure model run studies participants estimate ci_low ci_high p i2_percent tau2 favours"
_EFFECTS = "outcome study trial measure estimate ci_low ci_high weight_percent left_out_because"
_VALUES = "study outcome status report field value provenance confidence location snippet_or_formula by"

Row = Sequence[object]


def can_write_docx() -> bool:
    return find_spec("docx") is not None and can_draw()


def export_docx(service: Service, study_id: str, draft_id: int | None) -> bytes:
    report = load_draft(service, study_id, draft_id)
    if not can_write_docx():
        raise UnavailableError(NO_DOCX)
    from systematic_review.reports.word import write_docx

    return write_docx(report, load_synthesis(service, study_id).runs)


def flow_picture(service: Service, study_id: str, image_format: ImageFormat) -> bytes:
    counts = flow(load_review(service, study_id))
    require_plots()
    from systematic_review.reports.figures import draw_flow

    return draw_flow(counts, image_format)


def risk_of_bias_picture(service: Service, study_id: str, image_format: ImageFormat) -> bytes:
    rows = bias_rows(load_synthesis(service, study_id))
    if len(rows) > MAX_FOREST_STUDIES:
        raise TooLargeError(
            f"The figure holds {MAX_FOREST_STUDIES} rows, and there are {len(rows):,}. Export the XLSX."
        )
    require_plots()
    from systematic_review.reports.figures import draw_traffic_lights

    return draw_traffic_lights(rows, image_format)


def export_xlsx(service: Service, study_id: str) -> bytes:
    """The review as it stands. Ratios are as people read them, not logarithms."""
    state = load_synthesis(service, study_id)
    table = characteristics_table([trial.about for trial in included_trials(service, state)])
    findings = summary_of_findings(state)
    return write_workbook(
        {
            "Pooled results": (_POOLED.split(), _pooled(state)),
            "Study effects": (_EFFECTS.split(), _effects(state)),
            "Characteristics": (table.columns, table.rows),
            "Data": _data(state),
            "Provenance": (_VALUES.split(), _provenance(state)),
            "PRISMA": (("stage", "of_which", "count"), _flow(state)),
            "Runs": (runs.COLUMNS, map(astuple, runs.history(state))),
            "Summary of findings": (findings.columns, findings.rows),
            "Risk of bias": (("study", "outcome", "domain", "risk", "note", "by"), _risks_of_bias(state)),
            "Screening": (("record", "study", "title", "status", "reason", "by", "decided_at"), _screening(state)),
        }
    )


def save_export(service: Service, study_id: str, path: Path, draft_id: int | None) -> None:
    """In the format of the file's ending."""
    match path.suffix.lower():
        case ".docx":
            content = export_docx(service, study_id, draft_id)
        case ".md":
            content = load_draft(service, study_id, draft_id).markdown_with_notices.encode()
        case ".xlsx" if draft_id is None:
            content = export_xlsx(service, study_id)
        case _:
            raise InputError(f"Cannot write {path}. A draft goes to .docx or .md, and the review's data to .xlsx.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with staged(path) as draft:
        draft.write_bytes(content)


def _pooled(state: Synthesis) -> Iterator[Row]:
    for name, run in state.main_runs.items():
        result = run.result
        about = (name, result.measure.abbreviation, result.model, run.id, result.k, result.participants)
        effect = map(result.measure.natural, (result.estimate, result.ci_low, result.ci_high))
        yield *about, *effect, result.p, result.i2, result.tau2, run.favours


def _effects(state: Synthesis) -> Iterator[Row]:
    for name, run in state.main_runs.items():
        measure = run.result.measure
        for study in run.result.studies:
            effect = map(measure.natural, (study.estimate, study.ci_low, study.ci_high))
            yield name, study.study, run.trials[study.record], measure.abbreviation, *effect, study.weight_percent
        yield from ((name, trial.label, trial.trial, *[None] * 5, trial.reason) for trial in run.left_out)


def _data(state: Synthesis) -> tuple[Sequence[str], list[Row]]:
    """The settled numbers, in the columns of `whel pool`."""
    settled = [
        (row.label, cell.chosen.extraction) for row, cell in state.matrix.cells if cell.chosen and cell.is_settled
    ]
    fields = [name for name in NUMBER_FIELDS if any(name in read.numbers for _, read in settled)]
    rows: list[Row] = [
        (label, read.outcome, read.arm_t, read.arm_c, *map(read.numbers.get, fields)) for label, read in settled
    ]
    return ("study", "outcome", "arm_t", "arm_c", *fields), rows


def _provenance(state: Synthesis) -> Iterator[Row]:
    for row, cell in state.matrix.cells:
        if cell.chosen is None:
            yield row.label, cell.outcome, cell.status
            continue
        read = cell.chosen.extraction
        where = (row.label, cell.outcome, cell.status, read.report)
        for value in read.values:
            source = (value.provenance, value.confidence, value.location, value.snippet, read.by)
            yield *where, value.field, value.value, *source
        for step in cell.chosen.checked.derivations:
            if step.field in NUMBER_FIELDS:
                yield *where, step.field, step.value, "derived", None, step.method, step.formula


def _flow(state: Synthesis) -> Iterator[Row]:
    for stage, value in asdict(flow(state.review)).items():
        yield from ((stage, *part) for part in (value.items() if isinstance(value, dict) else [(None, value)]))


def _risks_of_bias(state: Synthesis) -> Iterator[Row]:
    for trial in state.review.included_trials:
        for outcome in (None, *(outcome.name for outcome in state.outcomes)):
            appraisal = state.appraisal(trial, outcome)
            if appraisal is None:
                continue
            result = (state.labels[trial.id], outcome)
            for domain in filter(appraisal.domains.__contains__, BiasDomain):
                rating = appraisal.domains[domain]
                yield *result, domain.label, rating.risk, rating.note, appraisal.by
            yield *result, "Overall", appraisal.risk_of_bias, None, appraisal.by


def _screening(state: Synthesis) -> Iterator[Row]:
    """The decisions that stand. A blind vote that awaits a second is none."""
    for record in state.review.records.values():
        standing = state.review.screening.standing(record.id)
        decision = standing.decision
        decided = (decision.reason, decision.by, decision.decided_at) if decision else ()
        yield record.id, record.label, record.title, standing.status, *decided
