"""The direction of effect: what a treatment does to its targets, set against what the condition wants."""

from collections.abc import Iterable, Sequence, Set

from domain.biology import Biology, Named
from domain.effect_direction import DirectionCall, DirectionReason, EffectDirection, TargetEffect, combined_call
from domain.resolution import Component
from domain.wording import listed
from knowledge_graph.support.forms import with_forms
from knowledge_graph.support.net_effects import Action, DrugActions
from knowledge_graph.support.wanted_effects import MOVES, WantedEffect, WantedEffects

_PARTICIPLES = {TargetEffect.RAISES: "raised", TargetEffect.LOWERS: "lowered"}


class Directions:
    """The direction rule for one condition."""

    def __init__(self, biology: Biology, actions: DrugActions, condition_id: str) -> None:
        self._biology = biology
        self._actions = actions
        self.wanted = WantedEffects(biology, actions, condition_id)

    def of_drug(self, drug_id: str, left_out: Set[str] | None = None) -> EffectDirection:
        """`left_out` are the drugs that are no evidence for this one: by default, itself and its other forms."""
        if left_out is None:
            left_out = with_forms(self._biology, [drug_id])
        return self._of_drugs([drug_id], left_out)

    def of_treatment(self, components: Sequence[Component]) -> EffectDirection:
        """The direction of a class, or of several drugs or classes that are taken together."""
        drug_ids = sorted({drug_id for component in components for drug_id in component.ids})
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

    def of_all_drugs(self) -> dict[DirectionCall, set[str]]:
        """The drugs that get each call from `of_drug`, found at once and without reasons. The rest are unknown."""
        aligned: set[str] = set()
        opposed: set[str] = set()
        for (gene_id, effect), not_for in self.wanted.moves.items():
            aligned |= self._actions.drugs_that(effect, gene_id) - not_for
            opposed |= self._actions.drugs_that(effect.opposite, gene_id) - not_for
        mixed = aligned & opposed
        return {
            DirectionCall.ALIGNED: aligned - mixed,
            DirectionCall.OPPOSED: opposed - mixed,
            DirectionCall.MIXED: mixed,
        }

    def _of_drugs(self, drug_ids: Sequence[str], left_out: Set[str]) -> EffectDirection:
        # Members that act alike share their reasons, so that a class does not repeat them for each.
        acting_drugs: dict[Action, list[Named]] = {}
        for drug_id in drug_ids:
            for action in self._actions.of(drug_id):
                acting_drugs.setdefault(action, []).append(self._biology.drugs[drug_id])

        reasons = [
            self._reason(action, drugs, wanted)
            for action, drugs in acting_drugs.items()
            if action.effect in MOVES
            for wanted in self.wanted.on(action.gene_id, left_out)
        ]
        if not reasons:
            return unknown_direction(self._why_unknown(list(acting_drugs)))
        reasons.sort(key=lambda reason: (reason.call is not DirectionCall.OPPOSED, reason.gene))
        return EffectDirection(combined_call(reason.call for reason in reasons), tuple(reasons))

    def _reason(self, action: Action, acting_drugs: Sequence[Named], wanted: WantedEffect) -> DirectionReason:
        symbol = self._symbol(action)
        agrees = action.effect is wanted.effect

        names = listed(sorted(drug.name.lower() for drug in acting_drugs), shown=3)
        what_it_does = f"{symbol} is {_PARTICIPLES[action.effect]} by {names}"
        if action.notes:
            what_it_does += f" ({'; '.join(action.notes)})"
        what_helps = (
            "which is the direction that helps" if agrees else f"but it helps to have it {_PARTICIPLES[wanted.effect]}"
        )
        return DirectionReason(
            call=DirectionCall.ALIGNED if agrees else DirectionCall.OPPOSED,
            summary=f"{what_it_does}, {what_helps}: {wanted.finding}.",
            gene=symbol,
            acting_drugs=tuple(acting_drugs),
            action=action.effect,
            wanted=wanted.effect,
            kind=wanted.kind,
            drugs=wanted.drugs,
            source=wanted.source,
            citation=wanted.citation,
            model_labelled=wanted.model_labelled,
        )

    def _why_unknown(self, actions: Sequence[Action]) -> str:
        if not actions:
            return "The sources give no human target, so there is no action to judge."

        moves = [action for action in actions if action.effect in MOVES]
        if not moves:
            notes = [note for action in actions for note in action.notes]
            why = notes[0] if notes else "the action type gives no direction"
            return f"The action on {self._symbols(actions)} counts as neither raising nor lowering: {why}."

        self_evident = [action for action in moves if self.wanted.on(action.gene_id)]
        if self_evident:
            return (
                f"The evidence on {self._symbols(self_evident)} needs the approval of the treatment itself, "
                "or of another form of it, and a treatment cannot vouch for itself."
            )
        return (
            "No approved drug, genetic finding or supplied statement is enough to show which way "
            f"{self._symbols(moves)} should be moved in this condition."
        )

    def _symbol(self, action: Action) -> str:
        return self._biology.genes[action.gene_id].name

    def _symbols(self, actions: Iterable[Action]) -> str:
        return listed(sorted({self._symbol(action) for action in actions}), shown=4)


def unknown_direction(why: str) -> EffectDirection:
    return EffectDirection(DirectionCall.UNKNOWN, (DirectionReason(call=DirectionCall.UNKNOWN, summary=why),))
