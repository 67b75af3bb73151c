"""Seeded changes to a true citation: corruptions that must be caught, and differences that must not be."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from rapidfuzz import fuzz, process

from domain.publications import Author, Publication
from domain.references import Reference

_LONG_WORD = re.compile(r"\b[a-z]{5,}\b", re.IGNORECASE)
_OPPOSITES = (
    ("women", "men"),
    ("postmenopausal", "premenopausal"),
    ("increase", "decrease"),
    ("high", "low"),
    ("with", "without"),
    ("acute", "chronic"),
    ("oral", "transdermal"),
    ("long", "short"),
    ("estrogen", "androgen"),
)
_BRITISH = (("estr", "oestr"), ("hem", "haem"), ("tumor", "tumour"), ("behavior", "behaviour"), ("ized", "ised"))


@dataclass(frozen=True, slots=True)
class Case:
    """A citation, and the record that its id leads to."""

    kind: str
    reference: Reference
    record: Publication


def corruptions(record: Publication, pool: Sequence[Publication], rng: Random) -> Iterator[Case]:
    """Each changes one thing. The closest title in the pool stands for a plausible mistake."""
    true = _cited(record)
    others = [other for other in pool if other is not record]
    other = rng.choice(others)
    closest = process.extractOne(record.title.lower(), [other.title.lower() for other in others], scorer=fuzz.ratio)
    nearest = others[closest[2]] if closest else other
    yield Case("swapped id", true, other)
    yield Case("swapped id, closest title", true, nearest)
    for kind, title in (("closest title", nearest.title), *_wrong_titles(record.title, other.title, rng)):
        yield Case(f"title: {kind}", replace(true, title=title), record)
    if record.authors:
        first = record.authors[0].family.lower()
        strangers = [other.authors[0] for other in others if other.authors and other.authors[0].family.lower() != first]
        yield Case("author: another paper's", replace(true, first_author=rng.choice(strangers).family), record)
        if later := [
            author for author in record.authors[1:] if not author.collective and author.family.lower() != first
        ]:
            yield Case("author: a co-author", replace(true, first_author=_vancouver(rng.choice(later))), record)
    if record.years:
        for kind, gap in (("off by one", 1), ("off by 2 to 10", rng.randint(2, 10))):
            year = rng.choice((min(record.years) - gap, max(record.years) + gap))
            yield Case(f"year: {kind}", replace(true, year=year), record)
    if record.container:
        names = {_letters(name) for name in (record.container, *record.other_container_names)}
        journals = [other.container for other in others if other.container and _letters(other.container) not in names]
        yield Case("journal: another paper's", replace(true, container=rng.choice(journals)), record)


def harmless_differences(record: Publication, rng: Random) -> Iterator[Case]:
    """Only those that change this record's citation. Abbreviations and online years are the registry's own."""
    true = _cited(record)
    for kind, changed in _respellings(true, record, rng):
        if changed != true:
            yield Case(kind, changed, record)
    if record.container and (short := [name for name in record.other_container_names if name != record.container]):
        # Each side has one name only, as when Crossref lacks the short title.
        alone = replace(record, other_container_names=())
        yield Case("journal abbreviation", replace(true, container=short[-1]), alone)
        yield Case("journal abbreviation", true, replace(alone, container=short[0]))
    if (main := record.title.partition(": ")[0]) != record.title:
        yield Case("subtitle", replace(true, title=main), record)
        yield Case("subtitle", true, replace(record, title=main))


def _cited(record: Publication) -> Reference:
    author = record.authors[0].family if record.authors else None
    return Reference("", title=record.title, first_author=author, container=record.container, year=record.year)


def _vancouver(author: Author) -> str:
    return f"{author.family} {''.join(name[0] for name in (author.given or '').split()).upper()}".strip()


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower().removeprefix("the ")))


def _wrong_titles(title: str, other: str, rng: Random) -> Iterator[tuple[str, str]]:
    ours = list(_LONG_WORD.finditer(title))
    foreign = [word for word in _LONG_WORD.findall(other) if word[:5].lower() not in title.lower()]
    if ours and foreign:
        replaced = rng.choice(ours)
        yield "one word replaced", title[: replaced.start()] + rng.choice(foreign) + title[replaced.end() :]
    for word, opposite in (*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)):
        if (flipped := re.sub(rf"\b{word}\b", opposite, title, count=1, flags=re.IGNORECASE)) != title:
            yield "one word reversed", flipped
            break
    if number := re.search(r"[0-9]+", title):
        yield "a number changed", f"{title[: number.start()]}{int(number[0]) + 1}{title[number.end() :]}"


def _respellings(true: Reference, record: Publication, rng: Random) -> Iterator[tuple[str, Reference]]:
    title = record.title
    author = true.first_author or ""
    journal = record.container or ""
    case = rng.choice((str.upper, str.lower, str.title))
    yield "case", replace(true, title=case(title), first_author=case(author) or None, container=case(journal) or None)
    yield "accents", replace(true, title=_unaccented(title), first_author=_unaccented(author) or None)
    yield "punctuation", replace(true, title=title.rstrip(".").replace("-", " ").replace(",", "").replace("'", "’"))
    british = title
    for american, spelling in _BRITISH:
        british = re.sub(rf"(?<![oa]){american}", spelling, british)
    yield "British spelling", replace(true, title=british)
    if long_words := list(_LONG_WORD.finditer(title)):
        word = rng.choice(long_words)
        yield "inline tags", replace(true, title=f"{title[: word.start()]}<i>{word[0]}</i>{title[word.end() :]}")
    if record.authors and not (first := record.authors[0]).collective and first.given:
        forms = (_vancouver(first), f"{first.given} {first.family}", f"{first.family}, {first.given}")
        yield "author's name in another form", replace(true, first_author=rng.choice(forms))
    if len(record.years) > 1:
        yield "online year", replace(true, year=record.years[1])


def _unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
