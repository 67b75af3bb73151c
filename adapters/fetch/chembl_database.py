"""ChEMBL's REST records, written with the table and column names of its SQLite download."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from adapters.fetch.chembl_api import ChemblRecords
from domain.errors import StorageError

Tables = dict[str, Sequence[tuple[object, ...]]]

_COLUMNS = {
    "version": "name TEXT",
    "molecule_dictionary": "molregno INTEGER PRIMARY KEY, chembl_id TEXT, pref_name TEXT, max_phase NUMERIC",
    "molecule_hierarchy": "molregno INTEGER PRIMARY KEY, parent_molregno INTEGER",
    "molecule_synonyms": "molregno INTEGER, synonyms TEXT, syn_type TEXT",
    "molecule_atc_classification": "molregno INTEGER, level5 TEXT",
    "target_dictionary": "tid INTEGER PRIMARY KEY, chembl_id TEXT, pref_name TEXT, target_type TEXT",
    "component_sequences": "component_id INTEGER PRIMARY KEY, accession TEXT",
    "target_components": "tid INTEGER, component_id INTEGER",
    "drug_mechanism": (
        "mec_id INTEGER PRIMARY KEY, molregno INTEGER, tid INTEGER, mechanism_of_action TEXT, action_type TEXT"
    ),
    "drug_indication": (
        "drugind_id INTEGER PRIMARY KEY, molregno INTEGER, max_phase_for_ind NUMERIC, efo_id TEXT, efo_term TEXT, "
        "mesh_id TEXT"
    ),
}


def write_database(path: Path, release: str, records: ChemblRecords) -> None:
    """The API does not give ChEMBL's row numbers, so `molregno` and `tid` hold within this file only."""
    molregno = _numbered(
        [molecule.molecule_chembl_id for molecule in records.molecules],
        [molecule.parent_id for molecule in records.molecules],
        [row.molecule_chembl_id for row in records.mechanisms],
        [row.molecule_chembl_id for row in records.indications],
    )
    tid = _numbered([target.target_chembl_id for target in records.targets])
    tables = _molecule_tables(records, molregno) | _target_tables(records, tid)
    tables["version"] = [(f"ChEMBL_{release}",)]
    tables["drug_mechanism"] = [
        (
            m.mec_id,
            molregno.get(m.molecule_chembl_id),
            tid.get(m.target_chembl_id),
            m.mechanism_of_action,
            m.action_type,
        )
        for m in records.mechanisms
    ]
    tables["drug_indication"] = [
        (i.drugind_id, molregno.get(i.molecule_chembl_id), i.max_phase_for_ind, i.efo_id, i.efo_term, i.mesh_id)
        for i in records.indications
    ]
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            for name, columns in _COLUMNS.items():
                database.execute(f"CREATE TABLE {name} ({columns})")
                places = ", ".join("?" for _ in columns.split(","))
                database.executemany(f"INSERT INTO {name} VALUES ({places})", tables[name])
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be written ({error}). Check that the disk has room.") from error
    draft.replace(path)


def row_counts(path: Path) -> dict[str, int]:
    with closing(sqlite3.connect(path)) as database:
        tables = ("molecule_dictionary", "drug_mechanism", "drug_indication", "target_dictionary")
        return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}


def _numbered(*ids: Iterable[str | None]) -> dict[str | None, int]:
    distinct = {each for group in ids for each in group if each}
    return {each: number for number, each in enumerate(sorted(distinct), 1)}


def _molecule_tables(records: ChemblRecords, molregno: dict[str | None, int]) -> Tables:
    """A molecule that is referred to but not served (a withdrawn record) keeps a row, so its mechanisms stay."""
    served = {molregno[molecule.molecule_chembl_id]: molecule for molecule in records.molecules}
    molecules = sorted(served.items())
    return {
        "molecule_dictionary": [
            (n, chembl_id, *((served[n].pref_name, served[n].max_phase) if n in served else (None, None)))
            for chembl_id, n in molregno.items()
        ],
        "molecule_hierarchy": [(n, molregno[m.parent_id]) for n, m in molecules if m.parent_id],
        "molecule_synonyms": sorted(
            {(n, s.molecule_synonym, s.syn_type) for n, m in molecules for s in m.molecule_synonyms or ()}, key=str
        ),
        "molecule_atc_classification": sorted(
            {(n, code) for n, m in molecules for code in m.atc_classifications or ()}
        ),
    }


def _target_tables(records: ChemblRecords, tid: dict[str | None, int]) -> Tables:
    members = {
        (tid[target.target_chembl_id], component.accession)
        for target in records.targets
        for component in target.target_components or ()
        if component.accession
    }
    component_id = _numbered(accession for _, accession in members)
    return {
        "target_dictionary": [
            (tid[t.target_chembl_id], t.target_chembl_id, t.pref_name, t.target_type) for t in records.targets
        ],
        "component_sequences": [(number, accession) for accession, number in component_id.items()],
        "target_components": sorted((target, component_id[accession]) for target, accession in members),
    }
