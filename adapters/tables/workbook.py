"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from adapters.expansion import refuse_swollen
from adapters.tables.columns import Columns, Record
from adapters.tables.text import too_large
from domain.errors import InputError, TooLargeError, WhelError

MAX_CELLS = 10_000_000
UNCALCULATED = "#UNCALCULATED!"

_MAX_ROW_TAGS = 64 * 16_384  # Excel's most columns, each with richly formatted text
_ROW = re.compile(rb"<(?:\w+:)?row[ >]")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)([0-9]+):\1([0-9]+)"')


def read_sheets(data: bytes, source: str, max_bytes: int) -> dict[str, list[Record]]:
    """The rows of every visible sheet, by its name."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each Excel feature that it leaves out
            return dict(_sheets(data, source, max_bytes))
    except WhelError:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, zlib, the XML parser or anywhere in openpyxl
        raise InputError(f"{source} is not a readable XLSX workbook. Save it again as .xlsx or as CSV.") from error


def read_workbook(data: bytes, source: str, columns: Columns, max_bytes: int) -> tuple[list[Record], str]:
    """The rows of the one visible sheet that has the wanted columns, and how errors name that sheet."""
    sheets = read_sheets(data, source, max_bytes)
    headers = {name: header for name, records in sheets.items() if (header := columns.header(records))}
    if not headers:
        return [], source
    fitting = [
        name for name, header in headers.items() if not columns.missing(header.cells) and header != sheets[name][-1]
    ]
    if columns.required and len(fitting) > 1:
        raise InputError(
            f"{source}: the sheets {', '.join(map(repr, fitting))} all have the columns {', '.join(columns.required)}. "
            "Put their rows on one sheet, or hide the sheets that should not be read."
        )
    name = max(fitting or headers, key=lambda each: columns.fit(headers[each].cells)[:2])
    return sheets[name], f"{source}, sheet {name!r}"


def _sheets(data: bytes, source: str, max_bytes: int) -> Iterator[tuple[str, list[Record]]]:
    from openpyxl import load_workbook

    archive = zipfile.ZipFile(io.BytesIO(data))
    _check_size(archive, len(data), source, max_bytes)
    sheet: Any
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        xml = archive.read(sheet._worksheet_path)
        rows = _rows(sheet, source)
        if _FORMULA.search(xml):
            _mark_uncalculated(rows, sheet, load_workbook(io.BytesIO(data), read_only=True)[sheet.title])
        _fill_merged(rows, xml)
        yield sheet.title, [Record(line, cells) for line, cells in sorted(rows.items())]


def _check_size(archive: zipfile.ZipFile, packed_bytes: int, source: str, max_bytes: int) -> None:
    # zipfile never gives more of a member than its declared size, so the declared sizes can be trusted.
    if (size := sum(member.file_size for member in archive.infolist())) > max_bytes:
        raise too_large(f"{source}, unpacked,", max_bytes)
    refuse_swollen(source, packed_bytes, size)
    # openpyxl holds a whole row before its cells can be counted.
    for xml in map(archive.read, archive.infolist()):
        if any(row.count(b"<") > _MAX_ROW_TAGS for row in _ROW.split(xml)[1:]):
            raise TooLargeError(f"{source} has a row of more cells than a sheet can hold. Save the table as CSV.")


def _rows(sheet: Any, source: str) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut the table short
    rows = {}
    count = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if (count := count + len(values) + 1) > MAX_CELLS:
            raise TooLargeError(f"{source} has a sheet of more than {MAX_CELLS:,} cells. Save the table as CSV.")
        cells = [_text(value) for value in values]
        if any(map(str.strip, cells)):
            rows[line] = cells
    return rows


def _mark_uncalculated(rows: dict[int, list[str]], values: Any, formulas: Any) -> None:
    """A formula written by a script has no stored result, and must not pass for an empty cell."""
    formulas.reset_dimensions()
    for line, (results, cells) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        for index, (result, cell) in enumerate(zip(results, cells, strict=True)):
            if cell.data_type == "f" and result.value is None and result.data_type == "n":
                rows.setdefault(line, [""] * len(cells))[index] = UNCALCULATED


def _fill_merged(rows: dict[int, list[str]], xml: bytes) -> None:
    """A cell merged down a column shows its value beside every row, but stores it in the first alone."""
    from openpyxl.utils import column_index_from_string

    budget = MAX_CELLS
    for letters, first, last in _MERGED.findall(xml):
        index = column_index_from_string(letters.decode()) - 1
        top = rows.get(int(first), [])
        lines = range(int(first) + 1, int(last) + 1)
        if (budget := budget - len(lines) * (index + 1)) < 0:
            raise ValueError("merged ranges cover more cells than a sheet may have")
        for cells in (rows[line] for line in lines if line in rows and index < len(top)):
            cells.extend([""] * (index + 1 - len(cells)))
            cells[index] = top[index]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.15g}"  # Excel's own precision, which hides the binary noise of 0.1 + 0.2
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case _:
            return str(value)
