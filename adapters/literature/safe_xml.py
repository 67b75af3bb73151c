"""XML from outside: parsed within limits, and read as plain text."""

import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from domain.errors import InputError, TooLargeError

MAX_XML_BYTES = 64 * 2**20
MAX_XML_DEPTH = 100
MAX_XML_ELEMENTS = 1_000_000

_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_LAYOUT_SPACE = re.compile(r"[ \t\r\n]+")
_EXPONENT = re.compile(r"[-−–+]?[0-9]")


def parse_xml(data: bytes | str, name: str = "The XML") -> Element:
    """The root element. Entity declarations are refused and no DTD is fetched. `name` starts each error message."""
    if len(data) > MAX_XML_BYTES:
        raise TooLargeError(f"{name} is over {MAX_XML_BYTES // 2**20} MB. Split it.")
    source = BytesIO(data.lstrip()) if isinstance(data, bytes) else StringIO(data.lstrip("\ufeff \t\r\n"))
    try:
        return _bounded(iterparse(source, ("start", "end")), name)
    except DefusedXmlException:
        raise InputError(f"{name} declares entities, which are not accepted. Remove its DOCTYPE.") from None
    except InputError:
        raise
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed XML ({error}).") from None


def _bounded(events: Iterator[tuple[str, Element]], name: str) -> Element:
    _, root = next(events)
    depth = count = 1
    for event, _ in events:
        depth += 1 if event == "start" else -1
        count += event == "start"
        if depth > MAX_XML_DEPTH:
            raise TooLargeError(f"{name} is nested more than {MAX_XML_DEPTH} deep.")
        if count > MAX_XML_ELEMENTS:
            raise TooLargeError(f"{name} has more than {MAX_XML_ELEMENTS:,} elements. Split it.")
    return root


def flat_text(element: Element | None) -> str:
    """An element's text on one line, without its inline tags; "" for None.

    A power of a number keeps a caret, so that 10<sup>3</sup> does not become 103.
    """
    parts: list[str] = []
    if element is not None:
        _collect(element, parts)
    return _LAYOUT_SPACE.sub(" ", "".join(parts)).strip()


def _collect(element: Element, parts: list[str]) -> None:
    # Space between MathML's elements is indentation only.
    in_formula = element.tag.startswith(_MATHML)

    def add(text: str | None) -> None:
        if text and (text := text.strip() if in_formula else text):
            parts.append(text)

    add(element.text)
    for position, child in enumerate(element):
        raised = child.tag == "sup" or (element.tag == f"{_MATHML}msup" and position == 1)
        if raised and parts and parts[-1][-1].isdigit() and _EXPONENT.match("".join(child.itertext()).strip()):
            parts.append("^")
        if child.tag != f"{_MATHML}annotation":
            _collect(child, parts)
        add(child.tail)
