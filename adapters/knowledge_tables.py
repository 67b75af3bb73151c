"""Knowledge tables: users' own cited statements, read as they are written. No name is resolved here."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from adapters.tables import Row, Table, parse_table, read_table
from domain.biology import WarningKind
from domain.errors import TooLargeError

MAX_ROWS = 100_000
MAX_CELL_LENGTH = 2_000

_REQUIRED = ("subject", "relation", "object", "source")
_OPTIONAL = ("detail", "citation")
_ALIASES = {"relation": ["predicate"], "detail": ["details"], "citation": ["reference"]}
_NO_VALUE = {"no citation", "none", "na", "n/a", "null", "nan", "-"}


class Predicate(StrEnum):
    TARGETS = "targets"
    ASSOCIATED_WITH = "associated_with"
    DRIVES = "drives"
    PROTECTS_AGAINST = "protects_against"
    HAS_WARNING = "has_warning"


@dataclass(frozen=True, slots=True)
class Statement:
    """One row. For `has_warning` the object is a WarningKind, and for `associated_with` the detail is in `score`."""

    line: int
    subject: str
    predicate: Predicate
    object: str
    source: str
    citation: str | None
    detail: str | None = None
    score: float | None = None

    @property
    def identity(self) -> tuple[str, ...]:
        """What tells it from others on the same two nodes. The score is left out, so that diffs show it changing."""
        return "supplied", self.source, self.citation or "", self.detail or ""


@dataclass(frozen=True, slots=True)
class KnowledgeTable:
    statements: tuple[Statement, ...]
    ignored_columns: tuple[str, ...]


def read_knowledge(path: Path) -> KnowledgeTable:
    return _knowledge(read_table(path, _REQUIRED, _OPTIONAL, _ALIASES))


def parse_knowledge(text: str, file_name: str) -> KnowledgeTable:
    return _knowledge(parse_table(text.encode(), file_name, _REQUIRED, _OPTIONAL, _ALIASES))


def _knowledge(table: Table) -> KnowledgeTable:
    if len(table) > MAX_ROWS:
        raise TooLargeError(f"{table.source} has more than {MAX_ROWS:,} rows. Split it into smaller files.")
    ignored = tuple(column for column in table.columns if column not in (*_REQUIRED, *_OPTIONAL))
    return KnowledgeTable(tuple(table.convert(_statement)), ignored)


def _statement(row: Row) -> Statement:
    for column in (*_REQUIRED, *_OPTIONAL):
        if len(row.raw(column)) > MAX_CELL_LENGTH:
            raise row.error(column, f"the cell has more than {MAX_CELL_LENGTH:,} characters. Shorten it.")
    predicate = row.choice("relation", Predicate, {"target": Predicate.TARGETS})
    is_warning = predicate is Predicate.HAS_WARNING
    is_association = predicate is Predicate.ASSOCIATED_WITH
    return Statement(
        line=row.line,
        subject=_one_line(row.text("subject")),
        predicate=predicate,
        object=_warning_kind(row) if is_warning else _one_line(row.text("object")),
        source=_one_line(row.text("source")),
        citation=_optional(row, "citation"),
        detail=None if is_association else _optional(row, "detail"),
        score=row.optional_number("detail", minimum=0, maximum=1) if is_association else None,
    )


def _warning_kind(row: Row) -> WarningKind:
    aliases = {
        "black box warning": WarningKind.BOXED_WARNING,
        "teratogenic": WarningKind.TERATOGENICITY,
        "withdrawal": WarningKind.WITHDRAWN,
    }
    return row.choice("object", WarningKind, aliases)


def _optional(row: Row, column: str) -> str | None:
    text = _one_line(row.optional_text(column) or "")
    return text if text and text.casefold() not in _NO_VALUE else None


def _one_line(text: str) -> str:
    return " ".join(text.split())
