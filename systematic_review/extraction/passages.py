"""A report's text and tables as a model sees them, and the choice among them when they do not all fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.articles import Article, ArticleTable
from systematic_review.extraction.outcomes import Outcome, words
from systematic_review.extraction.records import Provenance

MAX_PROMPT_CHARACTERS = 120_000
_PASSAGE_CHARACTERS = 12_000
_ON_ARM_SIZES = ("randomised", "randomized", "assigned", "allocated", "analysed", "analyzed")


@dataclass(frozen=True, slots=True)
class Passage:
    location: str
    provenance: Provenance
    text: str


def passages_of(name: str, article: Article) -> Iterator[Passage]:
    """`name` is the document's, such as its file's."""
    if article.abstract:
        yield from _split(f"{name}, abstract", Provenance.ABSTRACT, article.abstract)
    for paragraph in article.paragraphs:
        yield from _split(", ".join((name, *paragraph.headings)), Provenance.TEXT, paragraph.text)
    for number, table in enumerate(article.tables, start=1):
        if table.cells:
            yield from _split(f"{name}, table {number}", Provenance.TABLE, _as_text(table))


def most_relevant(passages: Sequence[Passage], outcomes: Sequence[Outcome]) -> list[Passage]:
    """Those that fit one prompt, in their own order. The ones that name most of an outcome's words go in first."""
    wanted = {word for outcome in outcomes for name in (outcome.name, *outcome.synonyms) for word in words(name)}
    wanted.update(_ON_ARM_SIZES)
    kept = set()
    room = MAX_PROMPT_CHARACTERS
    for index in sorted(range(len(passages)), key=lambda index: -len(wanted & set(words(passages[index].text)))):
        if len(passages[index].text) <= room:
            kept.add(index)
            room -= len(passages[index].text)
    return [passage for index, passage in enumerate(passages) if index in kept]


def _as_text(table: ArticleTable) -> str:
    """A line for each row. A column that a spanning cell covers stays, empty, so that columns keep their places."""
    rows: dict[int, dict[int, str]] = {}
    for cell in table.cells:
        rows.setdefault(cell.row, {})[cell.column] = " ".join(cell.text.split())
    lines = (" | ".join(row.get(column, "") for column in range(max(row) + 1)) for _, row in sorted(rows.items()))
    return "\n".join((table.caption, *lines)).strip()


def _split(location: str, provenance: Provenance, text: str) -> Iterator[Passage]:
    start = 0
    while start < len(text):
        end = start + _PASSAGE_CHARACTERS
        if end < len(text):
            end = next((cut for gap in "\n " if (cut := text.rfind(gap, start + 1, end)) > 0), end)
        yield Passage(location, provenance, text[start:end])
        start = end
