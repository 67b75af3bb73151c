"""Cypher text as tokens. Whatever Neo4j would split in another way than we do is refused."""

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


NAME_KINDS = (Kind.WORD, Kind.QUOTED_NAME)

_EXCERPT_CHARACTERS = 100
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
# Neo4j decodes these before it looks for the end of a string or name.
_ESCAPED_DELIMITER = re.compile(r"\\u+0*(?:22|27|5c|60)(?<=00..)", re.IGNORECASE)
_UNWRITABLE = re.compile(r"[\x00\ud800-\udfff]")
_UNCLOSED = {"'": "string", '"': "string", "`": "name", "/": "comment"}


def tokenise(query: str) -> Iterator[Token]:
    """Every character belongs to one token; white space and comments are blanks."""
    found = _UNWRITABLE.search(query)
    if found:
        raise refusal(query, found.start(), "The query holds a NUL or broken Unicode", "Save it as UTF-8.")
    position = 0
    while position < len(query):
        match = _TOKEN.match(query, position)
        if match is None:
            raise refusal(query, position, *_unreadable(query[position]))
        token = Token(Kind(str(match.lastgroup)), match[0], position)
        if _hides_delimiter(token):
            reason = "Neo4j would read this Unicode escape as part of the query's syntax"
            raise refusal(query, position, reason, "Write the character itself, or pass a parameter.")
        yield token
        position = match.end()


def significant_tokens(query: str) -> list[Token]:
    """Without blanks, and without semicolons at the end."""
    tokens = [token for token in tokenise(query) if token.kind is not Kind.BLANK]
    while tokens and tokens[-1].text == ";":
        tokens.pop()
    return tokens


def place(query: str, position: int) -> str:
    line = query.count("\n", 0, position) + 1
    column = position - query.rfind("\n", 0, position)
    return f"line {line}, column {column}"


def refusal(query: str, position: int, reason: str, remedy: str = "") -> InputError:
    """The message ends with the line at fault, and a caret under the place."""
    start = max(query.rfind("\n", 0, position) + 1, position - _EXCERPT_CHARACTERS // 2)
    line = query[start : start + _EXCERPT_CHARACTERS].partition("\n")[0]
    shown = "".join(character if character.isprintable() else " " for character in line).rstrip()
    message = f"{reason} ({place(query, position)}). {remedy}".rstrip()
    return InputError(f"{message}\n  {shown}\n  {' ' * (position - start)}^")


def _hides_delimiter(token: Token) -> bool:
    if token.kind is Kind.STRING:
        return bool(_ESCAPED_DELIMITER.search(token.text))
    return token.kind is not Kind.BLANK and "\\u" in token.text.lower()


def _unreadable(character: str) -> tuple[str, str]:
    """What is wrong, and the remedy."""
    if character in _UNCLOSED:
        return f"A {_UNCLOSED[character]} is never closed", ""
    if character in "‘’“”":
        return f"{character} is a typographic quote", "Use ' or \"."
    if character == "\\":
        return "A backslash or Unicode escape stands outside a string", "Write the character itself."
    if character == "$":
        return "A parameter is written like $name", "For a label, write WHERE $name IN labels(n)."
    if character.isdigit():
        return "A number runs into a word", "Put a space between them, and no _ within a number."
    return f"{character!r} has no meaning in Cypher outside a string", ""
