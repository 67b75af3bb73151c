"""A draft as DOCX, and a review's data as XLSX."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path

from adapters.tables.writing import write_workbook
from domain.errors import InputError, UnavailableError
from knowledge_graph.service import Service
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.contents.prisma import flow
from systematic_review.reports.characteristics import characteristics_table
from systematic_review.reports.drafts import is_current, load_draft
from systematic_review.storage.synthesis import Synthesis, load_synthesis
from systematic_review.synthesis import runs
from systematic_review.synthesis.trials import included_trials

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_OUT_OF_DATE = "The review's data have changed since this draft was written. Its results are out of date."
_POOLED = "outcome measure model run studies participants estimate ci_low ci_high p i2_percent tau2 favours"
_EFFECTS = "outcome study trial measure estimate ci_low ci_high weight_percent left_out_because"
_VALUES = "study outcome status report field value provenance confidence location snippet_or_formula by"

Row = Sequence[object]


def export_docx(service: Service, study_id: str, draft_id: int | None) -> bytes:
    state, report = load_synthesis(service, study_id), load_draft(service, study_id, draft_id)
    if find_spec("docx") is None:
        raise UnavailableError("DOCX needs python-docx. In Whel Graph's clone, run: pip install '.[documents]'")
    from systematic_review.reports.word import write_docx

    if not is_current(state, report):
        report = replace(report, notices=(_OUT_OF_DATE, *report.notices))
    return write_docx(report, state.runs)


def export_xlsx(service: Service, study_id: str) -> bytes:
    """The review as it stands. Ratios are as people read them, not logarithms."""
    state = load_synthesis(service, study_id)
    table = characteristics_table([each.about for each in included_trials(service, state)])
    return write_workbook(
        {
            "Pooled results": (_POOLED.split(), _pooled(state)),
            "Study effects": (_EFFECTS.split(), _effects(state)),
            "Characteristics": (table.columns, table.rows),
            "Data": _data(state),
            "Provenance": (_VALUES.split(), _provenance(state)),
            "PRISMA": (("stage", "of_which", "count"), _flow(state)),
            "Runs": (runs.COLUMNS, (tuple(asdict(each).values()) for each in runs.history(state))),
        }
    )


def save_export(service: Service, study_id: str, path: Path, draft_id: int | None) -> None:
    """In the format of the file's ending."""
    match path.suffix.lower():
        case ".docx":
            content = export_docx(service, study_id, draft_id)
        case ".md":
            content = load_draft(service, study_id, draft_id).markdown.encode()
        case ".xlsx" if draft_id is None:
            content = export_xlsx(service, study_id)
        case _:
            raise InputError(f"Cannot write {path}. A draft goes to .docx or .md, and the review's data to .xlsx.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _pooled(state: Synthesis) -> Iterator[Row]:
    for name, run in state.main_runs.items():
        r = run.result
        effect = map(r.measure.natural, (r.estimate, r.ci_low, r.ci_high))
        yield (
            name,
            r.measure.abbreviation,
            r.model,
            run.id,
            r.k,
            r.participants,
            *effect,
            r.p,
            r.i2,
            r.tau2,
            run.favours,
        )


def _effects(state: Synthesis) -> Iterator[Row]:
    for name, run in state.main_runs.items():
        measure = run.result.measure
        for s in run.result.studies:
            effect = map(measure.natural, (s.estimate, s.ci_low, s.ci_high))
            yield name, s.study, run.trials[s.record], measure.abbreviation, *effect, s.weight_percent
        yield from ((name, each.label, each.trial, *[None] * 5, each.reason) for each in run.left_out)


def _data(state: Synthesis) -> tuple[Sequence[str], list[Row]]:
    """The settled numbers, in the columns of `whel pool`."""
    settled = [(row, cell.chosen.extraction) for row, cell in state.matrix.cells if cell.chosen and cell.is_settled]
    fields = [name for name in NUMBER_FIELDS if any(name in each.numbers for _, each in settled)]
    rows: list[Row] = [(row.label, e.outcome, e.arm_t, e.arm_c, *map(e.numbers.get, fields)) for row, e in settled]
    return ("study", "outcome", "arm_t", "arm_c", *fields), rows


def _provenance(state: Synthesis) -> Iterator[Row]:
    for row, cell in state.matrix.cells:
        if cell.chosen is None:
            yield row.label, cell.outcome, cell.status
            continue
        read = cell.chosen.extraction
        where = (row.label, cell.outcome, cell.status, read.report)
        yield from (
            (*where, v.field, v.value, v.provenance, v.confidence, v.location, v.snippet, read.by) for v in read.values
        )
        for step in cell.chosen.checked.derivations:
            if step.field in NUMBER_FIELDS:
                yield *where, step.field, step.value, "derived", None, step.method, step.formula


def _flow(state: Synthesis) -> Iterator[Row]:
    for stage, value in asdict(flow(state.review)).items():
        yield from ((stage, *part) for part in (value.items() if isinstance(value, dict) else [(None, value)]))
