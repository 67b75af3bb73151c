"""A snapshot in the form that the ranking takes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from domain.biology import Biology, FiledUnder
from domain.conditions import Condition
from knowledge_graph.hypotheses.associations import GeneLink
from knowledge_graph.hypotheses.mechanisms import Mechanisms
from knowledge_graph.hypotheses.ranking.facts import Facts
from knowledge_graph.hypotheses.records import DrugRecords

# A larger group, such as "endocrine system disease", says too little about its members.
_MAX_FAMILY_SIZE = 25


def facts_of(
    biology: Biology,
    conditions: Sequence[Condition],
    mechanisms: Mechanisms,
    records: DrugRecords,
    gene_links: Mapping[str, Mapping[str, GeneLink]],
    experimental: Collection[str],
) -> Facts:
    """The listed conditions bring their approvals, signals and genes. Every other disease brings its approvals."""
    everywhere = biology.all_indications
    benefits = _approvals_in_other_diseases(biology, conditions)
    other_genes = {disease: everywhere.genes[disease] for disease in benefits if disease in everywhere.genes}
    associations = {}
    target_only = {}
    for condition in conditions:
        best = records.best_benefits(condition.slug)
        benefits[condition.id] = {drug_id: records.strength(record) for drug_id, record in best.items()}
        links = gene_links[condition.slug]
        associations[condition.id] = {gene_id: link.strength for gene_id, link in links.items()}
        target_only[condition.id] = [gene_id for gene_id, link in links.items() if link.score is None]
    return Facts(
        mechanisms=mechanisms.of_drug,
        benefits=benefits,
        associations=associations,
        memberships={gene_id: pathways.keys() for gene_id, pathways in biology.memberships.items()},
        pathway_sizes={pathway.id: pathway.gene_count for pathway in biology.pathways.values()},
        interactions=biology.interactions,
        families=_families(everywhere.parents, benefits.keys()),
        listed_relatives={condition.id: (*condition.related, *condition.proxies) for condition in conditions},
        other_genes=other_genes,
        target_only=target_only,
        forms={drug_id: [form.id for form in forms] for drug_id, forms in biology.forms.items()},
        experimental=experimental,
        cancers=everywhere.cancers,
    )


def _approvals_in_other_diseases(biology: Biology, conditions: Sequence[Condition]) -> dict[str, dict[str, float]]:
    """A condition's subtypes and indication terms are no other diseases: their approvals count as its own."""
    own_terms = {
        indication.term.id
        for condition in conditions
        for indications in biology.filed_indications.get(condition.id, {}).values()
        for indication in indications
        if indication.filed_under is not FiledUnder.CONDITION
    }
    approvals = {
        disease: {drug_id: 1.0 for drug_id, stage in stages.items() if stage == "approval"}
        for disease, stages in biology.all_indications.stages.items()
        if disease not in own_terms
    }
    return {disease: drugs for disease, drugs in approvals.items() if drugs}


def _families(parents: Mapping[str, Sequence[str]], diseases: Collection[str]) -> dict[str, set[str]]:
    """A term with those of its children and grandchildren that are among the diseases."""
    families: dict[str, set[str]] = defaultdict(set)
    for disease in diseases:
        own_parents = parents.get(disease, ())
        grandparents = [grandparent for parent in own_parents for grandparent in parents.get(parent, ())]
        for term in (disease, *own_parents, *grandparents):
            families[term].add(disease)
    return {term: members for term, members in families.items() if 1 < len(members) <= _MAX_FAMILY_SIZE}
