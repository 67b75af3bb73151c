"""Authors' names, and lists of them, as the databases write them."""

import re

from domain.publications import Author

PARTICLES = frozenset("al bin da de del della den der di do dos du el la le st ten ter van von zu".split())  # noqa: SIM905
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}|[^\W\d_](?:-?[^\W\d_]){0,2}")
_GROUP = re.compile(
    r"\b(?:group|investigators|consortium|collaborat\w+|committee|network|society|association|organi[sz]ation|team)\b",
    re.IGNORECASE,
)
_SCOPUS_AUTHOR_ID = re.compile(r" \([0-9]+\)")
_AND = re.compile(r",? (?:and|&) ")
_OTHERS = re.compile(r",? (?:et al\b\.?|and others)$")


def parse_author(name: str) -> Author:
    """From "Marlowe, Ines", "Marlowe I.", "Ines Marlowe" or a group's name."""
    family, comma, given = name.partition(",")
    if comma:
        return Author(family.strip(), given.strip() or None)
    if _GROUP.search(name):
        return Author(name.strip(), collective=True)
    words = name.split()
    end = len(words)
    while end > 1 and _is_initials(words[end - 1]):
        end -= 1
    if end < len(words) or len(words) < 2:
        return Author(" ".join(words[:end]), " ".join(words[end:]) or None)
    start = next((place for place, word in enumerate(words) if word in PARTICLES), len(words) - 1)
    return Author(" ".join(words[start:]), " ".join(words[:start]) or None)


def split_authors(text: str) -> list[str]:
    """The names in one cell. Commas part them only where nothing clearer does."""
    text = _OTHERS.sub("", _SCOPUS_AUTHOR_ID.sub("", " ".join(text.split())))
    if ";" in text or "|" in text:
        names = re.split(r"[;|]", text)
    elif "," not in text and _GROUP.search(text):
        names = [text]
    else:
        names = [name for part in _AND.split(text) for name in _split_at_commas(part)]
    return [name.strip() for name in names if name.strip()]


def _split_at_commas(text: str) -> list[str]:
    """A comma stands between the names of "Marlowe I, Okonde T", but also inside those of "Marlowe, I, Okonde, T"."""
    names: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if names and _lacks_given_name(names[-1], piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _lacks_given_name(name: str, following: str) -> bool:
    words = [word for word in name.split() if word.lower() not in PARTICLES] or [name]
    if "," in name or (len(words) > 1 and _is_initials(words[-1])):
        return False
    next_words = following.split()
    return len(words) == 1 or len(next_words) == 1 or _is_initials(next_words[-1])


def _is_initials(word: str) -> bool:
    return word.isupper() and _INITIALS.fullmatch(word) is not None
