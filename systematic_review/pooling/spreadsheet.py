"""Effect records from a spreadsheet, under the column names that people and other programs use."""

import re

from adapters.tables import Row, RowError, Table, parse_table
from adapters.tables.numbers import Notation
from domain.errors import InputError, TooLargeError
from systematic_review.checks import EffectRecord, Measure
from systematic_review.checks.records import MAX_LABEL_CHARACTERS, NUMBER_FIELDS, TEXT_FIELDS
from systematic_review.pooling.analysis import MAX_RECORDS
from systematic_review.pooling.revman import is_rm5, read_revman_table, read_rm5, records_of

MAX_FILE_BYTES = 20 * 2**20

_NOT_REPORTED = re.compile(r"n[./]?r\.?|not (?:reported|stated|available|estimable)|missing|\?|\.", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,](?!000)[0-9]{3}")
_PERCENTAGES = ("percent_t", "percent_c", "level")
_LOWER = ("ci low", "ci lower", "lower ci", "lower", "ci lb", "lcl", "ci start", "lower limit")
_UPPER = ("ci high", "ci upper", "upper ci", "upper", "ci ub", "ucl", "ci end", "upper limit")
_ARMS = {
    "t": ("t", "e", "treatment", "treated", "treat", "trt", "intervention", "experimental"),
    "c": ("c", "control", "ctrl", "comparator", "placebo"),
}
_ARM_COLUMNS = {
    "n": ("n", "total", "size"),
    "events": ("events", "event", "cases"),
    "percent": ("percent", "percentage", "pct"),
    "se": ("se", "sem"),
    "ci_low": _LOWER,
    "ci_high": _UPPER,
    **{name: (name,) for name in ("mean", "sd", "min", "q1", "median", "q3", "max")},
}
_OTHER_COLUMNS = {
    "study": (
        "study id",
        "study name",
        "study label",
        "study or subgroup",
        "author year",
        "author",
        "trial",
        "studlab",
    ),
    "outcome": ("endpoint", "outcome name", "outcome measure", "outcome label", "analysis name", "outclab"),
    "se": ("sei", "seTE", "standard error"),
    "variance": ("vi",),
    "ci_low": _LOWER,
    "ci_high": _UPPER,
    "level": ("ci level", "confidence level"),
}


def parse_records(data: bytes, source: str, measure: Measure) -> list[EffectRecord]:
    return choose_records(data, source, measure, None)[0]


def choose_records(
    data: bytes, source: str, measure: Measure, outcome: str | None
) -> tuple[list[EffectRecord], str | None]:
    """The file's records, and `outcome` as they spell it.

    A Cochrane review repeats its studies in many analyses, so its export gives only the analysis that `outcome` names.
    """
    analyses = read_rm5(data, source) if is_rm5(data) else read_revman_table(data, source, MAX_FILE_BYTES)
    if analyses is None:
        return _plain_records(data, source, measure), outcome
    records = records_of(analyses, measure, outcome, source)
    _limit(len(records), source)
    return records, records[0].outcome


def _limit(rows: int, source: str) -> None:
    if rows > MAX_RECORDS:
        raise TooLargeError(f"{source} has {rows:,} rows, and the limit is {MAX_RECORDS:,}.")


def _plain_records(data: bytes, source: str, measure: Measure) -> list[EffectRecord]:
    """A cell that is no number stops the reading; an empty one is for the checks."""
    table = parse_table(
        data,
        source,
        required=("study",),
        optional=(*TEXT_FIELDS[1:], *NUMBER_FIELDS),
        aliases=_aliases(measure),
        max_bytes=MAX_FILE_BYTES,
    )
    _limit(len(table), source)
    _require_numbers(table)
    records = table.convert(lambda row: _record(row, table.columns))
    _refuse_fractions(table, records)
    return records


def _aliases(measure: Measure) -> dict[str, tuple[str, ...]]:
    """A column headed "HR" is the ratio only when hazard ratios are asked for."""
    aliases = dict(_OTHER_COLUMNS)
    for suffix, arms in _ARMS.items():
        for name, words in _ARM_COLUMNS.items():
            arm_last = [f"{word} {arm}" for word in words for arm in arms]
            arm_first = [f"{arm} {word}" for word in words for arm in arms if len(arm) > 1]
            aliases[f"{name}_{suffix}"] = (*arm_last, *arm_first)
    names = (measure.abbreviation, measure.label)
    if measure.is_ratio:
        return aliases | {
            "ratio": names,
            "estimate": ("yi", *(f"{log} {name}" for log in ("log", "ln") for name in names)),
        }
    return aliases | {"estimate": ("yi", *names)}


def _require_numbers(table: Table) -> None:
    if not set(table.columns) & set(NUMBER_FIELDS):
        raise InputError(
            f"{table.source} has no column of results. Beside 'study' it needs events_t, n_t, events_c, n_c; or "
            "mean_t, sd_t, n_t, mean_c, sd_c, n_c; or ratio, ci_low, ci_high; or estimate, se."
        )


def _refuse_fractions(table: Table, records: list[EffectRecord]) -> None:
    """Excel stores a cell that shows 30% as 0.3, which cannot be told from a rare event's 0.3%."""
    bare = [
        percent
        for row, record in zip(table, records, strict=True)
        for column, percent in (("percent_t", record.percent_t), ("percent_c", record.percent_c))
        if percent and "%" not in row.raw(column)
    ]
    if bare and max(bare) <= 1:
        raise InputError(
            f"{table.source}: no percentage is above 1, so they may be fractions, as Excel stores them. "
            "Write 30 for 30%. For rare events, save as CSV with the sign: 0.3%."
        )


def _record(row: Row, columns: tuple[str, ...]) -> EffectRecord:
    row.text("study")
    labels = {name: _label(row, name) for name in TEXT_FIELDS}
    return EffectRecord.model_validate(labels | {name: _number(row, name) for name in columns if name in NUMBER_FIELDS})


def _label(row: Row, column: str) -> str | None:
    text = " ".join((row.optional_text(column) or "").split())
    if len(text) > MAX_LABEL_CHARACTERS:
        raise row.error(column, f"the text has {len(text):,} characters. Shorten it to {MAX_LABEL_CHARACTERS}.")
    return text or None


def _number(row: Row, column: str) -> float | None:
    text = row.optional_text(column) or ""
    if _NOT_REPORTED.fullmatch(text):
        return None
    if column in _PERCENTAGES and text.endswith("%"):
        # No percentage reaches a thousand, so a comma can only be a decimal mark.
        try:
            return float(Notation([], ".").parse(text[:-1].strip().replace(",", ".")))
        except ValueError as error:
            raise row.error(column, f"the percentage {error}") from None
    try:
        return row.optional_number(column)
    except RowError:
        # The table's other cells leave 15,100 open, but a count of people has no fraction. 15,000 stays in doubt.
        if column.startswith(("n_", "events_")) and _THOUSANDS.fullmatch(text):
            return float(text[:-4] + text[-3:])
        raise
