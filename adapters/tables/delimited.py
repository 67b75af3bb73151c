"""CSV and TSV, with whichever separator makes sense of the header."""

import csv
import io
import re
from collections.abc import Iterator

from adapters.tables.columns import Columns, Record
from domain.errors import InputError

# Tab comes first: where nothing tells them apart the table has one column, and its commas are text.
_SEPARATORS = "\t,;|"
_HEAD_CHARACTERS = 2**16

# The limit is global to the process, and its default of 128 kB is less than a paper's text.
csv.field_size_limit(2**31 - 1)


def read_delimited(text: str, source: str, columns: Columns) -> tuple[Iterator[Record], str]:
    """The rows, and the separator."""
    head = text[:_HEAD_CHARACTERS]
    headers = {
        separator: header
        for separator in _SEPARATORS
        if (header := columns.header(_records(head, separator, padded=True)))
    }
    if not headers:
        return _records(text, "\t", padded=False, source=source), "\t"
    separator = max(headers, key=lambda each: (*columns.fit(headers[each].cells), len(headers[each].cells)))
    # Spaces at the start of a cell are data, unless the header shows that the writer pads its separators.
    header_line = io.StringIO(head, newline="").readlines()[headers[separator].line - 1]
    padded = separator + " " in header_line or header_line.startswith(" ")
    return _records(text, separator, padded=padded, source=source), separator


def _records(text: str, separator: str, *, padded: bool, source: str | None = None) -> Iterator[Record]:
    """Quotes are checked only when there is a `source` to name."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=padded)
    for cells in reader:
        line = reader.line_num - len(taken) + 1
        if source and (len(taken) > 1 or (cells and cells[-1].endswith(("\n", "\r")))):
            _check_quotes("".join(taken), separator, f"{source}, line {line}")
        taken.clear()
        if any(map(str.strip, cells)):
            yield Record(line, cells)


def _check_quotes(row: str, separator: str, place: str) -> None:
    """A stray opening quote would swallow the rows below it, so a row of several lines must be quoted exactly."""
    cell = rf'(?: *"(?:[^"]++|"")*+" *|(?! *")[^{separator}\r\n]*+)'
    if not re.fullmatch(rf"{cell}(?:[{separator}]{cell})*+[\r\n]*", row):
        raise InputError(f'{place}: a quotation mark opens a cell and is not closed. Close it, or write it as "".')
