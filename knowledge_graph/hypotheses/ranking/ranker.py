"""Scores for drugs and mechanisms: a weighted sum of damped path counts, each divided by its own average."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.hypotheses.dwpc import Floats, Matrix, damped, scaled, times, without_rounding
from knowledge_graph.hypotheses.ranking.axes import Axis, matrix_of
from knowledge_graph.hypotheses.ranking.facts import UNKNOWN_ACTION, Facts, MechanismKey
from knowledge_graph.hypotheses.ranking.lines import DAMPING, OWN_DAMPING, PRIOR_DRUGS, WEIGHTS, EvidenceLine
from knowledge_graph.hypotheses.ranking.relatedness import relate

ByLine = dict[EvidenceLine, Floats]


@dataclass(frozen=True, slots=True)
class PathEnds:
    """The last step of every path, with a column for each disease asked about.

    `benefits` (in the disease itself) and `borrowed` (in its relatives) have a row for each drug. `genes` and `anchors`
    have one for each gene: an anchor may also be reached through an interaction or a pathway.
    """

    benefits: Floats
    borrowed: Floats
    genes: Floats
    anchors: Floats


@dataclass(frozen=True, slots=True)
class Points:
    """What each line adds to the score of each mechanism and drug (rows) for each disease asked about (columns).

    A mechanism scores as a new drug would that had this mechanism alone, so it has no `related_drug` line.
    """

    mechanisms: ByLine
    drugs: ByLine


def total(points: Mapping[EvidenceLine, Floats]) -> Floats:
    return np.asarray(sum(points.values()))


class Ranker:
    """Holds each step of the paths as a sparse matrix of damped weights."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.diseases = Axis(sorted({*facts.benefits, *facts.associations}))
        self.drugs = Axis(sorted({*facts.mechanisms, *chain(*facts.benefits.values())}))
        self.mechanisms = Axis(sorted(set(chain(*facts.mechanisms.values()))))
        targets = (gene for mechanism in self.mechanisms.ids for gene in mechanism.genes)
        other_genes = sorted({*facts.memberships, *chain(*facts.associations.values())})
        self.genes = Axis(chain(facts.interactions.genes, targets, other_genes))
        self.pathways = Axis(sorted(facts.pathway_sizes))
        self._add_drug_steps()
        self._add_gene_steps()
        self._add_disease_steps()
        self.points_per_path = self._points_per_path()

    def points(self, diseases: Sequence[str]) -> Points:
        counts = self._path_counts(self.path_ends(diseases))
        mechanisms = {line: count * self.points_per_path[line] for line, count in counts.mechanisms.items()}
        drugs = {line: count * self.points_per_path[line] for line, count in counts.drugs.items()}
        # One drug's uses in several related diseases are not independent findings, so they count by the square root.
        weight = WEIGHTS[EvidenceLine.RELATED_DRUG]
        drugs[EvidenceLine.RELATED_DRUG] = weight * np.sqrt(drugs[EvidenceLine.RELATED_DRUG] / weight)
        return Points(mechanisms, drugs)

    def path_ends(self, diseases: Sequence[str]) -> PathEnds:
        """A disease of which nothing is known gets zeros."""
        chosen = np.zeros((len(self.diseases), len(diseases)))
        for column, disease in enumerate(diseases):
            if disease in self.diseases.position:
                chosen[self.diseases.position[disease], column] = 1
        return self._path_ends(benefits_of=chosen, relatives_of=chosen, genes_of=chosen)

    def _add_drug_steps(self) -> None:
        has_mechanism = matrix_of(self.facts.mechanisms, self.drugs, self.mechanisms)
        self._drug_to_mechanism = scaled(has_mechanism, rows=damped(has_mechanism.sum(axis=1), OWN_DAMPING))

        # A complex or family is one target. Each of its n genes carries 1/n of it, so that size alone wins nothing.
        holds_gene = matrix_of({key: key.genes for key in self.mechanisms.ids}, self.mechanisms, self.genes)
        sizes: Floats = holds_gene.sum(axis=1)
        drugs_on_gene = np.bincount((has_mechanism @ holds_gene).indices, minlength=len(self.genes))
        by_gene = damped(drugs_on_gene.astype(np.float64) + PRIOR_DRUGS, DAMPING)
        self.mechanism_to_gene = scaled(holds_gene, rows=1 / sizes, columns=by_gene)

        likeness = _likeness(self.mechanisms)
        # An experimental drug has had no chance of an approval, so it does not dilute the drugs that have one.
        established = np.array([drug not in self.facts.experimental for drug in self.drugs.ids], np.float64)
        drugs_alike = times(likeness.sign(), times(has_mechanism.T.tocsr(), established))
        by_drugs = damped(drugs_alike + PRIOR_DRUGS, DAMPING)
        to_like_mechanism = scaled(likeness, rows=by_drugs, columns=by_drugs)
        # Nothing says which of a drug's mechanisms does the work, so its benefit is shared out among them.
        share_of_benefit = scaled(has_mechanism, rows=damped(has_mechanism.sum(axis=1), 1))
        self.mechanism_to_drug: Matrix = (to_like_mechanism @ share_of_benefit.T).tocsr()

        # The paths that lead from a drug back to itself or to another form of it, which are no evidence for it.
        known = self.drugs.position
        forms = {drug: {form for form in (drug, *self.facts.forms.get(drug, ())) if form in known} for drug in known}
        drug_rows, form_rows = matrix_of(forms, self.drugs, self.drugs).nonzero()
        from_forms: Matrix = self.mechanism_to_drug.T.tocsr()[form_rows]
        weights: Floats = self._drug_to_mechanism[drug_rows].multiply(from_forms).sum(axis=1)
        shape = (len(self.drugs), len(self.drugs))
        self._drug_to_own_forms: Matrix = sparse.csr_array((weights, (drug_rows, form_rows)), shape=shape)

    def _add_gene_steps(self) -> None:
        interactions = self.facts.interactions
        shape = (len(self.genes), len(self.genes))
        # The gene axis starts with the interactions' genes, so their indexes hold here too.
        by_partners = damped(interactions.partner_counts.astype(np.float64), DAMPING)
        weights = by_partners[interactions.first] * by_partners[interactions.second]
        one_way = sparse.csr_array((weights, (interactions.first, interactions.second)), shape=shape)
        self.gene_to_partner: Matrix = (one_way + one_way.T).tocsr()

        # A pathway's degree is its full size, which counts the genes that are not in the graph too.
        in_pathway = matrix_of(self.facts.memberships, self.genes, self.pathways)
        sizes = np.array([self.facts.pathway_sizes[pathway] for pathway in self.pathways.ids], np.float64)
        by_size = damped(sizes, DAMPING) * (sizes <= DEFAULT_THRESHOLDS.max_pathway_size)
        self.gene_to_pathway = scaled(in_pathway, rows=damped(in_pathway.sum(axis=1), DAMPING), columns=by_size)
        self.gene_to_pathway.eliminate_zeros()
        self.pathway_to_gene: Matrix = self.gene_to_pathway.T.tocsr()

    def _add_disease_steps(self) -> None:
        benefits = matrix_of(self.facts.benefits, self.diseases, self.drugs)
        associations = matrix_of(self.facts.associations, self.diseases, self.genes)
        self.relatedness = relate(self.facts, self.diseases, benefits)
        # The disease asked about does not damp its own paths: a link is no weaker because it has many others.
        self._drug_to_disease: Matrix = benefits.T.tocsr()
        self.drug_to_relative = scaled(
            self._drug_to_disease, columns=damped(benefits.sum(axis=1) + PRIOR_DRUGS, DAMPING)
        )
        self._gene_to_disease = scaled(associations.T.tocsr(), rows=damped(associations.sum(axis=0), DAMPING))
        target_only = matrix_of(self.facts.target_only, self.diseases, self.genes).T
        self._anchor_to_disease: Matrix = self._gene_to_disease - self._gene_to_disease.multiply(target_only)

    def _path_ends(self, *, benefits_of: Floats, relatives_of: Floats, genes_of: Floats) -> PathEnds:
        """Each argument has a row for each disease, and says how much of that disease goes into each column."""
        return PathEnds(
            benefits=times(self._drug_to_disease, benefits_of),
            borrowed=times(self.drug_to_relative, self.relatedness.lending @ relatives_of),
            genes=times(self._gene_to_disease, genes_of),
            anchors=times(self._anchor_to_disease, genes_of),
        )

    def _path_counts(self, ends: PathEnds) -> Points:
        through_pathways = times(self.gene_to_pathway, times(self.pathway_to_gene, ends.anchors))
        back_to_itself = self.gene_to_pathway.power(2).sum(axis=1)[:, np.newaxis] * ends.anchors
        to_other_genes = without_rounding(through_pathways, less=back_to_itself)
        mechanisms = {
            EvidenceLine.SAME_MECHANISM: times(self.mechanism_to_drug, ends.benefits),
            EvidenceLine.RELATED_MECHANISM: times(self.mechanism_to_drug, ends.borrowed),
            EvidenceLine.TARGET: times(self.mechanism_to_gene, ends.genes),
            EvidenceLine.INTERACTION: times(self.mechanism_to_gene, times(self.gene_to_partner, ends.anchors)),
            EvidenceLine.PATHWAY: times(self.mechanism_to_gene, to_other_genes),
        }
        drugs = {line: times(self._drug_to_mechanism, counts) for line, counts in mechanisms.items()}
        for line, benefits in (
            (EvidenceLine.SAME_MECHANISM, ends.benefits),
            (EvidenceLine.RELATED_MECHANISM, ends.borrowed),
        ):
            drugs[line] = without_rounding(drugs[line], less=times(self._drug_to_own_forms, benefits))
        drugs[EvidenceLine.RELATED_DRUG] = ends.borrowed
        return Points(mechanisms, drugs)

    def _points_per_path(self) -> dict[EvidenceLine, float]:
        """Each line's weight over its average count, among all drugs and the diseases that have its kind of evidence.

        Path counts are linear, so the average over diseases is the count for one average disease.
        """
        average_disease = self._path_ends(
            benefits_of=_even_shares(self._drug_to_disease.sum(axis=0)),
            relatives_of=_even_shares(self.relatedness.lending.sum(axis=0)),
            genes_of=_even_shares(self._gene_to_disease.sum(axis=0)),
        )
        counts = self._path_counts(average_disease)
        points_per_path = {}
        for line, weight in WEIGHTS.items():
            # In a tiny graph no two drugs may share a mechanism. The mechanisms' own counts then give the scale.
            scale = counts.drugs[line] if counts.drugs[line].any() else counts.mechanisms.get(line, np.zeros(0))
            points_per_path[line] = weight / float(scale.mean()) if scale.any() else 0.0
        return points_per_path


def _likeness(mechanisms: Axis[MechanismKey]) -> Matrix:
    """For two mechanisms with one action: the square of the share of all their genes that they have in common.

    It is 1 for the same mechanism, and 1/4 for COX-2 inhibition against inhibition of both cyclooxygenases.
    """
    actions = {
        key: [(gene, key.action) for gene in key.genes] for key in mechanisms.ids if key.action != UNKNOWN_ACTION
    }
    has_action = matrix_of(actions, mechanisms, Axis(chain(*actions.values())))
    shared = (has_action @ has_action.T).tocoo()
    sizes = np.array([len(key.genes) for key in mechanisms.ids])
    in_common = shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data)
    return sparse.csr_array((in_common**2, (shared.row, shared.col)), shape=shared.shape)


def _even_shares(amounts: Floats) -> Floats:
    """One column that averages over the diseases with any amount."""
    present = amounts > 0
    return (present / max(present.sum(), 1))[:, np.newaxis]
