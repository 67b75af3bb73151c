"""What a gene's association with a condition rests on, and whether it only repeats a drug's own trials."""

from collections.abc import Collection, Iterable, Mapping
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
    other_drugs: list[Named] = []
    if _has_clinical_score(association.datatypes):
        tried_on_gene = index.drugs_on.get(gene_id, set()) & tried_drugs(biology, condition_id)
        other_ids = tried_on_gene - with_forms(biology, asked_ids)
        other_drugs = sorted((biology.drugs[drug_id] for drug_id in other_ids), key=lambda drug: (drug.name, drug.id))
    basis = _basis(association, has_other_drugs=bool(other_drugs))

    circular = (
        basis in NOT_INDEPENDENT
        and includes_trials(association.score, association.datatypes)
        and bool(own_trials(index, condition_id, gene_id, asked_ids))
    )
    return Evidence(basis, circular, tuple(other_drugs))


def own_trials(index: SupportIndex, condition_id: str, gene_id: str, asked_ids: Collection[str]) -> set[str]:
    """The asked drugs on this gene, and their other forms, that were tried in the condition."""
    on_gene = index.drugs_on.get(gene_id, set()).intersection(asked_ids)
    return tried_drugs(index.biology, condition_id) & with_forms(index.biology, on_gene)


def includes_trials(overall_score: float, datatypes: Mapping[str, float]) -> bool:
    """A score that the stated datatypes cannot explain is taken to hold a clinical one that the source left out."""
    return _has_clinical_score(datatypes) or _lacks_a_datatype(overall_score, datatypes)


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
    return bool(own_trials(index, condition_id, gene_id, index.drugs_on.get(gene_id, ())))


def is_unexplained(association: Association) -> bool:
    """Whether the source gives an overall score without the datatype score behind it."""
    return _lacks_a_datatype(association.score, association.datatypes)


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


def _lacks_a_datatype(overall_score: float, datatypes: Mapping[str, float]) -> bool:
    """An overall score is never above the highest of its weighted parts."""
    weighted = [score * _LITERATURE_WEIGHT if name == "literature" else score for name, score in datatypes.items()]
    return "clinical" not in datatypes and overall_score > max(weighted, default=0)


def _has_clinical_score(datatypes: Mapping[str, float]) -> bool:
    return datatypes.get("clinical", 0) > 0


def _scored_datatypes(association: Association) -> set[str]:
    return {datatype for datatype, score in association.datatypes.items() if score >= DATATYPE_FLOOR}
