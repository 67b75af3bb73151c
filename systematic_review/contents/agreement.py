"""How far two screeners agree."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from systematic_review.contents.screening import Screening
from systematic_review.contents.screening_decisions import Status

VotePairs = Counter[tuple[Status, Status]]


@dataclass(frozen=True, slots=True)
class ScreenerAgreement:
    """Over the records on which both voted, before any conflict was settled.

    `kappa` is Cohen's, for include, exclude and unsure. It is None if both always cast one and the same vote.
    """

    screeners: tuple[str, str]
    records: int
    agreed: int
    kappa: float | None


def agreements(screening: Screening) -> list[ScreenerAgreement]:
    """One for each two people who have voted on the same records."""
    tables: defaultdict[tuple[str, str], VotePairs] = defaultdict(Counter)
    for (first, second, first_vote, second_vote), count in (+screening.vote_pairs).items():
        tables[first, second][first_vote, second_vote] = count
    return [_agreement(people, table) for people, table in sorted(tables.items())]


def _agreement(people: tuple[str, str], table: VotePairs) -> ScreenerAgreement:
    total = table.total()
    agreed = sum(table[vote, vote] for vote in Status)
    first_votes: Counter[Status] = Counter()
    second_votes: Counter[Status] = Counter()
    for (first, second), count in table.items():
        first_votes[first] += count
        second_votes[second] += count
    by_chance = sum(first_votes[vote] * second_votes[vote] for vote in Status) / total
    kappa = (agreed - by_chance) / (total - by_chance) if by_chance < total else None
    return ScreenerAgreement(people, records=total, agreed=agreed, kappa=kappa)
