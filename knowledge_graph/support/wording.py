"""A ruling in plain words."""

from collections.abc import Sequence

from domain.resolution import EntityKind
from domain.support import Basis, Level, Outcome, SilenceReason, SupportingMechanism
from domain.wording import listed

NOT_AGAINST = "That is not evidence against."
BASES = {
    Basis.GENETIC: "human genetics",
    Basis.EXPERIMENTAL: "animal models, gene expression or affected pathways",
    Basis.OTHER_DRUGS: "trials or approvals of other drugs on the same target",
    Basis.LITERATURE: "co-mentions in the literature",
    Basis.SUPPLIED: "a row of a supplied knowledge table",
    Basis.NONE: "no independent evidence that scores 0.1 or more",
}
SILENCES = {
    SilenceReason.CONDITION_NOT_IN_SOURCE: "Open Targets links no gene to this condition",
    SilenceReason.UNRESOLVED: "the name could not be tied to a drug",
    SilenceReason.NOT_A_DRUG: "this is not a drug",
    SilenceReason.DRUG_HAS_NO_KNOWN_TARGET: "the sources give no human target for this drug",
    SilenceReason.NO_PATH: "no target of this drug is linked to the condition",
}
_SYMBOLS_OF_A_MECHANISM = 4


def summary(
    reason: SilenceReason | None,
    level: Level | None,
    circular: bool | None,
    mechanisms: Sequence[SupportingMechanism],
    members: Sequence[Outcome],
    supporters: Sequence[Outcome],
    kind: EntityKind | None,
) -> str:
    supported = [member for member in members if member.level]
    targeted = sum(member.reason is not SilenceReason.DRUG_HAS_NO_KNOWN_TARGET for member in members)
    share = f"{len(supported)} of {targeted} members with a known target"
    if reason:
        cause = f"only {share} are linked to the condition" if supported else SILENCES[reason]
        return f"Graph silent: {cause}. {NOT_AGAINST}"
    text = f"Graph supports, via {listed(shown_targets(mechanisms))}"
    if level is Level.PATHWAY:
        text += ", through a shared pathway"
    if kind is EntityKind.CLASS:
        text += f" ({share}: {listed([member.name.lower() for member in supported])})"
    elif kind is EntityKind.COMBINATION:
        text += f" (from {listed([member.name.lower() for member in supporters])})"
    return f"{text}; circular: the link may come from this drug's own trials" if circular else text


def shown_targets(mechanisms: Sequence[SupportingMechanism]) -> list[str]:
    """Gene symbols, but a large complex or family by its name: it is one mechanism, however many genes it has."""
    return sorted({name for mechanism in mechanisms for name in _names(mechanism)})


def _names(mechanism: SupportingMechanism) -> Sequence[str]:
    name = mechanism.target_name or mechanism.mechanism
    if name and len(mechanism.genes) > _SYMBOLS_OF_A_MECHANISM:
        return [f"{name} [{len(mechanism.genes)} genes]"]
    return mechanism.genes
