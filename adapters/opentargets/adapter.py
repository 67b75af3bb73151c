"""The BioCypher adapter for Open Targets' genes, diseases, drugs and associations."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from adapters.contract import Action, Adapter, IndicationRecord, Molecule, Scope, SourceFolder
from adapters.edge_tables import EdgeTable
from adapters.opentargets.associations import find_associations
from adapters.opentargets.datasets import Dataset, curie_of, dataset_in
from adapters.opentargets.genes import Genes
from domain.drugs import DrugName, NameKind
from domain.errors import InputError
from domain.graph import Edge, Label, Node, Origin
from domain.identifiers import drug_curie, gene_curie, parse_drug_id, parse_term_id
from domain.rejections import Rejections
from domain.stages import phase_of, stage_of

# Each optional dataset's names, from the newest release's.
_OPTIONAL = {
    "diseases": ("disease",),
    "molecules": ("drug_molecule",),
    "mechanisms": ("drug_mechanism_of_action",),
    "indications": ("clinical_indication", "drug_indication", "known_drug"),
    "adverse_events": ("openfda_significant_adverse_drug_reactions",),
}


class Disease(NamedTuple):
    """`retired` holds the ids that this one replaced, in upper case."""

    name: str
    retired: tuple[str, ...]
    parents: tuple[str, ...]


class OpenTargetsAdapter(Adapter):
    def __init__(self, sources: SourceFolder, rejections: Rejections, *, all_diseases: bool = False) -> None:
        targets = dataset_in(sources, "target")
        if targets is None:
            folder = sources.path / "opentargets" / "target"
            raise InputError(f"{folder} has no Parquet files. Download that dataset, or run `whel fetch`.")
        self.genes = Genes(targets, rejections)
        self.associations = find_associations(sources, all_diseases=all_diseases)
        found = {role: dataset_in(sources, *names) for role, names in _OPTIONAL.items()}
        self._datasets = {role: dataset for role, dataset in found.items() if dataset}
        self.adverse_events = found["adverse_events"]
        self._rejections = rejections

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        used = (self.genes.dataset, self.associations.overall, self.associations.by_datatype, *self._datasets.values())
        return {dataset.origin: dataset.parts for dataset in used}

    @property
    def notes(self) -> list[str]:
        absent = [names[0] for role, names in _OPTIONAL.items() if role not in self._datasets]
        notes = [f"Optional Open Targets datasets that are absent: {', '.join(absent)}."] if absent else []
        return [*notes, *self.associations.notes]

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        return scope.target_edges(self.actions)

    def get_edge_tables(self, scope: Scope) -> list[EdgeTable]:
        return [self.associations.read(scope)]

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for disease_id, disease in self.diseases.items():
            if disease_id in wanted:
                yield Node(disease_id, Label.CONDITION, {"name": disease.name}, (self._datasets["diseases"].origin,))

    @cached_property
    def diseases(self) -> dict[str, Disease]:
        """Ids keep Open Targets' case (`Orphanet:558`)."""
        dataset = self._datasets.get("diseases")
        return read_diseases(dataset) if dataset else {}

    def molecules(self) -> Iterator[Molecule]:
        dataset = self._datasets.get("molecules")
        if dataset is None:
            return
        optional = ["parentId", "synonyms", "tradeNames", "crossReferences"]
        for row in dataset.rows(["id", "name"], [*optional, "maximumClinicalStage|maximumClinicalTrialPhase"]):
            if row["id"]:
                yield _molecule(row, dataset.origin)
            else:
                self._rejections.add(dataset.origin.dataset, "id is missing", str(row["name"]))

    @cached_property
    def actions(self) -> list[Action]:
        dataset = self._datasets.get("mechanisms")
        if dataset is None:
            return []
        actions = []
        for row in dataset.rows(["chemblIds", "targets"], ["actionType", "mechanismOfAction", "targetName"]):
            gene_ids = tuple(sorted({gene_curie(target) for target in row["targets"] or () if target}))
            molecule_ids = [drug_curie(chembl_id) for chembl_id in row["chemblIds"] or () if chembl_id]
            description = row.get("mechanismOfAction")
            if not (gene_ids and molecule_ids):
                reason = "mechanism has no human gene or no molecule"
                self._rejections.add(dataset.origin.dataset, reason, str(description))
            actions += [
                Action(
                    molecule_id=molecule_id,
                    action_type=row.get("actionType"),
                    description=description,
                    target_name=row.get("targetName"),
                    gene_ids=gene_ids,
                    origin=dataset.origin,
                )
                for molecule_id in molecule_ids
            ]
        return actions

    def indications(self) -> Iterator[IndicationRecord]:
        dataset = self._datasets.get("indications")
        if dataset is None:
            return
        for chembl_id, disease_id, stage in _indication_rows(dataset):
            if disease_id:
                yield IndicationRecord(
                    drug_curie(chembl_id or ""), curie_of(disease_id), stage_of(stage), dataset.origin
                )


def read_diseases(dataset: Dataset) -> dict[str, Disease]:
    diseases = {}
    for row in dataset.rows(["id", "name"], ["obsoleteTerms", "parents"]):
        retired = (parse_term_id(term) for term in row.get("obsoleteTerms") or ())
        if row["id"]:
            diseases[curie_of(row["id"])] = Disease(
                name=row["name"] or row["id"],
                retired=tuple(filter(None, retired)),
                parents=tuple(map(curie_of, row.get("parents") or ())),
            )
    return diseases


def _molecule(row: dict[str, Any], origin: Origin) -> Molecule:
    entries = (*(row.get("synonyms") or ()), *(row.get("tradeNames") or ()))
    references = [entry for entry in row.get("crossReferences") or () if isinstance(entry, dict)]
    drugbank_ids = [
        parse_drug_id(other_id or "")
        for entry in references
        if str(entry["source"]).lower() == "drugbank"
        for other_id in entry["ids"] or ()
    ]
    return Molecule(
        id=drug_curie(row["id"]),
        parent_id=drug_curie(row["parentId"]) if row.get("parentId") else None,
        name=row["name"] if row["name"] != row["id"] else None,
        synonyms=tuple(synonym for synonym in map(_synonym, entries) if synonym.text),
        origin=origin,
        other_ids=tuple(filter(None, drugbank_ids)),
        max_phase=phase_of(stage_of(row.get("maximumClinicalStage"))),
    )


def _synonym(entry: str | dict[str, Any]) -> DrugName:
    """Up to 25.x a synonym is a text. Later ones name their source, and AACT's were mined from trial records."""
    if isinstance(entry, str):
        return DrugName(entry, NameKind.SYNONYM)
    return DrugName(entry["label"], NameKind.MINED if entry.get("source") == "AACT" else NameKind.SYNONYM)


def _indication_rows(dataset: Dataset) -> Iterator[tuple[str | None, str | None, str | float | None]]:
    if dataset.folder.name == "drug_indication":
        for row in dataset.rows(["id", "indications"]):
            for indication in row["indications"] or ():
                yield row["id"], indication["disease"], indication["maxPhaseForIndication"]
        return
    for row in dataset.rows(["drugId", "diseaseId", "maxClinicalStage|phase"], ["status"]):
        # In known_drug a row with a status is a trial, and a phase 4 trial of an off-label use is no approval.
        off_label_trial = row["maxClinicalStage"] == 4 and row.get("status")
        yield row["drugId"], row["diseaseId"], None if off_label_trial else row["maxClinicalStage"]
