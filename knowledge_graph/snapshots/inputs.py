"""What differs between two snapshots' inputs, and which of those differences a cause comes from."""

from collections import Counter

from domain.graph import Label, Relation
from domain.manifest import Input, Manifest
from knowledge_graph.snapshots.results import Cause, CauseKind, CountChange, InputChange
from stores.snapshots import CONFIGURATION, DECISIONS, Snapshot

# The node or edge types whose inputs can bring about a cause that is no edge. Any other comes from the signals.
_TYPES: dict[CauseKind, tuple[str, ...]] = {
    CauseKind.PATHWAY_SIZE: (Label.PATHWAY,),
    CauseKind.RESOLUTION: (Label.DRUG,),
    CauseKind.CONDITION: (Relation.ASSOCIATED_WITH, Label.CONDITION),
    CauseKind.UNKNOWN: (),
}


def changed_inputs(before: Manifest, after: Manifest) -> tuple[InputChange, ...]:
    old, new = ({each.dataset: each for each in manifest.inputs} for manifest in (before, after))
    return tuple(
        _change(each, old.get(dataset), new.get(dataset))
        for dataset, each in sorted((old | new).items())
        if old.get(dataset) != new.get(dataset)
    )


def inputs_behind(
    cause: Cause, changed: tuple[InputChange, ...], before: Manifest, after: Manifest
) -> tuple[InputChange, ...]:
    types = (cause.edge.type,) if cause.edge else _TYPES.get(cause.kind, (Label.SIGNAL,))
    counts = (*before.nodes, *before.edges, *after.nodes, *after.edges)
    datasets = {each.dataset for count in counts if count.type in types for each in count.sources}
    return tuple(each for each in changed if each.dataset in datasets)


def changed_configuration(before: Snapshot, after: Snapshot) -> tuple[str, ...]:
    old, new = ({**each.read(CONFIGURATION), "review decisions": each.read(DECISIONS)} for each in (before, after))
    return tuple(name for name in old | new if old.get(name) != new.get(name))


def changed_counts(before: Manifest, after: Manifest) -> tuple[CountChange, ...]:
    old, new = (Counter({each.type: each.count for each in (*m.nodes, *m.edges)}) for m in (before, after))
    return tuple(CountChange(name, old[name], new[name]) for name in {**old, **new} if old[name] != new[name])


def _change(either: Input, old: Input | None, new: Input | None) -> InputChange:
    releases = old.release if old else None, new.release if new else None
    digests = old.sha256 if old else None, new.sha256 if new else None
    return InputChange(either.dataset, either.source, *releases, *digests)
