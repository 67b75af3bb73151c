"""Is the cited journal the record's, in full or abbreviated?"""

import re
from collections.abc import Iterable

from domain.english import STOP_WORDS
from domain.markup import plain_text
from validation.citations.words import one_spelling, words

# Journals' names come in many languages. An "A" in one is a series or an abbreviation, and no article.
_FILLERS = (STOP_WORDS - {"a", "an"}) | frozenset(
    "de des du d l la le les et der die fur und di del e y da do voor van".split()  # noqa: SIM905
)
_QUALIFIER = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A catalogue's descriptive subtitle. "Mayo Clinic Proceedings: Digital Health" is another journal, and stays whole.
_DESCRIPTION = re.compile(r"\s[:=/]\s.*|(?i::\s(?:the|an?|official|journal)\s.*)|:\s[A-Z&]{2,8}$")
_SECTION = re.compile(r"\b(?:section|series|part) ([a-z0-9])\b.*", re.IGNORECASE)
_PREPRINT_SERVER = re.compile(r"\s*(?:(arxiv|biorxiv|medrxiv)\b|corr$)", re.IGNORECASE)
_LONG_NAME = 4
_TAILS = (("united", "states", "america"), ("usa",), ("u", "s", "a"))


def same_container(claimed: str, names: Iterable[str]) -> bool:
    return any(_same(ours, theirs) for name in names for theirs in _forms(name) for ours in _forms(claimed))


def _forms(name: str) -> set[tuple[str, ...]]:
    if server := _PREPRINT_SERVER.match(name):
        return {((server[1] or "arxiv").lower(),)}
    name = plain_text(name)
    bare = _QUALIFIER.sub("", name).strip()
    forms = set()
    for text in (name, bare, _DESCRIPTION.sub("", bare), _SECTION.sub(r" \1", bare)):
        found = words(re.sub(r"\b[dl]['’]", "", text, flags=re.IGNORECASE))
        # A last letter names a series (Physical Review D), even where it could be an article.
        form = tuple(word for word in found[:-1] if word not in _FILLERS) + found[-1:]
        forms |= {form, *(form[: -len(tail)] for tail in _TAILS if form[-len(tail) :] == tail)}
    return forms - {()}


def _same(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if "".join(ours) == "".join(theirs) or _is_acronym(ours, theirs) or _is_acronym(theirs, ours):
        return True
    if len(ours) == len(theirs):
        # A one-word title is never abbreviated: Gene is not Genetics.
        return all(map(_same_word, ours, theirs)) if len(ours) > 1 else one_spelling(*ours) == one_spelling(*theirs)
    shorter, longer = sorted((ours, theirs), key=len)
    # Proceedings are cited with or without their ordinal, year and sponsor.
    is_meeting = {"conference", "symposium", "workshop", "meeting", "congress"}.intersection(shorter)
    return bool(is_meeting) and len(shorter) >= _LONG_NAME and set(shorter) <= set(longer)


def _is_acronym(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    return len(short) == 1 and len(full) > 2 and short[0] == "".join(word[0] for word in full)


def _same_word(one: str, other: str) -> bool:
    """One is the other's start (Gynecol), or its contraction (Natl, Jpn)."""
    short, full = sorted((one, other), key=len)
    if full.startswith(short) or one_spelling(full).startswith(one_spelling(short)):
        return True
    letters = iter(full)
    is_contraction = short[0] == full[0] and not set(short[-2:]) & set("aeiou")
    return is_contraction and (len(short) <= 5 or short[:6] == full[:6]) and all(letter in letters for letter in short)
