"""Catch a sentence that copies a source sentence with a drug, a number or a direction exchanged, wherever it stands.

Entailment models overlook such a change, since all the rest agrees. The two sentences are laid side by side with their
drugs, numbers and words of direction blanked out, and what fills each pair of blanks is then compared.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum

from domain.english import FUNCTION_WORDS, NEGATIONS
from domain.identifiers import fold
from validation.grounding.drug_names import could_name_a_drug
from validation.grounding.numbers import Number, find_numbers, is_derivable
from validation.grounding.polarity import direction_of

_WORD = re.compile(r"[^\W_]+")
_PLACEBO = frozenset({"placebo"})
_LIST_WORDS = ("and", "or", "plus")
# With these, two changes of direction cancel: less exercise goes with more pain, as more goes with less.
_ASSOCIATION = re.compile(r"\b(?:associat|correlat|relat|link)\w+", re.IGNORECASE)
# The share of a sentence's words that must line up with a source sentence for it to count as a copy.
_COPIED_SHARE = 0.7
_SHORTEST_COPY = 3


class Kind(StrEnum):
    DRUG = "drug"
    NUMBER = "number"
    DIRECTION = "direction"


@dataclass(frozen=True, slots=True)
class Substitution:
    kind: Kind
    said: str
    source_said: str
    source_sentence: str


@dataclass(frozen=True, slots=True)
class _Token:
    text: str
    kind: Kind | None = None
    number: Number | None = None
    drug_ids: frozenset[str] = frozenset()

    @property
    def blanked(self) -> str:
        return f"<{self.kind}>" if self.kind else self.text


def find_substitution(
    sentence: str, source_sentences: Sequence[str], *, drugs: Mapping[str, frozenset[str]]
) -> Substitution | None:
    """`drugs` holds the known drug names of both texts, folded, each with its ids.

    A source often repeats a sentence's frame for each arm or outcome, so one faithful copy clears the sentence.
    """
    said = _tokens(sentence, drugs)
    found: list[tuple[int, Substitution | None]] = []  # for each source sentence that was copied
    for source_sentence in source_sentences:
        source = _tokens(source_sentence, drugs)
        matcher = SequenceMatcher(a=_blanked(said), b=_blanked(source), autojunk=False)
        lined_up = sum(block.size for block in matcher.get_matching_blocks())
        if lined_up < max(_SHORTEST_COPY, _COPIED_SHARE * len(said)) - 1:
            continue
        changes = list(_changes(said, source, matcher, source_sentence))
        is_reworded = _is_rearranged(said, source, matcher)
        if not changes and not is_reworded and lined_up == len(said):
            return None
        if changes and not is_reworded and not _may_cancel(changes, sentence):
            found.append((lined_up, changes[0]))
        else:
            found.append((lined_up, None))
    closest = max((lined_up for lined_up, _ in found), default=0)
    verdicts = [change for lined_up, change in found if lined_up == closest]
    return verdicts[0] if verdicts and all(verdicts) else None


def _tokens(sentence: str, drugs: Mapping[str, frozenset[str]]) -> list[_Token]:
    tokens = []
    position = 0
    for number in find_numbers(sentence):
        tokens += _words(sentence[position : number.start], drugs)
        tokens.append(_Token(number.text, Kind.NUMBER, number=number))
        position = number.end
    return tokens + _words(sentence[position:], drugs)


def _words(text: str, drugs: Mapping[str, frozenset[str]]) -> list[_Token]:
    tokens = []
    for word in _WORD.findall(fold(text)):
        if word in drugs or word in _PLACEBO:
            tokens.append(_Token(word, Kind.DRUG, drug_ids=drugs.get(word, _PLACEBO)))
        else:
            tokens.append(_Token(word, Kind.DIRECTION if direction_of(word) else None))
    return tokens


def _blanked(tokens: Sequence[_Token]) -> list[str]:
    return [token.blanked for token in tokens]


def _changes(
    said: Sequence[_Token], source: Sequence[_Token], matcher: "SequenceMatcher[str]", source_sentence: str
) -> Iterator[Substitution]:
    source_words = {token.text for token in source}
    for _, said_start, said_end, source_start, source_end in matcher.get_opcodes():
        if said_end - said_start != source_end - source_start:
            continue
        for position in range(said_start, said_end):
            ours = said[position]
            theirs = source[source_start + position - said_start]
            kind = _difference(ours, theirs, is_new_word=ours.text not in source_words)
            if kind and not (kind is Kind.DRUG and _is_listed_with(theirs, said, position)):
                yield Substitution(kind, said=ours.text, source_said=theirs.text, source_sentence=source_sentence)


def _difference(ours: _Token, theirs: _Token, *, is_new_word: bool) -> Kind | None:
    if ours.number and theirs.number:
        is_same = ours.number.figurative or is_derivable(ours.number, [theirs.number])
        return None if is_same else Kind.NUMBER
    if ours.drug_ids and theirs.drug_ids:
        return None if ours.drug_ids & theirs.drug_ids else Kind.DRUG
    if is_new_word and (ours.drug_ids or theirs.drug_ids):
        unknown = theirs if ours.drug_ids else ours
        return Kind.DRUG if unknown.kind is None and could_name_a_drug(unknown.text) else None
    our_direction = direction_of(ours.text)
    their_direction = direction_of(theirs.text)
    if our_direction and their_direction and our_direction.opposes(their_direction):
        return Kind.DIRECTION
    return None


def _is_listed_with(drug: _Token, said: Sequence[_Token], position: int) -> bool:
    """The order of a list means nothing, unless numbers follow it: "A or B" is "B or A"."""
    texts = [token.text for token in said]
    if "respectively" in texts:
        return False
    before = texts[max(position - 2, 0) : position]
    after = texts[position + 1 : position + 3]
    return any(before == [drug.text, word] or after == [word, drug.text] for word in _LIST_WORDS)


def _is_rearranged(said: Sequence[_Token], source: Sequence[_Token], matcher: "SequenceMatcher[str]") -> bool:
    """Words that changed places, or a negation that came or went, may make up for a substitution."""
    ours: set[str] = set()
    theirs: set[str] = set()
    for operation, said_start, said_end, source_start, source_end in matcher.get_opcodes():
        if operation != "equal":
            ours |= {token.text for token in said[said_start:said_end]}
            theirs |= {token.text for token in source[source_start:source_end]}
    return bool((ours & theirs) - FUNCTION_WORDS or (ours ^ theirs) & NEGATIONS)


def _may_cancel(changes: Sequence[Substitution], sentence: str) -> bool:
    """ "Lower with A than with B" is "higher with B than with A": changes of two kinds are left to the model."""
    kinds = {change.kind for change in changes}
    if kinds == {Kind.DIRECTION}:
        return len(changes) % 2 == 0 and _ASSOCIATION.search(sentence) is not None
    return len(kinds) > 1
