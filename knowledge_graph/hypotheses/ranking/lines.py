"""The lines of evidence, and the fixed weights that combine them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class EvidenceLine(StrEnum):
    """A kind of path from a drug to a condition. "Works" means an approval or a positive signal, never a trial."""

    SAME_MECHANISM = "same_mechanism"  # it acts as another drug does that works in the condition
    RELATED_MECHANISM = "related_mechanism"  # it acts as another drug does that works in a related condition
    RELATED_DRUG = "related_drug"  # it works in a related condition itself
    TARGET = "target"  # its target is associated with the condition
    INTERACTION = "interaction"  # its target interacts with an associated gene
    PATHWAY = "pathway"  # its target shares a small pathway with an associated gene


# What works here counts most, what works in related conditions next, and biology alone least.
WEIGHTS: Mapping[EvidenceLine, float] = {
    EvidenceLine.SAME_MECHANISM: 8,
    EvidenceLine.RELATED_MECHANISM: 3,
    EvidenceLine.RELATED_DRUG: 8,  # times the square root of the count, which is far less than the count
    EvidenceLine.TARGET: 1,
    EvidenceLine.INTERACTION: 1,
    EvidenceLine.PATHWAY: 0.5,
}

# Each step of a path is divided by the square root of the degrees of its ends, so that a hub counts for less.
DAMPING = 0.5
# The drug that is scored is damped less: each further mechanism is one more chance that it works.
OWN_DAMPING = 0.25
# Added to the number of drugs on a target, so that a target with one drug does not win by being rare.
PRIOR_DRUGS = 3.0


@dataclass(frozen=True, slots=True)
class LineShare:
    """What one line adds to a score: `points` of it, which is `share` of the whole, from 0 to 1."""

    line: EvidenceLine
    points: float
    share: float


def shares_of(points: Mapping[EvidenceLine, float]) -> tuple[LineShare, ...]:
    """The lines that add anything, the largest first."""
    total = sum(points.values())
    shares = [LineShare(line, value, value / total) for line, value in points.items() if value > 0]
    return tuple(sorted(shares, key=lambda share: -share.points))
