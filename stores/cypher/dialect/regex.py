"""Java's regular expressions, which Neo4j uses, in the syntax of Rust's, which kglite uses."""

import re

# Java's classes are of ASCII alone, and Rust's of all Unicode.
_CLASSES = {"d": "0-9", "w": "0-9A-Za-z_", "s": r" \t\n\x0B\f\r"}
_SAME_ESCAPES = frozenset("tnrfAz")
_ANY_BUT_LINE_END = r"[^\n\r\x{85}\x{2028}\x{2029}]"
_FLAGS = re.compile(r"\(\?([isu]+)\)")
_PIECE = re.compile(r"\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\.|\(\?[:=!<>]?|[*+?}]\+|&&|--|~~|.", re.DOTALL)
_UNICODE_CATEGORY = re.compile(r"\\[pP]\{[LNPSZM][a-z]?\}")
# A pattern that is only known as the query runs is let through if both read it alike: ASCII, with few signs.
PLAIN_PATTERN = r"(\(\?i\))?([0-9A-Za-z_ ,:'/|)^$.-]|\([0-9A-Za-z_ .]|[0-9A-Za-z_ .)][*+?])*"


class UnsupportedPatternError(ValueError):
    """Holds the piece of the pattern that Rust lacks, or reads differently."""


def translated(pattern: str) -> str:
    opening = _FLAGS.match(pattern)
    flags = opening[1] if opening else ""
    body = pattern[opening.end() :] if opening else pattern
    folds_ascii_only = "i" in flags and "u" not in flags
    written = ["(?i)"] if "i" in flags else []
    in_class = False
    for piece in _PIECE.findall(body):
        if piece.startswith("\\"):
            written.append(_escape(piece))
        elif folds_ascii_only and not piece.isascii() and piece.lower() != piece.upper():
            if in_class:
                raise UnsupportedPatternError(piece)
            written.append(f"(?-i:{piece})")
        elif in_class:
            if piece in ("[", "&&", "--", "~~"):
                raise UnsupportedPatternError(piece)
            in_class = piece != "]"
            written.append(piece)
        elif piece == ".":
            written.append("(?s:.)" if "s" in flags else _ANY_BUT_LINE_END)
        elif len(piece) > 1 and piece not in ("(?:", "&&", "--", "~~"):
            raise UnsupportedPatternError(piece)
        else:
            in_class = piece == "["
            written.append(piece)
    return "".join(written)


def _escape(piece: str) -> str:
    letter = piece[1:2]
    if letter == "Q":
        return "".join(map(_literally, piece[2:].removesuffix("\\E")))
    if letter.lower() in _CLASSES:
        return f"[{'^' if letter.isupper() else ''}{_CLASSES[letter.lower()]}]"
    if letter in _SAME_ESCAPES or letter in ("b", "B") or _UNICODE_CATEGORY.fullmatch(piece):
        return piece
    if not letter or letter.isalnum():
        raise UnsupportedPatternError(piece)
    return _literally(letter)


def _literally(character: str) -> str:
    return f"\\x{{{ord(character):X}}}"
