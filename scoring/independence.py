"""How many of a reading's sources are independent: trials for studies, accounts for forum posts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from domain.identifiers import fold
from scoring.evidence import Source

_REGISTRY_NUMBERS = (
    r"NCT\s?\d{8}",  # ClinicalTrials.gov
    r"ISRCTN\s?\d{8}",  # ISRCTN
    r"ACTRN\s?\d{14}",  # Australia and New Zealand
    r"DRKS\d{8}",  # Germany
    r"UMIN\d{9}",  # Japan
    r"IRCT\d{8,20}N\d{1,3}",  # Iran
    r"ChiCTR(?:-[A-Z]{3}-)?\d{8,10}",  # China
    r"CTRI/\d{4}/\d{2,3}/\d{6}",  # India
    r"20\d\d-\d{6}-\d\d",  # EudraCT
)
_TRIAL_ID = re.compile(rf"\b(?:{'|'.join(_REGISTRY_NUMBERS)})\b", re.IGNORECASE)
_NO_ACCOUNT = frozenset({"", "[deleted]", "[removed]", "deleted", "anonymous"})
_SAME_WORDING_PERCENT = 90
# Short posts ("This helped me too") are alike by chance, and a copied post shows in its opening.
_SHORTEST_COMPARED = 40
_OPENING = 500
_BURST_SECONDS = 3600
_BURST_ACCOUNTS = 3


def trial_ids_in(text: str) -> tuple[str, ...]:
    """The registration numbers of the main trial registries that a text mentions."""
    return tuple(sorted({_plain(found) for found in _TRIAL_ID.findall(text)}))


def count_studies(sources: Iterable[Source]) -> int:
    """Reports that share a registration number are one study.

    Reports of one trial are counted first, so a review that pools two of them neither adds to them nor merges them.
    """
    trials = [_study_ids(source) for source in sources]
    seen: set[str] = set()
    count = 0
    for ids in sorted(trials, key=lambda ids: (len(ids), ids)):
        if seen.isdisjoint(ids):
            count += 1
        seen.update(ids)
    return count


def _study_ids(source: Source) -> list[str]:
    """A source with no registration number is a study of its own."""
    registrations = {*map(_plain, source.trial_ids), *trial_ids_in(source.id)}
    return sorted(registrations) or [_plain(source.id)]


@dataclass(frozen=True, slots=True)
class Posters:
    accounts: int
    threads: int

    @property
    def corroboration(self) -> int:
        if self.accounts >= 5 and self.threads >= 2:
            return 2
        return 1 if self.accounts >= 2 else 0


def count_posters(posts: Sequence[Source]) -> Posters:
    """A post without an account counts as one of its own. Posts without a thread do not add a thread."""
    accounts = {_poster(post) for post in posts}
    threads = {fold(post.thread) for post in posts if post.thread}
    return Posters(accounts=len(accounts), threads=max(len(threads), 1))


def account_name(written: str | None) -> str | None:
    """What `u/Name`, `@name` and `name` share; None for a deleted or missing account."""
    name = fold(written or "").removeprefix("/").removeprefix("u/").removeprefix("@")
    return None if name in _NO_ACCOUNT else name


def near_duplicates(posts: Sequence[Source]) -> tuple[str, str] | None:
    """The ids of two posts by different accounts whose wording is all but the same."""
    earlier_posts: list[Source] = []
    earlier_openings: list[str] = []
    for post in posts:
        opening = fold(post.text or "")[:_OPENING]
        if len(opening) < _SHORTEST_COMPARED:
            continue
        alike = process.extract_iter(opening, earlier_openings, scorer=fuzz.ratio, score_cutoff=_SAME_WORDING_PERCENT)
        for _text, _similarity, index in alike:
            other = earlier_posts[int(index)]
            if _poster(other) != _poster(post):
                return other.id, post.id
        earlier_posts.append(post)
        earlier_openings.append(opening)
    return None


def burst(posts: Sequence[Source]) -> int | None:
    """How many accounts posted within one hour, if that is three or more and at least half of them all."""
    timed = sorted((post.posted_at.timestamp(), _poster(post)) for post in posts if post.posted_at)
    times = [time for time, _ in timed]
    posters = [poster for _, poster in timed]
    most = 0
    for first, time in enumerate(times):
        end = bisect_right(times, time + _BURST_SECONDS)
        most = max(most, len(set(posters[first:end])))
    return most if most >= _BURST_ACCOUNTS and 2 * most >= count_posters(posts).accounts else None


def _poster(post: Source) -> str:
    name = account_name(post.account)
    return f"account {name}" if name else f"post {post.id}"


def _plain(identifier: str) -> str:
    return "".join(identifier.upper().split())
