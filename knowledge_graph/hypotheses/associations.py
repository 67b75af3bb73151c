"""Which of a condition's genes count, and how much. An association that only restates a drug trial predicts nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.biology import Association, Provenance, SuppliedAssociation, SuppliedDirection
from domain.support import DEFAULT_THRESHOLDS, Level, Thresholds
from knowledge_graph.support.basis import comes_from_trials
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.linked_genes import LinkedGenes

# What each of Open Targets' datatypes is called, and how far its score is trusted. `clinical` counts for nothing.
_DATATYPES = {
    "genetic_association": ("human genetics", 1.0),
    "genetic_literature": ("human genetics", 1.0),
    "somatic_mutation": ("somatic mutations", 0.25),
    "affected_pathway": ("pathway studies", 0.5),
    "animal_model": ("animal models", 0.5),
    "rna_expression": ("gene expression", 0.5),
    "literature": ("co-mention in papers", 0.25),
}
GENETIC_KIND = "human genetics"
_UNSTATED_KIND = "evidence that the source does not name"
_UNSTATED_TRUST = 0.25
_UNSCORED_STRENGTH = 0.1
_STATED_STRENGTH = 0.5


@dataclass(frozen=True, slots=True)
class ConditionGenes:
    """`genes` count at target level. `anchors` gives each small pathway's genes that count at pathway level.

    `counted` holds all that count at either level. Those `left_out` would too, if they did not come from trials.
    """

    linked: LinkedGenes
    counted: frozenset[str]
    left_out: frozenset[str]
    genes: frozenset[str]
    anchors: Mapping[str, list[str]]


@dataclass(frozen=True, slots=True)
class GeneLink:
    """A gene's best evidence: its `kind` in words, its `score` at the source, and the `strength` that is ranked on."""

    strength: float
    kind: str
    score: float | None
    provenance: Provenance


def condition_genes(
    index: SupportIndex, condition_id: str, thresholds: Thresholds, include_clinical: bool
) -> ConditionGenes:
    biology = index.biology
    every = LinkedGenes(biology, condition_id, thresholds)
    as_target = {gene_id for gene_id in every.gene_ids if every.associations(gene_id, Level.TARGET)}
    as_anchor = {gene_id for gene_id in every.gene_ids if every.associations(gene_id, Level.PATHWAY)}
    left_out: frozenset[str] = frozenset()
    if not include_clinical:
        public_only = (as_target | as_anchor) - biology.supplied_associations.get(condition_id, {}).keys()
        left_out = frozenset(gene_id for gene_id in public_only if comes_from_trials(index, condition_id, gene_id))

    anchors: dict[str, list[str]] = {}
    if Level.PATHWAY in thresholds.levels:
        for gene_id in sorted(as_anchor - left_out):
            for pathway_id in biology.memberships.get(gene_id, ()):
                if biology.pathways[pathway_id].gene_count <= thresholds.max_pathway_size:
                    anchors.setdefault(pathway_id, []).append(gene_id)
    return ConditionGenes(
        linked=LinkedGenes(biology, condition_id, thresholds, left_out),
        counted=frozenset((as_target | as_anchor) - left_out),
        left_out=left_out,
        genes=frozenset(as_target - left_out if Level.TARGET in thresholds.levels else ()),
        anchors=anchors,
    )


def gene_links(index: SupportIndex, condition_id: str) -> dict[str, GeneLink]:
    """The genes that the ranking by evidence counts: those that graph support would, less those from trials.

    A gene that is stated to drive the condition, or to protect against it, counts too.
    """
    least_score = DEFAULT_THRESHOLDS.min_score
    links = {
        gene_id: _public_link(association)
        for gene_id, association in index.biology.associations.get(condition_id, {}).items()
        if association.score >= least_score and not comes_from_trials(index, condition_id, gene_id)
    }
    for gene_id, rows in index.biology.supplied_associations.get(condition_id, {}).items():
        for link in (_supplied_link(row) for row in rows if row.score is None or row.score >= least_score):
            if gene_id not in links or link.strength > links[gene_id].strength:
                links[gene_id] = link
    for gene_id, statements in index.biology.supplied_directions.get(condition_id, {}).items():
        if gene_id not in links or links[gene_id].strength < _STATED_STRENGTH:
            links[gene_id] = _stated_link(statements[0])
    return links


def _public_link(association: Association) -> GeneLink:
    """The best datatype stands for the association, because the overall score includes that of drug trials."""
    weighed = [
        (score * _DATATYPES[datatype][1], _DATATYPES[datatype][0], score)
        for datatype, score in association.datatypes.items()
        if datatype in _DATATYPES and score > 0
    ]
    unstated = (association.score * _UNSTATED_TRUST, _UNSTATED_KIND, association.score)
    strength, kind, score = max(weighed, default=unstated)
    return GeneLink(strength=strength, kind=kind, score=score, provenance=association.provenance)


def _supplied_link(row: SuppliedAssociation) -> GeneLink:
    strength = _UNSCORED_STRENGTH if row.score is None else row.score
    kind = f"the supplied source “{row.supplied.source}”"
    return GeneLink(strength=strength, kind=kind, score=row.score, provenance=row.provenance)


def _stated_link(statement: SuppliedDirection) -> GeneLink:
    author = "a model-labelled" if statement.supplied.model_labelled else "a supplied"
    role = "drives" if statement.drives else "protects against"
    kind = f"{author} statement in “{statement.supplied.source}” that the gene {role} it"
    return GeneLink(strength=_STATED_STRENGTH, kind=kind, score=None, provenance=statement.provenance)
