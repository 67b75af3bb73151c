"""Find the rows of a table that count by sex, and read them column by column."""

import re
from dataclasses import dataclass

from domain.articles import ArticleTable
from scoring.sex_equity.wording import plain

_FEMALE, _MALE = r"(?:females?|wom[ae]n|girls|f)", r"(?:males?|m[ae]n|boys|m)"
_FILLER = re.compile(
    r"\b(?:sex|gender|n|no|number|of|patients?|participants|subjects|count|freq(?:uency)?"
    r"|percent(?:age)?|total|[a-e])\b"
    r"|[^a-z/]"
)
_PAIR = re.compile(rf"(?P<female_first>{_FEMALE}/?{_MALE})|{_MALE}/?{_FEMALE}")
_NAMES_SEX = re.compile(r"(?i)male|m[ae]n\b|boys|girls|sex|gender")
_SAYS_COUNT = re.compile(r"\b(?:n|no|number|count|freq\w*)\b")
_NOT_COUNTS = re.compile(
    r"\bp\b|p ?-?value|\b(?:or|hr|rr|ci|sd|mean|df|χ ?2?|chi|statistics?|test|sig\w*|difference)\b"
)
_PERCENT_COLUMN = re.compile(r"(?:^|\| )\(?(?:%|percent(?:age)?)\)?$")
_SIZE = re.compile(r"\bn ?[=:] ?(\d{1,8})\b")
_SIZE_ROW = re.compile(
    r"(?:total )?(?:n|(?:number|no\.?)(?: of (?:patients|participants|subjects))?|patients|total)(?: ?[,(] ?n\)?)?"
)
_MARKS = re.compile(r"[*†‡§¶#]|(?<=[\d)]) ?[a-e]$|^n ?= ?")
_N, _P = r"(?P<n>\d{1,8})", r"(?P<percent>\d{1,3}(?:\.\d+)?)"
_COUNT_FIRST = re.compile(rf"{_N}(?: ?/ ?(?P<size>\d{{1,8}}))?(?:(?: ?\(|, | ){_P}%?\)?)?")
_PERCENT_FIRST = re.compile(rf"{_P}%? ?\((?:n ?= ?)?{_N}(?:/(?P<size>\d{{1,8}}))?\)")
_TWO_COUNTS = re.compile(r"(\d{1,8})(?: ?\([\d.]+%?\))? ?[/:] ?(\d{1,8})(?: ?\([\d.%/: ]+\))?")
_SEX_HEADER = re.compile(rf"(?:(?P<female>{_FEMALE})|{_MALE}),? ?\(?n ?= ?(?P<n>\d{{1,8}})\b.*")
_HEADER_ROWS = 4
_PERCENT_TOLERANCE = 2.0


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
class _Count:
    n: int
    percent: float | None = None
    size: int | None = None


@dataclass(frozen=True, slots=True)
class _Row:
    number: int
    label: str
    sexes: str
    cells: dict[int, str]


def sex_columns(table: ArticleTable) -> SexRows | None:
    if not any(_NAMES_SEX.search(cell.text) for cell in table.cells):
        return None
    grid: dict[int, dict[int, str]] = {}
    for cell in sorted(table.cells, key=lambda cell: (cell.row, cell.column)):
        grid.setdefault(cell.row, {})[cell.column] = plain(cell.text)
    rows = [row for number in grid if (row := _sex_row(grid, number))]
    if not rows:
        return _sexes_as_columns(table)
    quote = "\n".join(" | ".join(c.text for c in table.cells if c.row == row.number and c.text) for row in rows[:2])
    if "".join(sorted("".join(row.sexes for row in rows))) not in ("f", "m", "fm"):
        return SexRows((), quote)
    if len(rows) == 1 and _has_unread_neighbour(grid, rows[0]):
        return SexRows((), quote)
    headers = _headers(table, grid, rows[0].number)
    places = [
        place
        for place in rows[0].cells
        if not _NOT_COUNTS.search(last := headers.get(place, "").rpartition("| ")[2]) or _SIZE.search(last)
    ]
    read = [_column(rows, place, headers.get(place, "")) for place in places if _may_count(rows, place, headers)]
    columns = tuple(column for column in read if column)
    return SexRows(columns if len(columns) == len(read) else (), quote)


def _sex_row(grid: dict[int, dict[int, str]], number: int) -> _Row | None:
    texts = {place: _MARKS.sub("", text).strip() for place, text in grid[number].items()}
    first_value = next((place for place, text in texts.items() if re.match(r"[(<]?\.?\d", text)), None)
    if first_value is None:
        return None
    label = " ".join(text for place, text in texts.items() if place < first_value)
    name = _FILLER.sub("", label).strip("/")
    above = " ".join(text for row in (number - 2, number - 1) for text in list(grid.get(row, {}).values())[:1])
    heading = above if re.search(r"\b(?:sex|gender)\b", above) else ""
    if len(name) == 1 and not heading and not re.search(r"sex|gender", label):
        return None
    if re.fullmatch(_FEMALE, name) or re.fullmatch(_MALE, name):
        sexes = "f" if re.fullmatch(_FEMALE, name) else "m"
    elif pair := _PAIR.fullmatch(name):
        sexes = "fm" if pair["female_first"] else "mf"
    else:
        return None
    cells = {place: text for place, text in texts.items() if place >= first_value and text}
    return _Row(number, f"{heading[heading.find('sex') if 'sex' in heading else 0 :]} {label}", sexes, cells)


def _has_unread_neighbour(grid: dict[int, dict[int, str]], row: _Row) -> bool:
    """A row such as "Female (pregnant)" beside "Male" means that the table is not the plain kind."""
    labels = (text for number in (row.number - 1, row.number + 1) for text in list(grid.get(number, {}).values())[:2])
    return any(re.match(r"(?:fe)?males?\b|(?:wo)?men\b", label) for label in labels)


def _headers(table: ArticleTable, grid: dict[int, dict[int, str]], before: int) -> dict[int, str]:
    """Each column's headings from the top down, with the size that a row of "N" gives it."""
    first_data = next(
        (n for n, row in grid.items() if n and any(re.fullmatch(r"[\d.(][^a-z]*", t) for t in row.values())), 0
    )
    parts: dict[int, list[str]] = {}
    for cell in table.cells:
        text = grid[cell.row][cell.column]
        if cell.row < min(before, first_data, _HEADER_ROWS) and text and not text.startswith("table"):
            for place in range(cell.column, cell.column + cell.column_span):
                parts.setdefault(place, []).append(text)
        elif cell.row < before and text.isdecimal() and _SIZE_ROW.fullmatch(next(iter(grid[cell.row].values()))):
            parts.setdefault(cell.column, []).insert(0, f"n = {text}")
    return {place: " | ".join(texts) for place, texts in parts.items()}


def _may_count(rows: list[_Row], place: int, headers: dict[int, str]) -> bool:
    """False for a column of percentages or P values beside the counts."""
    text = rows[0].cells[place]
    is_statistic = re.match(r"[<>(]|0?\.\d|1\.0+$|ns$|-+$", text) or re.fullmatch(r"[\d.]+%|\d+\.\d+", text)
    return not is_statistic and not _PERCENT_COLUMN.search(headers.get(place, ""))


def _column(rows: list[_Row], place: int, header: str) -> Column | None:
    sizes = _SIZE.findall(header)
    size = int(sizes[-1]) if sizes else None
    counts: dict[str, _Count] = {}
    for row in rows:
        text = row.cells.get(place, "")
        if len(row.sexes) == 2 and (two := _TWO_COUNTS.fullmatch(text)):
            counts |= {sex: _Count(int(n)) for sex, n in zip(row.sexes, two.groups(), strict=True)}
        elif len(row.sexes) == 1 and (count := _count(text, row.label)):
            counts[row.sexes] = count
        else:
            return None
    size = next((count.size for count in counts.values() if count.size), size)
    if not _are_counts(list(counts.values()), size, f"{' '.join(row.label for row in rows)} {_SIZE.sub('', header)}"):
        return None
    female, male = (counts[sex].n if sex in counts else None for sex in "fm")
    return Column(header, female, male, size)


def _count(text: str, label: str) -> _Count | None:
    percent_first = re.search(r"% ?\((?:n|no)\b", label) or re.match(r"\d+(?:\.\d+%?|%)", text)
    found = (_PERCENT_FIRST if percent_first else _COUNT_FIRST).fullmatch(text)
    if found is None:
        return None
    percent, size = found["percent"], found["size"]
    return _Count(int(found["n"]), float(percent) if percent else None, int(size) if size else None)


def _are_counts(counts: list[_Count], size: int | None, labels: str) -> bool:
    """Check the numbers against the column's size and their own percentages, so that no percentage passes for one."""
    added = sum(count.n for count in counts)
    base = added if len(counts) == 2 else size
    if size is not None and (added > size or (len(counts) == 2 and added < 0.9 * size)):
        return False
    if all(count.percent is not None for count in counts):
        off = [abs(100 * count.n / base - (count.percent or 0)) for count in counts] if base else [0.0]
        return max(off) <= _PERCENT_TOLERANCE or (len(counts) == 2 and added == size)
    if len(counts) == 2 and (added == size or not 99 <= added <= 101) and "ratio" not in labels:
        return True
    return "%" not in labels or (bool(_SAYS_COUNT.search(labels)) and len(counts) == 1)


def _sexes_as_columns(table: ArticleTable) -> SexRows | None:
    cells = [cell for cell in table.cells if cell.row < _HEADER_ROWS]
    found = [(cell.text, header) for cell in cells if (header := _SEX_HEADER.fullmatch(plain(cell.text)))]
    counts = {bool(header["female"]): int(header["n"]) for _, header in found}
    if len(found) != 2 or len(counts) != 2:
        return None
    return SexRows((Column("", counts[True], counts[False], None),), " | ".join(text for text, _ in found))
