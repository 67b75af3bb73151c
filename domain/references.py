"""References as someone wrote them: what is claimed, before any registry is asked."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from domain.cited_ids import Identifier, Scheme, parse_identifier
from domain.errors import TooLargeError
from domain.rejections import Rejection

MAX_REFERENCES = 20_000
MAX_FIELD_LENGTH = 2000

# Four digits alone, or the start of a date such as 20190301.
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|2[0-9])[0-9]{2}(?=(?:[01][0-9][0-3][0-9])?(?![0-9]))")


@dataclass(frozen=True, slots=True)
class ReportCount:
    """A claimed number of openFDA adverse-event reports for a drug: all of them, or those of one reaction.

    A count `of_sample` was made in some of the reports, so it can only be too high.
    """

    drug: str
    count: int
    reaction: str | None = None
    female_only: bool = True
    of_sample: bool = False
    retrieved: date | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    """One citation. A field that it does not state is None and is not compared.

    `other_titles` are further readings of a title whose end is unclear. Each of `targets` is one gene under the
    names given for it. `faults` is what is wrong on its face; `unchecked` is what it claims that no registry can
    confirm; `unreadable` says why it could not be read at all.
    """

    key: str
    identifiers: tuple[Identifier, ...] = ()
    title: str | None = None
    other_titles: tuple[str, ...] = ()
    first_author: str | None = None
    container: str | None = None
    year: int | None = None
    drug: str | None = None
    targets: tuple[tuple[str, ...], ...] = ()
    counts: tuple[ReportCount, ...] = ()
    faults: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    unreadable: str | None = None

    def ids(self, *schemes: Scheme) -> list[Identifier]:
        return [identifier for identifier in self.identifiers if identifier.scheme in schemes]


@dataclass(frozen=True, slots=True)
class Bibliography:
    """The references of one file. `skipped` counts its rows that cite no registry, such as forum posts.

    `uncompared_columns` are those of a table that seem to describe its references, and that no check reads.
    """

    references: tuple[Reference, ...]
    skipped: tuple[Rejection, ...] = ()
    uncompared_columns: tuple[str, ...] = ()


def within_limit(count: int, source: str, limit: int = MAX_REFERENCES) -> None:
    if count > limit:
        raise TooLargeError(f"{source} has more than {limit:,} references. Split it into smaller files.")


def stated_reference(key: str, ids: Iterable[tuple[Scheme | None, str]], fields: Mapping[str, str | None]) -> Reference:
    """A reference from its ids and its `title`, `first_author`, `container` and `year`, all as they were typed."""
    written = [(scheme, text.strip()) for scheme, text in ids if text.strip()]
    parsed = [(text, parse_identifier(text[:MAX_FIELD_LENGTH], scheme)) for scheme, text in written]
    text = {name: " ".join((value or "").split())[:MAX_FIELD_LENGTH] or None for name, value in fields.items()}
    dated = text.get("year")
    year = year_in(dated or "")
    return Reference(
        key=key,
        identifiers=tuple(dict.fromkeys(found for _, found in parsed if found)),
        title=text.get("title"),
        first_author=text.get("first_author"),
        container=text.get("container"),
        year=year,
        faults=tuple(f"{typed[:80]!r} is not a well-formed identifier." for typed, found in parsed if not found),
        unchecked=(f"The date {dated[:40]!r} has no four-digit year.",) if dated and not year else (),
    )


def year_in(text: str) -> int | None:
    found = _YEAR.search(text)
    return int(found[0]) if found else None
