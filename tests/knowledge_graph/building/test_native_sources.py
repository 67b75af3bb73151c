"""Source files as the upstreams publish them: with nulls, qualifiers, and ids of several ontologies."""

import shutil
import sqlite3
from contextlib import closing

STANZAS = """
[Term]
id: MONDO:0900001
name: a new disease {source="x"} ! a comment
synonym: "a \\"quoted\\" name" EXACT OMO:0003005 [https://example.org/a, PMID:1] {source="x"}
synonym: "doubtful name" EXACT AMBIGUOUS []
xref: DOID:0900001 {source="MONDO:equivalentTo", source="https://orcid.org/0"}
is_a: MONDO:0005133 {source="x"} ! endometriosis

[Typedef]
id: MONDO:0900002
name: disease has feature
is_a: RO:0014001
"""


def test_mondos_relations_are_no_diseases_and_synonym_types_need_no_declaration(whel, sources):
    with (sources.path / "mondo" / "mondo.obo").open("a") as obo:
        obo.write(STANZAS)
    assert whel.json("build", *sources.options)["rejected"] == []
    found = whel.json("resolve", "--kind", "condition", 'a "quoted" name', "doubtful name", "MONDO:0900002")["items"]
    assert [each["ids"] for each in found] == [["MONDO:0900001"], [], []]


def test_a_condition_listed_under_an_equivalent_id_finds_its_associations(whel, sources, tmp_path):
    with (sources.path / "mondo" / "mondo.obo").open("a") as obo:
        obo.write(STANZAS)
    row = {"diseaseId": "MONDO_0900001", "targetId": "ENSG00000169083", "associationScore": 0.5}
    sources.write("association_overall_direct", [row])
    (tmp_path / "conditions.yaml").write_text("conditions: [{slug: new, id: 'DOID:0900001'}]")
    whel.with_env(WHEL_CONFIG_DIR=tmp_path).run("build", "--sources", sources.path)
    assert whel.json("support", "danazol", "new")["via"] == ["AR"]


def test_nulls_within_lists_and_an_indication_in_mesh_alone(whel, example, sources):
    targets = sources.rows("target")
    sources.write(
        "target", [row | {name: [*row[name], None] for name in ("pathways", "proteinIds")} for row in targets]
    )
    sources.write("drug_molecule", [{"id": "CHEMBL1479", "name": None, "synonyms": [None, {"label": "Newname"}]}])
    sources.write("drug_indication", [{"id": "CHEMBL1479", "indications": [None]}])
    with closing(sqlite3.connect(sources.path / "chembl" / "chembl.db")) as database, database:
        database.execute(
            """INSERT INTO drug_indication (molregno, max_phase_for_ind, mesh_id)
            SELECT molregno, 2, 'D065446' FROM molecule_dictionary WHERE chembl_id = 'CHEMBL1479'"""
        )
    whel.run("build", *sources.options)
    assert whel.json("crosstab") == example.json("crosstab")
    edges = whel.json("subgraph", "Newname", "pmdd")["edges"]
    assert [edge["type"] for edge in edges if edge["end"] == "MONDO:1010182"] == ["STUDIED_FOR"]


def test_the_upstreams_own_files_are_read(whel, example, sources, reference_data):
    samples = reference_data / "upstream_samples"
    shutil.copy(samples / "mondo" / "mondo_2025-11-04_native_subset.obo", sources.path / "mondo" / "mondo.obo")
    shutil.copy(samples / "opentargets/parquet/target_part-00161.snappy.parquet", sources.path / "opentargets/target")
    rejected = whel.json("build", *sources.options)["rejected"]
    assert [(entry["reason"], entry["count"]) for entry in rejected] == [("parent is not a declared Mondo term", 2)]
    assert whel.json("coverage") == example.json("coverage")
