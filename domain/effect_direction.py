"""Whether a drug moves its targets the way that helps a condition. Direction changes no tag, score or tier."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from domain.biology import Named


class TargetEffect(StrEnum):
    """What a drug does to a target. Modulators, partial agonists, binders and the like are `other`."""

    RAISES = "raises"
    LOWERS = "lowers"
    OTHER = "other"

    @property
    def opposite(self) -> "TargetEffect":
        if self is TargetEffect.OTHER:
            return self
        return TargetEffect.LOWERS if self is TargetEffect.RAISES else TargetEffect.RAISES


class DirectionCall(StrEnum):
    """`opposed` means that the drug acts against the direction that helps. It does not mean that harm was shown."""

    ALIGNED = "aligned"
    OPPOSED = "opposed"
    MIXED = "mixed"
    UNKNOWN = "unknown"


# The calls that must be said wherever support is, so that it cannot pass for good news.
CAUTIONS = (DirectionCall.OPPOSED, DirectionCall.MIXED)


class DirectionEvidenceKind(StrEnum):
    """What shows that a condition wants a target raised or lowered."""

    APPROVED_DRUGS = "approved_drugs"
    GENETICS = "genetics"
    SUPPLIED = "supplied"


@dataclass(frozen=True, slots=True)
class ApprovedDrug:
    """A drug and what it is approved for, which is the condition or one of its subtypes."""

    id: str
    name: str
    indication: Named


@dataclass(frozen=True, slots=True, kw_only=True)
class DirectionReason:
    """One piece of evidence on one gene, set against what the `acting_drugs` do to that gene.

    `drugs` are the approved drugs behind the evidence. A `model_labelled` statement was written by a language model,
    and no curator has accepted it yet. The reason for an `unknown` call has a `summary` and no evidence.
    """

    call: DirectionCall
    summary: str
    gene: str | None = None
    acting_drugs: tuple[Named, ...] = ()
    action: TargetEffect | None = None
    wanted: TargetEffect | None = None
    kind: DirectionEvidenceKind | None = None
    drugs: tuple[ApprovedDrug, ...] = ()
    source: str | None = None
    citation: str | None = None
    model_labelled: bool = False


@dataclass(frozen=True, slots=True)
class EffectDirection:
    """The call, and every piece of evidence behind it. Reasons that oppose come first."""

    call: DirectionCall
    reasons: tuple[DirectionReason, ...]


def combined_call(calls: Iterable[DirectionCall]) -> DirectionCall:
    """The call that all the known ones share, or `mixed` if they differ."""
    known = set(calls) - {DirectionCall.UNKNOWN}
    if len(known) > 1:
        return DirectionCall.MIXED
    return known.pop() if known else DirectionCall.UNKNOWN
