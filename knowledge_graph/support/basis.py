"""What a gene's association with a condition rests on, and whether it only repeats a drug's own trials."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from domain.biology import Association, Biology, Named, SuppliedAssociation
from domain.support import NOT_INDEPENDENT, Basis
from knowledge_graph.support.forms import with_forms
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.linked_genes import AnyAssociation

# Open Targets scores each kind of evidence, or datatype, from 0 to 1. A lower score than this is no basis.
DATATYPE_FLOOR = 0.1
GENETIC = ("genetic_association", "genetic_literature", "somatic_mutation")
EXPERIMENTAL = ("animal_model", "rna_expression", "affected_pathway")

_LITERATURE_WEIGHT = 0.2  # in Open Targets' overall score


class Evidence(NamedTuple):
    """`other_drugs` act on the gene and were tried in the condition. `circular` means that the link may be no more
    than the trials of the drugs that were asked about."""

    basis: Basis
    circular: bool
    other_drugs: tuple[Named, ...]


def evidence_for(
    index: SupportIndex, condition_id: str, gene_id: str, association: AnyAssociation, asked_ids: Collection[str]
) -> Evidence:
    """`asked_ids` are the drug, or all members of the class or combination. They never vouch for each other."""
    if isinstance(association, SuppliedAssociation):
        return Evidence(Basis.SUPPLIED, circular=False, other_drugs=())

    biology = index.biology
    tried = tried_drugs(biology, condition_id)
    on_gene = index.drugs_on.get(gene_id, set())

    other_drugs: list[Named] = []
    if _has_clinical_score(association):
        other_ids = (on_gene & tried) - with_forms(biology, asked_ids)
        other_drugs = sorted((biology.drugs[drug_id] for drug_id in other_ids), key=lambda drug: (drug.name, drug.id))
    basis = _basis(association, has_other_drugs=bool(other_drugs))

    own_trials = not tried.isdisjoint(with_forms(biology, on_gene.intersection(asked_ids)))
    circular = basis in NOT_INDEPENDENT and own_trials and _includes_trials(association)
    return Evidence(basis, circular, tuple(other_drugs))


def best_basis(bases: Iterable[Basis]) -> Basis:
    return min(set(bases), key=list(Basis).index)


def comes_from_trials(index: SupportIndex, condition_id: str, gene_id: str) -> bool:
    """Whether, literature aside, a gene's association rests on drug trials alone, whichever drug was tried."""
    association = index.biology.associations.get(condition_id, {}).get(gene_id)
    if association is None:
        return False
    scored = _scored_datatypes(association) - {"literature"}
    if scored or not is_unexplained(association):
        return scored == {"clinical"}
    on_gene = with_forms(index.biology, index.drugs_on.get(gene_id, ()))
    return not tried_drugs(index.biology, condition_id).isdisjoint(on_gene)


def is_unexplained(association: Association) -> bool:
    """Whether a datatype score must be missing: an overall score is never above the highest of its weighted parts."""
    weighted = [
        score * _LITERATURE_WEIGHT if datatype == "literature" else score
        for datatype, score in association.datatypes.items()
    ]
    return "clinical" not in association.datatypes and association.score > max(weighted, default=0)


def tried_drugs(biology: Biology, condition_id: str) -> set[str]:
    """Trials in a subtype count, because Open Targets passes them up to the condition."""
    return {*biology.indications.get(condition_id, ()), *biology.filed_indications.get(condition_id, ())}


def _basis(association: Association, has_other_drugs: bool) -> Basis:
    scored = _scored_datatypes(association)
    if scored.intersection(GENETIC):
        return Basis.GENETIC
    if scored.intersection(EXPERIMENTAL):
        return Basis.EXPERIMENTAL
    if has_other_drugs:
        return Basis.OTHER_DRUGS
    if "literature" in scored:
        return Basis.LITERATURE
    return Basis.NONE


def _includes_trials(association: Association) -> bool:
    """A score that the stated datatypes cannot explain is taken to hold a clinical one that the source left out."""
    return _has_clinical_score(association) or is_unexplained(association)


def _has_clinical_score(association: Association) -> bool:
    return association.datatypes.get("clinical", 0) > 0


def _scored_datatypes(association: Association) -> set[str]:
    return {datatype for datatype, score in association.datatypes.items() if score >= DATATYPE_FLOOR}
