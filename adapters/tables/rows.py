"""Rows that know where they came from, so that every complaint can say where to look."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import TypeVar

from adapters.tables.columns import key, shown
from adapters.tables.numbers import Notation
from adapters.tables.workbook import UNCALCULATED
from adapters.tables.writing import restore
from domain.errors import InputError

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

MAX_REPORTED = 20

_NO_VALUE = frozenset({"na", "n/a", "nan", "null", "none", "-", "–", "—"})
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad"))
_BOOLEANS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True)
_BOOLEANS |= dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False)


class RowError(InputError):
    """One row is wrong; the others may be sound."""


@dataclass(frozen=True, slots=True)
class Row:
    """Each getter has an `optional_` twin that gives None for an empty cell or a column that the file lacks.

    Except as text, `NA`, `null` and a lone dash count as empty.
    """

    source: str
    line: int
    _cells: Sequence[str]
    _positions: Mapping[str, int]
    _notation: Notation

    def error(self, column: str | None, message: str) -> RowError:
        """An error to raise about this row. The message gives the cause and the remedy."""
        place = f"{self.source}, line {self.line}" + (f", column '{column}'" if column else "")
        return RowError(f"{place}: {message}")

    def raw(self, column: str) -> str:
        """The cell exactly as it is stored, with its spaces and line ends."""
        index = self._positions.get(column)
        return self._cells[index] if index is not None and index < len(self._cells) else ""

    def optional_text(self, column: str) -> str | None:
        text = self.raw(column).translate(_INVISIBLE).strip()
        if text == UNCALCULATED:
            raise self.error(column, "the formula has no stored result. Open the workbook in Excel and save it.")
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise self.error(column, f"{text} is a spreadsheet error. Mend the formula, or type the value.")
        return restore(text) or None

    def optional_number(self, column: str, minimum: float | None = None, maximum: float | None = None) -> float | None:
        number = self._decimal(column, minimum, maximum)
        return None if number is None else float(number)

    def optional_integer(self, column: str, minimum: int | None = None, maximum: int | None = None) -> int | None:
        number = self._decimal(column, minimum, maximum)
        if number is not None and number != int(number):
            raise self.error(column, f"{shown(self.text(column))} has a fraction. Write a whole number.")
        return None if number is None else int(number)

    def optional_boolean(self, column: str) -> bool | None:
        if (text := self._value(column)) is None:
            return None
        if text.casefold() not in _BOOLEANS:
            raise self.error(column, f"{shown(text)} is neither true nor false. Write true or false.")
        return _BOOLEANS[text.casefold()]

    def optional_choice(
        self, column: str, choices: type[Choice], aliases: Mapping[str, Choice] | None = None
    ) -> Choice | None:
        """A member of the enum, by its value or an alias, in any case and spacing."""
        known = {key(alias): choice for alias, choice in (aliases or {}).items()}
        known |= {key(choice): choice for choice in choices}
        if (choice := known.get(key(self.optional_text(column) or ""))) is not None:
            return choice
        if (text := self._value(column)) is None:
            return None
        raise self.error(column, f"{shown(text)} is not known. Write one of {', '.join(choices)}.")

    def text(self, column: str) -> str:
        return self._present(column, self.optional_text(column), "a value")

    def number(self, column: str, minimum: float | None = None, maximum: float | None = None) -> float:
        return self._present(column, self.optional_number(column, minimum, maximum), "a number")

    def integer(self, column: str, minimum: int | None = None, maximum: int | None = None) -> int:
        return self._present(column, self.optional_integer(column, minimum, maximum), "a whole number")

    def boolean(self, column: str) -> bool:
        return self._present(column, self.optional_boolean(column), "true or false")

    def choice(self, column: str, choices: type[Choice], aliases: Mapping[str, Choice] | None = None) -> Choice:
        return self._present(column, self.optional_choice(column, choices, aliases), f"one of {', '.join(choices)}")

    def _present(self, column: str, value: T | None, expected: str) -> T:
        if value is not None:
            return value
        if column not in self._positions:
            raise self.error(column, f"the table has no such column. Add it, with {expected} in this row.")
        raise self.error(column, f"the cell has no value. Write {expected}.")

    def _value(self, column: str) -> str | None:
        text = self.optional_text(column)
        return None if text is None or text.casefold() in _NO_VALUE else text

    def _decimal(self, column: str, minimum: float | None, maximum: float | None) -> Decimal | None:
        if (text := self._value(column)) is None:
            return None
        try:
            number = self._notation.parse(text)
        except ValueError as error:
            raise self.error(column, f"{shown(text)} {error}") from None
        if minimum is not None and float(number) < minimum:
            raise self.error(column, f"{shown(text)} is too small. Write {minimum} or more.")
        if maximum is not None and float(number) > maximum:
            raise self.error(column, f"{shown(text)} is too large. Write {maximum} or less.")
        return number


@dataclass(frozen=True, slots=True)
class Table:
    """`columns` are those that the file has: the wanted ones by their wanted names, any others by their labels."""

    source: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def convert(self, read: Callable[[Row], T]) -> list[T]:
        """Apply `read` to every row, or else report the bad rows together so that one edit can mend them all."""
        values = []
        errors = []
        for row in self.rows:
            try:
                values.append(read(row))
            except InputError as error:
                errors.append(error if isinstance(error, RowError) else row.error(None, str(error)))
        refuse(errors)
        return values


def refuse(errors: Sequence[RowError]) -> None:
    if len(errors) == 1:
        raise errors[0]
    if errors:
        lines = [f"{len(errors):,} rows cannot be read, so none was used:", *map(str, errors[:MAX_REPORTED])]
        if len(errors) > MAX_REPORTED:
            lines.append(f"and {len(errors) - MAX_REPORTED:,} more.")
        raise InputError("\n  ".join(lines))
