"""Why one signal's support or grade changed."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from domain.grades import EXCLUDED, GradedSignal, intervention
from domain.support import DEFAULT_THRESHOLDS, SilenceReason
from knowledge_graph.snapshots.direction_causes import SignalIn, direction_causes
from knowledge_graph.snapshots.edge_causes import edge_causes
from knowledge_graph.snapshots.results import Cause, CauseKind
from knowledge_graph.snapshots.wording import cause_of

_Properties = dict[str, Any]


def support_causes(before: SignalIn, after: SignalIn, *, tag_changed: bool, direction_changed: bool) -> Iterator[Cause]:
    """`tag_changed` stands for the tag, its level, reason and basis, and its circularity."""
    old = before.graded
    new = after.graded
    if old.condition.id != new.condition.id:
        yield cause_of(CauseKind.CONDITION, "The condition", {"id": old.condition.id}, {"id": new.condition.id})
        return

    if _meaning(old) != _meaning(new):
        yield cause_of(CauseKind.RESOLUTION, f"The name {new.signal.drug!r}", _resolved(old), _resolved(new))
    kept_ids = [drug_id for drug_id in new.resolution.ids if drug_id in old.resolution.ids]

    causes: list[Cause] = []
    if tag_changed:
        causes += _condition_causes(before, after)
        for drug_id in kept_ids:
            causes += edge_causes(before.graph, after.graph, drug_id, new.condition.id, kept_ids)
    if direction_changed:
        causes += direction_causes(before, after)
    yield from causes

    # A drug's forms decide which drugs may vouch for it, which no edge shows.
    if not any(cause.kind is CauseKind.EDGE for cause in causes) and _forms(before, kept_ids) != _forms(
        after, kept_ids
    ):
        yield cause_of(CauseKind.FORMS, "The drug's other forms", _forms(before, kept_ids), _forms(after, kept_ids))


def grade_causes(old: GradedSignal, new: GradedSignal) -> Iterator[Cause]:
    """A reading counts only if it makes the headline in either snapshot."""
    headlines = [reading for reading in (old.headline.reading, new.headline.reading) if reading]
    for arm, aspect in dict.fromkeys((reading.arm, reading.aspect) for reading in headlines):
        was = _reading(old, arm, aspect)
        now = _reading(new, arm, aspect)
        if was != now:
            yield cause_of(CauseKind.READING, f"The {arm} {aspect} reading", was, now)

    cap = new.headline.cap or old.headline.cap
    if cap and _cap(old) != _cap(new):
        yield cause_of(CauseKind.CAP, f"The {cap.rule} cap", _cap(old), _cap(new))
    if _stated_tier(old) != _stated_tier(new):
        yield cause_of(CauseKind.STATED_TIER, "The stated tier", _stated_tier(old), _stated_tier(new))
    if _marks(old) != _marks(new):
        yield cause_of(CauseKind.SIGNAL, "The signal's own marks", _marks(old), _marks(new))


def _condition_causes(before: SignalIn, after: SignalIn) -> Iterator[Cause]:
    """The two reasons for silence that lie with the condition, whatever the drug."""
    reasons = {side.graph.support_of(side.graded).reason for side in (before, after)}
    name = after.graded.condition.name
    if SilenceReason.CONDITION_NOT_IN_SOURCE in reasons:
        yield cause_of(CauseKind.CONDITION, name, _gene_count(before), _gene_count(after))
    elif reasons == {SilenceReason.ASSOCIATIONS_BELOW_THRESHOLD, SilenceReason.NO_PATH}:
        yield cause_of(CauseKind.CONDITION, name, _gene_strength(before), _gene_strength(after))


def _gene_count(side: SignalIn) -> _Properties:
    linked = side.graph.index.linked_genes(side.graded.condition.id, DEFAULT_THRESHOLDS)
    return {"associated_genes": len(linked.gene_ids)}


def _gene_strength(side: SignalIn) -> _Properties:
    linked = side.graph.index.linked_genes(side.graded.condition.id, DEFAULT_THRESHOLDS)
    return {"all_genes_below_threshold": linked.all_below_threshold}


def _forms(side: SignalIn, drug_ids: list[str]) -> _Properties:
    forms = side.graph.biology.forms
    return {"forms": tuple(sorted({form.name for drug_id in drug_ids for form in forms.get(drug_id, ())}))}


def _meaning(graded: GradedSignal) -> object:
    found = graded.resolution
    return found.status, intervention(found), {(part.kind, frozenset(part.ids)) for part in found.components}


def _resolved(graded: GradedSignal) -> _Properties:
    found = graded.resolution
    return {"status": found.status, "kind": found.kind, "ids": found.ids, "method": found.method}


def _reading(graded: GradedSignal, arm: str, aspect: str) -> _Properties | None:
    alike = [scored for scored in graded.readings if scored.reading.arm == arm and scored.reading.aspect == aspect]
    if not alike:
        return None
    best = max(alike, key=lambda scored: (scored.reading is graded.headline.reading, scored.score))
    return {**asdict(best.reading.dimensions), "band": best.reading.band, "score": best.score}


def _cap(graded: GradedSignal) -> _Properties | None:
    cap = graded.headline.cap
    return {"rule": cap.rule, "tier": graded.headline.tier, "reason": cap.reason} if cap else None


def _stated_tier(graded: GradedSignal) -> _Properties | None:
    return {"tier": graded.headline.tier} if graded.headline.tier and not graded.readings else None


def _marks(graded: GradedSignal) -> _Properties:
    """The notices that come from the signal's file, and not from its grade."""
    return {"excluded_by_curators": EXCLUDED in graded.notices, "illustrative": graded.signal.illustrative}
