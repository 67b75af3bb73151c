"""The direction of effect: what a treatment does to its targets, set against what the condition wants."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from domain.biology import Biology, Named
from domain.effect_direction import DirectionCall, DirectionReason, EffectDirection, TargetEffect, combined_call
from domain.resolution import Component
from domain.wording import listed
from knowledge_graph.support.net_effects import NetEffect, NetEffects
from knowledge_graph.support.wanted_effects import WantedEffect, WantedEffects

_SHOWN_FIRST = (DirectionCall.OPPOSED, DirectionCall.ALIGNED)
_PARTICIPLES = {TargetEffect.RAISES: "raised", TargetEffect.LOWERS: "lowered"}


class _Action(NamedTuple):
    gene_id: str
    net: NetEffect


class Directions:
    """The direction rule for one condition."""

    def __init__(self, biology: Biology, net_effects: NetEffects, condition_id: str) -> None:
        self._biology = biology
        self._net_effects = net_effects
        self.wanted = WantedEffects(biology, net_effects, condition_id)

    def of_drug(self, drug_id: str, left_out: Set[str] | None = None) -> EffectDirection:
        """`left_out` are the drugs that are no evidence for this one: by default, itself and its other forms."""
        return self._of_drugs([drug_id], with_forms(self._biology, [drug_id]) if left_out is None else left_out)

    def of_treatment(self, components: Sequence[Component]) -> EffectDirection:
        """The direction of a drug, a class, or several that are taken together."""
        drug_ids = list(dict.fromkeys(drug_id for component in components for drug_id in component.ids))
        direction = self._of_drugs(drug_ids, with_forms(self._biology, drug_ids))
        if direction.call is not DirectionCall.OPPOSED:
            return direction

        # The estrogen of an add-back regimen is opposed, but the component beside it may be there to outweigh it.
        opposed_ids = {drug.id for reason in direction.reasons for drug in reason.acting_drugs}
        unjudged = [component.name.lower() for component in components if opposed_ids.isdisjoint(component.ids)]
        if not unjudged:
            return direction
        summary = f"No direction is known for {listed(unjudged)}, so the treatment as a whole is not called opposed."
        caution = DirectionReason(call=DirectionCall.UNKNOWN, summary=summary)
        return EffectDirection(DirectionCall.MIXED, (*direction.reasons, caution))

    def _of_drugs(self, drug_ids: Sequence[str], left_out: Set[str]) -> EffectDirection:
        actions = self._actions(drug_ids)
        reasons = [
            self._reason(action, acting_drugs, wanted)
            for action, acting_drugs in actions.items()
            if action.net.effect is not TargetEffect.OTHER
            for wanted in self.wanted.on(action.gene_id, left_out)
        ]
        if not reasons:
            return unknown_direction(self._why_unknown(list(actions), left_out))
        reasons.sort(key=lambda reason: (_SHOWN_FIRST.index(reason.call), reason.gene))
        return EffectDirection(combined_call(reason.call for reason in reasons), tuple(reasons))

    def _actions(self, drug_ids: Sequence[str]) -> dict[_Action, list[Named]]:
        """Members that act alike are grouped, so that a class does not repeat one reason for each of them."""
        actions: dict[_Action, list[Named]] = defaultdict(list)
        for drug_id in drug_ids:
            own_actions = {
                _Action(targeting.gene_id, self._net_effects.of(self._biology, drug_id, targeting)): None
                for targeting in self._biology.targets.get(drug_id, ())
            }
            for action in own_actions:
                actions[action].append(self._biology.drugs[drug_id])
        return actions

    def _reason(self, action: _Action, acting_drugs: Sequence[Named], wanted: WantedEffect) -> DirectionReason:
        symbol = self._symbol(action)
        effect = action.net.effect
        agrees = effect is wanted.effect

        names = listed(sorted(drug.name.lower() for drug in acting_drugs), shown=3)
        exception = f" ({action.net.why})" if action.net.why else ""
        summary = (
            f"{symbol} is {_PARTICIPLES[effect]} by {names}{exception}, "
            f"{'and' if agrees else 'but'} it helps to have it {_PARTICIPLES[wanted.effect]}: {wanted.finding}."
        )
        return DirectionReason(
            call=DirectionCall.ALIGNED if agrees else DirectionCall.OPPOSED,
            summary=summary,
            gene=symbol,
            acting_drugs=tuple(acting_drugs),
            action=effect,
            wanted=wanted.effect,
            kind=wanted.kind,
            drugs=wanted.drugs,
            source=wanted.source,
            citation=wanted.citation,
            model_labelled=wanted.model_labelled,
        )

    def _why_unknown(self, actions: Sequence[_Action], left_out: Set[str]) -> str:
        if not actions:
            return "The sources give no human target, so there is no action to judge."

        directed = [action for action in actions if action.net.effect is not TargetEffect.OTHER]
        if not directed:
            explained = [action.net.why for action in actions if action.net.why]
            why = explained[0] if explained else "the action type gives no direction"
            return f"The action on {self._symbols(actions)} neither raises nor lowers it: {why}."

        own_evidence = [action for action in directed if self.wanted.on(action.gene_id)]
        if own_evidence:
            return (
                f"The evidence on {self._symbols(own_evidence)} rests on the approval of what was asked about, "
                "or of another form of it, and a drug cannot vouch for itself."
            )
        return (
            "No other approved drug, genetic finding or supplied statement shows which way "
            f"{self._symbols(directed)} should be moved in this condition."
        )

    def _symbol(self, action: _Action) -> str:
        return self._biology.genes[action.gene_id].name

    def _symbols(self, actions: Iterable[_Action]) -> str:
        return listed(sorted({self._symbol(action) for action in actions}), shown=4)


def unknown_direction(why: str) -> EffectDirection:
    return EffectDirection(DirectionCall.UNKNOWN, (DirectionReason(call=DirectionCall.UNKNOWN, summary=why),))


def with_forms(biology: Biology, drug_ids: Iterable[str]) -> frozenset[str]:
    """The drugs with their esters, prodrugs and active forms, which are no independent evidence for them."""
    own = frozenset(drug_ids)
    return own.union(form.id for drug_id in own for form in biology.forms.get(drug_id, ()))
