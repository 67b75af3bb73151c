"""The support rule.

A drug is supported if a path leads from one of its targets to the condition. A class is supported if at least half of
its members with a known target are. A combination or a regimen is supported if one of its components is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.drugs import Drug
from domain.effect_direction import EffectDirection
from domain.identifiers import local_id
from domain.resolution import Component, EntityKind, Resolution, ResolutionStatus
from domain.support import (
    NOT_INDEPENDENT,
    Basis,
    Level,
    Outcome,
    Ruling,
    SilenceReason,
    SupportingMechanism,
    Tag,
    Thresholds,
    ruling_fields,
)
from knowledge_graph.support import wording
from knowledge_graph.support.basis import best_basis
from knowledge_graph.support.direction import unknown_direction
from knowledge_graph.support.forms import with_forms
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.paths import PathFinder, Route


@dataclass(frozen=True, kw_only=True)
class RulingWithPaths(Ruling):
    """`routes` and `mechanisms` are those of the drugs that are supported at the closest level, best first."""

    members: tuple[Outcome, ...] = ()
    mechanisms: tuple[SupportingMechanism, ...] = ()
    routes: Sequence[Route] = ()


class Rule:
    """The rule for one condition, or for one of its proxies."""

    def __init__(
        self,
        index: SupportIndex,
        registry: Mapping[str, Drug],
        condition_id: str,
        thresholds: Thresholds,
    ) -> None:
        self._biology = index.biology
        self._index = index
        self._registry = registry
        self._condition_id = condition_id
        self._linked = index.linked_genes(condition_id, thresholds)
        self._levels = index.drug_levels(condition_id, thresholds)
        self._directions = index.directions(condition_id)

    def path_finder(self, asked_ids: Sequence[str]) -> PathFinder:
        return PathFinder(self._index, self._condition_id, self._linked, asked_ids)

    def apply(self, resolution: Resolution, components: Sequence[Component]) -> RulingWithPaths:
        """`components` are the parts of a class or combination that are taken together. One drug needs none."""
        if resolution.status is not ResolutionStatus.RESOLVED:
            return self._on_no_drug(resolution.status)
        if resolution.kind is EntityKind.DRUG:
            return self.on_drug(resolution.ids[0], self.path_finder(resolution.ids))
        return self._on_group(resolution, components)

    def on_drug(self, drug_id: str, paths: PathFinder) -> RulingWithPaths:
        """One drug, alone or as one of the members that `paths` was made for."""
        direction = self._directions.of_drug(drug_id, left_out=with_forms(self._biology, paths.asked_ids))
        level = self._levels.level_of(drug_id)
        if level is None:
            return self._silent(self._why_no_path([drug_id]), direction)

        routes = list(paths.routes(drug_id, level))
        evidence = [paths.evidence(route) for route in routes]
        basis = best_basis(found.basis for found in evidence)
        circular = basis in NOT_INDEPENDENT and any(found.circular for found in evidence)
        return self._supported(
            paths,
            routes,
            basis=basis,
            circular=circular if level is Level.TARGET else None,
            direction=direction,
        )

    def _on_no_drug(self, status: ResolutionStatus) -> RulingWithPaths:
        reason = SilenceReason.NOT_A_DRUG if status is ResolutionStatus.NOT_A_DRUG else SilenceReason.UNRESOLVED
        direction = unknown_direction(f"There is no action to judge: {wording.SILENCES[reason]}.")
        return self._silent(reason, direction)

    def _on_group(self, resolution: Resolution, components: Sequence[Component]) -> RulingWithPaths:
        direction = self._directions.of_treatment(components)
        paths = self.path_finder(resolution.ids)
        rulings = {drug_id: self.on_drug(drug_id, paths) for drug_id in resolution.ids}
        members = {drug_id: self._as_member(drug_id, ruling) for drug_id, ruling in rulings.items()}

        supported_components = [component for component in components if self._is_supported(component)]
        if not supported_components:
            some_are_linked = any(member.level for member in members.values())
            reason = SilenceReason.TOO_FEW_MEMBERS_LINKED if some_are_linked else self._why_no_path(resolution.ids)
            return self._silent(reason, direction, members=tuple(members.values()))

        counted_ids = {drug_id for component in supported_components for drug_id in component.ids}
        supporters = [member for member in members.values() if member.level and member.id in counted_ids]
        best = min(supporters, key=_strength)
        closest = [member for member in supporters if member.level is best.level]
        if resolution.kind is EntityKind.COMBINATION:
            whose = wording.from_drugs(closest)
        elif len(components) > 1:
            whose = wording.from_components(supported_components, closest)
        else:
            whose = wording.from_members(list(members.values()))
        return self._supported(
            paths,
            [route for member in closest for route in rulings[member.id].routes],
            basis=best.basis,
            circular=best.circular,
            direction=direction,
            members=tuple(members.values()),
            whose=whose,
        )

    def _is_supported(self, component: Component) -> bool:
        """A single drug is a class of one."""
        targeted = [drug_id for drug_id in component.ids if drug_id in self._biology.targets]
        linked = [drug_id for drug_id in targeted if self._levels.level_of(drug_id)]
        return bool(linked) and 2 * len(linked) >= len(targeted)

    def _why_no_path(self, drug_ids: Sequence[str]) -> SilenceReason:
        if not any(drug_id in self._biology.targets for drug_id in drug_ids):
            return SilenceReason.DRUG_HAS_NO_KNOWN_TARGET
        if self._linked.all_below_threshold:
            return SilenceReason.ASSOCIATIONS_BELOW_THRESHOLD
        return SilenceReason.NO_PATH

    def _as_member(self, drug_id: str, ruling: Ruling) -> Outcome:
        name = self._registry[drug_id].name if drug_id in self._registry else local_id(drug_id)
        return Outcome(id=drug_id, name=name, **ruling_fields(ruling))

    def _supported(
        self,
        paths: PathFinder,
        routes: Sequence[Route],
        *,
        basis: Basis | None,
        circular: bool | None,
        direction: EffectDirection,
        members: tuple[Outcome, ...] = (),
        whose: str | None = None,
    ) -> RulingWithPaths:
        routes = sorted(routes, key=paths.rank)
        level = routes[0].level
        mechanisms = paths.mechanisms(routes)
        supplied_by = tuple(sorted({row.source for route in routes for row in route.supplied}))
        summary = wording.support_summary(
            mechanisms=mechanisms, level=level, whose=whose, circular=circular, supplied_by=supplied_by
        )
        return RulingWithPaths(
            tag=Tag.SUPPORTS,
            level=level,
            reason=None,
            via=tuple(sorted({symbol for mechanism in mechanisms for symbol in mechanism.genes})),
            basis=basis,
            circular=circular,
            background_rate=self._levels.background_rate(level),
            summary=wording.with_caution(summary, direction),
            direction=direction,
            supplied_by=supplied_by,
            members=members,
            mechanisms=mechanisms,
            routes=routes,
        )

    def _silent(
        self, reason: SilenceReason, direction: EffectDirection, members: tuple[Outcome, ...] = ()
    ) -> RulingWithPaths:
        if not self._linked.gene_ids:
            # No drug could have been supported, so whatever was asked about is not the cause.
            reason = SilenceReason.CONDITION_NOT_IN_SOURCE
        return RulingWithPaths(
            tag=Tag.SILENT,
            level=None,
            reason=reason,
            via=(),
            basis=None,
            circular=None,
            background_rate=self._levels.background_rate(None),
            summary=wording.with_caution(wording.silence_summary(reason, members), direction),
            direction=direction,
            supplied_by=(),
            members=members,
        )


def _strength(member: Outcome) -> tuple[int, int, bool]:
    """Lower is stronger: the closest level, then the best basis, then support that is not circular."""
    level = list(Level).index(member.level or Level.PATHWAY)
    basis = list(Basis).index(member.basis or Basis.NONE)
    return level, basis, bool(member.circular)
