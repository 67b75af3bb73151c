"""Numbers as people in different countries write them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

_OTHER = {".": ",", ",": "."}
_PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,' ’])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]+)?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_FRACTION = re.compile(r"[+-]?[0-9]+([.,])[0-9]+")
_MAX_CHARACTERS = 100


class Notation:
    """How one table writes numbers. `usual_mark` is the decimal mark that goes with its separator."""

    def __init__(self, rows: Iterable[Sequence[str]], usual_mark: str) -> None:
        self._rows = rows
        self._usual_mark = usual_mark

    def parse(self, cell: str) -> Decimal:
        """Raises ValueError with the cause and the remedy, worded to follow the cell."""
        text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
        if either := _EITHER.fullmatch(text):
            if not self._is_decimal_mark(either[1], text):
                text = text.replace(either[1], "")
        elif grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        # NFKC would turn 10² into 102.
        raised = any(character.isdigit() and not character.isdecimal() for character in cell)
        if raised or len(text) > _MAX_CHARACTERS or not _PLAIN.fullmatch(text):
            raise ValueError("is not a number. Write digits alone, without a unit or a note.")
        if not math.isfinite(number := Decimal(text.replace(",", "."))):
            raise ValueError("is too large. Check the exponent.")
        return number

    def _is_decimal_mark(self, mark: str, text: str) -> bool:
        """Whether 1,234 is a little over one or over a thousand; never a guess against the table's other cells."""
        other = _OTHER[mark]
        if self._marks == {mark} or (mark == self._usual_mark and self._marks != {other}):
            return True
        if self._marks == {other} and other == self._usual_mark:
            return False
        whole = text.replace(mark, "")
        fraction = text + "0"
        raise ValueError(f"could have a decimal mark or a thousands mark. Write {fraction} or {whole}.")

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks of the cells that can be read in one way only."""
        found = (_FRACTION.fullmatch(cell.strip()) for cells in self._rows for cell in cells)
        return {match[1] for match in found if match and not _EITHER.fullmatch(match[0])}
