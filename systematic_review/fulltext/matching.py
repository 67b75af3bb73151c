"""Which record a file belongs to. A wrong match puts one trial's numbers under another, so a tie is no match."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from anyascii import anyascii
from rapidfuzz import fuzz

from domain.articles import Article
from domain.errors import InputError
from systematic_review.contents.documents import Role
from systematic_review.contents.records import Record
from systematic_review.search.duplicates import squeezed

_HEAD_CHARACTERS = 1500
_LEAST_SIMILARITY = 95
_SHORTEST_TITLE = 25
# What publishers call their supplementary files.
_SUPPLEMENT = re.compile(
    r"\b(?:supp|suppl|supplemental|supplementary|appendix|additional file|mmc|moesm|esm|table s|[es] ?table)\b"
    r"|\bsupplement(?: \d+)?$"
)


def match_record(name: str, article: Article, records: Sequence[Record]) -> tuple[Record, str]:
    """The record and how it was found, by the strongest sign that singles one out."""
    rivals: list[Record] = []
    for how, found in _signs(name, article, records):
        found = [record for record in found if not rivals or record in rivals]
        if len(found) == 1:
            return found[0], how
        rivals = found or rivals
    fits = f"fits {', '.join(record.id for record in rivals[:5])} alike" if rivals else "matches no record"
    raise InputError(f"{name} {fits}. Put the PMID in its name, or upload it for one record (--record).")


def role_of(name: str, article: Article) -> Role:
    opening = _head(article)[:40].lower()
    announced = opening.startswith(("supplementary", "supplemental", "appendix", "additional file"))
    return Role.SUPPLEMENT if announced or not article.paragraphs or _SUPPLEMENT.search(_words(name)) else Role.MAIN


def shows_title(article: Article, record: Record) -> bool:
    return _holds(squeezed(_head(article)), squeezed(record.title))


def _signs(name: str, article: Article, records: Sequence[Record]) -> Iterator[tuple[str, list[Record]]]:
    """Each sign with the records that show it, the strongest first."""
    words = f" {_words(name)} "
    stem = squeezed(PurePath(name).stem)
    head = squeezed(_head(article))
    own_ids = {article.pmid, article.pmcid, article.doi} - {None}
    papers = [(record, record.publication) for record in records if record.publication]
    yield "id in the file", [record for record, paper in papers if own_ids & {paper.pmid, paper.pmcid, paper.doi}]
    yield "id in the name", [record for record in records if _is_named(record, words, stem)]
    titles = [(record, squeezed(record.title)) for record, _ in papers]
    yield "title in the text", [record for record, title in titles if len(title) >= _SHORTEST_TITLE and title in head]
    if len(stem) >= _SHORTEST_TITLE:
        yield "title in the name", [record for record, title in titles if title[:60] == stem[:60]]
    by_author = [
        record for record, paper in papers if paper.authors and f" {_spaced(paper.authors[0].family)} " in words
    ]
    yield "author and year in the name", [record for record in by_author if f" {record.year} " in words]
    yield "similar title", [record for record, title in titles if _holds(head, title) or _holds(stem, title)]


def _is_named(record: Record, words: str, stem: str) -> bool:
    paper = record.publication
    if paper and paper.doi and stem.endswith(squeezed(paper.doi)):
        return True
    ids = (record.id, paper.pmcid, paper.pmid if len(paper.pmid or "") > 4 else None) if paper else (record.id,)
    return any(f" {_spaced(name)} " in words for name in ids if name)


def _holds(text: str, title: str) -> bool:
    return len(text) >= len(title) >= _SHORTEST_TITLE and bool(
        fuzz.partial_ratio(title, text, score_cutoff=_LEAST_SIMILARITY)
    )


def _head(article: Article) -> str:
    return " ".join((article.title, *(paragraph.text for paragraph in article.paragraphs[:20]))).strip()[
        :_HEAD_CHARACTERS
    ]


def _words(name: str) -> str:
    return _spaced(PurePath(name).stem)


def _spaced(text: str) -> str:
    return " ".join(re.findall("[a-z]+|[0-9]+", anyascii(text).lower()))
