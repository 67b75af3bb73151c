"""ChEMBL's REST records, written with the table and column names of its SQLite download."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from adapters.fetch.chembl_api import ChemblRecords, Molecule, referred_to, relatives_of
from domain.errors import StorageError

Tables = dict[str, Sequence[tuple[object, ...]]]
RowNumbers = dict[str | None, int]

_FLAGS = ("oral", "parenteral", "topical", "prodrug", "withdrawn_flag", "black_box_warning")
_MOLECULE_FIELDS = ("pref_name", "max_phase", *_FLAGS)
_COLUMNS = {
    "version": "name TEXT",
    "molecule_dictionary": (
        "molregno INTEGER PRIMARY KEY, chembl_id TEXT, pref_name TEXT, max_phase NUMERIC, "
        + ", ".join(f"{flag} INTEGER" for flag in _FLAGS)
    ),
    "molecule_hierarchy": "molregno INTEGER PRIMARY KEY, parent_molregno INTEGER, active_molregno INTEGER",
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
    "drug_warning": (
        "warning_id INTEGER PRIMARY KEY, molregno INTEGER, warning_type TEXT, warning_class TEXT, "
        "warning_description TEXT, warning_country TEXT, warning_year INTEGER"
    ),
}


def write_database(path: Path, release: str, records: ChemblRecords) -> None:
    """The API does not give ChEMBL's row numbers, so `molregno` and `tid` hold within this file only."""
    molregno = _numbered(
        [molecule.molecule_chembl_id for molecule in records.molecules],
        relatives_of(records.molecules),
        referred_to(records.mechanisms, records.indications, records.warnings),
    )
    tid = _numbered([target.target_chembl_id for target in records.targets])
    tables: Tables = {
        "version": [(f"ChEMBL_{release}",)],
        **_molecule_tables(records, molregno),
        **_target_tables(records, tid),
        **_drug_tables(records, molregno, tid),
    }
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            for name, columns in _COLUMNS.items():
                database.execute(f"CREATE TABLE {name} ({columns})")
                places = ", ".join("?" for _ in columns.split(","))
                database.executemany(f"INSERT INTO {name} VALUES ({places})", tables[name])
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be written ({error}). Check that the disk has room.") from error


def has_every_table(path: Path) -> bool:
    """False also for a file from before warnings were fetched, which is then fetched anew."""
    if not path.exists():
        return False
    with closing(sqlite3.connect(path)) as database:
        return _COLUMNS.keys() <= {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def row_counts(path: Path) -> dict[str, int]:
    with closing(sqlite3.connect(path)) as database:
        tables = ("molecule_dictionary", "drug_mechanism", "drug_indication", "drug_warning", "target_dictionary")
        return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}


def _numbered(*groups: Iterable[str | None]) -> RowNumbers:
    distinct = {identifier for group in groups for identifier in group if identifier}
    return {identifier: number for number, identifier in enumerate(sorted(distinct), 1)}


def _molecule_tables(records: ChemblRecords, molregno: RowNumbers) -> Tables:
    """A molecule that is referred to but not served (a withdrawn record) keeps a row, so its mechanisms stay."""
    served = {molregno[molecule.molecule_chembl_id]: molecule for molecule in records.molecules}
    molecules = sorted(served.items())
    synonyms = {
        (number, synonym.molecule_synonym, synonym.syn_type)
        for number, molecule in molecules
        for synonym in molecule.molecule_synonyms or ()
    }
    codes = {(number, code) for number, molecule in molecules for code in molecule.atc_classifications or ()}
    return {
        "molecule_dictionary": [
            (number, chembl_id, *_fields_of(served.get(number))) for chembl_id, number in molregno.items()
        ],
        "molecule_hierarchy": [
            (number, molregno[molecule.parent_id], molregno.get(molecule.active_id))
            for number, molecule in molecules
            if molecule.parent_id
        ],
        "molecule_synonyms": sorted(synonyms, key=str),
        "molecule_atc_classification": sorted(codes),
    }


def _fields_of(molecule: Molecule | None) -> list[object]:
    return [getattr(molecule, name, None) for name in _MOLECULE_FIELDS]


def _target_tables(records: ChemblRecords, tid: RowNumbers) -> Tables:
    members = {
        (tid[target.target_chembl_id], component.accession)
        for target in records.targets
        for component in target.target_components or ()
        if component.accession
    }
    component_id = _numbered(accession for _, accession in members)
    return {
        "target_dictionary": [
            (tid[target.target_chembl_id], target.target_chembl_id, target.pref_name, target.target_type)
            for target in records.targets
        ],
        "component_sequences": [(number, accession) for accession, number in component_id.items()],
        "target_components": sorted((target, component_id[accession]) for target, accession in members),
    }


def _drug_tables(records: ChemblRecords, molregno: RowNumbers, tid: RowNumbers) -> Tables:
    return {
        "drug_mechanism": [
            (
                row.mec_id,
                molregno.get(row.molecule_chembl_id),
                tid.get(row.target_chembl_id),
                row.mechanism_of_action,
                row.action_type,
            )
            for row in records.mechanisms
        ],
        "drug_indication": [
            (
                row.drugind_id,
                molregno.get(row.molecule_chembl_id),
                row.max_phase_for_ind,
                row.efo_id,
                row.efo_term,
                row.mesh_id,
            )
            for row in records.indications
        ],
        "drug_warning": [
            (
                row.warning_id,
                molregno.get(row.molecule_chembl_id),
                row.warning_type,
                row.warning_class,
                row.warning_description,
                row.warning_country,
                row.warning_year,
            )
            for row in records.warnings
        ],
    }
