"""Is the cited first author the record's?"""

import re
from collections.abc import Sequence

from adapters.literature.author_names import PARTICLES
from domain.english import STOP_WORDS
from domain.publications import Author
from validation.citations.words import one_spelling, words

_SUFFIXES = frozenset({"jr", "sr", "nd", "rd", "th", "iii"})
_OTHERS = re.compile(r"\bet\.? al\b.*|\band (?:others|colleagues)\b.*", re.IGNORECASE)
_CO_AUTHOR = re.compile(r" (?:and|&) ")
_INITIALS = re.compile(r"\b[A-Z]{2,4}\b")
_UMLAUT = re.compile(r"(?<=[aou])e")


def same_first_author(claimed: str, authors: Sequence[Author]) -> bool:
    """True for the first person, and for any group author: styles differ in which of them they put first."""
    claimed = _OTHERS.sub("", claimed)
    person = next((author for author in authors if not author.collective), None)
    if person and _same_person(_CO_AUTHOR.split(claimed)[0], person):
        return True
    return any(_same_group(claimed, author.family) for author in authors if author.collective)


def _same_person(claimed: str, author: Author) -> bool:
    """The surname, or one end of a double one, is in the name, and the rest of the name does not contradict it."""
    cited = _name_words(claimed)
    family = _name_words(author.family)
    given = _name_words(author.given or "")
    core = [word for word in family if word not in PARTICLES] or family
    surnames = {_joined(family), _joined(core), *map(_joined, (core[:1], core[-1:]))} - {""}
    # "Lee, Kim" is Lee, whatever Kim is.
    surname_words = len(_name_words(claimed.partition(",")[0]))
    for start in range(min(surname_words, 8)):
        for end in range(min(len(cited), start + 8), start, -1):
            if _joined(cited[start:end]) in surnames:
                rest = [word for word in (*cited[:start], *cited[end:]) if word not in PARTICLES | {*family}]
                if _given_names_fit(rest, given, claimed):
                    return True
    return False


def _name_words(name: str) -> list[str]:
    found = [word for word in words(name) if word.isalpha()]
    return found[:1] + [word for word in found[1:] if word not in _SUFFIXES]


def _joined(name: Sequence[str]) -> str:
    return _UMLAUT.sub("", "".join(name))  # Müller, Mueller and Muller


def _given_names_fit(cited: Sequence[str], given: Sequence[str], claimed: str) -> bool:
    if not cited or not given:
        return True
    runs = {run.lower() for run in _INITIALS.findall(claimed)}
    names = [
        word for word in cited if len(word) > 3 or (len(word) > 1 and word not in runs and claimed != claimed.lower())
    ]
    recorded = [word for word in given if len(word) > 2]
    if names and recorded and len(recorded) == len(given):
        ours = _joined(names)
        theirs = _joined(given)
        return ours[:3] == theirs[:3] or any(_joined([name]) in theirs for name in names)
    initials = {letter for word in cited for letter in (word[0] if word in names else word)}
    return bool(initials & {word[0] for word in given})


def _same_group(claimed: str, recorded: str) -> bool:
    ours, theirs = (
        [one_spelling(word) for word in words(name) if word not in STOP_WORDS] for name in (claimed, recorded)
    )
    if not ours or not theirs:
        return False
    if len(ours) == 1:  # an acronym, or the group's own name before "Investigators"
        return ours[0] in ("".join(word[0] for word in theirs), theirs[0])
    return set(ours) <= set(theirs) or set(theirs) <= set(ours)
