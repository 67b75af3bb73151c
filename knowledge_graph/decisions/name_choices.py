"""What a reviewer says that a name is, checked against the registry before it is stored."""

from collections.abc import Sequence
from typing import Any

from domain.errors import InputError
from domain.resolution import ChoiceKind, EntityKind, Resolution
from domain.review_queue import Topic
from knowledge_graph.resolution.resolver import Resolver

Choice = dict[str, Any]


def choice_of(kind: ChoiceKind, labels: dict[str, str | None]) -> Choice:
    """The stored form of a decision on a name, from the label of each chosen id."""
    is_single = kind in (ChoiceKind.DRUG, ChoiceKind.CONDITION)
    if is_single and len(labels) != 1:
        raise InputError(f"A {kind} has one id, not {len(labels)}. Several drugs are a combination or a class.")
    if kind is ChoiceKind.COMBINATION and len(labels) < 2:
        raise InputError("A combination has two or more different drugs. Give each of them.")
    return {"kind": kind.value, "ids": sorted(labels), "names": [labels[curie] for curie in sorted(labels)]}


def choose(resolver: Resolver, topic: Topic, targets: Sequence[str], kind: ChoiceKind | None) -> Choice:
    """`targets` are ids, or names that resolve. One that is a class or a combination brings its members."""
    if kind is not None and (kind is ChoiceKind.CONDITION) != (topic is Topic.CONDITION_NAME):
        raise InputError(f"A {topic} cannot be of the kind {kind}. Leave the kind out.")
    if kind is ChoiceKind.NOT_A_DRUG:
        if targets:
            raise InputError("What is not_a_drug has no ids. Give the kind or the ids, not both.")
        return choice_of(kind, {})
    if not targets:
        raise InputError("An override needs `to`: an id or a name. For what is no drug, give the kind not_a_drug.")
    resolve = resolver.condition if topic is Topic.CONDITION_NAME else resolver.drug
    found = [_required(resolve(target)) for target in targets]
    labels = {curie: _label(resolve(curie)) for resolution in found for curie in resolution.ids}
    return choice_of(_kind(found, kind, topic), labels)


def _required(found: Resolution) -> Resolution:
    if not found.ids:
        nearest = ", ".join(candidate.id_and_label for candidate in found.candidates)
        remedy = f"Did you mean {nearest}?" if nearest else "Give an id that `whel resolve` knows."
        raise InputError(f"{found.name!r} cannot be chosen. {found.detail} {remedy}")
    return found


def _kind(found: Sequence[Resolution], stated: ChoiceKind | None, topic: Topic) -> ChoiceKind:
    if topic is Topic.CONDITION_NAME:
        return ChoiceKind.CONDITION
    if stated is None and len(found) > 1:
        raise InputError("Say what these drugs are: the kind combination (taken together) or class (any one of them).")
    kind = stated or ChoiceKind(str(found[0].kind))
    kinds = {resolution.kind for resolution in found}
    kinds |= {part.kind for resolution in found for part in resolution.components}
    if kind is ChoiceKind.COMBINATION and EntityKind.CLASS in kinds:
        raise InputError("A decided combination is made of single drugs, not classes. Give the drugs themselves.")
    return kind


def _label(found: Resolution) -> str | None:
    return found.enrichment.generic_name if found.enrichment else None
