"""When two wordings are one claim. A missed merge costs a second check; a wrong one would give a wrong verdict."""

import re

from domain.identifiers import content_id, fold

# A number with its sign, a word, a sign that changes a meaning, or a symbol beyond ASCII that is no punctuation.
_TOKEN = re.compile(r"(?<!\w)[-−]?\.?\d+(?:[.,]\d+)*|[^\W_]+|[<>≤≥=≠%+/?]|[^\w\s\x00-\x7f\u2000-\u206f]")
_IRREGULAR = {"can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not"}
# The irregular ones whole; of the others the "n't", also where it is typed without its apostrophe.
_CONTRACTION = re.compile(r"\b(?:can'?t|cannot|won't)\b|(?:n't|(?<=\bdoes)nt|(?<=\bdo)nt|(?<=\bis)nt|(?<=\bdid)nt)\b")
_IDLE = frozenset({"the", "do", "does", "um", "uh"})
# The -s of a plural or a verb, but not that of "less", "endometriosis" or "uterus".
_ENDING = re.compile(r"(?<=[a-z]{3})(?<![siu])s$")
_HELPS_WITH = re.compile(r"\b(helps?) with\b")


def spoken_words(text: str) -> list[str]:
    """Words, numbers and signs in lower case, with "doesn't" as "does not"."""
    folded = re.sub("[’‘ʼ`]", "'", fold(text))
    return _TOKEN.findall(_CONTRACTION.sub(lambda found: _IRREGULAR.get(found[0], " not"), folded))


def claim_id(text: str) -> str:
    """The same across case, spacing, punctuation, contractions, "the" and a final -s.

    Every other word counts, in its order, so a negation, a hedge, a dose or a swapped comparison makes another claim.
    """
    words = _HELPS_WITH.sub(r"\1", " ".join(spoken_words(text))).split()
    return content_id(*(_ENDING.sub("", word) for word in words if word not in _IDLE))
