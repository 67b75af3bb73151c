"""Catch a sentence that repeats its source with the direction or the negation turned round.

The rule is narrow on purpose. It speaks only when both sentences are about the same things and nothing else in them
could undo the flip; the entailment model has the rest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from domain.english import FUNCTION_WORDS, IMPLIED_NEGATIONS, NEGATIONS, any_of

_WORD = re.compile(r"[^\W_]+(?:['’]t)?|[,;:]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\bnot only\b|\bwhether or not\b|\bwith or without\b")
_CLAUSE_BREAK = re.compile(r"[;:]|\b(?:but|whereas|while|although|though|however|yet|despite|which|because)\b")
# (scale, sign): two words are opposites when they share a scale and differ in sign.
_EFFECTS = {
    ("amount", 1): "increas(?:e|es|ed|ing)|rais(?:e|es|ed)|rises?|rose|elevat(?:e|es|ed|ion)|higher|greater|more|larger"
    "|longer|enhanc(?:e|es|ed)|promot(?:e|es|ed)|stimulat(?:e|es|ed)|upregulat(?:e|es|ed)|prolong(?:s|ed)?",
    ("amount", -1): "decreas(?:e|es|ed|ing)|reduc(?:e|es|ed|ing|tions?)|lower(?:s|ed|ing)?|less|fewer|smaller|shorter"
    "|fell|declin(?:e|es|ed)|inhibit(?:s|ed)?|suppress(?:es|ed)?|downregulat(?:e|es|ed)|shorten(?:s|ed)?"
    "|diminish(?:es|ed)?|attenuat(?:e|es|ed)|prevent(?:s|ed)?",
    ("benefit", 1): "improv(?:e|es|ed|ing|ements?)|better|superior|reliev(?:e|es|ed)|alleviat(?:e|es|ed)"
    "|ameliorat(?:e|es|ed)|help(?:s|ed)?|benefits?|beneficial|protect(?:s|ed|ive)?",
    ("benefit", -1): "worse|worsen(?:s|ed|ing)?|inferior|impair(?:s|ed)?|aggravat(?:e|es|ed)|exacerbat(?:e|es|ed)"
    "|harm(?:s|ed|ful)?",
    ("link", 1): "associat(?:ed|ions?)|correlat(?:es|ed|ions?)|(?:un)?related|(?:in)?effective|effects?|affect(?:s|ed)?"
    "|unaffected|differ(?:s|ed|ent|ences?)?|(?:un)?chang(?:e|es|ed)|caus(?:e|es|ed)|alter(?:s|ed)?",
}
_EFFECT = re.compile("|".join(f"({words})" for words in _EFFECTS.values()))
# "Heart failure" and "lack of sleep" are things, not denials.
_NEGATOR = re.compile(any_of(NEGATIONS | IMPLIED_NEGATIONS - {"absence", "failure", "lack"}) + r"|\w+n['’]t")
_FINITE_VERB = re.compile(r"is|are|was|were|has|had")
_SELF_NEGATED = re.compile(r"ineffective|un\w+")
_REVERSER = re.compile(
    r"low|lack\w*|loss|deficien\w+|absen\w+|deplet\w+|withdraw\w+|stopp\w+|discontinu\w+|inhibit(?:ion|ing|ors?)"
    r"|block\w+|knock\w+|delet\w+|inverse\w*|negative\w*"
)
_COMPARISON = re.compile(r"than|compared|versus|vs")
_PREPOSITION = re.compile(r"in|by|with|to|from|for|at|after|among|between|during|on|than|compared|versus|vs")
# These reach their object through a preposition: "a reduction in pain", "effective for pain".
_INDIRECT = re.compile(
    r"\w+(?:tions?|ments?|ences?|ive|ful|ial|ior|ciated|elated)|increases?|decreases?|effects?|changes?|benefits?"
)
# Grammar, adverbs, bare numbers and punctuation: none says what a sentence is about.
_FUNCTION_WORD = re.compile(any_of(FUNCTION_WORDS) + r"|there|we|our|also|both|any|significant|\w{4,}ly|\d+|[,;:]")
_STEM_LENGTH = 5
_REACH = 4  # words, from a negator to its verb and from a verb to its object
_LOOK_BACK = 5  # words, from a verb to its subject
_SHARED_SUBJECT = 0.7


@dataclass(frozen=True, slots=True)
class Flip:
    """`negation` is False for opposite directions. The words are the summary's and the source's."""

    negation: bool
    said: str
    source_said: str
    source_sentence: str


@dataclass(frozen=True, slots=True)
class Polarity:
    """`scale` is "amount", "benefit", "level" or "sign", and `sign` is 1 or -1."""

    scale: str
    sign: int

    def opposes(self, other: "Polarity") -> bool:
        return self.scale == other.scale and self.sign != other.sign


# These describe a level and not a change, so they state no effect. In a copied sentence they still have an opposite.
_LEVELS = {
    **dict.fromkeys(("high", "highest", "above", "most", "greatest"), Polarity("level", 1)),
    **dict.fromkeys(("low", "lowest", "below", "least", "fewest"), Polarity("level", -1)),
    **dict.fromkeys(("positive", "positively"), Polarity("sign", 1)),
    **dict.fromkeys(("negative", "negatively", "inverse", "inversely"), Polarity("sign", -1)),
}


@dataclass(frozen=True, slots=True)
class _Effect:
    word: str
    scale: str
    sign: int
    negated: bool
    about: frozenset[str]
    clause: frozenset[str]

    def __str__(self) -> str:
        return f'"{self.word}"' + (" (negated)" if self.negated != bool(_SELF_NEGATED.fullmatch(self.word)) else "")


def find_flip(sentence: str, source_sentences: Sequence[str]) -> Flip | None:
    """The one effect in the sentence that every source sentence on the same subject states the other way round."""
    stated = [
        (other, source)
        for source in source_sentences
        if word_overlap(sentence, source) >= _SHARED_SUBJECT and _same_frame(sentence, source)
        for other in _effects(source)
    ]
    flips = []
    for effect in _effects(sentence):
        rivals = [(other, source) for other, source in stated if _comparable(effect, other)]
        if not rivals or not all(_opposed(effect, other) for other, _ in rivals):
            continue
        other, source = rivals[0]
        # In "helped together but not alone", a sentence about "alone" belongs to the second clause.
        unexplained = effect.clause - other.clause
        if not any(unexplained & rival.clause for rival, _ in stated if _alike(effect, rival)):
            flips.append(Flip(effect.negated != other.negated, str(effect), str(other), source))
    # Two flips can cancel: "more exercise, less pain" agrees with "less exercise, more pain".
    return flips[0] if len(flips) == 1 else None


def direction_of(word: str) -> Polarity | None:
    """For a word in lower case that says which way something went."""
    if word in _LEVELS:
        return _LEVELS[word]
    found = _EFFECT.fullmatch(word)
    if found is None or found.lastindex is None:
        return None
    scale, sign = list(_EFFECTS)[found.lastindex - 1]
    return None if scale == "link" else Polarity(scale, sign)


def word_overlap(sentence: str, source: str) -> float:
    """The share of the sentence's content words that the source uses too, by their stems."""
    ours = _stems(_words(sentence))
    return len(ours & _stems(_words(source))) / max(len(ours), 1)


def _comparable(effect: _Effect, other: _Effect) -> bool:
    denies_any_effect = any(side.scale == "link" and side.negated for side in (effect, other))
    shared = len(effect.about & other.about)
    same_object = 2 * shared > min(len(effect.about), len(other.about))
    return same_object and (effect.scale == other.scale or denies_any_effect)


def _alike(effect: _Effect, other: _Effect) -> bool:
    return effect.negated == other.negated and (
        effect.negated or (effect.scale, effect.sign) == (other.scale, other.sign)
    )


def _opposed(effect: _Effect, other: _Effect) -> bool:
    if effect.negated == other.negated:
        return not effect.negated and effect.sign != other.sign
    # "Did not raise" agrees with "lowered".
    return effect.scale != other.scale or effect.sign == other.sign


def _same_frame(sentence: str, source: str) -> bool:
    """False if the groups compared are swapped, or if only one of the two speaks of a lack of something."""
    ours = _words(sentence)
    theirs = _words(source)
    if any(map(_REVERSER.fullmatch, ours)) != any(map(_REVERSER.fullmatch, theirs)):
        return False
    our_control = _control(ours)
    their_control = _control(theirs)
    return not our_control or not their_control or our_control <= their_control


def _control(words: list[str]) -> frozenset[str]:
    """What stands after "than"."""
    return _stems(list(dropwhile(lambda word: not _COMPARISON.fullmatch(word), words))[: _REACH + 1])


def _effects(sentence: str) -> Iterator[_Effect]:
    for clause in _CLAUSE_BREAK.split(sentence.lower()):
        words = _words(clause)
        stems = _stems(words)
        for index, word in enumerate(words):
            if (found := _EFFECT.fullmatch(word)) and found.lastindex:
                scale, sign = list(_EFFECTS)[found.lastindex - 1]
                lead = list(
                    takewhile(lambda w: w not in (",", "and"), reversed(words[max(index - _LOOK_BACK, 0) : index]))
                )
                negated = _is_negated(lead) != bool(_SELF_NEGATED.fullmatch(word))
                yield _Effect(
                    word=word,
                    scale=scale,
                    sign=sign,
                    negated=negated,
                    about=_object(word, lead, words[index + 1 : index + 2 + _REACH]),
                    clause=stems,
                )


def _is_negated(lead: list[str]) -> bool:
    """`lead` runs backwards from the effect. In "pain that is not treated is worse", the "not" is another verb's."""
    for index, word in enumerate(lead[:_REACH]):
        if _NEGATOR.fullmatch(word):
            return word != "not" or not any(map(_FINITE_VERB.fullmatch, lead[:index]))
    return False


def _object(word: str, lead: list[str], rest: list[str]) -> frozenset[str]:
    """What an effect acts on: the words after it ("reduced pain"), or else before it ("pain was lower in")."""
    if rest and _PREPOSITION.fullmatch(rest[0]) and _INDIRECT.fullmatch(word):
        rest = rest[1:]
    after = list(takewhile(lambda w: w not in (",", "and") and not _PREPOSITION.fullmatch(w), rest))
    return _stems(after[:_REACH]) or _stems(lead)


def _words(text: str) -> list[str]:
    return _WORD.findall(_ASIDE.sub(" ", text.lower()))


def _stems(words: list[str]) -> frozenset[str]:
    empty = (_FUNCTION_WORD, _PREPOSITION, _NEGATOR, _EFFECT)
    return frozenset(w.removesuffix("s")[:_STEM_LENGTH] for w in words if not any(kind.fullmatch(w) for kind in empty))
