"""Names that look alike. They are shown to a reviewer and never taken as an answer."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_CUTOFF = 80
_SHOWN = 5
_END = 3
_FEWEST_LETTERS = 5


class NearKeys:
    """Compares a key only with those that begin or end as it does: one slip leaves at least one end whole."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_start: dict[str, list[str]] = defaultdict(list)
        self._by_end: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            self._by_start[key[:_END]].append(key)
            self._by_end[key[-_END:]].append(key)

    def like(self, key: str) -> list[tuple[str, float]]:
        """The nearest keys, best first, each with its similarity from 0 to 1."""
        if sum(map(str.isalpha, key)) < _FEWEST_LETTERS:  # abbreviations and codes are alike by chance
            return []
        found = {
            match: round(score / 100, 2)
            for keys in (self._by_start.get(key[:_END], ()), self._by_end.get(key[-_END:], ()))
            for match, score, _ in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=_CUTOFF, limit=None)
        }
        return sorted(found.items(), key=lambda pair: (-pair[1], pair[0]))[:_SHOWN]
