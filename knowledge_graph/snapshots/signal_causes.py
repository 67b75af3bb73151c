"""Why one signal's support or grade changed."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from domain.grades import GradedSignal, intervention
from knowledge_graph.served import ServedGraph
from knowledge_graph.snapshots.edge_causes import edge_causes
from knowledge_graph.snapshots.results import Cause, CauseKind, Change
from knowledge_graph.snapshots.wording import differences

_Stated = dict[str, Any] | None


def support_causes(before: ServedGraph, after: ServedGraph, old: GradedSignal, new: GradedSignal) -> Iterator[Cause]:
    if old.condition.id != new.condition.id:
        yield _cause(CauseKind.CONDITION, "The condition", {"id": old.condition.id}, {"id": new.condition.id})
        return
    counts = [len(graph.biology.associations.get(new.condition.id, ())) for graph in (before, after)]
    if not all(counts):
        yield _cause(CauseKind.CONDITION, new.condition.name, *({"associated_genes": count} for count in counts))
        return
    if _meaning(old) != _meaning(new):
        yield _cause(CauseKind.RESOLUTION, f"The name {new.signal.drug!r}", _resolved(old), _resolved(new))
    for drug_id in new.resolution.ids:
        if drug_id in old.resolution.ids:
            yield from edge_causes(before, after, drug_id, new.condition.id)


def grade_causes(old: GradedSignal, new: GradedSignal) -> Iterator[Cause]:
    """A reading counts only if it makes the headline in either snapshot."""
    leads = (each.headline.reading for each in (old, new))
    for arm, aspect in dict.fromkeys((lead.arm, lead.aspect) for lead in leads if lead):
        if (was := _reading(old, arm, aspect)) != (now := _reading(new, arm, aspect)):
            yield _cause(CauseKind.READING, f"The {arm} {aspect} reading", was, now)
    if (was := _cap(old)) != (now := _cap(new)):
        yield _cause(CauseKind.CAP, f"The {(now or was or {})['rule']} cap", was, now)
    if (was := _stated_tier(old)) != (now := _stated_tier(new)):
        yield _cause(CauseKind.STATED_TIER, "The stated tier", was, now)


def _cause(kind: CauseKind, subject: str, before: _Stated, after: _Stated) -> Cause:
    return Cause(kind, Change.between(before, after), f"{subject}: {differences(before, after)}", before, after)


def _meaning(graded: GradedSignal) -> object:
    found = graded.resolution
    return found.status, intervention(found), {(part.kind, frozenset(part.ids)) for part in found.components}


def _resolved(graded: GradedSignal) -> _Stated:
    found = graded.resolution
    return {"status": found.status, "kind": found.kind, "ids": found.ids, "method": found.method}


def _reading(graded: GradedSignal, arm: str, aspect: str) -> _Stated:
    alike = [each for each in graded.readings if (each.reading.arm, each.reading.aspect) == (arm, aspect)]
    best = max(alike, key=lambda each: (each.reading is graded.headline.reading, each.score), default=None)
    return {**asdict(best.reading.dimensions), "band": best.reading.band, "score": best.score} if best else None


def _cap(graded: GradedSignal) -> _Stated:
    cap = graded.headline.cap
    return {"rule": cap.rule, "tier": graded.headline.tier, "reason": cap.reason} if cap else None


def _stated_tier(graded: GradedSignal) -> _Stated:
    return {"tier": graded.headline.tier} if graded.headline.tier and not graded.readings else None
