"""The drugs, genes and pathways that a filter's text names, and why it may name none."""

from domain.biology import Biology, Named, Pathway
from domain.identifiers import fold, local_id
from domain.resolution import Resolution

NO_SUCH_GENE = "The graph has no such gene. Give an approved symbol or an Ensembl id."
NO_SUCH_PATHWAY = "The graph has no such pathway. Give a Reactome id or part of its name."


def genes_named(biology: Biology, name: str) -> set[str]:
    key = name.casefold()
    return {gene.id for gene in biology.genes.values() if _goes_by(gene, key)}


def pathways_named(biology: Biology, name: str) -> set[str]:
    """The pathway with this id or name, or else all whose names contain it."""
    key = name.casefold()
    words = fold(name)
    exact = {pathway.id for pathway in biology.pathways.values() if _goes_by(pathway, key)}
    return exact or {pathway.id for pathway in biology.pathways.values() if words and words in fold(pathway.name)}


def why_never_listed(biology: Biology, drug: Resolution) -> str | None:
    """Why no condition can have a hypothesis for this name, if that is so."""
    if not drug.ids:
        guesses = ", ".join(candidate.label for candidate in drug.candidates)
        return f"{drug.name[:100]!r} did not resolve to a drug." + (f" It may be: {guesses}." if guesses else "")
    if not any(drug_id in biology.targets for drug_id in drug.ids):
        return f"{drug.name[:100]!r} has no known target, so the graph cannot point to it."
    return None


def _goes_by(node: Named | Pathway, key: str) -> bool:
    return key in (node.name.casefold(), node.id.casefold(), local_id(node.id).casefold())
