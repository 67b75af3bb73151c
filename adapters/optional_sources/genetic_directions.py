"""Open Targets' genetic evidence that has a direction, as AFFECTS_RISK_OF edges."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from adapters.contract import Adapter, Scope, SourceFolder
from adapters.opentargets.adapter import read_diseases
from adapters.opentargets.datasets import Dataset, curie_of, dataset_in, spelling_of
from domain.graph import Edge, Origin, Relation, edge
from domain.hierarchy import children_of, reachable
from domain.identifiers import gene_curie

# Human genetics only. Clinical evidence restates the trialled drugs. A mouse knock-out that resembles a condition
# would set every inhibitor of that gene against it. GWAS credible sets carry no direction.
DATASOURCES = (
    "gene_burden",
    "eva",
    "gene2phenotype",
    "orphanet",
    "cancer_gene_census",
    "eva_somatic",
    "intogen",
)

_ON_TARGET = {"lof": "loss_of_function", "gof": "gain_of_function"}
_ON_TRAIT = ("risk", "protect")
_MEASUREMENT = "EFO:0001444"
# Biological processes (menopause is one) and attributes. As for a measurement, "risk" there only means "more".
_NO_DISEASE_PREFIXES = ("GO:", "OBA:")


class _Finding(NamedTuple):
    gene_id: str
    condition_id: str
    on_target: str
    on_trait: str


def find(sources: SourceFolder) -> "GeneticDirections | None":
    # Up to 25.x, all evidence was one dataset with a folder for each datasource.
    found = {name: dataset_in(sources, f"evidence_{name}", f"evidence/sourceId={name}") for name in DATASOURCES}
    datasets = {name: dataset for name, dataset in found.items() if dataset}
    return GeneticDirections(datasets, diseases=dataset_in(sources, "disease")) if datasets else None


@dataclass(frozen=True)
class GeneticDirections(Adapter):
    datasets: Mapping[str, Dataset]
    diseases: Dataset | None

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {dataset.origin: dataset.parts for dataset in self.datasets.values()}

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        for datasource, dataset in self.datasets.items():
            for finding, scores in self._findings(dataset, scope).items():
                yield edge(
                    Relation.AFFECTS_RISK_OF,
                    finding.gene_id,
                    finding.condition_id,
                    dataset.origin,
                    (datasource, finding.on_target, finding.on_trait),
                    direction_on_target=finding.on_target,
                    direction_on_trait=finding.on_trait,
                    datasource=datasource,
                    evidence_count=len(scores),
                    score=max((score for score in scores if score is not None), default=None),
                )

    def _findings(self, dataset: Dataset, scope: Scope) -> dict[_Finding, list[float | None]]:
        """The scores of the rows that agree, for the conditions in scope and their subtypes."""
        nodes = {**scope.subtypes, **scope.conditions}
        findings: defaultdict[_Finding, list[float | None]] = defaultdict(list)
        for row in dataset.rows(
            ["targetId", "diseaseId"],
            ["directionOnTarget|variantEffect", "directionOnTrait", "score"],
            where=("diseaseId", [spelling_of(disease_id) for disease_id in nodes]),
        ):
            disease_id = curie_of(row["diseaseId"])
            on_target = _ON_TARGET.get(str(row.get("directionOnTarget")).lower())
            on_trait = str(row.get("directionOnTrait")).lower()
            example = f"{row['targetId']} {row['diseaseId']}"
            if not (row["targetId"] and on_target and on_trait in _ON_TRAIT):
                scope.rejections.add(dataset.origin.dataset, "evidence has no direction", example)
            elif disease_id.startswith(_NO_DISEASE_PREFIXES) or disease_id in self._measurements:
                scope.rejections.add(dataset.origin.dataset, "trait is a measurement, not a disease", example)
            else:
                finding = _Finding(gene_curie(row["targetId"]), nodes[disease_id], on_target, on_trait)
                findings[finding].append(row.get("score"))
        return findings

    @cached_property
    def _measurements(self) -> set[str]:
        diseases = read_diseases(self.diseases) if self.diseases else {}
        parents = {disease_id: disease.parents for disease_id, disease in diseases.items()}
        return reachable([_MEASUREMENT], children_of(parents))
