"""Counts by sex from a paper's table of participants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.articles import ArticleTable
from scoring.sex_equity.findings import Evidence, Headcount, Source, add_up
from scoring.sex_equity.table_rows import Column, sex_columns
from scoring.sex_equity.wording import plain

_OF_PARTICIPANTS = re.compile(r"characteristic|demograph|baseline|descripti|participant|sample|population|subjects")
_OF_RESULTS = re.compile(
    r"regression|odds|hazard|predict|associat|adverse|multivari|univari|risk factor|included (?:stud|tri)"
)
_TOTAL = re.compile(r"\b(?:total|all|overall|whole|entire|combined|full)\b")
# Columns that show the same people again.
_OVERLAPPING = re.compile(
    r"\b(?:follow-?up|completers?|per[ -]protocol|itt|subgroup|subset|subsample|before|after|weeks? \d|\d+ months"
    r"|national|general population|census|screened|excluded)\b"
)
_MOST_ARMS = 6


@dataclass(frozen=True, slots=True)
class _Sum:
    female: int | None
    male: int | None
    total: int | None

    @classmethod
    def of(cls, columns: Sequence[Column]) -> "_Sum":
        return cls(*(add_up([getattr(column, name) for column in columns]) for name in ("female", "male", "size")))

    @property
    def counts(self) -> tuple[int | None, int | None]:
        return self.female, self.male


def table_headcount(tables: Sequence[ArticleTable]) -> Headcount | None:
    """From the first table that counts by sex, unless it is unclear or a later one describes more people."""
    found = []
    for table in tables:
        caption = plain(table.caption)
        if _OF_RESULTS.search(caption) and not _OF_PARTICIPANTS.search(caption):
            continue
        if (rows := sex_columns(table)) is not None:
            found.append((table, rows.quote, _whole(rows.columns)))
    if not found or (whole := found[0][2]) is None:
        return None
    for _, _, later in found[1:]:
        if later and any((b or 0) > a for a, b in zip(whole.counts, later.counts, strict=True) if a is not None):
            return None
    evidence = Evidence(Source.FULL_TEXT, found[0][1], found[0][0].caption or "table")
    total = whole.total if whole.female is None or whole.male is None else whole.female + whole.male
    return Headcount(evidence, whole.female, whole.male, total)


def _whole(columns: Sequence[Column]) -> _Sum | None:
    """The column of totals if there is one, or else the sum of arms that cannot overlap."""
    if len(columns) <= 1:
        return _Sum.of(columns) if columns else None
    totals = [column for column in columns if _TOTAL.search(column.header)]
    largest = max(columns, key=lambda column: (column.female or 0) + (column.male or 0))
    rest = [column for column in columns if column is not largest]
    if totals == [largest] or (len(rest) > 1 and _Sum.of(rest).counts == _Sum.of([largest]).counts):
        return _Sum.of([largest])
    if totals or len(columns) > _MOST_ARMS or any(_OVERLAPPING.search(column.header) for column in columns):
        return None
    return None if _repeats_people(columns) else _Sum.of(columns)


def _repeats_people(columns: Sequence[Column]) -> bool:
    """True where a column is the sum of some others, or two runs of columns divide the same people in two ways."""
    for column in columns:
        others = [other for other in columns if other is not column]
        parts = (part for size in range(2, len(others) + 1) for part in combinations(others, size))
        if any(_Sum.of(part) == _Sum.of([column]) for part in parts):
            return True
    return any(_Sum.of(columns[:cut]) == _Sum.of(columns[cut:]) for cut in range(2, len(columns) - 1))
