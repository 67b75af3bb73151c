"""Titles and names that come with HTML or JATS markup in them."""

import html
import re

# Only known tags, so that "age <50 or >65" keeps its words.
_TAG = re.compile(
    r"</?(?:[a-z]+:[a-z]+|i|b|u|em|strong|sub|sup|inf|scp|sc|tt|span|italic|bold|font|ovl|br|p|title)"
    r"(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'))*\s*/?>",
    re.IGNORECASE,
)


def plain_text(text: str) -> str:
    """One line without inline tags or entities. Publishers often escape their markup twice."""
    return " ".join(_TAG.sub("", html.unescape(html.unescape(text))).split())
