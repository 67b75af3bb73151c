"""The evidence board, and a report as it is stored."""

from dataclasses import dataclass
from enum import StrEnum

from domain.cited_ids import Identifier
from systematic_review.contents.prisma import Flow
from systematic_review.pooling.plots import Plot
from systematic_review.reports.audiences import Audience


class Heading(StrEnum):
    INTRODUCTION = "introduction"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSIONS = "conclusions"


class ItemKind(StrEnum):
    FOREST = "forest"
    FUNNEL = "funnel"
    BAUJAT = "baujat"
    EFFECTS = "effects"
    LEAVE_ONE_OUT = "leave-one-out"
    PRISMA = "prisma"
    SEARCHES = "searches"
    NOTE = "note"

    @property
    def is_of_a_run(self) -> bool:
        return self not in (ItemKind.PRISMA, ItemKind.SEARCHES, ItemKind.NOTE)


@dataclass(frozen=True, slots=True)
class BoardItem:
    id: str
    kind: ItemKind
    section: Heading
    label: str
    run: int | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One of: a `table`, a `flow` diagram, or a `plot` of a `run`."""

    caption: str
    table: Table | None = None
    flow: Flow | None = None
    plot: Plot | None = None
    run: int | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """Each sentence of `paragraphs` ends with its sources' ids, such as [S2]."""

    heading: Heading
    paragraphs: tuple[str, ...]
    exhibits: tuple[Exhibit, ...]


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    title: str
    text: str
    identifier: Identifier | None = None


@dataclass(frozen=True, slots=True)
class Blocked:
    sentence: str
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Report:
    """Code writes the `notices`, `findings`, `characteristics` and `references`, whoever is the prose's `author`.

    `items` and `runs` are what it was made from. `blocked` is what the prose guard took out.
    """

    id: int
    created_at: str
    title: str
    audience: Audience
    readers: str
    author: str
    notices: tuple[str, ...]
    findings: Table
    sections: tuple[Section, ...]
    characteristics: Table
    references: tuple[str, ...]
    sources: tuple[Source, ...]
    blocked: tuple[Blocked, ...]
    items: tuple[str, ...]
    runs: tuple[int, ...]
    prompt_hash: str | None = None

    @property
    def markdown(self) -> str:
        """The prose alone, in the form in which an edited text is taken back."""
        parts = (part for each in self.sections for part in (f"## {each.heading.title()}", *each.paragraphs))
        return "\n\n".join(parts) + "\n"
