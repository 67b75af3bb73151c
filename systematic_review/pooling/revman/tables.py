"""The two tables: the data rows of RevMan Web and the Cochrane Library, and RevMan 5's export of analyses."""

import re
from collections.abc import Mapping
from itertools import groupby

from adapters.tables import Row, Table, parse_table
from domain.errors import InputError
from systematic_review.checks.records import label_key
from systematic_review.pooling.revman.analyses import Analysis, StudyRow

# Each label, with the name of its number in a `StudyRow`.
_WEB_NUMBERS = {
    "Experimental cases": "events_t", "Experimental mean": "mean_t", "Experimental SD": "sd_t", "Experimental N": "n_t",
    "Control cases": "events_c", "Control mean": "mean_c", "Control SD": "sd_c", "Control N": "n_c",
    "GIV Mean": "estimate", "GIV SE": "se", "O-E": "o_minus_e", "Variance": "o_e_variance", "Mean": "shown",
}  # fmt: skip
_WEB_LABELS = ("Analysis group", "Analysis number", "Analysis name", "Subgroup", "Applicability", "Study")
_RM5_NUMBERS = {
    "Events 1": "events_t", "Mean 1": "mean_t", "SD 1": "sd_t", "Total 1": "n_t",
    "Events 2": "events_c", "Mean 2": "mean_c", "SD 2": "sd_c", "Total 2": "n_c",
    "SE": "se", "O-E": "o_minus_e", "Var": "o_e_variance", "Effect Estimate": "shown",
}  # fmt: skip
_RM5_PLACE = ("Comparison Number", "Outcome Number", "Subgroup Number")
_RM5_LABELS = (*_RM5_PLACE, "Name", "Data Type", "Effect Measure", "Totals")
_NOT_ESTIMABLE = re.compile(r"not estimable|[+-]?inf(?:inity)?", re.IGNORECASE)
_STUDY_NAME = re.compile(r"\b(?:19|20)[0-9]{2}[a-z]?\b")


def read_revman_table(data: bytes, source: str, max_bytes: int) -> list[Analysis] | None:
    """None for any other table."""
    labels = tuple(dict.fromkeys((*_WEB_LABELS, *_WEB_NUMBERS, *_RM5_LABELS, *_RM5_NUMBERS)))
    try:
        table = parse_table(data, source, optional=labels, max_bytes=max_bytes)
    except InputError:  # the reader of plain tables names the fault in its own terms
        return None
    columns = set(table.columns)
    is_numbered = columns & {"Analysis name", "Analysis number", "GIV SE"}
    if "Study" in columns and is_numbered and columns & {"Experimental N", "GIV SE", "O-E"}:
        return _web_analyses(table)
    if {"Outcome Number", "Name"} <= columns:
        return _rm5_analyses(table)
    return None


def _numbers(row: Row, names: Mapping[str, str]) -> dict[str, float]:
    estimable = (label for label in names if not _NOT_ESTIMABLE.fullmatch(row.raw(label).strip()))
    numbers = {names[label]: row.optional_number(label) for label in estimable}
    return {name: number for name, number in numbers.items() if number is not None}


def _web_analyses(table: Table) -> list[Analysis]:
    analyses: dict[tuple[str, str], Analysis] = {}

    def take(row: Row) -> None:
        parts = (row.optional_integer("Analysis group"), row.optional_integer("Analysis number"))
        number = ".".join(str(part) for part in parts if part is not None)
        name = row.optional_text("Analysis name") or ""
        # The two numbers name an analysis. Where one is missing, the name must tell them apart.
        identity = (number, label_key(name) if None in parts else "")
        analysis = analyses.setdefault(identity, Analysis(number or str(len(analyses) + 1), name))
        applicability = (row.optional_text("Applicability") or "").upper()
        study_row = StudyRow(
            study=row.text("Study"),
            numbers=_numbers(row, _WEB_NUMBERS),
            subgroup=row.optional_text("Subgroup") or "",
            in_total=applicability != "SUBGROUP_ONLY",
            in_subgroup=applicability != "OVERALL_ONLY",
        )
        analysis.rows.append(study_row)

    table.convert(take)
    return list(analyses.values())


def _rm5_analyses(table: Table) -> list[Analysis]:
    """Each comparison, outcome and subgroup has a row of its own, with its name and totals, above its studies."""
    places = table.convert(lambda row: tuple(row.optional_integer(label) or 0 for label in _RM5_PLACE))
    numbers = table.convert(lambda row: _numbers(row, _RM5_NUMBERS))
    analyses: dict[str, Analysis] = {}
    subgroup_names: dict[tuple[int, ...], str] = {}
    for place, group in groupby(zip(places, table, numbers, strict=True), key=lambda entry: entry[0]):
        comparison, outcome, subgroup = place
        if not outcome:
            continue
        rows = [(row, given) for _, row, given in group]
        number = f"{comparison}.{outcome}"
        analysis = analyses.setdefault(number, Analysis(number, f"Outcome {number}"))
        if place not in subgroup_names and _starts_with_heading(rows):
            heading, _ = rows.pop(0)
            subgroup_names[place] = heading.text("Name")
            if not subgroup:
                analysis.name = heading.text("Name")
                analysis.measure = heading.optional_text("Effect Measure") or ""
                analysis.has_total = (heading.optional_text("Totals") or "").upper() not in ("SUB", "NO")
        name = subgroup_names.get(place, f"subgroup {subgroup}") if subgroup else ""
        for row, given in rows:
            if row.optional_text("Data Type") or row.optional_text("Effect Measure"):
                raise row.error("Name", "a total stands among the studies. Keep the rows in the order of the export.")
            analysis.rows.append(StudyRow(row.text("Name"), given, name))
    return list(analyses.values())


def _starts_with_heading(rows: list[tuple[Row, dict[str, float]]]) -> bool:
    """It does unless somebody has deleted the headings, and then the first study must not be lost."""
    (first, given), *others = rows
    if first.optional_text("Data Type") or not _STUDY_NAME.search(first.text("Name")) or not any(given.values()):
        return True
    sums = [(given.get(name), sum(other.get(name, 0) for _, other in others)) for name in ("n_t", "n_c")]
    return all(total and total == added for total, added in sums)
