"""How many independent voices stand behind a reading: trials for studies, accounts for forum posts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from domain.identifiers import fold
from scoring.evidence import Source

_TRIAL_ID = re.compile(
    r"\b(?:NCT\s?\d{8}|ISRCTN\s?\d{8}|ACTRN\s?\d{14}|DRKS\d{8}|UMIN\d{9}|IRCT\d{8,20}N\d{1,3}"
    r"|ChiCTR(?:-[A-Z]{3}-)?\d{8,10}|CTRI/\d{4}/\d{2,3}/\d{6}|20\d\d-\d{6}-\d\d)\b",
    re.IGNORECASE,
)
_NO_ACCOUNT = frozenset({"", "[deleted]", "[removed]", "deleted", "anonymous"})
_SAME_WORDING = 90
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
    trials = [sorted({*map(_plain, s.trial_ids), *trial_ids_in(s.id)} or {_plain(s.id)}) for s in sources]
    seen: set[str] = set()
    count = 0
    for ids in sorted(trials, key=lambda ids: (len(ids), ids)):
        count += seen.isdisjoint(ids)
        seen.update(ids)
    return count


@dataclass(frozen=True, slots=True)
class Voices:
    accounts: int
    threads: int

    @property
    def corroboration(self) -> int:
        return 2 if self.accounts >= 5 and self.threads >= 2 else int(self.accounts >= 2)


def count_voices(posts: Sequence[Source]) -> Voices:
    """A post without an account counts as one of its own. Posts without a thread do not add a thread."""
    return Voices(len(set(map(_voice, posts))), max(len({fold(post.thread) for post in posts if post.thread}), 1))


def account_name(written: str | None) -> str | None:
    """What `u/Name`, `@name` and `name` share; None for a deleted or missing account."""
    name = fold(written or "").removeprefix("/").removeprefix("u/").removeprefix("@")
    return None if name in _NO_ACCOUNT else name


def near_duplicates(posts: Sequence[Source]) -> tuple[str, str] | None:
    """The ids of two posts by different accounts whose wording is all but the same."""
    worded = [(post, text) for post in posts if len(text := fold(post.text or "")[:_OPENING]) >= _SHORTEST_COMPARED]
    texts = [text for _, text in worded]
    for index, (post, text) in enumerate(worded):
        for *_, earlier in process.extract_iter(text, texts[:index], scorer=fuzz.ratio, score_cutoff=_SAME_WORDING):
            if _voice(other := worded[int(earlier)][0]) != _voice(post):
                return other.id, post.id
    return None


def burst(posts: Sequence[Source]) -> int | None:
    """How many accounts posted within one hour, if that is three or more and at least half of them all."""
    timed = sorted((post.posted_at.timestamp(), _voice(post)) for post in posts if post.posted_at)
    times, voices = [time for time, _ in timed], [voice for _, voice in timed]
    most = max((len(set(voices[i : bisect_right(times, t + _BURST_SECONDS)])) for i, t in enumerate(times)), default=0)
    return most if most >= _BURST_ACCOUNTS and 2 * most >= count_voices(posts).accounts else None


def _voice(post: Source) -> str:
    return f"account {name}" if (name := account_name(post.account)) else f"post {post.id}"


def _plain(identifier: str) -> str:
    return "".join(identifier.upper().split())
