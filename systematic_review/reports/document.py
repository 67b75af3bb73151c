"""The evidence board, and a report as it is stored."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from domain.cited_ids import Identifier
from systematic_review.appraisal.risk_of_bias import BiasRow
from systematic_review.contents.prisma import Flow
from systematic_review.pooling.plots import Plot
from systematic_review.reports.audiences import Audience

# A sentence's sources, such as [S2] or [S2, S5].
SOURCE_MARKER = re.compile(r" ?\[(S\d+(?: ?[,;] ?S\d+)*)\]")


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
    RISK_OF_BIAS = "risk-of-bias"

    @property
    def is_of_a_run(self) -> bool:
        return self not in (ItemKind.PRISMA, ItemKind.SEARCHES, ItemKind.NOTE, ItemKind.RISK_OF_BIAS)


@dataclass(frozen=True, slots=True)
class BoardItem:
    """A `further_analysis` was pinned on purpose beside the main result. `stale` says why reports leave a pin out."""

    id: str
    kind: ItemKind
    section: Heading
    label: str
    run: int | None = None
    text: str | None = None
    further_analysis: bool = False
    stale: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Exhibit:
    """One of: a `table`, a `flow` diagram, a `plot` of a `run`, or the traffic lights of `risk_of_bias`."""

    caption: str
    table: Table | None = None
    flow: Flow | None = None
    plot: Plot | None = None
    run: int | None = None
    risk_of_bias: tuple[BiasRow, ...] = ()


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
    section: Heading | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """Code writes the `notices`, `findings`, `characteristics` and `references`, whoever is the prose's `author`.

    `items` and `runs` are what it was made from. `blocked` is what the prose guard took out.
    `basis` has fingerprints of the review as it was, and `changed` says what differs by now.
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
    summary_of_findings: Table | None = None
    basis: dict[str, str] = field(default_factory=dict)
    changed: tuple[str, ...] = ()

    @property
    def markdown(self) -> str:
        """The prose alone, in the form in which an edited text is taken back."""
        parts = (part for section in self.sections for part in (f"## {section.heading.title()}", *section.paragraphs))
        return "\n\n".join(parts) + "\n"

    @property
    def markdown_with_notices(self) -> str:
        """The notices stand as quotations above the prose, where an edit passes over them."""
        return "".join(f"> {' '.join(notice.split())}\n\n" for notice in self.notices) + self.markdown
