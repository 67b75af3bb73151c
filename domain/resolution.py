"""What a name turned out to be."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class ResolutionStatus(StrEnum):
    RESOLVED = "resolved"
    NEEDS_REVIEW = "needs_review"
    NOT_A_DRUG = "not_a_drug"


class EntityKind(StrEnum):
    DRUG = "drug"
    COMBINATION = "combination"
    CLASS = "class"
    CONDITION = "condition"


class ChoiceKind(StrEnum):
    """What a reviewer can say that a name is."""

    DRUG = "drug"
    COMBINATION = "combination"
    CLASS = "class"
    CONDITION = "condition"
    NOT_A_DRUG = "not_a_drug"


class ReviewReason(StrEnum):
    NO_MATCH = "no_match"
    AMBIGUOUS = "ambiguous"
    DEPRECATED = "deprecated"


@dataclass(frozen=True, slots=True)
class Candidate:
    """What a name might mean. Only a reviewer can turn it into an answer.

    Asking for `name`, or for `id`, gives the candidate. A combination brand or a class has its name as its `id`.
    `similarity` is to the candidate's name, or else to its synonym `via`.
    """

    id: str
    name: str
    similarity: float | None = None
    via: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name} (as {self.via})" if self.via else self.name

    @property
    def id_and_label(self) -> str:
        return self.label if self.id == self.name else f"{self.id} {self.label}"


@dataclass(frozen=True, slots=True)
class Component:
    """One part of a combination: a drug (one id) or a class (its members)."""

    name: str
    kind: EntityKind
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Enrichment:
    """What the registry knows of a resolved name."""

    generic_name: str | None = None
    classes: tuple[str, ...] = ()
    atc_codes: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    lineage: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Resolution:
    """A name and its identifiers.

    `ids` is empty unless the name is resolved. For a class it holds the members, and for a combination the ids of
    all its `components`. `slug` is set for a condition that conditions.yaml lists. `detail` explains in words.
    """

    name: str
    status: ResolutionStatus
    kind: EntityKind | None = None
    ids: tuple[str, ...] = ()
    method: str | None = None
    reason: ReviewReason | None = None
    candidates: tuple[Candidate, ...] = ()
    detail: str | None = None
    components: tuple[Component, ...] = ()
    qualifiers: tuple[str, ...] = ()
    slug: str | None = None
    enrichment: Enrichment | None = None


def lapse_notice(ids: Iterable[str]) -> str:
    """The `detail` of a name whose decision can no longer be applied. The queue reopens the item that carries it."""
    return f"A reviewer chose {', '.join(ids)}, which the registry no longer holds in full. Decide again."
