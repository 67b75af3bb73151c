"""JATS full text, as PubMed Central serves it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.literature.safe_xml import flat_text, parse_xml
from domain.articles import Article, ArticleTable, Cell, Paragraph
from domain.errors import InputError, TooLargeError

JATS_ROOTS = ("article", "pmc-articleset")
MAX_TABLE_POSITIONS = 500_000

_FLOATS = ("table-wrap", "table-wrap-group", "fig", "fig-group", "supplementary-material")


def parse_jats(data: bytes | str, name: str = "The JATS XML") -> list[Article]:
    """The article of a JATS file, or those of efetch's `pmc-articleset`. Reviews attached as sub-articles are left."""
    root = parse_xml(data, name)
    for element in root.iter():
        if "jats.nlm.nih.gov" in element.tag:
            element.tag = element.tag.rpartition("}")[2]
    if root.tag not in JATS_ROOTS:
        raise InputError(f"{name} holds <{root.tag[:40]}> and not a JATS <article>. Save efetch's XML for db=pmc.")
    return [_article(article, name) for article in (root, *root) if article.tag == "article"]


def _article(article: Element, name: str) -> Article:
    _space_out(article)
    ids = {
        element.get("pub-id-type"): flat_text(element) for element in article.iterfind("front/article-meta/article-id")
    }
    pmcid = ids.get("pmcid") or ids.get("pmc")
    # Tables are read first, because reading the paragraphs takes them out of the tree.
    wraps = [
        wrap for part in article if part.tag in ("body", "floats-group", "back") for wrap in part.iter("table-wrap")
    ]
    tables = tuple(_tables(wraps, name))
    return Article(
        title=flat_text(article.find("front/article-meta/title-group/article-title")),
        abstract=_abstract(article),
        paragraphs=tuple(paragraph for body in article.iterfind("body") for paragraph in _paragraphs(body, ())),
        tables=tables,
        pmcid=f"PMC{pmcid.removeprefix('PMC')}" if pmcid else None,
        pmid=ids.get("pmid"),
        doi=ids.get("doi"),
    )


def _space_out(article: Element) -> None:
    """Keep apart what the page keeps apart: lines of a cell, list items, and a number and its footnote mark."""
    for element in article.iter():
        if element.tag in ("break", "p", "title", "list-item"):
            element.tail = f" {element.tail or ''}"
            element.text = f" {element.text or ''}"
        elif element.tag == "xref" and element.get("ref-type") in ("table-fn", "fn"):
            _blank(element)
        elif element.tag == "xref" and element.get("ref-type") == "bibr" and flat_text(element).isdigit():
            # A bare reference number would be read as a count of whatever follows it.
            _blank(element)


def _blank(element: Element) -> None:
    element.text = None
    del element[:]


def _abstract(article: Element) -> str:
    abstracts = article.findall("front/article-meta/abstract")
    main = min(abstracts, key=lambda abstract: "abstract-type" in abstract.attrib, default=None)
    parts = () if main is None else _paragraphs(main, ())
    return "\n".join(f"{part.headings[-1].upper()}: {part.text}" if part.headings else part.text for part in parts)


def _paragraphs(parent: Element, headings: tuple[str, ...]) -> Iterator[Paragraph]:
    for child in parent:
        if child.tag == "sec":
            title = flat_text(child.find("title")).rstrip(":. ") or child.get("sec-type")
            yield from _paragraphs(child, (*headings, title) if title else headings)
        elif child.tag in ("p", "list"):
            for floating in [inner for inner in child.iter() if inner.tag in _FLOATS]:
                _blank(floating)
            if text := flat_text(child):
                yield Paragraph(text, headings)
        elif child.tag not in _FLOATS:
            yield from _paragraphs(child, headings)


def _tables(wraps: list[Element], name: str) -> Iterator[ArticleTable]:
    room = MAX_TABLE_POSITIONS
    for wrap in wraps:
        cells = []
        table = next(wrap.iter("table"), None)
        for cell in () if table is None else _cells(table):
            if (room := room - cell.row_span * cell.column_span) < 0:
                raise TooLargeError(f"{name} has tables of over {MAX_TABLE_POSITIONS:,} cells. Remove the largest.")
            cells.append(cell)
        caption = f"{flat_text(wrap.find('label'))} {flat_text(wrap.find('caption'))}".strip()
        yield ArticleTable(caption, tuple(cells))


def _cells(table: Element) -> Iterator[Cell]:
    taken_until: dict[int, int] = {}
    for row, line in enumerate(table.iter("tr")):
        column = 0
        for element in (child for child in line if child.tag in ("td", "th")):
            while taken_until.get(column, 0) > row:
                column += 1
            cell = Cell(row, column, flat_text(element), _span(element, "rowspan"), _span(element, "colspan"))
            yield cell
            taken_until.update(dict.fromkeys(range(column, column + cell.column_span), row + cell.row_span))
            column += cell.column_span


def _span(element: Element, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return max(1, int(value)) if value.isdecimal() and len(value) <= 3 else 1
