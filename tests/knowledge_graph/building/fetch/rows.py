"""A source folder, as the rows that each service would serve."""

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

from adapters.tables import read_bytes
from knowledge_graph.building.example.folder import write_example
from tests.harness import ROOT

DOWNLOADS = ("disease", "target", "drug_molecule", "drug_mechanism_of_action", "clinical_indication")
MIGRAINE = "MONDO:0005277"  # not listed, for tests to add
LISTED = set(re.findall(r"(?:MONDO|GO):[0-9]+", (ROOT / "conditions.yaml").read_text()))
WARNING = {
    "warning_id": 1,
    "molecule_chembl_id": "CHEMBL1431",
    "warning_type": "Black Box Warning",
    "warning_class": "metabolic toxicity",
    "warning_description": None,
    "warning_country": "United States",
    "warning_year": None,
}


@dataclass
class Rows:
    schema: GraphQLSchema
    parts: dict  # dataset -> the bytes of each part
    associations: dict  # disease id -> GraphQL rows; every disease of the index has an entry
    chembl: dict  # resource -> REST records
    mondo: bytes


# The part of Open Targets' schema that a fetch uses.
SCHEMA = """
type Query { meta: Meta! disease(efoId: String!): Disease }
type Meta { apiVersion: APIVersion! dataVersion: DataVersion! }
type APIVersion { x: String! y: String! z: String! }
type DataVersion { year: String! month: String! }
input Pagination { index: Int! size: Int! }
type Disease { associatedTargets(page: Pagination): AssociatedTargets! }
type AssociatedTargets { count: Int! rows: [AssociatedTarget!]! }
type AssociatedTarget { score: Float! target: Target! datatypeScores: [ScoredComponent!]! }
type Target { id: String! }
type ScoredComponent { id: String! score: Float! }
"""


def read_rows(sources, schema=SCHEMA):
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
        build_schema(schema),
        {name: as_parts(tables[name]) for name in DOWNLOADS},
        associations,
        _chembl_records(next((sources / "chembl").glob("*.db"))),
        read_bytes(next((sources / "mondo").iterdir())),
    )


def with_listed_terms_only(rows):
    """Parsing the whole of Mondo takes longer than all the rest of a fetch."""
    header, *stanzas = rows.mondo.decode().split("\n\n")
    kept = [stanza for stanza in stanzas if stanza.partition("id: ")[2].partition("\n")[0] in LISTED]
    return replace(rows, mondo="\n\n".join([header, *kept, ""]).encode())


# The example takes its drugs from ChEMBL alone, but a fetch needs these datasets.
_BESIDE_THE_EXAMPLE = {
    "disease": [
        {"id": term_id, "name": term_id}
        for term_id in ("MONDO_0005133", "MONDO_0008487", "MONDO_0010888", "GO_0042697")
    ],
    "drug_molecule": [{"id": "CHEMBL1479", "name": "DANAZOL"}, {"id": "CHEMBL1431", "name": "METFORMIN"}],
    "drug_mechanism_of_action": [
        {
            "chemblIds": ["CHEMBL1479"],
            "targets": [gene_id],
            "actionType": "AGONIST",
            "mechanismOfAction": "Receptor agonist",
            "targetName": "Receptor",
        }
        for gene_id in ("ENSG00000169083", "ENSG00000082175")
    ],
    "clinical_indication": [
        {"drugId": "CHEMBL1479", "diseaseId": "MONDO_0005133", "maxClinicalStage": "APPROVAL"},
        {"drugId": "CHEMBL1431", "diseaseId": "MONDO_0008487", "maxClinicalStage": "PHASE_3"},
    ],
}


def example_rows(folder):
    """The shipped example, with made-up rows added until ChEMBL's indications take two pages and PCOS has 100 genes."""
    sources, _ = write_example(folder)
    for name, records in _BESIDE_THE_EXAMPLE.items():
        (sources / "opentargets" / name).mkdir()
        pq.write_table(pa.Table.from_pylist(records), sources / "opentargets" / name / "part-0.parquet")
    rows = read_rows(sources)
    genes = table_of(rows.parts["target"])["id"].to_pylist()
    made_up = [f"ENSG{number:011}" for number in range(100)]
    rows.associations["MONDO_0008487"] = [association(gene, 0.05) for gene in made_up]
    rows.associations["MONDO_0005277"] = [association(genes[0], 0.5)]
    danazol = {"molecule_chembl_id": "CHEMBL1479"}
    rows.chembl["drug_indication"] = [
        danazol
        | {"drugind_id": number, "efo_id": f"EFO:{number:07}", "efo_term": "made up", "max_phase_for_ind": "1.0"}
        for number in range(1100)
    ]
    by_danazol_first = sorted(rows.chembl["mechanism"], key=lambda row: row["molecule_chembl_id"] != "CHEMBL1479")
    rows.chembl["mechanism"] = by_danazol_first[:20]
    return rows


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
            "drug_warning": [WARNING],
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
