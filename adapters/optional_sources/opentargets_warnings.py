"""Open Targets' `drug_warning` dataset."""

from collections.abc import Collection, Iterator
from pathlib import Path

from adapters.contract import Scope, SourceFolder
from adapters.drug_warnings import WarningsAdapter
from adapters.opentargets.datasets import Dataset, dataset_in
from domain.graph import Edge, Origin
from domain.identifiers import drug_curie


def find(sources: SourceFolder) -> "OpenTargetsWarnings | None":
    dataset = dataset_in(sources, "drug_warning")
    return OpenTargetsWarnings(dataset) if dataset else None


class OpenTargetsWarnings(WarningsAdapter):
    def __init__(self, dataset: Dataset) -> None:
        super().__init__()
        self._dataset = dataset

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._dataset.origin: self._dataset.parts}

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        origin = self._dataset.origin
        for row in self._dataset.rows(
            ["chemblIds", "warningType"], ["toxicityClass", "description", "country", "year"]
        ):
            molecule_ids = {drug_curie(chembl_id) for chembl_id in row["chemblIds"] or ()}
            if not molecule_ids:
                scope.rejections.add(origin.dataset, "warning names no molecule", str(row["warningType"]))
            # A salt's warning lists the salt's parent too, though it was not issued for that.
            salts = {molecule for molecule in molecule_ids if scope.parents.get(molecule, molecule) != molecule}
            for molecule_id in sorted(molecule_ids - {scope.parents[salt] for salt in salts}):
                yield from self.chembl_edges(
                    scope,
                    origin,
                    molecule_id,
                    row["warningType"],
                    toxicity_class=row.get("toxicityClass"),
                    text=row.get("description"),
                    countries=row.get("country"),
                    year=row.get("year"),
                )
