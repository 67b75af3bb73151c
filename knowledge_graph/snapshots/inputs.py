"""What differs between two snapshots' inputs, and which of those differences a cause comes from."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from domain.effect_direction import DirectionEvidenceKind
from domain.graph import Label, Relation
from domain.manifest import Input, Manifest
from knowledge_graph.snapshots.results import Cause, CauseKind, CountChange, InputChange
from stores.snapshots import CONFIGURATION, DECISIONS, Snapshot

# The node or edge types whose inputs can bring about a cause that is no edge. Any other comes from the signals.
_TYPES: dict[CauseKind, tuple[str, ...]] = {
    CauseKind.PATHWAY_SIZE: (Label.PATHWAY,),
    CauseKind.RESOLUTION: (Label.DRUG,),
    CauseKind.FORMS: (Label.DRUG,),
    CauseKind.CONDITION: (Relation.ASSOCIATED_WITH, Label.CONDITION),
    CauseKind.NET_EFFECT: (),
    CauseKind.UNKNOWN: (),
}
_EVIDENCE_TYPES = {
    DirectionEvidenceKind.APPROVED_DRUGS: (Relation.TREATS,),
    DirectionEvidenceKind.GENETICS: (Relation.AFFECTS_RISK_OF,),
    DirectionEvidenceKind.SUPPLIED: (Relation.DRIVES, Relation.PROTECTS_AGAINST),
}
# The datasets of users' knowledge tables are "knowledge", "knowledge/2" and so on.
_KNOWLEDGE = "knowledge"


def changed_inputs(before: Manifest, after: Manifest) -> tuple[InputChange, ...]:
    old = {source.dataset: source for source in before.inputs}
    new = {source.dataset: source for source in after.inputs}
    return tuple(
        _change(either, old.get(dataset), new.get(dataset))
        for dataset, either in sorted((old | new).items())
        if old.get(dataset) != new.get(dataset)
    )


def inputs_behind(
    cause: Cause, changed: Sequence[InputChange], manifests: Sequence[Manifest]
) -> tuple[InputChange, ...]:
    """The changed inputs that feed the cause's type of edge or node, narrowed to an edge's own source if possible."""
    types = _types_behind(cause)
    counts = [count for manifest in manifests for count in (*manifest.nodes, *manifest.edges) if count.type in types]
    datasets = {source.dataset for count in counts for source in count.sources}
    feeding = [change for change in changed if change.dataset in datasets]

    edge = cause.edge
    if edge is None:
        return tuple(feeding)
    feeding = [change for change in feeding if change.dataset.startswith(_KNOWLEDGE) == edge.supplied]
    stating = [change for change in feeding if change.source in edge.source.split("; ")]
    return tuple(stating or feeding)


def changed_configuration(before: Snapshot, after: Snapshot) -> tuple[str, ...]:
    old = _edited(before)
    new = _edited(after)
    return tuple(name for name in old | new if old.get(name) != new.get(name))


def changed_counts(before: Manifest, after: Manifest) -> tuple[CountChange, ...]:
    old = _counts(before)
    new = _counts(after)
    return tuple(CountChange(name, old[name], new[name]) for name in {**old, **new} if old[name] != new[name])


def _types_behind(cause: Cause) -> tuple[str, ...]:
    if cause.edge:
        return (cause.edge.type,)
    if cause.kind is CauseKind.DIRECTION_EVIDENCE:
        evidence = cause.after or cause.before or {}
        return _EVIDENCE_TYPES[evidence["kind"]]
    return _TYPES.get(cause.kind, (Label.SIGNAL,))


def _edited(snapshot: Snapshot) -> dict[str, Any]:
    return {**snapshot.read(CONFIGURATION), "review decisions": snapshot.read(DECISIONS)}


def _counts(manifest: Manifest) -> Counter[str]:
    return Counter({count.type: count.count for count in (*manifest.nodes, *manifest.edges)})


def _change(either: Input, old: Input | None, new: Input | None) -> InputChange:
    return InputChange(
        dataset=either.dataset,
        source=either.source,
        before=old.release if old else None,
        after=new.release if new else None,
        sha256_before=old.sha256 if old else None,
        sha256_after=new.sha256 if new else None,
    )
