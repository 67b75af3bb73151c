"""Assess studies. No model is called, and no graph is needed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from domain.signals import Band
from scoring.sex_equity import SexEquity, assess_record
from scoring.sex_equity.differences import Disadvantage, SexDifferences
from scoring.sex_equity.findings import Context
from scoring.sex_equity.studies import Study

_FINDINGS = (
    *("sex_reported", "reporting", "composition", "n_female", "n_male", "n_total", "female_percent"),
    *("analysed_by_sex", "sex_difference", "pregnancy_excluded", "lactation_excluded", "band", "band_reason"),
)
_QUOTED = ("composition", "n_female", "n_male", "analysed_by_sex", "pregnancy_excluded", "lactation_excluded")
COLUMNS = (
    "id",
    *_FINDINGS,
    *map(str, Context),
    "sabv_severity",
    "sabv_gaps",
    *(f"{name}_{part}" for name in _QUOTED for part in ("source", "quote")),
)


@dataclass(frozen=True, slots=True)
class Assessment(SexEquity):
    """`study_band` is the band of the study alone. `band` is the same, or F6 where there is a `disadvantage`."""

    id: str | None
    study_band: Band
    disadvantage: Disadvantage | None


def assess_study(study: Study, differences: SexDifferences) -> Assessment:
    found = assess_record(study.record)
    findings = {field.name: getattr(found, field.name) for field in fields(found)}
    disadvantage = differences.disadvantage(study.drug) if study.drug else None
    if disadvantage:
        findings |= {"band": Band.F6, "band_reason": disadvantage.reason}
    return Assessment(**findings, id=study.id, study_band=found.band, disadvantage=disadvantage)


def table_row(found: Assessment) -> Sequence[object]:
    """The cells under `COLUMNS`."""
    return [
        found.id,
        *(getattr(found, name) for name in _FINDINGS),
        *found.reproductive_contexts.values(),
        found.sabv.severity,
        [absence.gap for absence in found.sabv.absences],
        *(cell for name in _QUOTED for cell in (found.provenance[name].source, found.provenance[name].quote)),
    ]
