"""The paragraphs and tables of a DOCX file's main part, with tracked changes accepted."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from adapters.literature.safe_xml import parse_xml
from domain.articles import Article, ArticleTable, Cell, Paragraph

_SIGNS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_LEFT_OUT = ("del", "moveFrom", "Fallback", "pPr")


def read_word(xml: bytes, name: str) -> Article:
    root = parse_xml(xml, name)
    for element in root.iter():  # strict and transitional files differ in their namespaces alone
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    paragraphs: list[Paragraph] = []
    tables = []
    previous = ""
    headings: tuple[str, ...] = ()
    for block in _outermost(root, "p", "tbl"):
        if block.tag == "tbl":
            tables.append(ArticleTable(previous[:500], tuple(_cells(block))))
        elif text := " ".join(_text(block).split()):
            previous = text
            if _setting(block, "pPr/pStyle").lower().startswith("heading"):
                headings = (text,)
            paragraphs.append(Paragraph(text, headings))
    return Article(paragraphs=tuple(paragraphs), tables=tuple(tables))


def _outermost(parent: Element, *tags: str) -> Iterator[Element]:
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _outermost(child, *tags)


def _text(element: Element) -> str:
    if element.tag in _LEFT_OUT:
        return ""
    own = element.text or "" if element.tag == "t" else _SIGNS.get(element.tag, "")
    # A raised footnote number must not run into the number before it.
    raised = "^" if _setting(element, "rPr/vertAlign") == "superscript" else ""
    return raised + own + "".join(map(_text, element)) + (" " if element.tag == "p" else "")


def _cells(table: Element) -> Iterator[Cell]:
    for row, line in enumerate(_outermost(table, "tr")):
        column = _number(_setting(line, "trPr/gridBefore"), 0)
        for cell in _outermost(line, "tc"):
            span = _number(_setting(cell, "tcPr/gridSpan"), 1)
            yield Cell(row, column, " ".join(_text(cell).split()), column_span=span)
            column += span


def _setting(element: Element, path: str) -> str:
    return "" if (found := element.find(path)) is None else found.get("val", "")


def _number(text: str, least: int) -> int:
    return max(least, int(text)) if text.isdecimal() and len(text) < 3 else least
