"""Are two records one paper? A wrong merge loses a study, so whatever is short of certain goes to a person."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from anyascii import anyascii
from rapidfuzz import fuzz

from domain.publications import Author, Publication
from validation.citations.containers import same_container
from validation.citations.titles import compare_titles

_DISTINCTIVE_TITLE = 20  # letters and digits: "Editorial" and "Authors' reply" are shorter
_CUT_TITLE = 60  # a title this long that begins another was cut short by its export
_SIMILAR_TITLES = 90  # rapidfuzz's scores, from 0 to 100
_RELATED_TITLES = 60
_SIMILAR_ABSTRACTS = 80
_ABSTRACT_START = 400
_MEETING = re.compile(r"conference|meeting|congress|proceeding", re.IGNORECASE)
_TRAILING_INITIALS = re.compile(r"(?<=[a-z])(?: [A-Z][A-Z.-]{0,5})+$")


class Likeness(Enum):
    SAME = auto()
    DOUBTFUL = auto()
    DIFFERENT = auto()


_Verdict = tuple[Likeness, str]
_SAME = (Likeness.SAME, "")
_DIFFERENT = (Likeness.DIFFERENT, "")


def squeezed(text: str) -> str:
    """Letters and digits alone, without tags, case or accents."""
    return re.sub(r"</?[a-z]{1,6}>|[^a-z0-9]", "", anyascii(text).lower())


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """A paper, with the parts that are compared most often in their plainest spelling. What is missing is empty."""

    paper: Publication
    doi: str
    title: str
    surname: str
    initials: frozenset[str]

    @classmethod
    def of(cls, paper: Publication) -> "Fingerprint":
        first = paper.authors[0] if paper.authors else Author("")
        initials = frozenset(re.findall(r"\b[a-z]", anyascii(first.given or "").lower()))
        return cls(paper, (paper.doi or "").lower(), squeezed(paper.title), _surname(first), initials)

    @property
    def is_distinctive(self) -> bool:
        """Whether two records with exactly these fields must be one paper."""
        return len(self.title) >= _DISTINCTIVE_TITLE or bool(self.doi or self.paper.pmid or self.paper.sections)

    def index_keys(self) -> list[tuple[object, ...]]:
        """What a record must share with this one to be compared with it, the narrowest first."""
        keys: list[tuple[object, ...]] = []
        if self.paper.pmid:
            keys += [("pmid", self.paper.pmid, self.title), ("pmid", self.paper.pmid)]
        if self.doi:
            keys += [("doi", self.doi, self.title, self.surname), ("doi and author", self.doi, self.surname)]
            keys += [("doi and title", self.doi, self.title), ("doi", self.doi)]
        if self.title:
            journal = squeezed(self.paper.container or "")
            keys += [("title", self.title, self.surname, self.paper.year, journal)]
            keys += [("title", self.title, self.surname, self.paper.year), ("title", self.title, self.surname)]
            keys += [("title", self.title)]
        if self.title and self.surname:  # titles that differ in a word still begin or end alike
            keys += [("start", self.surname, self.title[:15]), ("end", self.surname, self.title[-15:])]
        return keys


def compare(held: Fingerprint, new: Fingerprint, *, doi_is_common: bool = False) -> _Verdict:
    """With the reason for a doubt. `doi_is_common` says that several records have the new one's DOI already."""
    if held.paper.pmid and held.paper.pmid == new.paper.pmid:
        return _with_one_pmid(held, new)
    if held.paper.pmid and new.paper.pmid:
        return _with_different_ids(held, new, "PMIDs")
    if held.doi and held.doi == new.doi:
        return _with_one_doi(held, new, doi_is_common=doi_is_common)
    if held.doi and new.doi:
        return _with_different_ids(held, new, "DOIs")
    return _by_description(held, new)


def _with_one_pmid(held: Fingerprint, new: Fingerprint) -> _Verdict:
    """A PMID names one paper, but it can be mistyped, or be some database's own number."""
    related = fuzz.partial_ratio(held.title, new.title) >= _RELATED_TITLES or not (held.title and new.title)
    if related or _same_author(held, new) or (held.doi and held.doi == new.doi):
        return _SAME
    return Likeness.DOUBTFUL, "They share a PMID, but not a title or a first author. One PMID may be wrong."


def _with_different_ids(held: Fingerprint, new: Fingerprint, ids: str) -> _Verdict:
    if _same_author(held, new) and _similar_titles(held, new) and _years_apart(held, new) <= 2:
        reason = f"Their titles and first authors agree, but their {ids} differ, as for a preprint and its paper."
        return Likeness.DOUBTFUL, reason
    return _DIFFERENT


def _with_one_doi(held: Fingerprint, new: Fingerprint, *, doi_is_common: bool) -> _Verdict:
    """All the abstracts of a journal's supplement can share a DOI, and one author can have several of them."""
    same_author = _same_author(held, new)
    other_author = bool(held.surname and new.surname) and not (same_author or _lists_overlap(held, new))
    if not (held.title and new.title):
        if other_author or doi_is_common:
            return Likeness.DOUBTFUL, "They share a DOI, but one has no title to compare."
        return _SAME
    if _same_title(held, new):
        if other_author:
            return Likeness.DOUBTFUL, "They share a DOI and a title, but their first authors differ."
        if held.title != new.title and _abstracts_differ(held, new):
            return Likeness.DOUBTFUL, "They share a DOI and a main title, but their abstracts differ."
        return _SAME
    if same_author or _similar_titles(held, new) or not (other_author or doi_is_common):
        return Likeness.DOUBTFUL, "They share a DOI, but their titles differ. One may be a translation."
    return _DIFFERENT


def _by_description(held: Fingerprint, new: Fingerprint) -> _Verdict:
    years_apart = _years_apart(held, new)
    if held.surname and new.surname and not (_same_author(held, new) or _lists_overlap(held, new)):
        return _DIFFERENT
    if min(len(held.title), len(new.title)) < _DISTINCTIVE_TITLE:
        if held.title == new.title and _same_author(held, new) and not years_apart and _same_journal(held, new):
            return (
                Likeness.DOUBTFUL,
                "Their titles, first authors and years agree, but many papers have so short a title.",
            )
        return _DIFFERENT
    if held.title != new.title:
        if _same_author(held, new) and _similar_titles(held, new) and years_apart <= 1:
            return Likeness.DOUBTFUL, "Their first authors agree, and their titles nearly do."
        return _DIFFERENT
    if years_apart > 2:
        return _DIFFERENT
    obstacle = _obstacle(held, new)
    return (Likeness.DOUBTFUL, f"Their titles agree, but {obstacle}.") if obstacle else _SAME


def _obstacle(held: Fingerprint, new: Fingerprint) -> str | None:
    """Why two records with one title and no id in common are not merged."""
    ours = held.paper
    theirs = new.paper
    if not _same_author(held, new):
        return "their first authors are missing or in another order"
    if not (ours.year and theirs.year):
        return "one has no year"
    if not _same_journal(held, new):
        return "their journals differ, as for a conference abstract and its paper"
    # Databases date a paper by its issue or by its day online. Between two records that have no id at all, a year's
    # gap is as likely to be a yearly report.
    has_id = ours.pmid or ours.doi or theirs.pmid or theirs.doi
    if _years_apart(held, new) > (1 if has_id else 0):
        return "their years differ"
    if ours.publication_types and theirs.publication_types and _is_of_meeting(ours) != _is_of_meeting(theirs):
        return "only one is marked as a conference abstract"
    if ours.nct_ids and theirs.nct_ids and set(ours.nct_ids).isdisjoint(theirs.nct_ids):
        return "they name different trials"
    return "their abstracts differ" if _abstracts_differ(held, new) else None


def _surname(author: Author) -> str:
    """The last word, as exports disagree on where "van der Berg" begins. Müller, Mueller and Muller are one."""
    words = _TRAILING_INITIALS.sub("", anyascii(author.family)).replace("-", " ").split()
    return re.sub(r"(?<=[aou])e", "", squeezed(words[-1])) if words else ""


def _same_author(held: Fingerprint, new: Fingerprint) -> bool:
    initials_clash = held.initials and new.initials and held.initials.isdisjoint(new.initials)
    return bool(held.surname) and held.surname == new.surname and not initials_clash


def _lists_overlap(held: Fingerprint, new: Fingerprint) -> bool:
    """One export puts a study group first and another its first member, or they part a double surname differently."""

    def names(paper: Publication) -> set[str]:
        first_words = re.split(r"[ -]", paper.authors[0].family)
        return {_surname(author) for author in (*paper.authors[:2], *map(Author, first_words))}

    return held.surname != new.surname and (held.surname in names(new.paper) or new.surname in names(held.paper))


def _same_title(held: Fingerprint, new: Fingerprint) -> bool:
    """But for spelling, a missing subtitle, or an end that was cut off."""
    short, long = sorted((held, new), key=lambda fingerprint: len(fingerprint.title))
    if short.title == long.title:
        return True
    is_cut = len(short.title) >= _CUT_TITLE and short.paper.title.endswith(("...", "…"))
    if long.title.startswith(short.title) and (is_cut or not short.surname):
        return True
    return compare_titles(short.paper.title, long.paper.title).agrees


def _similar_titles(held: Fingerprint, new: Fingerprint) -> bool:
    short, long = sorted((held.title, new.title), key=len)
    return len(short) >= _DISTINCTIVE_TITLE and (long.startswith(short) or fuzz.ratio(short, long) >= _SIMILAR_TITLES)


def _years_apart(held: Fingerprint, new: Fingerprint) -> int:
    return min((abs(ours - theirs) for ours in held.paper.years for theirs in new.paper.years), default=0)


def _same_journal(held: Fingerprint, new: Fingerprint) -> bool:
    """True if either names none."""
    names = [name for name in (held.paper.container, *held.paper.other_container_names) if name]
    return not (names and new.paper.container) or any(
        name in names or same_container(name, names) for name in (new.paper.container, *new.paper.other_container_names)
    )


def _is_of_meeting(paper: Publication) -> bool:
    return any(map(_MEETING.search, paper.publication_types))


def _abstracts_differ(held: Fingerprint, new: Fingerprint) -> bool:
    def start(paper: Publication) -> str:
        return squeezed(" ".join(section.text for section in paper.sections)[:_ABSTRACT_START])

    ours = start(held.paper)
    theirs = start(new.paper)
    return bool(ours and theirs) and fuzz.partial_ratio(ours, theirs) < _SIMILAR_ABSTRACTS
