"""What the entailment model is given to read: a statement, and as much of the source as fits beside it."""

import re
from collections.abc import Sequence
from textwrap import wrap

from validation.grounding.citation_marks import without_citations

# A statement and its passage must fit the model's 512 tokens together, at about four characters a token.
_PAIR_CHARACTERS = 1_900
MAX_STATEMENT_CHARACTERS = 800
_LONGEST_PIECE = _PAIR_CHARACTERS - MAX_STATEMENT_CHARACTERS
_LEFT_BY_CITATIONS = re.compile(r"[(\[][\s,;]*[)\]]")


def statement_of(sentence: str) -> str:
    """A source does not cite itself, so the model is not asked whether it entails the citation."""
    return " ".join(_LEFT_BY_CITATIONS.sub("", without_citations(sentence)).split())


def passage_for(statement: str, source_sentences: Sequence[str], *, most_similar_first: Sequence[int]) -> str:
    """The whole source if it fits. Otherwise its most similar sentences, in the source's order."""
    chosen = []
    room = _PAIR_CHARACTERS - len(statement)
    for index in most_similar_first:
        if len(source_sentences[index]) <= room:
            chosen.append(index)
            room -= len(source_sentences[index]) + 1
    return " ".join(source_sentences[index] for index in sorted(chosen))


def pieces_of(sentence: str) -> list[str]:
    """Text with no full stops, such as a table, would otherwise be read only as far as the model reaches."""
    if len(sentence) <= _LONGEST_PIECE:
        return [sentence]
    return wrap(sentence, _LONGEST_PIECE // 2)
