"""Names that look alike. They are shown to a reviewer and never taken as an answer."""

from collections import defaultdict
from collections.abc import Iterable

_CUTOFF = 80
_SHOWN = 5
_END = 3


class NearKeys:
    """Compares a key only with those that begin or end as it does: one slip leaves at least one end whole."""

    def __init__(self, keys: Iterable[str], fewest_letters: int = 5) -> None:
        self._fewest_letters = fewest_letters
        self._by_start: dict[str, list[str]] = defaultdict(list)
        self._by_end: dict[str, list[str]] = defaultdict(list)
        for key in keys:
            self._by_start[key[:_END]].append(key)
            self._by_end[key[-_END:]].append(key)

    def like(self, key: str) -> list[tuple[str, float]]:
        """The nearest keys, best first, each with its similarity from 0 to 1."""
        from rapidfuzz import fuzz, process  # here, so that a name which is known does not wait for it

        if sum(map(str.isalpha, key)) < self._fewest_letters:  # abbreviations and codes are alike by chance
            return []
        compared = {*self._by_start.get(key[:_END], ()), *self._by_end.get(key[-_END:], ())}
        matches = process.extract(key, compared, scorer=fuzz.ratio, score_cutoff=_CUTOFF, limit=None)
        similarities = [(match, round(score / 100, 2)) for match, score, _ in matches]
        return sorted(similarities, key=lambda pair: (-pair[1], pair[0]))[:_SHOWN]
