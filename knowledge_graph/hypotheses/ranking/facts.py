"""What the ranking is given. A snapshot and Hetionet are both brought into this form."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.biology import Interactions

# Such a mechanism is like no other, as nothing says that it acts in the same direction.
UNKNOWN_ACTION = "unknown action"


class MechanismKey(NamedTuple):
    """One action on a protein, a complex or a family. `genes` is sorted.

    Two mechanisms are alike as far as they have the same `action` on the same genes.
    """

    genes: tuple[str, ...]
    action: str


@dataclass(frozen=True, slots=True)
class Facts:
    """`benefits` and `associations` go by disease, then by drug or gene, and hold a strength from 0 to 1.

    `other_genes` holds associations that only serve to relate diseases, as far less is known of those diseases.
    `target_only` names, by disease, the associated genes that count only where a drug acts on them directly.
    `families` gives the diseases that an ontology groups under each term, and `listed_relatives` those that a curator
    relates to a disease. The treatments of `cancers` are borrowed by other cancers alone.
    `experimental` holds the drugs that are not approved for any use.
    """

    mechanisms: Mapping[str, Collection[MechanismKey]]
    benefits: Mapping[str, Mapping[str, float]]
    associations: Mapping[str, Mapping[str, float]]
    memberships: Mapping[str, Iterable[str]]
    pathway_sizes: Mapping[str, int]
    interactions: Interactions = field(default_factory=Interactions.none)
    families: Mapping[str, Collection[str]] = field(default_factory=dict)
    listed_relatives: Mapping[str, Sequence[str]] = field(default_factory=dict)
    other_genes: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    target_only: Mapping[str, Collection[str]] = field(default_factory=dict)
    forms: Mapping[str, Collection[str]] = field(default_factory=dict)
    experimental: Collection[str] = frozenset()
    cancers: Collection[str] = frozenset()
