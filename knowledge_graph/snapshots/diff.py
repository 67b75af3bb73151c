"""Which signals' tags, bases, directions and tiers differ between two snapshots, and why."""

import threading
from collections.abc import Iterator, Set
from dataclasses import fields, replace

from domain.paging import page_of
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.snapshots.direction_causes import SignalIn
from knowledge_graph.snapshots.history import find_snapshot
from knowledge_graph.snapshots.inputs import changed_configuration, changed_counts, changed_inputs, inputs_behind
from knowledge_graph.snapshots.results import Cause, CauseKind, Change, Diff, SignalChange, Standing
from knowledge_graph.snapshots.signal_causes import grade_causes, support_causes
from stores.snapshots import Snapshot

MAX_CAUSES = 20

_TAG_FIELDS = frozenset({"tag", "level", "reason", "basis", "circular"})
_UNKNOWN = Cause(CauseKind.UNKNOWN, Change.CHANGED, "No reading or edge explains it; the rules may have changed")

# A comparison holds two graphs in memory, so one runs at a time. The last is kept for its further pages.
_comparing = threading.Lock()
_last: dict[tuple[str, str], Diff] = {}


def diff(
    service: Service, before: str = "previous", after: str = "live", limit: int | None = None, offset: int = 0
) -> Diff:
    """Signals that changed come first, then those that came, then those that went."""
    new = service.workspace.snapshots.open(find_snapshot(service, after))
    old = service.workspace.snapshots.open(find_snapshot(service, before))
    with _comparing:
        if (old.id, new.id) not in _last:
            _last.clear()
            _last[old.id, new.id] = _compare(_graph_of(service, old), _graph_of(service, new))
        whole = _last[old.id, new.id]
    page = page_of(whole.items, limit, offset)
    return replace(whole, items=tuple(page.items), limit=page.limit, offset=offset)


def _graph_of(service: Service, snapshot: Snapshot) -> ServedGraph:
    served = service.watched_graph()
    return served if served and served.snapshot.id == snapshot.id else ServedGraph(snapshot)


def _compare(before: ServedGraph, after: ServedGraph) -> Diff:
    old = {graded.signal.id: SignalIn(before, graded) for graded in before.signals}
    new = {graded.signal.id: SignalIn(after, graded) for graded in after.signals}
    changed = [_changed(old[key], new[key]) for key in new if key in old and _standing(old[key]) != _standing(new[key])]
    added = [_came_or_went(new[key], Change.ADDED) for key in new if key not in old]
    removed = [_came_or_went(old[key], Change.REMOVED) for key in old if key not in new]

    manifests = (before.snapshot.manifest, after.snapshot.manifest)
    inputs = changed_inputs(*manifests)
    items = []
    for item in (*changed, *added, *removed):
        causes = [replace(cause, inputs=inputs_behind(cause, inputs, manifests)) for cause in item.causes]
        items.append(replace(item, causes=tuple(causes)))
    return Diff(
        before=before.snapshot.id,
        after=after.snapshot.id,
        inputs=inputs,
        configuration=changed_configuration(before.snapshot, after.snapshot),
        counts=changed_counts(*manifests),
        unchanged=len(old | new) - len(items),
        items=tuple(items),
        total=len(items),
        limit=len(items),
        offset=0,
    )


def _changed(before: SignalIn, after: SignalIn) -> SignalChange:
    was = _standing(before)
    now = _standing(after)
    names = tuple(field.name for field in fields(Standing) if getattr(was, field.name) != getattr(now, field.name))
    causes = list(_causes(before, after, set(names)))
    return SignalChange(
        id=after.graded.signal.id,
        drug=after.graded.signal.drug,
        condition=after.graded.condition.slug,
        change=Change.CHANGED,
        fields=names,
        before=was,
        after=now,
        cause_count=len(causes),
        causes=tuple(causes[:MAX_CAUSES]),
    )


def _came_or_went(side: SignalIn, change: Change) -> SignalChange:
    return SignalChange(
        id=side.graded.signal.id,
        drug=side.graded.signal.drug,
        condition=side.graded.condition.slug,
        change=change,
        fields=(),
        before=_standing(side) if change is Change.REMOVED else None,
        after=_standing(side) if change is Change.ADDED else None,
        cause_count=1,
        causes=(Cause(CauseKind.SIGNAL, change, f"The signal was {change}"),),
    )


def _causes(before: SignalIn, after: SignalIn, names: Set[str]) -> Iterator[Cause]:
    """The grade's come first, since they are few and the list is cut."""
    tag_changed = bool(names & _TAG_FIELDS)
    direction_changed = "direction" in names
    if names - _TAG_FIELDS - {"direction"}:
        yield from list(grade_causes(before.graded, after.graded)) or [_UNKNOWN]
    if tag_changed or direction_changed:
        causes = support_causes(before, after, tag_changed=tag_changed, direction_changed=direction_changed)
        yield from {cause.summary: cause for cause in causes}.values() or [_UNKNOWN]


def _standing(side: SignalIn) -> Standing:
    graded = side.graded
    support = side.graph.support_of(graded)
    return Standing(
        **{name: getattr(support, name) for name in _TAG_FIELDS},
        direction=support.direction.call,
        tier=graded.headline.tier,
        score=graded.headline.score,
        headline_aspect=graded.headline_aspect,
        notices=graded.notices,
    )
