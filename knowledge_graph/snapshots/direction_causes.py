"""What changed the direction of a signal.

A call changes only if one snapshot has aligned reasons, or opposed ones, and the other has none. Each such reason
needs the drug's action on a gene and evidence on that gene, so the causes are those of the two that the other lacks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from domain.effect_direction import DirectionReason, TargetEffect
from domain.grades import GradedSignal
from domain.wording import listed
from knowledge_graph.served import ServedGraph
from knowledge_graph.snapshots import facts
from knowledge_graph.snapshots.results import Cause, CauseKind, Change
from knowledge_graph.snapshots.wording import cause_of
from knowledge_graph.support.forms import with_forms


class SignalIn(NamedTuple):
    """One signal, as one snapshot has it."""

    graph: ServedGraph
    graded: GradedSignal


def direction_causes(before: SignalIn, after: SignalIn) -> Iterator[Cause]:
    for having, lacking, change in ((before, after, Change.REMOVED), (after, before, Change.ADDED)):
        lacking_calls = {reason.call for reason in _reasons(lacking)}
        for reason in _reasons(having):
            if reason.call in lacking_calls or reason.wanted is None:
                continue
            gene_id = _gene_id(having, reason)
            for drug in reason.acting_drugs:
                is_in_both = drug.id in lacking.graded.resolution.ids
                if is_in_both and reason.action not in _effects(lacking, drug.id, gene_id):
                    yield _action_cause(before, after, drug.id, gene_id, subject=f"{drug.name} on {reason.gene}")
            if not _wants(lacking, gene_id, reason.wanted):
                yield _evidence_cause(reason, change)


def _reasons(side: SignalIn) -> tuple[DirectionReason, ...]:
    return side.graph.support_of(side.graded).direction.reasons


def _gene_id(side: SignalIn, reason: DirectionReason) -> str:
    biology = side.graph.biology
    target_ids = (target.gene_id for target in biology.targets[reason.acting_drugs[0].id])
    return next(gene_id for gene_id in target_ids if biology.genes[gene_id].name == reason.gene)


def _effects(side: SignalIn, drug_id: str, gene_id: str) -> tuple[TargetEffect, ...]:
    on_gene = [target for target in side.graph.biology.targets.get(drug_id, ()) if target.gene_id == gene_id]
    return tuple(sorted({side.graph.index.effect_of(drug_id, target).effect for target in on_gene}))


def _wants(side: SignalIn, gene_id: str, effect: TargetEffect) -> bool:
    left_out = with_forms(side.graph.biology, side.graded.resolution.ids)
    return side.graph.index.directions(side.graded.condition.id).wanted.wants(gene_id, effect, left_out)


def _action_cause(before: SignalIn, after: SignalIn, drug_id: str, gene_id: str, subject: str) -> Cause:
    edge_cause = facts.targeting(drug_id, gene_id).cause(before.graph.biology, after.graph.biology)
    if edge_cause.before != edge_cause.after:
        return edge_cause
    return cause_of(
        CauseKind.NET_EFFECT,
        f"The net effect of {subject}",
        before={"effect": _effects(before, drug_id, gene_id)},
        after={"effect": _effects(after, drug_id, gene_id)},
    )


def _evidence_cause(reason: DirectionReason, change: Change) -> Cause:
    drugs = tuple(drug.name for drug in reason.drugs)
    evidence = {
        "gene": reason.gene,
        "wanted": reason.wanted,
        "kind": reason.kind,
        "source": reason.source,
        "drugs": drugs,
    }
    origin = f"the approval of {listed(drugs, shown=3)}" if drugs else reason.source
    return cause_of(
        CauseKind.DIRECTION_EVIDENCE,
        f"Evidence for a drug that {reason.wanted} {reason.gene}, from {origin}",
        before=evidence if change is Change.REMOVED else None,
        after=evidence if change is Change.ADDED else None,
    )
