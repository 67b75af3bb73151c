"""Cypher text as tokens. Whatever Neo4j and Ladybug would split differently is refused."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from domain.errors import InputError


class Kind(StrEnum):
    BLANK = "blank"
    STRING = "string"
    QUOTED_NAME = "quoted_name"
    NUMBER = "number"
    PARAMETER = "parameter"
    WORD = "word"
    SYMBOL = "symbol"


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int

    @property
    def name(self) -> str:
        """A word, parameter or quoted name without its marks."""
        text = self.text.removeprefix("$")
        return text[1:-1].replace("``", "`") if text.startswith("`") else text


_QUOTED = r"(?:`[^`]*+`)++"
_TOKEN = re.compile(
    rf"""(?P<blank>[\s\ufeff\u200b]++|//[^\r\n]*+|/\*.*?\*/)
    |(?P<string>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")
    |(?P<quoted_name>{_QUOTED})
    |(?P<number>(?>0x[0-9a-fA-F]++|0o[0-7]++|[0-9]++(?:\.[0-9]++)?(?:[eE][+-]?[0-9]++)?)(?!\w))
    |(?P<parameter>\$(?:[A-Za-z_][A-Za-z0-9_]*+|[0-9]++|{_QUOTED})(?!\w))
    |(?P<word>[^\W\d]\w*+)
    |(?P<symbol>\.\.|/(?!\*)|[-+*%^=<>!~|&.,:;()\[\]{{}}])""",
    re.VERBOSE | re.DOTALL,
)
# Neo4j decodes these before it looks for the end of a string or name, and Ladybug after.
_ESCAPED_DELIMITER = re.compile(r"\\u+0*(?:22|27|5c|60)(?<=00..)", re.IGNORECASE)
_UNWRITABLE = re.compile(r"[\x00\ud800-\udfff]")
_UNCLOSED = {"'": "string", '"': "string", "`": "name", "/": "comment"}


def tokenise(query: str) -> Iterator[Token]:
    """Every character belongs to one token; white space and comments are blanks."""
    if found := _UNWRITABLE.search(query):
        raise refusal(query, found.start(), "The query holds a NUL or broken Unicode. Save it as UTF-8")
    position = 0
    while position < len(query):
        if (match := _TOKEN.match(query, position)) is None:
            raise refusal(query, position, _unreadable(query[position]))
        token = Token(Kind(str(match.lastgroup)), match[0], position)
        if _hides_delimiter(token):
            reason = "The stores read this Unicode escape differently. Write the character itself, or pass a parameter"
            raise refusal(query, position, reason)
        yield token
        position = match.end()


def refusal(query: str, position: int, reason: str) -> InputError:
    line, column = query.count("\n", 0, position) + 1, position - query.rfind("\n", 0, position)
    return InputError(f"{reason} (line {line}, column {column}).")


def _hides_delimiter(token: Token) -> bool:
    if token.kind is Kind.STRING:
        return bool(_ESCAPED_DELIMITER.search(token.text))
    return token.kind is not Kind.BLANK and "\\u" in token.text.lower()


def _unreadable(character: str) -> str:
    if character in _UNCLOSED:
        return f"A {_UNCLOSED[character]} is never closed"
    if character in "‘’“”":
        return f"{character} is a typographic quote. Use ' or \""
    if character == "\\":
        return "A backslash or Unicode escape stands outside a string. Write the character itself"
    if character == "$":
        return "A parameter is written like $name, in ASCII letters, digits and _"
    if character.isdigit():
        return "A number runs into a word. Put a space between them"
    return f"{character!r} has no meaning in Cypher outside a string"
