"""The full text of a paper."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`headings` are the titles of the sections around it, the outermost first."""

    text: str
    headings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell at its first row and column, counted from 0."""

    row: int
    column: int
    text: str
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True, slots=True)
class ArticleTable:
    """A table that was published as an image has a caption and no cells."""

    caption: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Article:
    """A closed-access article has an abstract and no paragraphs."""

    title: str = ""
    abstract: str = ""
    paragraphs: tuple[Paragraph, ...] = ()
    tables: tuple[ArticleTable, ...] = ()
    pmcid: str | None = None
    pmid: str | None = None
    doi: str | None = None
