"""Records that may be one paper, and the copies from which a merged record was made."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from domain.identifiers import content_id
from domain.publications import Publication


class PairVerdict(StrEnum):
    SAME = "same"
    SAME_TRIAL = "same_trial"  # two reports of one trial, such as a conference abstract and the paper
    DIFFERENT = "different"


@dataclass(frozen=True, slots=True)
class DoubtfulPair:
    """Two records that the rules kept apart although they look alike. Both count until a person says otherwise.

    `reason` is a sentence for that person. With the verdict `same`, `second` is merged into `first`.
    With `same_trial`, it is a secondary report of the trial that `first` reports.
    """

    first: str
    second: str
    reason: str
    verdict: PairVerdict | None = None
    by: str | None = None
    decided_at: str | None = None

    @property
    def id(self) -> str:
        return content_id(*sorted((self.first, self.second)))[:12]


@dataclass(frozen=True, slots=True)
class Copy:
    """A paper as one search gave it, before it was merged. An `authoritative` copy came from PubMed itself."""

    search_id: str
    paper: Publication
    authoritative: bool = False


def merged(first: Publication, second: Publication) -> Publication:
    """`second` fills the gaps of `first`.

    Types and trial numbers add up, so that what a paper is does not depend on which export came first.
    """
    gaps = {field.name: getattr(second, field.name) for field in fields(first) if not getattr(first, field.name)}
    return replace(
        replace(first, **gaps),
        publication_types=tuple(dict.fromkeys((*first.publication_types, *second.publication_types))),
        nct_ids=tuple(dict.fromkeys((*first.nct_ids, *second.nct_ids))),
    )


def paper_from(copies: Sequence[Copy]) -> Publication:
    """The paper that these copies make, taken in this order."""
    paper = copies[0].paper
    for copy in copies[1:]:
        paper = merged(copy.paper, paper) if copy.authoritative else merged(paper, copy.paper)
    return paper
