"""Tables for export. No cell that is written here runs as a formula when a spreadsheet opens it."""

import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from domain.characters import fit_for_xml

Rows = Iterable[Sequence[object]]

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-](?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
# Any of the separators is quoted, since a spreadsheet picks its own by locale and would start a new cell there.
_NEEDS_QUOTES = {",": re.compile(r'[,;\t"\r\n]'), "\t": re.compile(r'[\t"\r\n]|[,;]\s*[=+@]|[,;]-')}
_XLSX_CELL_CHARACTERS = 32_767
_XLSX_COLUMN_WIDTH = 18
_CUT = " [cut: too long for Excel]"


def write_tsv(columns: Sequence[str], rows: Rows) -> str:
    """Lists are joined with "|", None is empty, and booleans are true and false."""
    return _delimited(columns, rows, "\t")


def write_csv(columns: Sequence[str], rows: Rows) -> str:
    """As `write_tsv`. Encode it as "utf-8-sig" if Excel is to show its accents."""
    return _delimited(columns, rows, ",")


def write_xlsx(columns: Sequence[str], rows: Rows, sheet_name: str = "Sheet1") -> bytes:
    return write_workbook({sheet_name: (columns, rows)})


def write_workbook(sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> bytes:
    """Columns and rows by sheet name. Numbers stay numbers; all else is stored as text, which Excel never evaluates."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)

    def cell(value: object) -> object:
        if value is None or (isinstance(value, int | float) and math.isfinite(value)):
            return value
        if len(text := _text(value)) > _XLSX_CELL_CHARACTERS:
            text = text[: _XLSX_CELL_CHARACTERS - len(_CUT)] + _CUT
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"
        return written

    for name, (columns, rows) in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(columns, start=1):
            sheet.column_dimensions[get_column_letter(number)].width = max(len(column) + 2, _XLSX_COLUMN_WIDTH)
        for row in chain([columns], rows):
            sheet.append([cell(value) for value in row])
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def restore(text: str) -> str:
    """Undo the apostrophe that an export put before a formula, so that exports read back as they were."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _delimited(columns: Sequence[str], rows: Rows, separator: str) -> str:
    return "".join(separator.join(_field(value, separator) for value in row) + "\n" for row in chain([columns], rows))


def _field(value: object, separator: str) -> str:
    text = _text(value)
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case list() | tuple():
            return "|".join(map(_text, value))
        case set() | frozenset():
            return "|".join(sorted(map(_text, value)))
        case _:
            return fit_for_xml(str(value))
