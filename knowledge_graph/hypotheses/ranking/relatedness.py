"""How closely diseases are related: by an ontology, by shared genes, by shared treatments, or by a curator's word."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

import numpy as np

from knowledge_graph.hypotheses.dwpc import Floats, Matrix, damped, scaled
from knowledge_graph.hypotheses.ranking.axes import Axis, matrix_of
from knowledge_graph.hypotheses.ranking.facts import Facts
from knowledge_graph.hypotheses.ranking.lines import DAMPING

# A curator's word counts as much as a quarter of all treatments in common would.
LISTED_RELATEDNESS = 0.25
# A disease borrows from its closest relatives alone, so that every chain can be read.
MAX_RELATIVES = 20
LEAST_SHARE_OF_CLOSEST = 0.05
# One drug or one gene in common is often chance: danazol also treats angioedema, by another mechanism.
MIN_SHARED = 2
# Added to a disease's number of genes, so that two short lists do not look alike through a few well-studied genes.
PRIOR_GENES = 10.0


class RelatedBy(StrEnum):
    LISTED = "listed"
    ONTOLOGY = "ontology"
    TREATMENTS = "treatments"
    GENES = "genes"


@dataclass(frozen=True, slots=True)
class Relatedness:
    """Square matrices over the diseases. `lending[a, b]` is how much b borrows from a: the sum of `by_kind`, or 0."""

    lending: Floats
    by_kind: dict[RelatedBy, Floats]

    def kinds(self, lender: int, borrower: int) -> list[RelatedBy]:
        """What relates two diseases, the strongest first."""
        strengths = {kind: matrix[lender, borrower] for kind, matrix in self.by_kind.items()}
        return sorted((kind for kind in strengths if strengths[kind] > 0), key=lambda kind: -strengths[kind])


def relate(facts: Facts, diseases: Axis[str], benefits: Matrix) -> Relatedness:
    """`benefits` has a row for each disease."""
    genes = dict(facts.other_genes)
    for disease, strengths in facts.associations.items():
        unscored = set(facts.target_only.get(disease, ()))
        genes[disease] = {gene: strength for gene, strength in strengths.items() if gene not in unscored}
    associations = matrix_of(genes, diseases, Axis(sorted(set(chain(*genes.values())))))
    families = {term: [key for key in members if key in diseases.position] for term, members in facts.families.items()}
    in_family = matrix_of(families, Axis(sorted(families)), diseases).T.tocsr()
    listed = {
        disease: {key for key in relatives if key in diseases.position and key != disease}
        for disease, relatives in facts.listed_relatives.items()
    }
    by_kind = {
        RelatedBy.LISTED: LISTED_RELATEDNESS * matrix_of(listed, diseases, diseases).T.toarray(),
        RelatedBy.ONTOLOGY: _through_shared(in_family, min_shared=1),
        RelatedBy.TREATMENTS: _through_shared(benefits, MIN_SHARED),
        RelatedBy.GENES: _through_shared(associations, MIN_SHARED, prior=PRIOR_GENES),
    }
    # Neighbours in an ontology often share an organ and nothing else, as endometriosis and endometritis do. So they
    # count only if they also share a treatment or a gene, unless one is a kind of the other.
    is_kind_of = matrix_of(families, diseases, diseases).toarray()
    share_anything = (benefits @ benefits.T + associations @ associations.T).toarray()
    by_kind[RelatedBy.ONTOLOGY] *= (is_kind_of + is_kind_of.T + share_anything) > 0

    lending = np.sum(list(by_kind.values()), axis=0)
    lending[benefits.sum(axis=1) == 0] = 0
    is_cancer = np.array([disease in facts.cancers for disease in diseases.ids], bool)
    lending[np.ix_(is_cancer, ~is_cancer)] = 0
    lending[lending < LEAST_SHARE_OF_CLOSEST * lending.max(axis=0, initial=0)] = 0
    if len(diseases) > MAX_RELATIVES:
        weakest_kept = np.partition(lending, -MAX_RELATIVES, axis=0)[-MAX_RELATIVES]
        lending[lending < weakest_kept] = 0
    return Relatedness(lending, by_kind)


def _through_shared(edges: Matrix, min_shared: int, prior: float = 0) -> Floats:
    """The damped count of paths from a disease to something that it has, and on to another disease that has it."""
    weights = scaled(edges, rows=damped(edges.sum(axis=1) + prior, DAMPING), columns=damped(edges.sum(axis=0), DAMPING))
    counts: Floats = (weights @ weights.T).toarray()
    present = (edges > 0).astype(np.float64)
    counts[(present @ present.T).toarray() < min_shared] = 0
    np.fill_diagonal(counts, 0)
    return counts
