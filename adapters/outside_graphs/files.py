"""A file that may be far too large to hold in memory.

A small one goes through the shared table reader, with all its tolerance. A large one is streamed, and must be UTF-8.
"""

import csv
import hashlib
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial, reduce
from itertools import islice
from operator import itemgetter
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from adapters.outside_graphs.archives import unpacked
from adapters.tables import decode, parse_table
from adapters.tables.columns import Columns
from adapters.tables.delimited import read_delimited
from adapters.tables.json_lines import is_json
from domain.errors import InputError
from domain.outside_graphs import LoadedFile

STREAM_ABOVE_BYTES = 8 * 2**20
_MAX_LINE_CHARACTERS = 4 * 2**20
_BATCH_ROWS = 250_000
_BLOCK_BYTES = 8 * 2**20

Cells = Sequence[str]


class InputFile:
    """`names` are all the columns that any reader may ask for, each with its other spellings."""

    def __init__(self, path: Path, names: Mapping[str, Sequence[str]]) -> None:
        self.path = path
        self._names = names
        self._known = Columns((), tuple(names), names)
        with unpacked(self.path) as stream:
            self.head = stream.read(STREAM_ABOVE_BYTES + 1)
        self.is_small = len(self.head) <= STREAM_ABOVE_BYTES
        self.is_parquet = self.head.startswith(b"PAR1")
        self._is_workbook = self.head.startswith(b"PK\x03\x04")
        if self.is_parquet:
            self.head = b"PAR1"

    def record(self, rows: int) -> LoadedFile:
        with self.path.open("rb") as file:
            return LoadedFile(self.path.name, hashlib.file_digest(file, "sha256").hexdigest(), rows)

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.path}, {'row' if self.is_parquet else 'line'} {line}: {message}")

    @cached_property
    def text(self) -> str:
        """All of a small file, or the first lines of a large one. Empty for a binary format."""
        if self.is_parquet or self._is_workbook:
            return ""
        return decode(self.head if self.is_small else self.head[: self.head.rfind(b"\n") + 1], str(self.path))

    @cached_property
    def columns(self) -> frozenset[str]:
        if self._is_workbook or is_json(self.text, ""):
            return frozenset(parse_table(self.head, str(self.path), (), tuple(self._names), self._names).columns)
        return frozenset(filter(None, self._known.names(self._header[1])))

    def rows(self, columns: Sequence[str], numbers: Collection[str] = ()) -> Iterator[tuple[int, Cells]]:
        """Each row's line and these cells, empty where the file lacks the column. `float` can read the `numbers`."""
        if self.is_parquet:
            records = (row for batch in self.batches(columns) for row in batch.to_pylist())
            for line, record in enumerate(records, 1):
                yield line, ["" if record.get(name) is None else str(record[name]) for name in columns]
        elif self.is_small:
            present = [name for name in columns if name in self.columns]
            data = self._without_comments.encode() if self.text else self.head
            for row in parse_table(data, str(self.path), present, tuple(self._names), self._names):
                values = (row.optional_number(name) if name in numbers else row.optional_text(name) for name in columns)
                yield row.line, ["" if value is None else str(value) for value in values]
        else:
            yield from self._streamed(columns)

    def text_tables(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        """What `rows` gives, a batch at a time. Arrow parses a large file several times faster than Python does."""
        if not self.is_small and not self.is_parquet:
            yield from self._parsed_by_arrow(columns)
            return
        rows = (cells for _, cells in self.rows(columns))
        while batch := list(islice(rows, _BATCH_ROWS)):
            yield pa.table([pa.array(cells, pa.string()) for cells in zip(*batch, strict=True)], list(columns))

    def batches(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        """Those of the columns that a Parquet file has, under the names asked for."""
        labels = self._header[1]
        names = {label: name for label, name in zip(labels, self._known.names(labels), strict=True) if name in columns}
        with self._parquet() as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(names), use_threads=False):
                yield pa.table({name: batch[label] for label, name in names.items()})

    def records(self, separator: str) -> Iterator[tuple[int, list[str]]]:
        """Every line that is not empty, header or not."""
        with unpacked(self.path) as stream:
            text = io.StringIO(self.text, newline="") if self.is_small else io.TextIOWrapper(stream, "utf-8-sig")
            reader = csv.reader(
                iter(partial(text.readline, _MAX_LINE_CHARACTERS), ""), delimiter=separator, strict=True
            )
            try:
                for cells in reader:
                    if any(cells):
                        yield reader.line_num, cells
            except csv.Error as error:
                raise self.error(reader.line_num, f"{error}. Check the quotation marks up to here.") from None
            except UnicodeDecodeError:
                raise InputError(f"{self.path} is not UTF-8 after line {reader.line_num}. Save it as UTF-8.") from None

    def _parsed_by_arrow(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        start, labels, separator = self._header
        positions = self._known.positions(labels, f"{self.path}, line {start}")
        # A cell may hold a line break, but one that holds a whole row's separators too has swallowed rows.
        swallowed = (
            f"(?s)\\n(.*{re.escape(separator)}){{{len(labels) - 1}}}|({re.escape(separator)}.*){{{len(labels) - 1}}}\\n"
        )
        line = start
        for batch in self._arrow_batches():
            for column in batch.columns:
                if pc.any(pc.match_substring(column, "\n")).as_py():
                    row = pc.index(pc.match_substring_regex(column, swallowed), True).as_py()
                    if row >= 0:
                        raise self.error(line + row + 1, "a cell takes in the rows below. Check its quotation marks.")
            line += len(batch)
            kept = batch.filter(pc.invert(pc.or_(_all_are(batch, labels), _all_are(batch, [""] * len(labels)))))
            empty = pa.repeat("", len(kept))
            yield pa.table({name: kept[positions[name]] if name in positions else empty for name in columns})

    def _arrow_batches(self) -> Iterator[pa.RecordBatch]:
        start, labels, separator = self._header
        names = [str(position) for position in range(len(labels))]
        uneven = []

        def on_uneven_row(row: pyarrow.csv.InvalidRow) -> str:
            if not row.text.strip(separator):
                return "skip"
            uneven.append(row)
            return "error"

        try:
            with unpacked(self.path) as stream:
                yield from pyarrow.csv.open_csv(
                    stream,
                    pyarrow.csv.ReadOptions(
                        use_threads=False, block_size=_BLOCK_BYTES, skip_rows=start, column_names=names
                    ),
                    pyarrow.csv.ParseOptions(
                        delimiter=separator, newlines_in_values=True, invalid_row_handler=on_uneven_row
                    ),
                    pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
                )
        except pa.ArrowInvalid as error:
            if uneven:
                raise self._uneven(uneven[0].number, uneven[0].actual_columns) from None
            raise InputError(
                f"{self.path} cannot be read: {str(error)[:200]}. Save it as UTF-8, and check its quotation marks."
            ) from None

    def _uneven(self, line: int, cell_count: int) -> InputError:
        return self.error(
            line,
            f"{cell_count} cells stand under a header of {len(self._header[1])}. "
            "Is the file cut short, or a quotation mark unclosed?",
        )

    def _streamed(self, columns: Sequence[str]) -> Iterator[tuple[int, Cells]]:
        start, labels, separator = self._header
        positions = self._known.positions(labels, f"{self.path}, line {start}")
        pick = itemgetter(*(positions.get(name, -1) for name in columns))
        for line, cells in self.records(separator):
            if line <= start or cells == labels:
                continue
            if len(cells) != len(labels):
                raise self._uneven(line, len(cells))
            cells.append("")
            yield line, pick(cells)

    @cached_property
    def _without_comments(self) -> str:
        """SSSOM puts its metadata above the header. The lines stay, empty, so that errors count rightly."""
        count = position = 0
        while self.text.startswith("#", position) and (position := self.text.find("\n", position) + 1):
            count += 1
        return "\n" * count + self.text[position:] if position else self.text

    @cached_property
    def _header(self) -> tuple[int, list[str], str]:
        if self.is_parquet:
            with self._parquet() as file:
                return 0, file.schema_arrow.names, ""
        records, separator = read_delimited(self._without_comments, str(self.path), self._known)
        header = self._known.header(records)
        return (header.line, header.cells, separator) if header else (0, [], separator)

    @contextmanager
    def _parquet(self) -> Iterator[pq.ParquetFile]:
        try:
            with pq.ParquetFile(self.path) as file:
                yield file
        except (pa.ArrowException, OSError):
            raise InputError(f"{self.path} is a damaged or incomplete Parquet file. Download it again.") from None


def _all_are(batch: pa.RecordBatch, cells: Cells) -> pa.Array:
    return reduce(pc.and_, map(pc.equal, batch.columns, cells))
