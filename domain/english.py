"""The small words of English that several rules need. A rule with further needs adds its own words to these."""

from collections.abc import Iterable

ARTICLES = frozenset({"a", "an", "the"})

# Words that join a phrase and say nothing of their own. Each of them may be dropped from a title or a name.
STOP_WORDS = ARTICLES | {"and", "for", "in", "of", "on", "to"}

# The rest of a sentence's grammar. Dropping these can change a meaning ("with" a drug, "or" another), so they suit
# searching and ranking, not comparing.
FUNCTION_WORDS = STOP_WORDS | {
    *("as", "at", "by", "from", "into", "or", "than", "with"),
    *("are", "be", "been", "being", "is", "was", "were"),
    *("did", "do", "does", "had", "has", "have"),
    *("can", "could", "may", "might", "should", "will", "would"),
    *("it", "its", "that", "their", "these", "this", "those", "which", "who"),
}

# Words that deny what follows them.
NEGATIONS = frozenset({"cannot", "neither", "never", "no", "none", "nor", "not", "without"})

# Words that deny by their meaning, as in "failed to reduce" and "lack of benefit".
IMPLIED_NEGATIONS = frozenset(
    {"absence", "fail", "failed", "fails", "failure", "lack", "lacked", "lacking", "lacks", "unable", "unlikely"}
)

BELOW_TEN = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# The numbers below a hundred that are written as one word.
NUMBER_VALUES = {
    **{word: value for value, word in enumerate(BELOW_TEN + TEENS)},
    **{word: 10 * tens for tens, word in enumerate(TENS, start=2)},
}


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches any of the words, the longest first."""
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"
