"""The reference source folder, as the rows that each service would serve."""

import gzip
import io
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from graphql import GraphQLSchema, build_schema

from tests.harness import ROOT

DOWNLOADS = ("disease", "target", "drug_molecule", "drug_mechanism_of_action", "clinical_indication")
MIGRAINE = "MONDO:0005277"  # not listed, for tests to add
LISTED = set(re.findall(r"(?:MONDO|GO):[0-9]+", (ROOT / "conditions.yaml").read_text()))


@dataclass
class Rows:
    schema: GraphQLSchema
    parts: dict  # dataset -> the bytes of each part
    associations: dict  # disease id -> GraphQL rows; every disease of the index has an entry
    chembl: dict  # resource -> REST records
    mondo: bytes


def read_rows(data):
    sources = data / "sources"
    tables = {folder.name: pq.read_table(folder) for folder in (sources / "opentargets").iterdir()}
    asked = pc.field("diseaseId").isin([term.replace(":", "_") for term in (*LISTED, MIGRAINE)])
    datatypes = defaultdict(list)
    for row in tables["association_by_datatype_direct"].filter(asked).to_pylist():
        score = {"id": row["aggregationValue"], "score": row["associationScore"]}
        datatypes[row["diseaseId"], row["targetId"]].append(score)
    associations = {disease: [] for disease in tables["disease"]["id"].to_pylist()}
    for row in tables["association_overall_direct"].filter(asked).to_pylist():
        pair = row["diseaseId"], row["targetId"]
        associations.setdefault(pair[0], []).append(association(pair[1], row["associationScore"], datatypes[pair]))
    return Rows(
        build_schema((data / "upstream_samples/opentargets/schema/schema_26.03.graphql").read_text()),
        {name: as_parts(tables[name]) for name in DOWNLOADS},
        associations,
        _chembl_records(next((sources / "chembl").glob("*.db"))),
        gzip.decompress((sources / "mondo/mondo.obo.gz").read_bytes()),
    )


def with_listed_terms_only(rows):
    """Parsing the whole of Mondo takes longer than all the rest of a fetch."""
    header, *stanzas = rows.mondo.decode().split("\n\n")
    kept = [stanza for stanza in stanzas if stanza.partition("id: ")[2].partition("\n")[0] in LISTED]
    return replace(rows, mondo="\n\n".join([header, *kept, ""]).encode())


def shortened(rows):
    """Few rows, but still more than one page of ChEMBL's indications."""
    tables = {name: table_of(parts) for name, parts in rows.parts.items()}
    listed = pc.field("id").isin([term.replace(":", "_") for term in LISTED])
    tables = {name: table.filter(listed) if name == "disease" else table[:40] for name, table in tables.items()}
    chembl = {
        "mechanism": rows.chembl["mechanism"][:20],
        "drug_indication": sorted(rows.chembl["drug_indication"], key=lambda row: row["molecule_chembl_id"])[:1100],
    }
    used = {value for records in chembl.values() for row in records for value in row.values()}
    for name in ("molecule", "target"):
        chembl[name] = [row for row in rows.chembl[name] if row[f"{name}_chembl_id"] in used]
    return replace(rows, parts={name: as_parts(table) for name, table in tables.items()}, chembl=chembl)


def table_of(parts):
    return pa.concat_tables(pq.read_table(io.BytesIO(part)) for part in parts)


def association(target, score, datatypes=()):
    return {"target": {"id": target}, "score": score, "datatypeScores": list(datatypes)}


def as_parts(table):
    half = len(table) // 2
    parts = []
    for piece in (table[:half], table[half:]):
        pq.write_table(piece, file := io.BytesIO())
        parts.append(file.getvalue())
    return parts


def _chembl_records(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row

        def rows(sql):
            return [dict(row) for row in database.execute(sql)]

        def grouped(sql):
            groups = defaultdict(list)
            for key, value in database.execute(sql):
                groups[key].append(value)
            return groups

        synonyms = grouped("SELECT molregno, synonyms FROM molecule_synonyms")
        atc = grouped("SELECT molregno, level5 FROM molecule_atc_classification")
        proteins = grouped("SELECT tid, accession FROM target_components JOIN component_sequences USING (component_id)")
        parents = grouped(
            """SELECT h.molregno, chembl_id FROM molecule_hierarchy h
            JOIN molecule_dictionary p ON p.molregno = parent_molregno"""
        )
        return {
            "mechanism": rows(
                """SELECT mec_id, m.chembl_id molecule_chembl_id, t.chembl_id target_chembl_id, mechanism_of_action,
                action_type FROM drug_mechanism JOIN molecule_dictionary m USING (molregno)
                LEFT JOIN target_dictionary t USING (tid)"""
            ),
            "drug_indication": rows(
                """SELECT drugind_id, chembl_id molecule_chembl_id, efo_id, efo_term,
                max_phase_for_ind * 1.0 || '' max_phase_for_ind
                FROM drug_indication JOIN molecule_dictionary USING (molregno)"""
            ),
            "molecule": [
                {
                    "molecule_chembl_id": m["chembl_id"],
                    "pref_name": m["pref_name"],
                    "max_phase": m["max_phase"] and f"{m['max_phase']:.1f}",
                    "molecule_hierarchy": next(({"parent_chembl_id": p} for p in parents[m["molregno"]]), None),
                    "molecule_synonyms": [
                        {"molecule_synonym": name, "syn_type": "OTHER", "synonyms": name.upper()}
                        for name in synonyms[m["molregno"]]
                    ],
                    "atc_classifications": atc[m["molregno"]],
                }
                for m in rows("SELECT * FROM molecule_dictionary")
            ],
            "target": [
                t | {"target_components": [{"accession": accession} for accession in proteins[t.pop("tid")]]}
                for t in rows("SELECT tid, chembl_id target_chembl_id, pref_name, target_type FROM target_dictionary")
            ],
        }
