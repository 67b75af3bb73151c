"""A ruling in plain words."""

from collections.abc import Sequence

from domain.effect_direction import CAUTIONS, DirectionCall, EffectDirection
from domain.resolution import Component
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
    SilenceReason.ASSOCIATIONS_BELOW_THRESHOLD: (
        "every gene of this condition scores under the threshold, so no drug can be linked to it"
    ),
    SilenceReason.UNRESOLVED: "the name could not be tied to a drug",
    SilenceReason.NOT_A_DRUG: "this is not a drug",
    SilenceReason.DRUG_HAS_NO_KNOWN_TARGET: "the sources give no human target for this drug",
    SilenceReason.NO_PATH: "no target of this drug is linked to the condition",
    SilenceReason.TOO_FEW_MEMBERS_LINKED: "fewer than half of the members are linked to the condition",
}
CALLS = {
    DirectionCall.ALIGNED: "acts in the direction that helps",
    DirectionCall.OPPOSED: "acts against the direction that helps",
    DirectionCall.MIXED: "may act both with and against the direction that helps",
    DirectionCall.UNKNOWN: "may ease the condition or worsen it",
}
_INDIRECT_STEPS = {Level.INTERACTION: "an interacting protein", Level.PATHWAY: "a shared pathway"}
_MOST_SYMBOLS_OF_A_MECHANISM = 4


def support_summary(
    *,
    mechanisms: Sequence[SupportingMechanism],
    level: Level,
    whose: str | None,
    circular: bool | None,
    supplied_by: Sequence[str],
) -> str:
    """`whose` says which members of a class or combination the support comes from."""
    text = f"Graph supports, via {listed(shown_targets(mechanisms))}"
    if level in _INDIRECT_STEPS:
        text += f", through {_INDIRECT_STEPS[level]}"
    if whose:
        text += f" ({whose})"
    if supplied_by:
        text += f"; with knowledge supplied from {listed(supplied_by)}"
    if circular:
        text += "; circular: the link may come from " + ("their own trials" if whose else "this drug's own trials")
    return text


def silence_summary(reason: SilenceReason, members: Sequence[Outcome]) -> str:
    if reason is SilenceReason.TOO_FEW_MEMBERS_LINKED:
        return f"Graph silent: only {_linked_share(members)} are linked to the condition. {NOT_AGAINST}"
    return f"Graph silent: {SILENCES[reason]}. {NOT_AGAINST}"


def with_caution(summary: str, direction: EffectDirection) -> str:
    """A client may show the summary alone, and "Graph supports" must then not pass for good news."""
    if direction.call not in CAUTIONS:
        return summary
    return f"{summary.removesuffix('.')}. Direction {direction.call}: it {CALLS[direction.call]}."


def from_members(members: Sequence[Outcome]) -> str:
    linked = [member for member in members if member.level]
    return f"{_linked_share(members)}: {_names(linked)}"


def from_components(components: Sequence[Component], supporters: Sequence[Outcome]) -> str:
    supporter_ids = {member.id for member in supporters}
    names = [component.name for component in components if supporter_ids.intersection(component.ids)]
    return f"from its {' and '.join(names)}: {_names(supporters)}"


def from_drugs(supporters: Sequence[Outcome]) -> str:
    return f"from {_names(supporters)}"


def shown_targets(mechanisms: Sequence[SupportingMechanism]) -> list[str]:
    """Gene symbols, but a large complex or family by its name: it is one mechanism, however many genes it has."""
    shown: set[str] = set()
    for mechanism in mechanisms:
        name = mechanism.target_name or mechanism.mechanism
        if name and len(mechanism.genes) > _MOST_SYMBOLS_OF_A_MECHANISM:
            shown.add(f"{name} [{len(mechanism.genes)} genes]")
        else:
            shown.update(mechanism.genes)
    return sorted(shown)


def _linked_share(members: Sequence[Outcome]) -> str:
    linked = sum(member.level is not None for member in members)
    targeted = sum(member.reason is not SilenceReason.DRUG_HAS_NO_KNOWN_TARGET for member in members)
    return f"{linked} of {targeted} members with a known target"


def _names(members: Sequence[Outcome]) -> str:
    return listed([member.name.lower() for member in members])
