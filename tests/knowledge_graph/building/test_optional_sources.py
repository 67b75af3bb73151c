"""DrugCentral, interactions, warnings, genetics, forms and all diseases' indications, in one build."""

import gzip
import random
from collections import Counter

import pytest

from tests.harness import Whel
from tests.knowledge_graph.building.conftest import SourceFolder, biology_of

AR, ESR1, DPP4 = "ENSG00000169083", "ENSG00000091831", "ENSG00000197635"
ENDOMETRIOSIS, OVARIAN, MENOPAUSE = "MONDO:0005133", "MONDO:0006337", "GO:0042697"

DRUGCENTRAL = [
    ["DRUG_NAME", "TARGET_NAME", "ACCESSION", "ACT_VALUE", "ACT_TYPE", "RELATION", "MOA", "ACTION_TYPE", "ORGANISM"],
    ["dienogest", "Progesterone receptor", "P06401", "", "", "", "1", "AGONIST", "Homo sapiens"],
    ["norethisterone", "Progesterone receptor", "P06401", "", "", "", "1", "AGONIST", "Homo sapiens"],
    ["ospemifene", "Estrogen receptor", "P03372", "", "", "", "1", "AGONIST", "Homo sapiens"],
    ["spironolactone", "Androgen receptor", "P10275", "7.4", "Ki", "=", "", "", "Homo sapiens"],
    ["spironolactone", "Androgen receptor", "P10275", "7.1", "IC50", "=", "", "", "Homo sapiens"],
    ["spironolactone", "Progesterone receptor", "P06401", "6.0", "EC50", "=", "", "", "Homo sapiens"],
    ["danazol", "Androgen receptor", "P10275", "8", "Ki", "=", "", "", "Homo sapiens"],
    ["melatonin", "Androgen receptor", "P15207", "", "", "", "1", "AGONIST", "Rattus norvegicus"],
    ["no such drug", "Androgen receptor", "P10275", "", "", "", "1", "AGONIST", "Homo sapiens"],
]
CHEMBL = """
DROP TABLE IF EXISTS drug_warning;
CREATE TABLE drug_warning (molregno, warning_type, warning_class, warning_description, warning_country, warning_year);
INSERT INTO drug_warning SELECT molregno, 'Withdrawn', 'Hepatotoxicity', NULL, 'Spain; France', 2004
    FROM molecule_dictionary WHERE chembl_id = 'CHEMBL1715';
CREATE TABLE flagged AS SELECT molregno, chembl_id, pref_name, max_phase, chembl_id = 'CHEMBL1703' AS oral,
    chembl_id IN ('CHEMBL595', 'CHEMBL134') AS withdrawn_flag, -1 AS prodrug FROM molecule_dictionary;
DROP TABLE molecule_dictionary;
ALTER TABLE flagged RENAME TO molecule_dictionary;
INSERT INTO molecule_dictionary VALUES (9001, 'CHEMBL9001', 'ESTRADIOL VALERATE', 4, 0, 0, 0),
    (9002, 'CHEMBL9002', 'PROCLONIDINE', 4, 0, 0, 1), (9003, 'CHEMBL9003', 'MESTRANOL', 4, 0, 0, 0),
    (9004, 'CHEMBL9004', 'ZINC ACETATE', 4, 0, 0, 0), (9005, 'CHEMBL9005', 'ZINC STEARATE', 4, 0, 0, 0);
CREATE TABLE related AS SELECT molregno, parent_molregno, parent_molregno AS active_molregno FROM molecule_hierarchy;
DROP TABLE molecule_hierarchy;
ALTER TABLE related RENAME TO molecule_hierarchy;
INSERT INTO molecule_hierarchy SELECT 9002, 9002, molregno FROM molecule_dictionary WHERE chembl_id = 'CHEMBL134';
"""
TERMS = f"""

[Term]
id: {OVARIAN}
name: ovarian endometriosis
is_a: {ENDOMETRIOSIS}

[Term]
id: MONDO:0005070
name: neoplasm

[Term]
id: MONDO:0005165
name: benign neoplasm
is_a: MONDO:0005070

[Term]
id: MONDO:0007886
name: uterine fibroid
is_a: MONDO:0005165
"""


def interactions(gene_ids):
    """Seeded rows of every kind, and the best score of each pair that should be kept."""
    generator = random.Random(0)
    rows = []
    kept = {}
    for _ in range(400):
        first, second = generator.choices([*gene_ids[:12], None], k=2)
        database, lowest = generator.choice([("string", 0.75), ("intact", 0.42), ("reactome", None)])
        score = lowest and generator.choice([0.1, 0.42, 0.6, 0.75, 0.9])
        rows.append({"targetA": first, "targetB": second, "sourceDatabase": database, "scoring": score})
        if first and second and first != second and (lowest is None or score >= lowest):
            pair = tuple(sorted(f"ENSEMBL:{gene_id}" for gene_id in (first, second)))
            kept[pair] = max(filter(None, (score, kept.get(pair))), default=None)
    return rows, kept


def evidence(target, disease, on_target="LoF", on_trait="protect"):
    directions = {"directionOnTarget": on_target, "directionOnTrait": on_trait}
    return {"targetId": target, "diseaseId": disease.replace(":", "_"), "score": 0.5} | directions


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    sources = SourceFolder(folder)
    (sources.path / "drugcentral").mkdir()
    text = "".join("\t".join(row) + "\n" for row in DRUGCENTRAL)
    (sources.path / "drugcentral" / "drug.target.interaction.tsv.gz").write_bytes(gzip.compress(text.encode()))
    sources.edit_chembl(CHEMBL)
    with (sources.path / "mondo" / "mondo.obo").open("a") as obo:
        obo.write(TERMS)
    rows, kept = interactions([row["id"] for row in sources.rows("target")])
    sources.write("interaction", rows)
    salt = {"chemblIds": ["CHEMBL1715", "CHEMBL595"], "warningType": "Withdrawn", "toxicityClass": "hepatotoxicity"}
    sources.write("drug_warning", [salt | {"country": "Italy"}, *sources.rows("drug_warning")])
    genetics = [evidence(DPP4, OVARIAN), evidence(DPP4, OVARIAN), evidence(AR, MENOPAUSE), evidence(AR, OVARIAN, None)]
    sources.write("evidence_gene_burden", genetics)
    sources.write("evidence_clinical_precedence", [evidence(ESR1, ENDOMETRIOSIS, "GoF")])
    filed = [
        ("CHEMBL45", OVARIAN, "APPROVAL"),
        ("CHEMBL45", OVARIAN, "PHASE_2"),
        ("CHEMBL1231", "HP:0031217", "PHASE_3"),
        ("CHEMBL1444", "MONDO:0005070", "APPROVAL"),
        ("CHEMBL1800159", "MONDO:0007886", "APPROVAL"),
    ]
    columns = ("drugId", "diseaseId", "maxClinicalStage")
    sources.write("clinical_indication", [dict(zip(columns, row, strict=True)) for row in filed])
    whel = Whel(folder / "home")
    whel.report = whel.json("build", *sources.options)
    whel.biology = biology_of(whel)
    whel.interactions = kept
    return whel


def drug(number):
    return f"CHEMBL.COMPOUND:CHEMBL{number}"


def left_out(whel, dataset):
    return {entry["reason"]: entry["count"] for entry in whel.report["rejected"] if entry["dataset"] == dataset}


def test_drugcentral_adds_mechanisms_and_leaves_chembls_standing(full):
    query = "MATCH (d)-[t:TARGETS]->(g) WHERE t.source CONTAINS 'DrugCentral' RETURN d.name, g.name, t.source"
    assert sorted(full.json("cypher", query)["rows"]) == [
        ["DIENOGEST", "PGR", "DrugCentral"],
        ["NORETHINDRONE", "PGR", "ChEMBL; DrugCentral"],
    ]
    assert full.json("support", "dienogest", "endometriosis")["direction"]["call"] == "aligned"
    assert left_out(full, "drugcentral") == {
        "ChEMBL gives another action": 1,
        "assay shows no binding at 100 nM or less": 1,
        "name is not that of one ChEMBL drug": 1,
        "target is no human gene": 1,
    }


def test_a_potent_assay_is_a_lead_and_no_mechanism(full):
    found = {key: [(lead.gene.name, lead.affinity) for lead in leads] for key, leads in full.biology.bindings.items()}
    assert found == {drug(1393): [("AR", 7.4)]}
    assert full.json("support", "spironolactone", "pcos")["via"] == ["NR3C2"]


def test_each_interacting_pair_is_one_edge_with_its_best_score(full):
    stored = full.json("cypher", "MATCH (a)-[i:INTERACTS_WITH]->(b) RETURN a.id, b.id, i.score, i.id")["rows"]
    assert {(first, second): score for first, second, score, _ in stored} == full.interactions
    read = full.biology.interactions
    assert len(stored) == len(read) == len(full.interactions)
    assert {(read.genes[a], read.genes[b]) for a, b in zip(read.first, read.second, strict=True)} == {
        *full.interactions
    }
    assert dict(zip(read.genes, read.partner_counts, strict=True)) == Counter(sum(full.interactions, ()))
    assert all(read.provenance(second, first).edge == edge_id for first, second, _, edge_id in stored)


def test_a_salts_withdrawal_is_one_warning_and_stays_with_the_salt(full):
    assert [warning.summary for warning in full.biology.warnings_of(drug(595))] == [
        "PIOGLITAZONE HYDROCHLORIDE: reported withdrawn by ChEMBL and Open Targets, for hepatotoxicity "
        "(France, Italy, Spain; 2004).",
        "PIOGLITAZONE: boxed warning reported by Open Targets, for cardiotoxicity.",
    ]
    assert not full.biology.is_withdrawn(drug(595))
    assert full.biology.is_withdrawn(drug(134))
    assert full.biology.warnings_of(drug(1479))[0].concerns_pregnancy


def test_forms_share_warnings_but_no_withdrawal(full):
    forms = {key: [form.name for form in others] for key, others in full.biology.forms.items()}
    assert forms == {
        drug(135): ["ESTRADIOL VALERATE"],
        drug(9001): ["ESTRADIOL"],
        drug(134): ["PROCLONIDINE"],
        drug(9002): ["CLONIDINE"],
        drug(691): ["MESTRANOL"],
        drug(9003): ["ETHINYL ESTRADIOL"],
    }
    assert [warning.drug.name for warning in full.biology.warnings_of(drug(9002))] == ["CLONIDINE"]
    assert not full.biology.is_withdrawn(drug(9002))


def test_a_salts_route_is_its_drugs(full):
    query = "MATCH (d:Drug) WHERE d.routes IS NOT NULL RETURN d.name, d.routes, d.prodrug"
    assert full.json("cypher", query)["rows"] == [["METFORMIN", ["oral"], None]]


def test_genetics_of_a_subtype_counts_and_that_of_a_measurement_does_not(full):
    assert full.biology.genetic_directions.keys() == {ENDOMETRIOSIS}
    ((gene_id, (found,)),) = full.biology.genetic_directions[ENDOMETRIOSIS].items()
    assert (gene_id, found.evidence_count, found.term.id) == (f"ENSEMBL:{DPP4}", 2, OVARIAN)
    assert left_out(full, "opentargets/evidence_gene_burden") == {
        "evidence has no direction": 1,
        "trait is a measurement, not a disease": 1,
    }
    direction = full.json("support", "sitagliptin", "endometriosis")["direction"]
    assert (direction["call"], direction["reasons"][0]["kind"]) == ("aligned", "genetics")


def test_indications_of_subtypes_and_other_diseases_are_kept_beside_the_graph(full, example):
    def filed(condition_id, number):
        indications = full.biology.filed_indications[condition_id][drug(number)]
        return [(indication.term.id, indication.filed_under, indication.stage) for indication in indications]

    assert filed(ENDOMETRIOSIS, 45) == [(OVARIAN, "subtype", "approval")]
    assert filed(MENOPAUSE, 1231) == [("HP:0031217", "indication_term", "phase_3")]
    everywhere = full.biology.all_indications
    assert everywhere.stages["MONDO:0007886"] == {drug(1800159): "approval"}
    assert everywhere.cancers == {"MONDO:0005070"}
    assert everywhere.genes[ENDOMETRIOSIS][f"ENSEMBL:{ESR1}"] == 0.738
    assert f"ENSEMBL:{ESR1}" not in everywhere.genes.get(MENOPAUSE, {})  # its evidence there is clinical
    query = "MATCH ()-[r:TREATS|STUDIED_FOR]->() RETURN count(r)"
    assert full.json("cypher", query)["rows"] == example.json("cypher", query)["rows"]
