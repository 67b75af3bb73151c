"""Find the rows of a table that count by sex, and read them column by column."""

import re
from dataclasses import dataclass

from domain.articles import ArticleTable
from scoring.sex_equity.plain_text import plain
from scoring.sex_equity.table_cells import CellCount, are_counts, one_count, two_counts
from scoring.sex_equity.wording import either

# The plain text of each cell, by row number and then by column number.
_Grid = dict[int, dict[int, str]]

# --- Labels of rows

_FEMALE = r"(?:females?|wom[ae]n|girls|f)"
_MALE = r"(?:males?|m[ae]n|boys|m)"
_MAY_NAME_SEX = re.compile(r"(?i)male|m[ae]n\b|boys|girls|sex|gender")
_SEX_OR_GENDER = re.compile(r"\b(?:sex|gender)\b")
_STARTS_WITH_SEX = re.compile(r"(?:fe)?males?\b|(?:wo)?men\b")
# All of a label but its sexes, so that "sex (male/female), n (%)" leaves male/female. a to e are footnote marks.
_FILLER = re.compile(
    r"\b(?:sex|gender|n|no|number|of|patients?|participants|subjects|count|freq(?:uency)?|percent(?:age)?|total|[a-e])\b"
    r"|[^a-z/]"
)
# What may then be left, with the sexes that the row counts, in their order.
_ROW_NAMES = {
    re.compile(_FEMALE): ("female",),
    re.compile(_MALE): ("male",),
    re.compile(rf"{_FEMALE}/?{_MALE}"): ("female", "male"),
    re.compile(rf"{_MALE}/?{_FEMALE}"): ("male", "female"),
}
# The label of a row that gives each column's size: "n", "no. of patients".
_SIZE_ROW = re.compile(
    r"(?:total )?(?:n|(?:number|no\.?)(?: of (?:patients|participants|subjects))?|patients|total)(?: ?[,(] ?n\)?)?"
)

# --- Headers of columns. The lines of a header are joined by " | ".

_HEADER_ROWS = 4
# "placebo (n = 40)"
_SIZE = re.compile(r"\bn ?[=:] ?(\d{1,8})\b")
# "p value", "or (95% ci)"
_STATISTIC_HEADER = re.compile(
    r"\bp\b|p ?-?value|\b(?:or|hr|rr|ci|sd|mean|df|χ ?2?|chi|statistics?|test|sig\w*|difference)\b"
)
# "placebo | %"
_PERCENT_HEADER = re.compile(r"(?:^|\| )\(?(?:%|percent(?:age)?)\)?$")
# "women (n = 120)"
_SEX_HEADER = re.compile(rf"(?:(?P<female>{_FEMALE})|{_MALE}),? ?\(?n ?= ?(?P<n>\d{{1,8}})\b.*")

# --- Cells

# What stands around a value: a footnote's mark ("12*", "12 (60) a"), or the opening of "n = 12".
_MARKS = re.compile(r"[*†‡§¶#]|(?<=[\d)]) ?[a-e]$|^n ?= ?")
# "12", "(60)", "<.001"
_STARTS_WITH_VALUE = re.compile(r"[(<]?\.?\d")
# A value with no word in it: "54.2 (8.1)".
_ONLY_NUMBERS = re.compile(r"[\d.(][^a-z]*")
_STATISTIC_CELL = re.compile(
    either(
        # A P value or its absence: "<0.001", "0.42", "1.00", "ns", "-".
        r"[<>(]|0?\.\d|1\.0+$|ns$|-+$",
        # A percentage or a decimal by itself: "60%", "60.5".
        r"[\d.]+%$|\d+\.\d+$",
    )
)


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    female: int | None
    male: int | None
    size: int | None


@dataclass(frozen=True, slots=True)
class SexRows:
    """`columns` is empty where the table has rows by sex that cannot be read as counts with certainty."""

    columns: tuple[Column, ...]
    quote: str


@dataclass(frozen=True, slots=True)
class _Row:
    """A row that counts one sex, or both in each cell. `cells` holds its values by column number."""

    number: int
    label: str
    sexes: tuple[str, ...]
    cells: dict[int, str]


def sex_columns(table: ArticleTable) -> SexRows | None:
    if not any(_MAY_NAME_SEX.search(cell.text) for cell in table.cells):
        return None
    grid = _grid(table)
    rows = [row for number in grid if (row := _sex_row(grid, number))]
    if not rows:
        return _sexes_as_columns(table)

    quote = "\n".join(_as_written(table, row) for row in rows[:2])
    sexes = [sex for row in rows for sex in row.sexes]
    counts_a_sex_twice = len(set(sexes)) < len(sexes)
    if counts_a_sex_twice or (len(rows) == 1 and _has_unread_neighbour(grid, rows[0])):
        return SexRows((), quote)

    headers = _headers(table, grid, before_row=rows[0].number)
    columns = []
    for column_number, text in rows[0].cells.items():
        header = headers.get(column_number, "")
        if _holds_statistics(header, text):
            continue
        column = _column(rows, column_number, header)
        if column is None:
            return SexRows((), quote)
        columns.append(column)
    return SexRows(tuple(columns), quote)


def _grid(table: ArticleTable) -> _Grid:
    grid: _Grid = {}
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.column)):
        grid.setdefault(cell.row, {})[cell.column] = plain(cell.text)
    return grid


def _first_cells(grid: _Grid, row_number: int, *, most: int) -> list[str]:
    return list(grid.get(row_number, {}).values())[:most]


def _as_written(table: ArticleTable, row: _Row) -> str:
    return " | ".join(cell.text for cell in table.cells if cell.row == row.number and cell.text)


def _sex_row(grid: _Grid, number: int) -> _Row | None:
    texts = {column: _MARKS.sub("", text).strip() for column, text in grid[number].items()}
    first_value = next((column for column, text in texts.items() if _STARTS_WITH_VALUE.match(text)), None)
    if first_value is None:
        return None
    label = " ".join(text for column, text in texts.items() if column < first_value)
    name = _FILLER.sub("", label).strip("/")
    sexes = next((sexes for pattern, sexes in _ROW_NAMES.items() if pattern.fullmatch(name)), None)
    if sexes is None:
        return None
    heading = _sex_heading_above(grid, number)
    if len(name) == 1 and not heading and "sex" not in label and "gender" not in label:
        return None  # a lone F or M may be anything, such as an F statistic or a mean
    cells = {column: text for column, text in texts.items() if column >= first_value and text}
    return _Row(number, f"{heading} {label}", sexes, cells)


def _sex_heading_above(grid: _Grid, number: int) -> str:
    """A label such as "Sex, n (%)" in one of the two rows above, which tells how this row's cells are written."""
    above = " ".join(_first_cells(grid, number - 2, most=1) + _first_cells(grid, number - 1, most=1))
    if not _SEX_OR_GENDER.search(above):
        return ""
    return above[above.index("sex") :] if "sex" in above else above


def _has_unread_neighbour(grid: _Grid, row: _Row) -> bool:
    """A row such as "Female (pregnant)" beside "Male" means that the table is not the plain kind."""
    labels = _first_cells(grid, row.number - 1, most=2) + _first_cells(grid, row.number + 1, most=2)
    return any(_STARTS_WITH_SEX.match(label) for label in labels)


def _headers(table: ArticleTable, grid: _Grid, *, before_row: int) -> dict[int, str]:
    """Each column's headings from the top down, with the size that a row of "N" gives it."""
    header_rows = min(before_row, _first_data_row(grid), _HEADER_ROWS)
    lines: dict[int, list[str]] = {}
    for cell in table.cells:
        text = grid[cell.row][cell.column]
        is_caption = text.startswith("table")
        if cell.row < header_rows and text and not is_caption:
            for column in range(cell.column, cell.column + cell.column_span):
                lines.setdefault(column, []).append(text)
        elif cell.row < before_row and text.isdecimal():
            row_label = next(iter(grid[cell.row].values()))
            if _SIZE_ROW.fullmatch(row_label):
                lines.setdefault(cell.column, []).insert(0, f"n = {text}")
    return {column: " | ".join(texts) for column, texts in lines.items()}


def _first_data_row(grid: _Grid) -> int:
    """The top row is a header, whatever it holds."""
    for number, row in grid.items():
        if number > 0 and any(_ONLY_NUMBERS.fullmatch(text) for text in row.values()):
            return number
    return 0


def _holds_statistics(header: str, text: str) -> bool:
    """True for a column of percentages or P values beside the counts."""
    last_line = header.rpartition("| ")[2]
    if _STATISTIC_HEADER.search(last_line) and not _SIZE.search(last_line):
        return True
    return bool(_STATISTIC_CELL.match(text) or _PERCENT_HEADER.search(header))


def _column(rows: list[_Row], column_number: int, header: str) -> Column | None:
    counts: dict[str, CellCount] = {}
    for row in rows:
        in_cell = _counts_in_cell(row, column_number)
        if in_cell is None:
            return None
        counts.update(zip(row.sexes, in_cell, strict=True))

    # A cell's own denominator outranks the header's size, and the header's lowest line outranks those above it.
    sizes = [count.size for count in counts.values() if count.size]
    sizes += [int(digits) for digits in reversed(_SIZE.findall(header))]
    size = sizes[0] if sizes else None
    labels = " ".join([*(row.label for row in rows), _SIZE.sub("", header)])
    if not are_counts(list(counts.values()), size, labels):
        return None
    by_sex = {sex: count.n for sex, count in counts.items()}
    return Column(header, female=by_sex.get("female"), male=by_sex.get("male"), size=size)


def _counts_in_cell(row: _Row, column_number: int) -> list[CellCount] | None:
    text = row.cells.get(column_number, "")
    if len(row.sexes) == 2:
        return two_counts(text)
    count = one_count(text, row.label)
    return [count] if count else None


def _sexes_as_columns(table: ArticleTable) -> SexRows | None:
    """A table with one column for "Women (n = 120)" and one for "Men (n = 80)"."""
    written = []
    counts = {}
    for cell in table.cells:
        header = _SEX_HEADER.fullmatch(plain(cell.text)) if cell.row < _HEADER_ROWS else None
        if header:
            written.append(cell.text)
            counts["female" if header["female"] else "male"] = int(header["n"])
    if len(written) != 2 or len(counts) != 2:
        return None
    column = Column(header="", female=counts["female"], male=counts["male"], size=None)
    return SexRows((column,), " | ".join(written))
