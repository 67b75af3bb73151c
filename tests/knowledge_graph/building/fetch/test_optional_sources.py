"""The sources that a build can do without: fetched, and then seen in answers."""

import gzip
import sqlite3
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.knowledge_graph.building.fetch.rows import as_parts

ESR1, PGR, AR = "ENSG00000091831", "ENSG00000082175", "ENSG00000169083"
SUBTYPE = b"\n[Term]\nid: MONDO:9000001\nname: made-up subtype\nis_a: MONDO:0005133\n"
DRUGCENTRAL = (
    "DRUG_NAME\tSTRUCT_ID\tTARGET_NAME\tACCESSION\tGENE\tACT_VALUE\tACT_TYPE\tMOA\tACTION_TYPE\tORGANISM\n"
    "paroxetine\t1\tProgesterone receptor\tP06401\tPGR\t\t\t1\tAGONIST\tHomo sapiens\n"
)


@pytest.fixture
def upstream(upstream):
    evidence = {
        "targetId": [AR, ESR1],
        "diseaseId": ["MONDO_9000001", "MONDO_0004979"],
        "directionOnTarget": ["LoF", "LoF"],
        "directionOnTrait": ["risk", "risk"],
        "score": [0.9, 0.9],
        "unused": ["x", "y"],
    }
    pairs = {"targetA": [ESR1, PGR], "targetB": [PGR, ESR1], "sourceDatabase": ["string"] * 2, "scoring": [0.9, 0.9]}
    upstream.rows.parts["evidence_gene_burden"] = as_parts(pa.table(evidence))
    upstream.rows.parts["interaction"] = as_parts(pa.table(pairs))
    upstream.rows.mondo += SUBTYPE
    upstream.drugcentral = gzip.compress(DRUGCENTRAL.encode(), mtime=0)
    return upstream


def test_genetics_interactions_warnings_and_drugcentral_reach_the_answers(whel, out, tmp_path):
    assert whel.json("fetch", "--out", out)["releases"]["drugcentral"] == "2021-09-01"
    assert pq.read_table(out / "opentargets/evidence_gene_burden")["diseaseId"].to_pylist() == ["MONDO_9000001"]
    (tmp_path / "signals.csv").write_text("drug,condition\ndanazol,endometriosis\n")
    assert whel.json("build", "--sources", out, "--signals", tmp_path / "signals.csv")["edges"]["INTERACTS_WITH"] == 1
    reasons = whel.json("support", "danazol", "endometriosis")["direction"]["reasons"]
    assert ("AR", "genetics") in [(reason["gene"], reason["kind"]) for reason in reasons]
    assert whel.json("support", "paroxetine", "endometriosis")["via"] == ["PGR"]
    assert "metabolic toxicity" in whel.json("support", "metformin", "pcos")["warnings_summary"]


def test_a_source_can_be_left_out(whel, upstream, out):
    whel.run("fetch", "--out", out, "--without", "genetics", "--without", "Interactions", "--without", "drugcentral")
    assert not [seen for seen in upstream.seen if any(word in seen for word in ("evidence", "interaction"))]


def test_the_failure_of_drugcentral_is_said_and_stops_no_fetch(whel, upstream, out):
    upstream.drugcentral = b"<html>Moved</html>"
    report = whel.with_env(WHEL_HTTP_ATTEMPTS=2).json("fetch", "--out", out)
    assert any(note.startswith("DrugCentral was not fetched") for note in report["notes"])
    assert not (out / "drugcentral").exists()


def test_a_kept_chembl_file_without_warnings_is_fetched_anew(whel, out):
    cache = out.with_name(".sources.whel-fetch") / "cache" / "chembl-36"
    cache.mkdir(parents=True)
    with closing(sqlite3.connect(cache / "chembl_36.db")) as database:
        database.execute("CREATE TABLE molecule_dictionary (molregno)")
    rows = {dataset["name"]: dataset["rows"] for dataset in whel.json("fetch", "--out", out)["datasets"]}
    assert rows["drug_warning"] == 1
