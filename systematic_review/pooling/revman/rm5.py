"""RevMan 5's own file (`.rm5`), which the Cochrane Library offers for older reviews."""

import math
from xml.etree.ElementTree import Element

from adapters.literature.safe_xml import flat_text, parse_xml
from domain.errors import InputError
from systematic_review.pooling.revman.analyses import Analysis, StudyRow

_NUMBERS = {
    "EVENTS_1": "events_t", "MEAN_1": "mean_t", "SD_1": "sd_t", "TOTAL_1": "n_t",
    "EVENTS_2": "events_c", "MEAN_2": "mean_c", "SD_2": "sd_c", "TOTAL_2": "n_c",
    "ESTIMATE": "estimate", "SE": "se", "O_E": "o_minus_e", "VAR": "o_e_variance", "EFFECT_SIZE": "shown",
}  # fmt: skip
# What was typed in, for each kind of outcome. A row's other attributes are RevMan's results.
_ENTERED = {
    "DICH": ("EVENTS_1", "TOTAL_1", "EVENTS_2", "TOTAL_2"),
    "CONT": ("MEAN_1", "SD_1", "TOTAL_1", "MEAN_2", "SD_2", "TOTAL_2"),
    "IV": ("ESTIMATE", "SE", "EFFECT_SIZE"),
    "IPD": ("O_E", "VAR"),
}


def is_rm5(data: bytes) -> bool:
    return b"<COCHRANE_REVIEW" in data[:2000]


def read_rm5(data: bytes, source: str) -> list[Analysis]:
    root = parse_xml(data, source)
    names = {study.get("ID"): study.get("NAME") for study in root.iter("STUDY")}

    def rows(parent: Element, kind: str, subgroup: str = "") -> list[StudyRow]:
        return [
            StudyRow(_study(row, names), _numbers(row, kind, source), subgroup)
            for row in parent.iterfind(f"{kind}_DATA")
        ]

    analyses = []
    for comparison in root.iter("COMPARISON"):
        for outcome in comparison:
            kind = outcome.tag.removesuffix("_OUTCOME")
            if kind not in _ENTERED:
                continue
            analysis = Analysis(
                number=f"{comparison.get('NO')}.{outcome.get('NO')}",
                name=flat_text(outcome.find("NAME")),
                measure=outcome.get("EFFECT_MEASURE") or flat_text(outcome.find("EFFECT_MEASURE")),
                has_total=outcome.get("TOTALS") not in ("SUB", "NO"),
                rows=rows(outcome, kind),
            )
            for subgroup in outcome.iterfind(f"{kind}_SUBGROUP"):
                analysis.rows += rows(subgroup, kind, flat_text(subgroup.find("NAME")))
            analyses.append(analysis)
    return analyses


def _study(row: Element, names: dict[str | None, str | None]) -> str:
    study_id = row.get("STUDY_ID", "")
    return (names.get(study_id) or study_id.removeprefix("STD-").replace("-", " ")).strip() or "Unnamed study"


def _numbers(row: Element, kind: str, source: str) -> dict[str, float]:
    try:
        numbers = {_NUMBERS[name]: float(row.attrib[name]) for name in _ENTERED[kind] if row.get(name)}
    except ValueError:
        raise InputError(
            f"{source} is damaged: a value of {row.get('STUDY_ID')} is no number. Save it again."
        ) from None
    return {name: number for name, number in numbers.items() if math.isfinite(number)}
