"""What else a decision on a drug's name settles.

The resolver also applies a decision to other spellings, to the name with a dose, and to mixtures that hold it. The
only sure way to know which is to ask it, with the decision and without.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from domain.identifiers import fold, parse_drug_id
from domain.resolution import ChoiceKind, Resolution, ResolutionStatus
from domain.review_queue import ReviewItem, Topic
from knowledge_graph.decisions.pending import live_resolutions
from knowledge_graph.resolution.gate import standing_decisions
from knowledge_graph.resolution.tokens import key_of, tokenise
from knowledge_graph.service import Service

_Choices = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class _KnownNames:
    """The names of the signals and of the queue, and what stands on them. Both go by the folded name."""

    as_written: Mapping[str, str]
    choices: _Choices


def also_settled(service: Service, decided: Sequence[ReviewItem]) -> list[str]:
    """The other names whose meaning follows from these standing decisions."""
    keys = {item.key for item in decided if item.topic is Topic.DRUG_NAME and item.decision}
    if not keys or service.workspace.snapshots.current_id() is None:
        return []
    known = _known_names(service)
    before = _without(known.choices, keys)
    return [name for name in _holding(known, keys) if _is_settled(service, name, before=before, after=known.choices)]


def would_also_settle(service: Service, item: ReviewItem) -> list[str]:
    """The same before the choice is known. Which drug is chosen makes no difference to what follows it."""
    if item.decision:
        return also_settled(service, [item])
    known = _known_names(service)
    others = _holding(known, {item.key})
    if not others:
        return []
    after = {**known.choices, item.key: _stand_in(service, item)}
    return [name for name in others if _is_settled(service, name, before=known.choices, after=after)]


def settling_decision(service: Service, item: ReviewItem) -> str | None:
    """The decided name that will settle this open one at the next build, if there is one."""
    known = _known_names(service)
    choices = _bearing_on(known.choices, item.text)
    for key in choices:
        if _is_settled(service, item.text, before=_without(choices, {key}), after=choices):
            return known.as_written[key]
    return None


def _known_names(service: Service) -> _KnownNames:
    """A page asks for each of its items, so the queue is read again only once it has changed."""
    return _known_names_at(service, service.workspace.review.revision(), service.workspace.snapshots.current_id())


@lru_cache(maxsize=1)
def _known_names_at(service: Service, *_state: object) -> _KnownNames:
    queue = service.workspace.review
    choices = standing_decisions(queue).get(Topic.DRUG_NAME, {})
    as_written = {fold(found.name): found.name for found in live_resolutions(service)}
    as_written |= {item.key: item.text for item in queue.items(Topic.DRUG_NAME)}
    return _KnownNames(as_written, choices)


@lru_cache(maxsize=100_000)
def _spelling(name: str) -> str:
    """What the resolver compares: a decision can apply only to a name whose spelling holds the decided one's."""
    return key_of(tokenise(name))


def _holding(known: _KnownNames, decided_keys: set[str]) -> list[str]:
    spellings = {_spelling(key) for key in decided_keys}
    others = {name: _spelling(key) for key, name in known.as_written.items() if key not in decided_keys}
    return sorted(name for name, whole in others.items() if any(spelling in whole for spelling in spellings))


def _bearing_on(choices: _Choices, name: str) -> _Choices:
    whole = _spelling(name)
    return {key: choice for key, choice in choices.items() if _spelling(key) in whole}


def _without(choices: _Choices, keys: set[str]) -> _Choices:
    return {key: choice for key, choice in choices.items() if key not in keys}


def _stand_in(service: Service, item: ReviewItem) -> dict[str, Any]:
    ids = [candidate.id for candidate in item.candidates]
    ids += [drug_id for found in live_resolutions(service) for drug_id in found.ids]
    drug_id = next(filter(parse_drug_id, ids), None)  # a candidate may be a class or a brand, which has none
    return {"kind": ChoiceKind.DRUG, "ids": [drug_id]} if drug_id else {"kind": ChoiceKind.NOT_A_DRUG, "ids": []}


def _is_settled(service: Service, name: str, *, before: _Choices, after: _Choices) -> bool:
    def resolved(choices: _Choices) -> Resolution:
        return service.resolver().with_decisions({Topic.DRUG_NAME: _bearing_on(choices, name)}).drug(name)

    new = resolved(after)
    if new.status is ResolutionStatus.NEEDS_REVIEW:
        return False
    old = resolved(before)
    return (old.status, old.ids) != (new.status, new.ids)
