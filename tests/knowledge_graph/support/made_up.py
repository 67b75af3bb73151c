"""A graph of a few made-up facts, with names as ids, and the product's own answers on it."""

import numpy as np

from domain import biology as facts
from domain.conditions import Condition
from domain.drugs import Drug
from domain.graph import Relation
from domain.resolution import Component, EntityKind, Resolution, ResolutionStatus
from domain.support import Thresholds
from knowledge_graph.support.answers import Answers
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.net_effects import NetEffects

CONDITION = Condition("illness", "illness", "Illness")
NET_EFFECTS = NetEffects.of_configuration({})


def stated(relation, *ends):
    return facts.Provenance(" ".join([relation, *map(str, ends)]), relation, "a source", "1", "CC0")


def named(name):
    return facts.Named(name, name)


class MadeUp:
    """`drugs` gives each drug's mechanisms, such as "agonist A, inhibitor B C" for one on A and one on a complex.

    `scores` gives each gene's overall score, or that and its datatype scores. `approved` and `tried` give a drug's
    term, which is "illness" or a subtype. `supplied` gives the score, or None, of each gene that a user supplied.
    """

    def __init__(self, drugs, *, scores=None, approved=None, tried=None, supplied=None, forms=(), pairs=(), **others):
        targets = {drug: _targetings(drug, mechanisms) for drug, mechanisms in drugs.items() if mechanisms}
        genes = {target.gene_id for own in targets.values() for target in own}
        genes = genes.union(scores or (), supplied or (), *pairs)
        filed = _filed(tried or {}, Relation.STUDIED_FOR) | _filed(approved or {}, Relation.TREATS)
        self.biology = facts.Biology(
            drugs={drug: named(drug) for drug in drugs},
            genes={gene: named(gene) for gene in genes},
            conditions={CONDITION.id: named(CONDITION.id)},
            pathways={},
            memberships={},
            targets=facts.Targets.of(targets),
            associations={CONDITION.id: {gene: _association(gene, score) for gene, score in (scores or {}).items()}},
            supplied_associations={CONDITION.id: _supplied(supplied or {})},
            indications={},
            filed_indications={CONDITION.id: filed},
            symptom_reports={},
            forms={drug: tuple(named(other) for other in group if other != drug) for group in forms for drug in group},
            read_interactions=lambda: _interactions(sorted(genes), pairs),
            **others,
        )
        self.index = SupportIndex(self.biology, NET_EFFECTS)
        self.registry = {drug: Drug(drug, drug) for drug in drugs}

    def ask(self, *parts, **thresholds):
        """Each part is a drug's name, or a list of them for a class. Several parts are a combination."""
        components = [
            Component(part, EntityKind.DRUG, (part,))
            if isinstance(part, str)
            else Component("a class", EntityKind.CLASS, tuple(part))
            for part in parts
        ]
        kind = EntityKind.COMBINATION if len(components) > 1 else components[0].kind
        ids = tuple(drug for component in components for drug in component.ids)
        answers = Answers(self.index, self.registry, lambda _: components, "snapshot")
        asked = Resolution("asked", ResolutionStatus.RESOLVED, kind, ids)
        return answers.support(asked, CONDITION, Thresholds(**thresholds))

    def call(self, *parts):
        return self.ask(*parts).direction.call


def _targetings(drug, mechanisms):
    found = []
    for mechanism in mechanisms.split(", "):
        action, *genes = mechanism.split()
        for gene in genes:
            provenance = stated(Relation.TARGETS, drug, mechanism, gene)
            found.append(facts.Targeting(gene, action.upper(), mechanism, None, (), provenance))
    return tuple(found)


def _association(gene, score):
    overall, datatypes = score if isinstance(score, tuple) else (score, {"genetic_association": score})
    return facts.Association(overall, datatypes, stated(Relation.ASSOCIATED_WITH, gene))


def _supplied(scores):
    by = facts.SuppliedBy("our screen")
    return {
        gene: (facts.SuppliedAssociation(score, by, stated(Relation.ASSOCIATED_WITH, gene, "supplied")),)
        for gene, score in scores.items()
    }


def _filed(terms, relation):
    filed = {}
    for drug, term in terms.items():
        under = facts.FiledUnder.CONDITION if term == CONDITION.id else facts.FiledUnder.SUBTYPE
        filed[drug] = (facts.FiledIndication("any", named(term), under, stated(relation, drug, term)),)
    return filed


def _interactions(genes, pairs):
    ends = np.array([[genes.index(gene) for gene in pair] for pair in pairs], np.int32).reshape(-1, 2)
    partner_counts = np.bincount(ends.ravel(), minlength=len(genes)).astype(np.int32)
    return facts.Interactions(tuple(genes), partner_counts, ends[:, 0], ends[:, 1], np.ones(len(ends)))
