"""Counts by sex from a paper's table of participants."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.articles import ArticleTable
from scoring.sex_equity.findings import Evidence, Headcount, Source, add_up
from scoring.sex_equity.plain_text import plain
from scoring.sex_equity.table_rows import Column, SexRows, sex_columns

# A caption such as "baseline characteristics".
_OF_PARTICIPANTS = re.compile(r"characteristic|demograph|baseline|descripti|participant|sample|population|subjects")
# A caption such as "predictors of relapse". The rows by sex of such a table count only those with the outcome.
_OF_RESULTS = re.compile(
    r"regression|odds|hazard|predict|associat|adverse|multivari|univari|risk factor|included (?:stud|tri)"
)
# A header such as "all patients".
_TOTAL = re.compile(r"\b(?:total|all|overall|whole|entire|combined|full)\b")
# Columns that show the same people again, or people who did not take part: "completers", "week 12".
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
        return cls(
            female=add_up([column.female for column in columns]),
            male=add_up([column.male for column in columns]),
            total=add_up([column.size for column in columns]),
        )

    def has_fewer_than(self, other: "_Sum") -> bool:
        """Of either sex that this one counts."""
        pairs = zip(self.counts, other.counts, strict=True)
        return any(own < (others or 0) for own, others in pairs if own is not None)

    @property
    def counts(self) -> tuple[int | None, int | None]:
        return self.female, self.male


def table_headcount(tables: Sequence[ArticleTable]) -> Headcount | None:
    """From the first table that counts by sex, unless it is unclear or a later one describes more people."""
    by_sex = list(_tables_by_sex(tables))
    if not by_sex:
        return None
    table, rows = by_sex[0]
    whole = _whole(rows.columns)
    if whole is None:
        return None
    for _, later_rows in by_sex[1:]:
        later = _whole(later_rows.columns)
        if later and whole.has_fewer_than(later):
            return None
    evidence = Evidence(Source.FULL_TEXT, rows.quote, table.caption or "table")
    total = whole.total if whole.female is None or whole.male is None else whole.female + whole.male
    return Headcount(evidence, whole.female, whole.male, total)


def _tables_by_sex(tables: Sequence[ArticleTable]) -> Iterator[tuple[ArticleTable, SexRows]]:
    for table in tables:
        caption = plain(table.caption)
        if _OF_RESULTS.search(caption) and not _OF_PARTICIPANTS.search(caption):
            continue
        rows = sex_columns(table)
        if rows is not None:
            yield table, rows


def _whole(columns: Sequence[Column]) -> _Sum | None:
    """The column of totals if there is one, or else the sum of arms that cannot overlap."""
    if len(columns) <= 1:
        return _Sum.of(columns) if columns else None
    totals = [column for column in columns if _TOTAL.search(column.header)]
    largest = max(columns, key=lambda column: (column.female or 0) + (column.male or 0))
    rest = [column for column in columns if column is not largest]
    rest_add_up_to_it = len(rest) > 1 and _Sum.of(rest).counts == _Sum.of([largest]).counts
    if totals == [largest] or rest_add_up_to_it:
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
