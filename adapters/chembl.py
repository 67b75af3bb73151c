"""The BioCypher adapter for ChEMBL's molecules, mechanisms and indications."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from adapters.chembl_file import ChemblFile
from adapters.contract import Action, Adapter, IndicationRecord, Molecule, Scope
from adapters.opentargets.genes import Genes
from domain.drugs import DrugName, DrugRoute, NameKind
from domain.graph import Edge, Origin
from domain.identifiers import drug_curie
from domain.rejections import Rejections
from domain.stages import phase_of, stage_of

_MECHANISM_TABLES = ("drug_mechanism", "target_dictionary", "target_components", "component_sequences")
_OPTIONAL_TABLES = (
    "molecule_hierarchy",
    "molecule_synonyms",
    "molecule_atc_classification",
    "drug_indication",
    *_MECHANISM_TABLES,
)
_PRODRUG_FLAGS = {0: False, 1: True}  # -1 stands for unknown


class ChemblAdapter(Adapter):
    """`genes` is needed because ChEMBL knows a protein only by its UniProt accession."""

    def __init__(self, file: ChemblFile, genes: Genes, rejections: Rejections) -> None:
        self._file = file
        self._genes = genes
        self._rejections = rejections

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._file.origin: [self._file.path]}

    @property
    def notes(self) -> list[str]:
        return [f"ChEMBL's table {name} is absent." for name in _OPTIONAL_TABLES if name not in self._file.tables]

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        return scope.target_edges(self.actions)

    def molecules(self) -> Iterator[Molecule]:
        """Molecules with a name, a mechanism or an indication, and their parents: not the millions of assay hits."""
        synonyms = self._lists("molecule_synonyms", "synonyms")
        atc_codes = self._lists("molecule_atc_classification", "level5")
        parents = self._relatives("parent_molregno")
        active_forms = self._relatives("active_molregno")
        flags = self._file.or_null("molecule_dictionary", "prodrug", *DrugRoute)
        for number, chembl_id, name, phase, prodrug, *route_flags in self._file.query(
            f"""SELECT molregno, chembl_id, pref_name, max_phase, {flags} FROM molecule_dictionary
            WHERE chembl_id IS NOT NULL AND molregno IN ({self._kept_molecules})"""
        ):
            yield Molecule(
                id=drug_curie(chembl_id),
                parent_id=parents.get(number),
                name=name,
                synonyms=tuple(DrugName(text, NameKind.SYNONYM) for text in synonyms.get(number, ())),
                origin=self._file.origin,
                atc_codes=tuple(atc_codes.get(number, ())),
                max_phase=phase_of(stage_of(phase)),
                routes=tuple(route for route, flag in zip(DrugRoute, route_flags, strict=True) if flag == 1),
                prodrug=_PRODRUG_FLAGS.get(prodrug),
                active_id=active_forms.get(number),
            )

    @cached_property
    def actions(self) -> list[Action]:
        if not self._file.tables.issuperset(_MECHANISM_TABLES):
            return []
        genes: defaultdict[int, set[str]] = defaultdict(set)
        for target, accession in self._file.query(
            """SELECT tid, accession FROM target_components JOIN component_sequences USING (component_id)
            WHERE tid IN (SELECT tid FROM drug_mechanism)"""
        ):
            genes[target].update(self._genes.of_protein(accession))
        actions = []
        for chembl_id, action_type, description, target, target_name in self._file.query(
            """SELECT m.chembl_id, d.action_type, d.mechanism_of_action, d.tid, t.pref_name FROM drug_mechanism d
            LEFT JOIN molecule_dictionary m USING (molregno) LEFT JOIN target_dictionary t USING (tid)"""
        ):
            if not (chembl_id and genes[target]):
                self._rejections.add("chembl", "mechanism has no human gene or no molecule", str(description))
            if chembl_id:
                action = Action(
                    molecule_id=drug_curie(chembl_id),
                    action_type=action_type,
                    description=description,
                    target_name=target_name,
                    gene_ids=tuple(sorted(genes[target])),
                    origin=self._file.origin,
                )
                actions.append(action)
        return actions

    def indications(self) -> Iterator[IndicationRecord]:
        if "drug_indication" not in self._file.tables:
            return
        terms = self._file.or_null("drug_indication", "efo_term", "mesh_id", "mesh_heading")
        for chembl_id, phase, efo_id, efo_term, mesh_id, mesh_heading in self._file.query(
            f"""SELECT chembl_id, max_phase_for_ind, efo_id, {terms}
            FROM drug_indication LEFT JOIN molecule_dictionary USING (molregno)"""
        ):
            # ChEMBL curates indications in MeSH, and gives an EFO id only where it found one.
            if efo_id or mesh_id:
                yield IndicationRecord(
                    molecule_id=drug_curie(chembl_id or ""),
                    disease_id=efo_id.replace("_", ":", 1) if efo_id else f"MESH:{mesh_id}",
                    stage=stage_of(phase),
                    origin=self._file.origin,
                    disease_name=efo_term if efo_id else mesh_heading,
                )

    @cached_property
    def _kept_molecules(self) -> str:
        """SQL for their numbers."""
        annotated = {"molecule_synonyms", "drug_mechanism", "drug_indication"} & self._file.tables
        kept = " UNION ".join(
            ["SELECT molregno FROM molecule_dictionary WHERE pref_name IS NOT NULL"]
            + [f"SELECT molregno FROM {table}" for table in sorted(annotated)]
        )
        if "molecule_hierarchy" not in self._file.tables:
            return kept
        return f"""WITH kept AS ({kept}) SELECT molregno FROM kept
            UNION SELECT parent_molregno FROM molecule_hierarchy JOIN kept USING (molregno)"""

    def _relatives(self, column: str) -> dict[int, str]:
        """For each kept molecule, the CURIE of the one that a column of molecule_hierarchy points to."""
        if column not in self._file.columns("molecule_hierarchy"):
            return {}
        rows = self._file.query(
            f"""SELECT h.molregno, m.chembl_id FROM molecule_hierarchy h
            JOIN molecule_dictionary m ON m.molregno = h.{column} WHERE h.molregno IN ({self._kept_molecules})"""
        )
        return {number: drug_curie(chembl_id) for number, chembl_id in rows if chembl_id}

    def _lists(self, table: str, column: str) -> dict[int, list[str]]:
        lists: defaultdict[int, list[str]] = defaultdict(list)
        if table in self._file.tables:
            for number, value in self._file.query(f"SELECT molregno, {column} FROM {table} WHERE {column} <> ''"):
                lists[number].append(str(value))
        return lists
