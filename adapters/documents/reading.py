"""From a file in any of the formats to an article. Formats are told apart by content."""

from collections.abc import Iterable
from itertools import islice

from adapters.documents.archives import unzip
from adapters.documents.pdf import read_pdf
from adapters.documents.word import read_word
from adapters.expansion import refuse_dense
from adapters.literature.jats import parse_jats
from adapters.tables import decode
from adapters.tables.columns import Columns, Record
from adapters.tables.delimited import read_delimited
from adapters.tables.workbook import read_sheets
from domain.articles import Article, ArticleTable, Cell
from domain.errors import InputError, TooLargeError

MAX_DOCUMENT_BYTES = 50 * 2**20
MAX_CELLS = 200_000
SUFFIXES = (".pdf", ".docx", ".xlsx", ".csv", ".tsv")

_WORD = "word/document.xml"
_EXCEL = "xl/workbook.xml"


def read_document(data: bytes, name: str) -> tuple[Article, tuple[str, ...]]:
    """The article, and notes on what could not be read."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise TooLargeError(f"{name} is over {MAX_DOCUMENT_BYTES // 2**20} MB. Compress its pictures, or split it.")
    if b"%PDF-" in data[:1024] and not data.startswith(b"PK"):
        return read_pdf(data, name)
    article = _office(data, name) if data.startswith(b"PK") else _other(data, name)
    if not (article.paragraphs or any(table.cells for table in article.tables)):
        raise InputError(f"{name} has no body text and no tables. Upload the full text.")
    return article, ()


def _office(data: bytes, name: str) -> Article:
    parts = unzip(data, name, (_WORD, _EXCEL).__contains__)
    if _WORD in parts:
        return read_word(parts[_WORD], name)
    if _EXCEL in parts:
        return _tables(read_sheets(data, name, MAX_DOCUMENT_BYTES).items(), name)
    raise InputError(f"{name} is an archive, and no DOCX or XLSX file. Unpack it and upload its files.")


def _other(data: bytes, name: str) -> Article:
    head = data[:2000].lower()
    if not data.strip():
        raise InputError(f"{name} is empty. Download it again.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name} is an old .doc or .xls file, or has a password. Save it as plain DOCX or XLSX.")
    if b"<html" in head or b"<!doctype html" in head:
        raise InputError(f"{name} is a web page, perhaps a publisher's login page. Download the PDF itself.")
    if name.lower().endswith((".csv", ".tsv")):
        records, separator = read_delimited(text := decode(data, name), name, Columns((), (), {}))
        refuse_dense(text, separator, name)
        return _tables([(name, records)], name)
    if head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return next(iter(parse_jats(data, name)), Article())
    raise InputError(f"{name} is not a PDF, DOCX, XLSX, CSV, TSV or JATS XML file, or is damaged. Save it as one.")


def _tables(sheets: Iterable[tuple[str, Iterable[Record]]], name: str) -> Article:
    tables = []
    room = MAX_CELLS
    for caption, rows in sheets:
        cells = (
            Cell(line, column, text.strip())
            for line, row in enumerate(rows)
            for column, text in enumerate(row.cells)
            if text
        )
        tables.append(ArticleTable(caption, tuple(islice(cells, room + 1))))
        room -= len(tables[-1].cells)
        if room < 0:
            raise TooLargeError(f"{name} has over {MAX_CELLS:,} cells. Upload only the sheets with results.")
    return Article(tables=tuple(tables))
