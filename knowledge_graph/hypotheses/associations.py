"""Which of a condition's genes count. An association that only restates a drug trial predicts nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.biology import Association
from domain.support import Level, Thresholds
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.paths import DATATYPE_FLOOR

_LITERATURE_WEIGHT = 0.2  # in Open Targets' overall score


@dataclass(frozen=True, slots=True)
class ConditionGenes:
    """`genes` count at target level. `anchors` gives each small pathway's genes that count at pathway level.

    `counted` holds all that reach the lower of the two thresholds, less those `left_out` as clinical.
    """

    counted: frozenset[str]
    left_out: frozenset[str]
    genes: frozenset[str]
    anchors: Mapping[str, list[str]]


def condition_genes(
    index: SupportIndex, condition_id: str, thresholds: Thresholds, include_clinical: bool
) -> ConditionGenes:
    biology, lowest = index.biology, min(thresholds.min_score, thresholds.pathway_min_score)
    scores = {gene: a.score for gene, a in biology.associations.get(condition_id, {}).items() if a.score >= lowest}
    left_out = frozenset(gene for gene in scores if not include_clinical and is_clinical(index, condition_id, gene))
    counted = frozenset(scores.keys() - left_out)
    direct = Level.TARGET in thresholds.levels
    genes = frozenset(gene for gene in counted if direct and scores[gene] >= thresholds.min_score)
    anchors: dict[str, list[str]] = {}
    for gene in sorted(counted) if Level.PATHWAY in thresholds.levels else ():
        if scores[gene] >= thresholds.pathway_min_score:
            for pathway_id in biology.memberships.get(gene, ()):
                if biology.pathways[pathway_id].gene_count <= thresholds.max_pathway_size:
                    anchors.setdefault(pathway_id, []).append(gene)
    return ConditionGenes(counted, left_out, genes, anchors)


def is_clinical(index: SupportIndex, condition_id: str, gene_id: str) -> bool:
    """Whether `clinical` is the association's only score of 0.1 or more, literature aside.

    A source may give an overall score without the datatype score behind it. If a drug on that gene has been tried in
    the condition, the missing score is taken to be that trial's.
    """
    association = index.biology.associations[condition_id][gene_id]
    scored = {name for name, score in association.datatypes.items() if score >= DATATYPE_FLOOR} - {"literature"}
    if scored or not is_unexplained(association):
        return scored == {"clinical"}
    tried = index.biology.indications.get(condition_id, {})
    return any(drug_id in tried for drug_id in index.drugs_on.get(gene_id, ()))


def is_unexplained(association: Association) -> bool:
    """Whether a datatype score must be missing: an overall score is never above the highest of its weighted parts."""
    parts = [s * (_LITERATURE_WEIGHT if name == "literature" else 1) for name, s in association.datatypes.items()]
    return "clinical" not in association.datatypes and association.score > max(parts, default=0)
