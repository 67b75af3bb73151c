"""Whose signal it is: that of the drug asked about, or of its class, a combination, a member or an ingredient."""

from dataclasses import dataclass
from enum import StrEnum

from domain.grades import GradedSignal
from domain.identifiers import fold
from domain.resolution import EntityKind, Resolution
from knowledge_graph.served import ServedGraph


class SignalRelation(StrEnum):
    """What the signal is about, seen from what was asked for. The closest come first."""

    SAME = "same"
    FORM = "form"
    MEMBER = "member"
    INGREDIENT = "ingredient"
    COMBINATION = "combination"
    CLASS = "class"
    TARGET = "target"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class SignalMatch:
    """Why a signal is in a list. Show `note`: the evidence of a class or a member is not the drug's own."""

    relation: SignalRelation
    note: str | None = None

    @property
    def distance(self) -> int:
        return list(SignalRelation).index(self.relation)


SAME = SignalMatch(SignalRelation.SAME)

_NOTES = {
    SignalRelation.FORM: "The signal of another form of {name}.",
    SignalRelation.MEMBER: "The signal of a member of {name}, not of the whole class.",
    SignalRelation.INGREDIENT: "The signal of an ingredient of {name}, not of the whole combination.",
    SignalRelation.COMBINATION: "The signal of a combination, not of {name} alone.",
    SignalRelation.CLASS: "The signal of a class, not of {name} itself.",
}


class DrugMatcher:
    def __init__(self, graph: ServedGraph, asked: Resolution) -> None:
        self._resolver = graph.resolver
        self._asked = asked
        self._ids = frozenset(asked.ids)
        self._form_ids = self._ids | {form.id for key in asked.ids for form in graph.biology.forms.get(key, ())}
        self._name = graph.drugs[asked.ids[0]].name.lower() if asked.kind is EntityKind.DRUG else asked.name

    def match(self, graded: GradedSignal) -> SignalMatch | None:
        relation = self._relation(graded)
        if relation is None:
            return None
        return (
            SAME if relation is SignalRelation.SAME else SignalMatch(relation, _NOTES[relation].format(name=self._name))
        )

    def _relation(self, graded: GradedSignal) -> SignalRelation | None:
        theirs = frozenset(graded.resolution.ids)
        if fold(graded.signal.drug) == fold(self._asked.name):
            return SignalRelation.SAME
        if not theirs & self._form_ids:
            return None
        is_class = graded.resolution.kind is EntityKind.CLASS
        if theirs == self._ids and is_class == (self._asked.kind is EntityKind.CLASS):
            return SignalRelation.SAME
        if graded.resolution.kind is EntityKind.DRUG is self._asked.kind:
            return SignalRelation.FORM
        if theirs >= self._ids and graded.resolution.kind is not EntityKind.DRUG:
            return SignalRelation.CLASS if is_class else SignalRelation.COMBINATION
        return self._as_part(graded.resolution)

    def _as_part(self, found: Resolution) -> SignalRelation | None:
        """A regimen such as HRT is a class with several parts: an estrogen alone is its ingredient, not its member."""
        asked_parts = [set(part.ids) for part in self._resolver.components(self._asked)]
        their_parts = [set(part.ids) for part in self._resolver.components(found)]
        is_within = self._ids.issuperset(found.ids)
        parts_held = sum(any(theirs <= asked for theirs in their_parts) for asked in asked_parts)
        # Two parts make an instance of a regimen, which may list alternatives as further parts.
        if self._asked.kind is EntityKind.CLASS and parts_held >= min(2, len(asked_parts)):
            is_member = is_within and len(their_parts) == parts_held
            return SignalRelation.MEMBER if is_member else SignalRelation.COMBINATION
        return SignalRelation.INGREDIENT if is_within else None


def target_ids(graph: ServedGraph, graded: GradedSignal) -> set[str]:
    """The genes that the signal's drug, or any member of its class or combination, acts on."""
    targets = graph.biology.targets
    return {targeting.gene_id for drug_id in graded.resolution.ids for targeting in targets.get(drug_id, ())}
