"""Why a source says nothing of a drug and a condition."""

from collections.abc import Sequence

from domain.outside_checks import Finding, NodeMapping
from domain.outside_graphs import Absence, Precision, Source, scheme
from validation.outside_graphs.mapping import Identity, precision_of
from validation.outside_graphs.view import SourceView

Why = tuple[Absence, str]

# The schemes in which a source names the drugs and diseases that it knows, and what to call them.
_DRUGBANK = (("DRUGBANK",), "DrugBank")
_DRUG_SCHEMES = {Source.MATRIX: (("EC", "CHEBI", "UNII"), "ChEBI, UNII or Every Cure")}
_SAMPLE = "The loaded files are partial, so this says nothing of the full"


def why_no_condition(view: SourceView, condition: Identity, nodes: Sequence[NodeMapping]) -> Why | None:
    """What keeps every drug from being checked for this condition, if anything."""
    source = view.manifest.source
    if nodes:
        if any(view.diseases[node.node].scores and not view.scores[node.node] for node in nodes):
            return Absence.SCORES_NOT_KEPT, (
                f"{condition.name} was not among the conditions when this large table was loaded. Load it again."
            )
        return None
    if source is Source.DRKG and not condition.keys(["MESH", "DOID", "OMIM"]):
        return Absence.CONDITION_UNMAPPED, (
            f"No MeSH or DOID id is known for {condition.name}. Add one to its xrefs in conditions.yaml."
        )
    if source is not Source.DRKG and not condition.keys(["MONDO"]):
        return Absence.CONDITION_ABSENT, f"{source.label} holds Mondo diseases, and {condition.name} has no Mondo term."
    if not view.manifest.complete:
        return Absence.NOT_IN_SAMPLE, f"{condition.name} is not in this sample. {_SAMPLE} {source.label}."
    return Absence.CONDITION_ABSENT, f"{source.label} has no entry for {condition.name}."


def why_no_finding(view: SourceView, drug: Identity, nodes: Sequence[NodeMapping], unscored: Sequence[Finding]) -> Why:
    source = view.manifest.source
    if unscored:
        return Absence.NOT_SCORED, f"{source.label} lists the pair without a score. That is not a low score."
    if not nodes:
        return _why_no_drug(view, drug)
    if not view.manifest.complete:
        return Absence.NOT_IN_SAMPLE, f"The pair is not in this sample. {_SAMPLE} {source.label}."
    if not source.is_graph:
        return Absence.NOT_SCORED, f"{source.label} has both, and no score for the pair. That is not a low score."
    return Absence.NO_EDGE, f"{source.label} has both, with no edge or shared gene. That is no evidence against."


def _why_no_drug(view: SourceView, drug: Identity) -> Why:
    source = view.manifest.source
    schemes, label = _DRUG_SCHEMES.get(source, _DRUGBANK)
    keys = drug.keys(schemes)
    if not keys:
        contested = sorted(key for key in drug.contested if scheme(key) in schemes)
        if contested:
            problem = f"The crosswalks give {drug.name}'s ids ({', '.join(contested[:3])}) to another drug too"
        else:
            problem = f"No {label} id is known for {drug.name}"
        return Absence.DRUG_UNMAPPED, f"{problem}. Load a crosswalk that has an exact one."
    tried = ", ".join(keys[:3]) + (", ..." if len(keys) > 3 else "")
    if not view.manifest.complete:
        return Absence.NOT_IN_SAMPLE, f"{drug.name} ({tried}) is not in this sample. {_SAMPLE} {source.label}."
    if all(precision_of(drug.routes[key]) is Precision.APPROXIMATE for key in keys):
        return Absence.DRUG_UNMAPPED, f"{drug.name} has only approximate ids ({tried}), and {source.label} has none."
    return Absence.DRUG_ABSENT, f"{source.label} has no entry for {drug.name} ({tried})."
