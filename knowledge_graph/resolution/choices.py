"""Reviewers' decisions as answers, checked against the registry of the day."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from domain.resolution import ChoiceKind, Resolution, ReviewReason, lapse_notice
from knowledge_graph.resolution.outcomes import combination, drug_class, is_resolved, not_a_drug, to_review

METHOD = "review"


def chosen(name: str, choice: Mapping[str, Any], by_id: Callable[[str], Resolution]) -> Resolution:
    """What a standing decision makes of a name. If any of its ids is gone, none of them is used."""
    if not choice:
        return replace(to_review(ReviewReason.NO_MATCH, "A reviewer found no identifier for this name."), method=METHOD)
    if choice["kind"] == ChoiceKind.NOT_A_DRUG:
        return not_a_drug(name, METHOD, "A reviewer decided that this is no drug.")
    parts = [by_id(curie) for curie in choice["ids"]]
    if not all(map(is_resolved, parts)):
        return to_review(ReviewReason.DEPRECATED, lapse_notice(choice["ids"]))
    if choice["kind"] == ChoiceKind.COMBINATION:
        return combination(parts, METHOD)
    if choice["kind"] == ChoiceKind.CLASS:
        return drug_class(name, {part.ids[0] for part in parts}, METHOD)
    return replace(parts[0], method=METHOD, detail=None)
