"""Which signals' tags, bases and tiers differ between two snapshots, and why."""

import threading
from collections.abc import Iterator
from dataclasses import fields, replace

from domain.grades import GradedSignal
from domain.paging import page_of
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.snapshots.history import find_snapshot
from knowledge_graph.snapshots.inputs import changed_configuration, changed_counts, changed_inputs, inputs_behind
from knowledge_graph.snapshots.results import Cause, CauseKind, Change, Diff, InputChange, SignalChange, Standing
from knowledge_graph.snapshots.signal_causes import grade_causes, support_causes
from stores.snapshots import Snapshot

MAX_CAUSES = 20

_SUPPORT_FIELDS = frozenset({"tag", "level", "reason", "basis", "circular"})
_UNKNOWN = Cause(CauseKind.UNKNOWN, Change.CHANGED, "No reading or edge explains it; the rules may have changed")

# A comparison holds two graphs in memory, so one runs at a time. The last is kept for its further pages.
_comparing = threading.Lock()
_last: dict[tuple[str, str], Diff] = {}


def diff(
    service: Service, before: str = "previous", after: str = "live", limit: int | None = None, offset: int = 0
) -> Diff:
    """Signals that changed come first, then those that came, then those that went."""
    new, old = (service.workspace.snapshots.open(find_snapshot(service, name)) for name in (after, before))
    with _comparing:
        if (whole := _last.get((old.id, new.id))) is None:
            whole = _compare(_graph_of(service, old), _graph_of(service, new))
            _last.clear()
            _last[old.id, new.id] = whole
    page = page_of(whole.items, limit, offset)
    return replace(whole, items=tuple(page.items), limit=page.limit, offset=offset)


def _graph_of(service: Service, snapshot: Snapshot) -> ServedGraph:
    if (served := service.watched_graph()) and served.snapshot.id == snapshot.id:
        return served
    return ServedGraph(snapshot)


def _compare(before: ServedGraph, after: ServedGraph) -> Diff:
    manifests = before.snapshot.manifest, after.snapshot.manifest
    inputs = changed_inputs(*manifests)
    old, new = ({each.signal.id: each for each in graph.signals} for graph in (before, after))
    keys = [*(key for key in new if key in old), *(key for key in new if key not in old)]
    keys += [key for key in old if key not in new]
    items = tuple(item for key in keys if (item := _change(before, after, old.get(key), new.get(key), inputs)))
    return Diff(
        before=before.snapshot.id,
        after=after.snapshot.id,
        inputs=inputs,
        configuration=changed_configuration(before.snapshot, after.snapshot),
        counts=changed_counts(*manifests),
        unchanged=len(keys) - len(items),
        items=items,
        total=len(items),
        limit=len(items),
        offset=0,
    )


def _change(
    before: ServedGraph,
    after: ServedGraph,
    old: GradedSignal | None,
    new: GradedSignal | None,
    inputs: tuple[InputChange, ...],
) -> SignalChange | None:
    was, now = (_standing(graph, graded) if graded else None for graph, graded in ((before, old), (after, new)))
    if was == now or (graded := new or old) is None:
        return None
    change = Change.between(old, new)
    names: tuple[str, ...] = ()
    if old and new:
        names = tuple(each.name for each in fields(Standing) if getattr(was, each.name) != getattr(now, each.name))
        causes = list(_causes(before, after, old, new, set(names)))
    else:
        causes = [Cause(CauseKind.SIGNAL, change, f"The signal was {change}")]
    manifests = before.snapshot.manifest, after.snapshot.manifest
    listed = tuple(replace(cause, inputs=inputs_behind(cause, inputs, *manifests)) for cause in causes[:MAX_CAUSES])
    signal = graded.signal
    return SignalChange(signal.id, signal.drug, graded.condition.slug, change, names, was, now, len(causes), listed)


def _causes(
    before: ServedGraph, after: ServedGraph, old: GradedSignal, new: GradedSignal, names: set[str]
) -> Iterator[Cause]:
    """The grade's come first, since they are few and the list is cut."""
    if names - _SUPPORT_FIELDS:
        yield from list(grade_causes(old, new)) or [_UNKNOWN]
    if names & _SUPPORT_FIELDS:
        distinct = {cause.summary: cause for cause in support_causes(before, after, old, new)}
        yield from distinct.values() or [_UNKNOWN]


def _standing(graph: ServedGraph, graded: GradedSignal) -> Standing:
    support, headline = graph.support_of(graded), graded.headline
    ruling = support.tag, support.level, support.reason, support.basis, support.circular
    return Standing(*ruling, headline.tier, headline.score, graded.headline_aspect, graded.notices)
