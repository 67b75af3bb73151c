"""What else a decision on a drug's name settles.

The resolver also applies a decision to other spellings, to the name with a dose, and to mixtures that hold it. The
only sure way to know which is to ask it, with the decision and without.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from domain.identifiers import fold, parse_drug_id
from domain.resolution import ChoiceKind, ResolutionStatus
from domain.review_queue import ReviewItem, Topic
from knowledge_graph.decisions.pending import live_resolutions
from knowledge_graph.resolution.gate import standing_decisions
from knowledge_graph.service import Service

_Choices = Mapping[str, Any]
_WORD = re.compile(r"[^\W\d_]{3,}")


def also_settled(service: Service, decided: Sequence[ReviewItem]) -> list[str]:
    """The other names whose meaning follows from these standing decisions."""
    keys = {item.key for item in decided if item.topic is Topic.DRUG_NAME and item.decision}
    if not keys or service.workspace.snapshots.current_id() is None:
        return []
    others = _similar_names(service, keys)
    if not others:
        return []
    choices = _standing_choices(service)
    return _changed(service, others, before=_without(choices, keys), after=choices)


def would_also_settle(service: Service, item: ReviewItem) -> list[str]:
    """The same before the choice is known. Which drug is chosen makes no difference to what follows it."""
    if item.decision:
        return also_settled(service, [item])
    others = _similar_names(service, {item.key})
    if not others:
        return []
    choices = _standing_choices(service)
    return _changed(service, others, before=choices, after={**choices, item.key: _stand_in(service, item)})


def settling_decision(service: Service, item: ReviewItem) -> str | None:
    """The decided name that will settle this open one at the next build, if there is one."""
    choices = _standing_choices(service)
    similar = [key for key in choices if _share_a_word(key, item.key)]
    for key in similar:
        if _changed(service, [item.text], before=_without(choices, {key}), after=choices):
            return key
    return None


def _standing_choices(service: Service) -> _Choices:
    choices: _Choices = standing_decisions(service.workspace.review).get(Topic.DRUG_NAME, {})
    return choices


def _without(choices: _Choices, keys: set[str]) -> _Choices:
    return {key: choice for key, choice in choices.items() if key not in keys}


def _stand_in(service: Service, item: ReviewItem) -> dict[str, Any]:
    ids = [candidate.id for candidate in item.candidates]
    ids += [drug_id for found in live_resolutions(service) for drug_id in found.ids]
    drug_id = next(filter(parse_drug_id, ids), None)  # a candidate may be a class or a brand, which has none
    return {"kind": ChoiceKind.DRUG, "ids": [drug_id]} if drug_id else {"kind": ChoiceKind.NOT_A_DRUG, "ids": []}


def _similar_names(service: Service, keys: set[str]) -> list[str]:
    """The names of signals and of the queue that are worth asking the resolver about."""
    names = {fold(found.name): found.name for found in live_resolutions(service)}
    names |= {item.key: item.text for item in service.workspace.review.items(Topic.DRUG_NAME)}
    together = " ".join(keys)
    return [name for key, name in sorted(names.items()) if key not in keys and _share_a_word(together, key)]


def _share_a_word(first: str, second: str) -> bool:
    """Generously: a word may be part of a longer one, and a name without words, such as MK-7, is like any other."""
    first_words = _WORD.findall(first)
    second_words = _WORD.findall(second)
    if not first_words or not second_words:
        return True
    return any(word in first for word in second_words) or any(word in second for word in first_words)


def _changed(service: Service, names: Iterable[str], *, before: _Choices, after: _Choices) -> list[str]:
    without = service.resolver().with_decisions({Topic.DRUG_NAME: before})
    decided = service.resolver().with_decisions({Topic.DRUG_NAME: after})
    changed = []
    for name in names:
        old = without.drug(name)
        new = decided.drug(name)
        if new.status is not ResolutionStatus.NEEDS_REVIEW and (old.status, old.ids) != (new.status, new.ids):
            changed.append(name)
    return changed
