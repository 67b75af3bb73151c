"""Each export, read back by the library that its users would read it with."""

import csv
import json
import os
import subprocess

import networkx as nx
import openpyxl
import pytest

from adapters.biolink import pinned_biolink
from tests.harness import ROOT

HOSTILE = '=HYPERLINK("x") <b>&\x01|é'


@pytest.fixture(scope="module")
def exported(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    return folder, {name: example.json("export", "--format", name, "--out", folder) for name in ("kgx", "csv")}


def read(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **options))


def kgx(folder):
    return [read(folder / name, delimiter="\t", quoting=csv.QUOTE_NONE) for name in ("nodes.tsv", "edges.tsv")]


def test_kgx_is_closed_and_accounts_for_all_that_it_leaves_out(exported, example):
    folder, reports = exported
    nodes, edges = kgx(folder)
    ids, left_out, stats = {node["id"] for node in nodes}, reports["kgx"]["left_out"], example.json("stats")
    assert (len(ids), len({edge["id"] for edge in edges})) == (len(nodes), len(edges))
    assert {edge[end] for edge in edges for end in ("subject", "object")} <= ids
    assert {key.partition(":")[0] for key in ids} <= {"CHEMBL.COMPOUND", "ENSEMBL", "MONDO", "GO", "REACT", "MEDDRA"}
    assert not any(None in row or None in row.values() for row in (*nodes, *edges))
    counts = {each["type"]: each["count"] for each in (*stats["nodes"], *stats["edges"])}
    for name in ("TARGETS", "ASSOCIATED_WITH", "IN_PATHWAY", "TREATS", "HAS_ADVERSE_EVENT", "Signal"):
        missing = left_out.get("signals that name no single drug" if name == "Signal" else f"{name} edges", 0)
        assert sum(edge["whel_type"] == name for edge in edges) + missing == counts[name], name


def test_kgx_edges_say_who_knows_them_and_how(exported):
    _, edges = kgx(exported[0])
    fields = ("primary_knowledge_source", "knowledge_level", "agent_type")
    assert all(edge[name] and "|" not in edge[name] for edge in edges for name in fields)
    known = {(edge["whel_type"], *(edge[name] for name in fields)) for edge in edges}
    assert ("TARGETS", "infores:chembl", "knowledge_assertion", "manual_agent") in known
    assert ("ASSOCIATED_WITH", "infores:open-targets", "prediction", "computational_model") in known
    signals = [edge for edge in edges if edge["whel_type"] == "Signal"]
    assert {edge["predicate"] for edge in signals} == {"biolink:related_to"}
    textbook = {(edge["knowledge_level"], edge["agent_type"]) for edge in edges if edge["whel_type"] == "DRIVES"}
    assert textbook == {("prediction", "computational_model")}


def test_kgx_says_which_way_a_drug_acts_in_biolinks_qualifiers(exported):
    nodes, edges = kgx(exported[0])
    names = {node["id"]: node["name"] for node in nodes}
    actions = {
        (names[edge["subject"]], names[edge["object"]]): (
            edge["causal_mechanism_qualifier"],
            edge["object_direction_qualifier"],
        )
        for edge in edges
        if edge["whel_type"] == "TARGETS"
    }
    assert actions["ESTRADIOL", "ESR1"] == ("agonism", "increased")
    assert actions["LEUPROLIDE", "GNRHR"] == ("agonism", "decreased")
    assert actions["OSPEMIFENE", "ESR1"][1] == ""
    enums = pinned_biolink().enums
    for column, enum in {
        "causal_mechanism_qualifier": "CausalMechanismQualifierEnum",
        "object_direction_qualifier": "DirectionQualifierEnum",
        "knowledge_level": "KnowledgeLevelEnum",
        "agent_type": "AgentTypeEnum",
    }.items():
        assert {edge[column] for edge in edges} <= {"", *enums[enum]}


def test_kgx_gives_each_signals_direction_or_the_reason_that_it_is_left_out(whel, tmp_path):
    names = ["estradiol", "aromatase inhibitors", "metformin + letrozole", "acupuncture", "Herbal blend 7"]
    (tmp_path / "own.csv").write_text("drug,condition\n" + "".join(f"{name},endometriosis\n" for name in names))
    whel.run("build", "--example", "--signals", tmp_path / "own.csv")
    report = whel.json("export", "--format", "kgx", "--out", tmp_path)
    assert report["signals_left_out"] == {"class": 1, "combination": 1, "not_a_drug": 1, "needs_review": 1}
    [signal] = [edge for edge in kgx(tmp_path)[1] if edge["whel_type"] == "Signal"]
    assert (signal["whel_tag"], signal["whel_direction"]) == ("supports", "opposed")
    whel.run("export", "--format", "graphml", "--out", tmp_path)
    nodes = nx.read_graphml(tmp_path / "whel.graphml").nodes.values()
    assert [(node["tag"], node["direction"]) for node in nodes if node.get("drug") == "estradiol"] == [
        ("supports", "opposed")
    ]


@pytest.mark.skipif("KGX_PYTHON" not in os.environ, reason="set KGX_PYTHON to the Python of an environment with kgx")
def test_the_kgx_library_accepts_the_export_and_would_refuse_a_bad_one(example, tmp_path):
    def validate():
        command = [os.environ["KGX_PYTHON"], ROOT / "scripts" / "validate_kgx.py", tmp_path]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    example.run("export", "--format", "kgx", "--out", tmp_path)
    assert "No errors" in validate()
    (edges := tmp_path / "edges.tsv").write_text(edges.read_text().replace("biolink:affects", "biolink:hits"))
    assert "INVALID_EDGE_PREDICATE" in validate()


def test_the_tables_of_whels_substrate_join_and_match_the_api(substrate, tmp_path):
    substrate.run("export", "--format", "csv", "--out", tmp_path)
    tables = {name: read(tmp_path / f"{name}.csv") for name in ("signals", "readings", "claims", "paths")}
    served = substrate.json("signals")["items"]
    assert [(r["signal_id"], r["tier"], r["tag"]) for r in tables["signals"]] == [
        (s["id"], s["tier"] or "", s["graph_support"]["tag"]) for s in served
    ]
    assert len(tables["readings"]) == sum(len(s["arms"]) for s in served)
    assert len(tables["paths"]) == sum(s["graph_support"]["path_count"] for s in served)
    assert {row["signal_id"] for row in tables["claims"]} <= {s["id"] for s in served}
    assert all(row["quote"] for row in tables["claims"]) and tables["claims"]


def test_graphml_holds_the_whole_graph(example, tmp_path):
    example.run("export", "--format", "GraphML", "--out", tmp_path)
    graph, stats = nx.read_graphml(tmp_path / "whel.graphml", force_multigraph=True), example.json("stats")
    assert (len(graph), graph.size()) == (stats["node_count"], stats["edge_count"])
    assert graph.graph["snapshot"] == stats["snapshot"]
    edges = graph["ENSEMBL:ENSG00000091831"]["GO:0042697"].items()
    [(key, edge)] = [(key, edge) for key, edge in edges if edge["type"] != "PROTECTS_AGAINST"]
    assert (key.startswith("WHEL.EDGE:"), edge["type"], edge["score"]) == (True, "ASSOCIATED_WITH", 0.603)
    assert "CHEMBL.COMPOUND:CHEMBL1200501" in json.loads(graph.nodes["CHEMBL.COMPOUND:CHEMBL1201247"]["other_ids"])


def test_a_users_text_stays_text_in_every_format(whel, tmp_path):
    (table := tmp_path / "own.jsonl").write_text(json.dumps({"drug": HOSTILE, "condition": "pcos"}))
    whel.run("build", "--example", "--signals", table)
    for name in ("csv", "xlsx", "graphml"):
        whel.run("export", "--format", name, "--out", tmp_path)
    assert read(tmp_path / "signals.csv")[0]["drug"].startswith("'=HYPERLINK")
    workbook = openpyxl.load_workbook(tmp_path / "whel.xlsx")
    assert workbook.sheetnames == ["about", "signals", "readings", "claims", "paths", "coverage", "crosstab", "sources"]
    cell = workbook["signals"]["C2"]
    assert (cell.data_type, cell.value.startswith("=HYPERLINK")) == ("s", True)
    [drug] = nx.get_node_attributes(nx.read_graphml(tmp_path / "whel.graphml"), "drug").values()
    assert drug.startswith('=HYPERLINK("x") <b>&')


def test_no_file_is_replaced_unasked_and_equal_graphs_give_equal_bytes(example, tmp_path):
    options = ("export", "--format", "kgx", "--out", tmp_path)
    example.run(*options)
    first = (tmp_path / "edges.tsv").read_bytes()
    (tmp_path / "edges.tsv").unlink()
    assert "--overwrite" in example.error(*options)
    assert [path.name for path in tmp_path.iterdir()] == ["nodes.tsv"]
    example.run(*options, "--overwrite")
    assert (tmp_path / "edges.tsv").read_bytes() == first
    assert "cannot be written" in example.error(*options[:-1], tmp_path / "nodes.tsv")
