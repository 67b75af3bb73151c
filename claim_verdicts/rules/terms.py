"""The words of a text that say what it is about."""

import re
from functools import lru_cache

from anyascii import anyascii
from snowballstemmer import stemmer

from domain.english import FUNCTION_WORDS, NEGATIONS

_MORE_GRAMMAR = {
    *("about", "after", "all", "also", "any", "because", "between", "both", "but", "during", "each", "how", "if"),
    *("more", "most", "much", "other", "so", "some", "such", "then", "there", "what", "when", "whether", "while"),
    *("he", "her", "his", "me", "my", "our", "she", "them", "they", "us", "we", "you", "your"),
}
# What is left of "doesn't" and "we've" once a text is split at its apostrophes.
_CONTRACTED = {"aren", "didn", "doesn", "don", "isn", "re", "ve", "wasn", "won"}
_HEDGES = {
    *("actually", "always", "apparently", "just", "kind", "like", "maybe", "perhaps", "possibly", "probably"),
    *("really", "seem", "seems", "sometimes", "think", "very"),
}
_LAY_WORDS = {
    *("get", "gets", "good", "great", "help", "helped", "helpful", "helps"),
    *("take", "taking", "work", "worked", "works"),
}
# Hedges and negations are dropped so that a claim and its denial find the same papers, and lay words as papers lack
# them. The ranker's hash covers this set, so any change to it voids the stored results of the papers gate. That is why
# three shared words are left out: "a" has a rule of its own below, and the other two have always been searched for.
STOP_WORDS = (FUNCTION_WORDS | NEGATIONS | _MORE_GRAMMAR | _CONTRACTED | _HEDGES | _LAY_WORDS) - {
    "a",
    "neither",
    "none",
}

# What people say that a treatment does. Papers often lack these words, so their absence shows no misspelling.
_EVERYDAY_VERBS = frozenset(
    {
        *("beat", "boost", "cause", "clear", "cure", "decrease", "ease", "fix", "heal", "improve", "increase"),
        *("lower", "prevent", "raise", "reduce", "relieve", "restore", "reverse", "shrink", "stop", "treat", "worsen"),
        *("alleviate", "block", "delay", "enhance", "induce", "inhibit", "make", "promote", "protect", "regulate"),
        *("suppress", "trigger"),
    }
)
_EVERYDAY_ADJECTIVES = {"bad", "best", "better", "dangerous", "effective", "harmful", "safe", "unsafe", "useless"}
# Spelt alike in another language, so they do not show that a text is English.
_ALSO_FOREIGN = {
    *("also", "an", "are", "as", "at", "be", "by", "can", "do", "don", "for", "had", "has", "have", "he", "her", "in"),
    *("is", "just", "kind", "me", "most", "my", "no", "of", "on", "or", "re", "so", "to", "us", "ve", "was", "we"),
    *("will", "cause", "cure", "induce", "reduce"),
}

_WORD = re.compile(r"[A-Za-z0-9]+")
_CLITIC = re.compile(r"'(?:s|t|d|m|ll)\b")


def content_words(text: str) -> list[str]:
    """In lower case. A lone capital stays, as in vitamin D, unless it is the pronoun or opens the text."""
    words = _words(text)
    if words[:1] == ["A"]:
        del words[0]
    return [word.lower() for word in words if word.lower() not in STOP_WORDS and word not in ("a", "I")]


def terms(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


def is_everyday_word(word: str) -> bool:
    """A verb counts in any of its forms: "cure", "cures", "cured" or "curing"."""
    return word in _EVERYDAY_ADJECTIVES or stem(word) in map(stem, _EVERYDAY_VERBS)


def is_english(text: str) -> bool:
    """Whether a word of the text belongs to English alone. One sentence is too short for a statistical guess."""
    words = {word.lower() for word in _words(text)} - _ALSO_FOREIGN
    return any(word in STOP_WORDS or is_everyday_word(word) for word in words)


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    # A stemmer holds its word while it works, so threads cannot share one.
    return str(stemmer("english").stemWord(word))


def _words(text: str) -> list[str]:
    return _WORD.findall(_CLITIC.sub("", text if text.isascii() else anyascii(text)))
