"""The BioCypher adapter for ChEMBL's SQLite file, whole or a subset."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from adapters.contract import UNKNOWN_RELEASE, Action, Molecule, Scope
from domain.drugs import DrugName, NameKind
from domain.errors import InputError
from domain.graph import Edge, Origin
from domain.identifiers import drug_curie
from domain.rejections import Rejections
from domain.stages import indication_edge, phase_of, stage_of

_MECHANISM_TABLES = ("drug_mechanism", "target_dictionary", "target_components", "component_sequences")
_OPTIONAL_TABLES = (
    "molecule_hierarchy",
    "molecule_synonyms",
    "molecule_atc_classification",
    "drug_indication",
    *_MECHANISM_TABLES,
)


class ChemblAdapter:
    """`genes_of` gives the gene ids of a UniProt accession, which is all that ChEMBL knows a protein by."""

    def __init__(
        self, folder: Path, release: str | None, genes_of: Callable[[str], Collection[str]], rejections: Rejections
    ) -> None:
        self._path = _find_database(folder)
        self._genes_of = genes_of
        self._rejections = rejections
        self._tables = {name.lower() for (name,) in self._query("SELECT name FROM sqlite_master")}
        if "molecule_dictionary" not in self._tables:
            raise InputError(f"{self._path} has no molecule_dictionary table. Use ChEMBL's SQLite download.")
        self._origin = Origin("ChEMBL", self._release() or release or UNKNOWN_RELEASE, "CC BY-SA 3.0", "chembl")

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._origin: [self._path]}

    @property
    def notes(self) -> list[str]:
        return [f"ChEMBL's table {name} is absent." for name in _OPTIONAL_TABLES if name not in self._tables]

    def molecules(self) -> Iterator[Molecule]:
        """Molecules with a name, a mechanism or an indication, and their parents: not the millions of assay hits."""
        synonyms = self._lists("molecule_synonyms", "synonyms")
        atc_codes = self._lists("molecule_atc_classification", "level5")
        annotated = {"molecule_synonyms", "drug_mechanism", "drug_indication"} & self._tables
        kept = " UNION ".join(
            ["SELECT molregno FROM molecule_dictionary WHERE pref_name IS NOT NULL"]
            + [f"SELECT molregno FROM {table}" for table in sorted(annotated)]
        )
        hierarchy = "molecule_hierarchy" if "molecule_hierarchy" in self._tables else _NO_HIERARCHY
        for number, chembl_id, name, phase, parent in self._query(
            f"""WITH kept AS ({kept})
            SELECT m.molregno, m.chembl_id, m.pref_name, m.max_phase, p.chembl_id FROM molecule_dictionary m
            LEFT JOIN {hierarchy} h ON h.molregno = m.molregno
            LEFT JOIN molecule_dictionary p ON p.molregno = h.parent_molregno
            WHERE m.chembl_id IS NOT NULL AND m.molregno IN (
                SELECT molregno FROM kept UNION SELECT parent_molregno FROM {hierarchy} JOIN kept USING (molregno))"""
        ):
            yield Molecule(
                id=drug_curie(chembl_id),
                parent_id=drug_curie(parent) if parent else None,
                name=name,
                synonyms=tuple(DrugName(text, NameKind.SYNONYM) for text in synonyms.get(number, ())),
                origin=self._origin,
                atc_codes=tuple(atc_codes.get(number, ())),
                max_phase=phase_of(stage_of(phase)),
            )

    @cached_property
    def actions(self) -> list[Action]:
        if not self._tables.issuperset(_MECHANISM_TABLES):
            return []
        genes: defaultdict[int, set[str]] = defaultdict(set)
        for target, accession in self._query(
            """SELECT tid, accession FROM target_components JOIN component_sequences USING (component_id)
            WHERE tid IN (SELECT tid FROM drug_mechanism)"""
        ):
            genes[target].update(self._genes_of(accession))
        actions = []
        for chembl_id, action_type, description, target, target_name in self._query(
            """SELECT m.chembl_id, d.action_type, d.mechanism_of_action, d.tid, t.pref_name FROM drug_mechanism d
            LEFT JOIN molecule_dictionary m USING (molregno) LEFT JOIN target_dictionary t USING (tid)"""
        ):
            if not (chembl_id and genes[target]):
                self._rejections.add("chembl", "mechanism has no human gene or no molecule", str(description))
            if chembl_id:
                gene_ids = tuple(sorted(genes[target]))
                actions.append(
                    Action(drug_curie(chembl_id), action_type, description, target_name, gene_ids, self._origin)
                )
        return actions

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        yield from scope.target_edges(self.actions)
        if "drug_indication" not in self._tables:
            return
        # ChEMBL curates indications in MeSH, and gives an EFO id only where it found one.
        columns = {name.lower() for (name,) in self._query("SELECT name FROM pragma_table_info('drug_indication')")}
        term_id = "coalesce(nullif(i.efo_id, ''), 'MESH:' || i.mesh_id)" if "mesh_id" in columns else "i.efo_id"
        for chembl_id, term, phase in self._query(
            f"""SELECT m.chembl_id, {term_id}, i.max_phase_for_ind
            FROM drug_indication i LEFT JOIN molecule_dictionary m USING (molregno)"""
        ):
            condition_id = scope.conditions.get((term or "").replace("_", ":", 1))
            if condition_id and (drug_id := scope.parent(drug_curie(chembl_id or ""), self._origin)):
                yield indication_edge(drug_id, condition_id, stage_of(phase), self._origin)

    def _lists(self, table: str, column: str) -> dict[int, list[str]]:
        lists: defaultdict[int, list[str]] = defaultdict(list)
        if table in self._tables:
            for number, value in self._query(f"SELECT molregno, {column} FROM {table} WHERE {column} <> ''"):
                lists[number].append(str(value))
        return lists

    def _release(self) -> str | None:
        names = [name for (name,) in self._query("SELECT name FROM version")] if "version" in self._tables else []
        matches = (re.match(r"chembl_(\d+)", str(name), re.IGNORECASE) for name in (*names, self._path.name))
        return next((match[1] for match in matches if match), None)

    def _query(self, sql: str) -> Iterator[tuple[Any, ...]]:
        try:
            # `immutable` keeps SQLite from writing journal files beside a source.
            with closing(sqlite3.connect(f"{self._path.absolute().as_uri()}?immutable=1", uri=True)) as connection:
                yield from connection.execute(sql)
        except sqlite3.Error as error:
            raise InputError(f"{self._path} cannot be read as ChEMBL ({error}). Download it again.") from error


_NO_HIERARCHY = "(SELECT NULL AS molregno, NULL AS parent_molregno)"


def _find_database(folder: Path) -> Path:
    found = sorted(p for p in folder.rglob("*") if p.suffix in (".db", ".sqlite") and not p.name.startswith("."))
    if not found:
        raise InputError(f"{folder} has no .db file. Unpack ChEMBL's SQLite download there, or run `whel fetch`.")
    if len(found) > 1:
        raise InputError(f"{folder} has several databases ({', '.join(p.name for p in found)}). Keep only one there.")
    return found[0]
