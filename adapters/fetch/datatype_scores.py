"""Open Targets' datatype scores, from the datasource scores that are all its next API gives."""

from collections import defaultdict
from collections.abc import Mapping

# As in pts/config.yaml of opentargets/pipeline. The API is asked about any other datasource.
_DATASOURCES = {
    "affected_pathway": ("cancer_biomarkers", "crispr", "crispr_screen", "reactome"),
    "animal_model": ("impc",),
    "genetic_association": ("eva", "gene_burden", "gwas_credible_sets", "orphanet", "uniprot_variants"),
    "genetic_literature": ("clingen", "gene2phenotype", "genomics_england", "uniprot_literature"),
    "known_drug": ("clinical_precedence",),
    "literature": ("europepmc",),
    "rna_expression": ("expression_atlas",),
    "somatic_mutation": ("cancer_gene_census", "eva_somatic", "intogen"),
}
DATATYPE_OF = {datasource: datatype for datatype, datasources in _DATASOURCES.items() for datasource in datasources}


def datatype_scores(by_datasource: Mapping[str, float], datatype_of: Mapping[str, str]) -> dict[str, float]:
    """As the present API has them: the harmonic sum of a datatype's unweighted scores, over the most it could be."""
    grouped = defaultdict(list)
    for datasource, score in by_datasource.items():
        grouped[datatype_of[datasource]].append(score)
    return {datatype: _harmonic(scores) / _harmonic([1.0] * len(scores)) for datatype, scores in grouped.items()}


def _harmonic(scores: list[float]) -> float:
    return sum(score / rank**2 for rank, score in enumerate(sorted(scores, reverse=True), 1))
