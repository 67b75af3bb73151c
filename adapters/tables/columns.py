"""The columns that a caller wants, and where a file's header is."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from domain.errors import InputError

HEADER_SEARCH_ROWS = 50


class Record(NamedTuple):
    """A row that is not empty, with the line on which it starts."""

    line: int
    cells: list[str]


def key(label: str) -> str:
    """What "Drug name", "drug_name" and "DrugName" share."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", label).casefold()))


def shown(text: str) -> str:
    """A cell as an error quotes it."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


class Columns:
    def __init__(self, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> None:
        self.required = tuple(required)
        self.wanted = (*required, *optional)
        self._aliases = {key(alias): name for name, others in aliases.items() for alias in others}
        self._names = {key(name): name for name in self.wanted}

    def names(self, labels: Sequence[str]) -> list[str | None]:
        """The wanted column that each label stands for. An alias gives way to the column's own name."""
        keys = [key(label[:200]) for label in labels]
        named = {self._names.get(header_key) for header_key in keys}
        aliases = {alias: name for alias, name in self._aliases.items() if name not in named}
        return [self._names.get(header_key) or aliases.get(header_key) for header_key in keys]

    def missing(self, labels: Sequence[str]) -> list[str]:
        found = self.names(labels)
        return [name for name in self.required if name not in found]

    def fit(self, labels: Sequence[str]) -> tuple[int, int, int]:
        """How like the header a row is; greater is better."""
        found = set(self.names(labels)) - {None}
        return -len(self.missing(labels)), len(found), sum(bool(label.strip()) for label in labels)

    def header(self, records: Iterable[Record]) -> Record | None:
        """The first row that is most like the header: any above it are a title."""
        top = list(islice(records, HEADER_SEARCH_ROWS))
        return max(top, key=lambda record: self._rank(record.cells), default=None)

    def _rank(self, labels: Sequence[str]) -> tuple[int, int, int]:
        required, found, filled = self.fit(labels)
        # A data row may well be fuller than its header, so width only tells a header from a one-cell title.
        return required, found, min(filled, 2)

    def positions(self, labels: Sequence[str], place: str) -> dict[str, int]:
        """Each column's index: a wanted one under its wanted name, any other under its own label."""
        positions: dict[str, int] = {}
        for index, (label, name) in enumerate(zip(labels, self.names(labels), strict=True)):
            if name in positions:
                both = f"{shown(labels[positions[name]].strip())} and {shown(label.strip())}"
                raise InputError(f"{place}: {both} are both the column '{name}'. Remove or rename one.")
            if name or label.strip():
                positions.setdefault(name or label.strip(), index)
        return positions

    def require(self, labels: Sequence[str], place: str) -> None:
        if missing := self.missing(labels):
            found = ", ".join(shown(label.strip()) for label in labels[:20] if label.strip())
            raise InputError(
                f"{place}: there is no column {' or '.join(map(repr, missing))}; found {found or 'none'}. "
                f"The header must name {', '.join(self.required)}."
            )
