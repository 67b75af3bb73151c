"""The words of a text that say what it is about."""

import re
from functools import lru_cache

from anyascii import anyascii
from snowballstemmer import stemmer

# Grammar, hedges and negations, so that a claim and its denial find the same papers; and lay words that papers lack.
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """about actually after all also always an and any apparently are aren as at be because been being between both
        but by can cannot could did didn do does doesn don during each for from get gets good great had has have he help
        helped helpful helps her his how if in into is isn it its just kind like may maybe me might more most much my
        never no nor not of on or other our perhaps possibly probably re really seem seems she should so some sometimes
        such take taking than that the their them then there these they think this those to us ve very was wasn we were
        what when whether which while who will with without won work worked works would you your""",
    )
)
_WORD = re.compile(r"[A-Za-z0-9]+")
_CLITIC = re.compile(r"'(?:s|t|d|m|ll)\b")


def content_words(text: str) -> list[str]:
    """A lone capital stays, as in vitamin D, unless it is the pronoun or opens the text."""
    words = _WORD.findall(_CLITIC.sub("", text if text.isascii() else anyascii(text)))
    return [
        lower
        for place, word in enumerate(words)
        if (lower := word.lower()) not in STOP_WORDS and word not in ("a", "I") and (place or word != "A")
    ]


def terms(text: str) -> list[str]:
    return [stem(word) for word in content_words(text)]


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    # A stemmer holds its word while it works, so threads cannot share one.
    return str(stemmer("english").stemWord(word))
