"""The one reader and writer of tables, and the decoding of any text file that a user may have saved."""

from adapters.tables.reading import is_workbook, parse_table, read_table
from adapters.tables.rows import Row, RowError, Table
from adapters.tables.text import decode, read_bytes, read_text
from adapters.tables.writing import write_csv, write_tsv, write_xlsx

__all__ = [
    "Row",
    "RowError",
    "Table",
    "decode",
    "is_workbook",
    "parse_table",
    "read_bytes",
    "read_table",
    "read_text",
    "write_csv",
    "write_tsv",
    "write_xlsx",
]
