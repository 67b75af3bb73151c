"""The BioCypher adapter for Open Targets."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from adapters.contract import Action, Molecule, Scope, adverse_event_id
from adapters.opentargets.associations import find_associations
from adapters.opentargets.datasets import Dataset, find_dataset
from adapters.opentargets.genes import Genes
from domain.drugs import DrugName, NameKind
from domain.errors import InputError
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.identifiers import drug_curie, gene_curie, parse_drug_id, parse_term_id
from domain.rejections import Rejections
from domain.stages import indication_edge, phase_of, stage_of

_OPTIONAL = {
    "diseases": ("disease",),
    "molecules": ("drug_molecule",),
    "mechanisms": ("drug_mechanism_of_action",),
    "indications": ("clinical_indication", "drug_indication", "known_drug"),
    "adverse_events": ("openfda_significant_adverse_drug_reactions",),
}


class OpenTargetsAdapter:
    def __init__(self, root: Path, release: str, rejections: Rejections) -> None:
        targets = find_dataset(root, release, "target")
        if targets is None:
            raise InputError(f"{root / 'target'} has no Parquet files. Download that dataset, or run `whel fetch`.")
        self._targets = targets
        self.associations = find_associations(root, release)
        found = {role: find_dataset(root, release, *names) for role, names in _OPTIONAL.items()}
        self._datasets = {role: dataset for role, dataset in found.items() if dataset}
        self._rejections = rejections
        self._events: dict[str, Node] = {}

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        used = (self._targets, self.associations.overall, self.associations.by_datatype, *self._datasets.values())
        return {dataset.origin: dataset.parts for dataset in used}

    @property
    def notes(self) -> list[str]:
        absent = [names[0] for role, names in _OPTIONAL.items() if role not in self._datasets]
        return [f"Optional Open Targets datasets that are absent: {', '.join(absent)}."] if absent else []

    @cached_property
    def genes(self) -> Genes:
        return Genes(self._targets, self._rejections)

    @cached_property
    def diseases(self) -> dict[str, tuple[str, tuple[str, ...]]]:
        """Each disease's name and retired ids. Ids keep Open Targets' case (`Orphanet:558`)."""
        dataset = self._datasets.get("diseases")
        return {
            row["id"].replace("_", ":", 1): (
                row["name"] or row["id"],
                tuple(old for term in row.get("obsoleteTerms") or () if term and (old := parse_term_id(term))),
            )
            for row in (dataset.rows(["id", "name"], ["obsoleteTerms"]) if dataset else ())
            if row["id"]
        }

    def molecules(self) -> Iterator[Molecule]:
        if dataset := self._datasets.get("molecules"):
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
            genes = tuple(sorted({gene_curie(target) for target in row["targets"] or () if target}))
            texts = (row.get("actionType"), row.get("mechanismOfAction"), row.get("targetName"))
            molecules = [drug_curie(molecule) for molecule in row["chemblIds"] or () if molecule]
            if not (genes and molecules):
                self._rejections.add(
                    dataset.origin.dataset, "mechanism has no human gene or no molecule", str(texts[1])
                )
            actions += [Action(molecule, *texts, genes, dataset.origin) for molecule in molecules]
        return actions

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        yield from self.genes.nodes(wanted)
        yield from (node for node in self._events.values() if node.id in wanted)
        for disease_id, (name, _) in self.diseases.items():
            if disease_id in wanted:
                yield Node(disease_id, Label.CONDITION, {"name": name}, (self._datasets["diseases"].origin,))

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        """The edges that another source may state too. Associations and pathways are streamed apart from these."""
        yield from scope.target_edges(self.actions)
        if dataset := self._datasets.get("indications"):
            for molecule, disease, stage in _indications(dataset, scope):
                condition_id = scope.conditions.get((disease or "").replace("_", ":", 1))
                if condition_id and (drug_id := scope.parent(drug_curie(molecule or ""), dataset.origin)):
                    yield indication_edge(drug_id, condition_id, stage_of(stage), dataset.origin)

    def adverse_event_edges(self, scope: Scope, drug_ids: Collection[str]) -> Iterator[Edge]:
        dataset = self._datasets.get("adverse_events")
        if dataset is None:
            return
        for row in dataset.rows(["chembl_id", "event"], ["count", "llr", "meddraCode"]):
            drug_id = scope.parent(drug_curie(row["chembl_id"] or ""), dataset.origin)
            if not row["event"]:
                self._rejections.add(dataset.origin.dataset, "event is missing", str(row["chembl_id"]))
            elif drug_id and drug_id in drug_ids:
                event_id, code = adverse_event_id(row["event"]), row.get("meddraCode")
                event = {"name": row["event"].lower(), "meddra_code": code and str(code)}
                self._events.setdefault(event_id, Node(event_id, Label.ADVERSE_EVENT, event, (dataset.origin,)))
                counts = {"report_count": row.get("count"), "llr": row.get("llr")}
                yield edge(Relation.HAS_ADVERSE_EVENT, drug_id, event_id, dataset.origin, **counts)


def _molecule(row: dict[str, Any], origin: Origin) -> Molecule:
    synonyms = []
    for entry in (*(row.get("synonyms") or ()), *(row.get("tradeNames") or ())):
        label, source = (entry["label"], entry.get("source")) if isinstance(entry, dict) else (entry, None)
        if label:
            synonyms.append(DrugName(label, NameKind.MINED if source == "AACT" else NameKind.SYNONYM))
    references = [entry for entry in row.get("crossReferences") or () if isinstance(entry, dict)]
    drugbank = [i for entry in references if str(entry["source"]).lower() == "drugbank" for i in entry["ids"] or ()]
    return Molecule(
        id=drug_curie(row["id"]),
        parent_id=drug_curie(row["parentId"]) if row.get("parentId") else None,
        name=row["name"] if row["name"] != row["id"] else None,
        synonyms=tuple(synonyms),
        origin=origin,
        other_ids=tuple(curie for i in drugbank if i and (curie := parse_drug_id(i))),
        max_phase=phase_of(stage_of(row.get("maximumClinicalStage"))),
    )


def _indications(dataset: Dataset, scope: Scope) -> Iterator[tuple[str | None, str | None, str | float | None]]:
    if dataset.folder.name == "drug_indication":
        for row in dataset.rows(["id", "indications"]):
            yield from ((row["id"], i["disease"], i["maxPhaseForIndication"]) for i in row["indications"] or ())
        return
    where = ("diseaseId", [curie.replace(":", "_", 1) for curie in scope.conditions])
    for row in dataset.rows(["drugId", "diseaseId", "maxClinicalStage|phase"], ["status"], where):
        # In known_drug a row with a status is a trial, and a phase 4 trial of an off-label use is no approval.
        off_label_trial = row["maxClinicalStage"] == 4 and row.get("status")
        yield row["drugId"], row["diseaseId"], None if off_label_trial else row["maxClinicalStage"]
