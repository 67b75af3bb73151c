"""The compact view of a signal: what a card or a row of a list shows, without paths, readings or quotes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from domain.biology import DrugWarning, WarningKind
from domain.effect_direction import DirectionCall, combined_call
from domain.grades import CapCause
from domain.published import CurationClass, LabelRelationship
from domain.resolution import EntityKind
from domain.signals import Aspect, Tier, ValidationStatus
from domain.support import Basis, Level, SilenceReason, Support, Tag
from knowledge_graph.signals.matching import SignalMatch
from knowledge_graph.signals.views import SignalView


@dataclass(frozen=True, slots=True)
class SupportBrief:
    """Show `direction` wherever `tag` is shown. An empty `warnings` does not mean that the drug is safe.

    `supplied_by` names the knowledge tables' sources that the tag rests on. `direction_model_labelled` says that the
    direction would differ without statements that a language model wrote and no curator has accepted.
    """

    tag: Tag
    direction: DirectionCall
    level: Level | None
    reason: SilenceReason | None
    basis: Basis | None
    circular: bool | None
    via: tuple[str, ...]
    supplied_by: tuple[str, ...]
    direction_model_labelled: bool
    warnings: tuple[WarningKind, ...]


@dataclass(frozen=True, slots=True)
class SignalCard:
    """Show `notices` wherever the tier is shown. `drug_id` is set where the signal is about one drug.

    `curation_class` and `label_relationship` are Whel's own.
    """

    id: str
    alias: str | None
    drug: str
    drug_id: str | None
    kind: EntityKind | None
    condition: str
    condition_name: str
    tier: Tier | None
    score: float | None
    validation_status: ValidationStatus | None
    headline_aspect: Aspect | None
    notices: tuple[str, ...]
    cap_cause: CapCause | None
    contradiction_count: int
    curation_class: CurationClass | None
    label_relationship: LabelRelationship | None
    graph_support: SupportBrief
    match: SignalMatch | None


def warning_kinds(warnings: Iterable[DrugWarning], drug_ids: Collection[str]) -> tuple[WarningKind, ...]:
    """A boxed warning on pregnancy also counts as `teratogenicity`.

    The withdrawal of a salt or of another form is not the drug's own, so it counts as `other`.
    """
    kinds = []
    for warning in warnings:
        if warning.concerns_pregnancy:
            kinds.append(WarningKind.TERATOGENICITY)
        is_anothers = warning.kind is WarningKind.WITHDRAWN and warning.reported_for.id not in drug_ids
        kinds.append(WarningKind.OTHER if is_anothers else warning.kind)
    return tuple(dict.fromkeys(kinds))


def support_brief(support: Support) -> SupportBrief:
    reasons = support.direction.reasons
    without_model = combined_call(reason.call for reason in reasons if not reason.model_labelled)
    return SupportBrief(
        tag=support.tag,
        direction=support.direction.call,
        level=support.level,
        reason=support.reason,
        basis=support.basis,
        circular=support.circular,
        via=support.via,
        supplied_by=support.supplied_by,
        direction_model_labelled=without_model != combined_call(reason.call for reason in reasons),
        warnings=warning_kinds(support.warnings, support.drug.ids),
    )


def signal_card(view: SignalView) -> SignalCard:
    published = view.published
    return SignalCard(
        id=view.id,
        alias=view.alias,
        drug=view.drug,
        drug_id=view.resolution.ids[0] if view.resolution.kind is EntityKind.DRUG else None,
        kind=view.resolution.kind,
        condition=view.condition,
        condition_name=view.condition_name,
        tier=view.tier,
        score=view.score,
        validation_status=view.validation_status,
        headline_aspect=view.headline_aspect,
        notices=view.notices,
        cap_cause=view.cap_cause,
        contradiction_count=view.contradiction_count,
        curation_class=published.curation_class if published else None,
        label_relationship=published.indication.label_relationship if published and published.indication else None,
        graph_support=support_brief(view.graph_support),
        match=view.match,
    )
