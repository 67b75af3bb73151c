"""Hypotheses and overlaps as flat rows."""

from knowledge_graph.hypotheses.overlap import Overlap
from knowledge_graph.hypotheses.results import Hypothesis

_PLAIN = ("condition", "kind", "level", "basis", "dwpc", "p_value", "p_adjusted", "has_signal", "has_trial", "approved")

HYPOTHESIS_COLUMNS = (
    "label",
    "rank",
    "drug",
    "drug_id",
    *_PLAIN,
    "via",
    "existing",
    "sources",
    "summary",
    "risks",
    "direction",
    "score",
)
OVERLAP_COLUMNS = ("condition", "other_condition", "jaccard", "genes", "pathways", "note")


def hypothesis_row(found: Hypothesis) -> list[object]:
    return [
        found.label,
        found.rank,
        found.drug.name,
        found.drug.id,
        *(getattr(found, name) for name in _PLAIN),
        "; ".join(found.via),
        "; ".join(record.summary for record in found.existing),
        "; ".join(record.summary for source in found.sources for record in source.records),
        found.summary,
        " ".join(risk.text for risk in found.risks),
        found.direction.call,
        found.score,
    ]


def overlap_row(found: Overlap) -> list[object]:
    genes = "; ".join(gene.name for gene in found.genes)
    pathways = "; ".join(pathway.name for pathway in found.pathways)
    return [*found.conditions, found.jaccard, genes, pathways, found.note]
