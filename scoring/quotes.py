"""Pin a quote to its document. The offsets are computed here and never taken from a model."""

import re
from dataclasses import dataclass

from domain.sentences import split_sentences
from scoring.wording import qualifiers

_WORD = re.compile(r"\S+")
_LETTER = r"[^\W\d_]"
# A place at which a quote may not start or end. In the examples, | marks it.
_INSIDE_A_WORD = re.compile(
    rf"(?<={_LETTER}){_LETTER}"  # in|effective
    r"|(?<=\d)[.,]?\d"  # 12|0, 1|.5
    r"|(?<=\d[.,])\d"  # 0.|5
    r"|(?<=n)['’]t\b"  # can|'t
    r"|(?<=\b[Nn]on-)\w"  # non-|significant
)


@dataclass(frozen=True, slots=True)
class Span:
    """`text` is exactly the document's `[start:end]`, counted in Unicode code points."""

    text: str
    start: int
    end: int


def find_quote(quote: str, document: str) -> Span | None:
    """Where the document first says exactly this. One run of white space stands for any other; nothing else may differ.

    A match that starts or ends inside a word or number is none: "effective" is not a quote of "ineffective".
    """
    words = _WORD.findall(quote)
    if not words:
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, words)))
    position = 0
    while found := pattern.search(document, position):
        if not any(_INSIDE_A_WORD.match(document, edge) for edge in found.span()):
            return Span(found[0], *found.span())
        position = found.start() + 1
    return None


def with_qualifiers(span: Span, document: str) -> Span:
    """Widen a quote to its whole sentences if the part left out holds a hedge or a negation."""
    around = [
        sentence for sentence in split_sentences(document) if sentence.start < span.end and sentence.end > span.start
    ]
    start = min([span.start, *(sentence.start for sentence in around)])
    end = max([span.end, *(sentence.end for sentence in around)])
    left_out = f"{document[start : span.start]} {document[span.end : end]}"
    if qualifiers(left_out):
        return Span(document[start:end], start, end)
    return span
