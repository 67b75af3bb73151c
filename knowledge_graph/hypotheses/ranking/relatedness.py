"""How closely diseases are related: by an ontology, by shared genes, by shared treatments, or by a curator's word."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from knowledge_graph.hypotheses.dwpc import Floats, Matrix, degree_weighted
from knowledge_graph.hypotheses.ranking.axes import Axis, matrix_of
from knowledge_graph.hypotheses.ranking.facts import Facts
from knowledge_graph.hypotheses.ranking.lines import DAMPING

# A curator's word counts as much as a quarter of all treatments in common would.
LISTED_RELATEDNESS = 0.25
# A disease borrows from its closest relatives alone, so that every chain can be read.
MAX_RELATIVES = 20
# One drug or one gene in common is often chance: danazol also treats angioedema, by another mechanism.
MIN_SHARED = 2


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


def relate(facts: Facts, diseases: Axis[str], benefits: Matrix, associations: Matrix) -> Relatedness:
    """`benefits` and `associations` have a row for each disease."""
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
        RelatedBy.GENES: _through_shared(associations, MIN_SHARED),
    }
    lending = np.sum(list(by_kind.values()), axis=0)
    lending[benefits.sum(axis=1) == 0] = 0
    is_cancer = np.array([disease in facts.cancers for disease in diseases.ids], bool)
    lending[np.ix_(is_cancer, ~is_cancer)] = 0
    if len(diseases) > MAX_RELATIVES:
        weakest_kept = np.partition(lending, -MAX_RELATIVES, axis=0)[-MAX_RELATIVES]
        lending[lending < weakest_kept] = 0
    return Relatedness(lending, by_kind)


def _through_shared(edges: Matrix, min_shared: int) -> Floats:
    """The damped count of paths from a disease to something that it has, and on to another disease that has it."""
    weights = degree_weighted(edges, DAMPING)
    counts: Floats = (weights @ weights.T).toarray()
    present = (edges > 0).astype(np.float64)
    counts[(present @ present.T).toarray() < min_shared] = 0
    np.fill_diagonal(counts, 0)
    return counts
