"""Knowledge tables: users' own, and the shipped textbook directions."""

import pytest

from knowledge_graph.building.example.folder import write_example
from tests.harness import Whel
from tests.knowledge_graph.building.conftest import biology_of

REVIEWER = ("--reviewer", "A curator")
TABLE = """Subject;Relation;Object;Detail;Source;Citation;Checked by
slc6a4;associated with;PMDD;;Our review;PMID:1;me
ENSG00000169432;associated_with;vulvodynia;0,4;Our review;;me
Dienogest 2 mg;targets;PGR;agonist;Its label;;me
DPP4;drives;polycystic ovary syndrome;It degrades incretins;Our review;;me
metformin hydrochloride;has_warning;withdrawn;;A register;;me
clonidine;has_warning;withdrawn;;A register;;me
SSRIs;has_warning;other;Late in pregnancy, it may affect the newborn;A register;;me
letrozole + norethisterone;has_warning;withdrawn;;A register;;me
Zzyzxamab;targets;PGR;;Our review;;me
CYP19A;associated_with;vulvodynia;;Our review;;me
ESR1;associated_with;migraine disorder;;Our review;;me
ESR1;associated_with;the blues;;Our review;;me
"""


@pytest.fixture(scope="module")
def supplied(tmp_path_factory):
    """Shared: `.copy()` it before writing."""
    folder = tmp_path_factory.mktemp("supplied")
    sources, signals = write_example(folder)
    (folder / "knowledge.csv").write_text(TABLE, encoding="utf-16")
    whel = Whel(folder / "home")
    whel.build = ("build", "--sources", sources, "--signals", signals, "--knowledge", folder / "knowledge.csv")
    whel.report = whel.json(*whel.build)
    return whel


def test_a_supplied_gene_or_target_supports_and_is_named(supplied):
    sertraline = supplied.json("support", "sertraline", "pmdd")
    assert (sertraline["via"], sertraline["basis"]) == (["SLC6A4"], "supplied")
    assert sertraline["supplied_by"] == ["Our review"]
    assert supplied.json("support", "lidocaine", "vulvodynia")["paths"][0]["score"] == 0.4
    dienogest = supplied.json("support", "dienogest", "endometriosis")
    assert (dienogest["via"], dienogest["direction"]["call"]) == (["PGR"], "aligned")
    assert dienogest["supplied_by"] == ["Its label"]
    assert not any("always silent" in note for note in supplied.report["notes"])


def test_a_direction_row_sets_no_tag(supplied, example):
    before = example.json("support", "sitagliptin", "pcos")
    after = supplied.json("support", "sitagliptin", "pcos")
    assert (before["direction"]["call"], after["direction"]["call"]) == ("unknown", "aligned")
    assert (before["tag"], before["level"]) == (after["tag"], after["level"])


def test_the_rows_are_in_cypher_and_the_table_is_an_input(supplied):
    query = "MATCH (g)-[a:ASSOCIATED_WITH {supplied: true}]->() RETURN g.name, a.score, a.citation ORDER BY g.name"
    assert supplied.json("cypher", query)["rows"] == [["SCN9A", 0.4, None], ["SLC6A4", None, "PMID:1"]]
    assert "knowledge" in [entry["dataset"] for entry in supplied.report["inputs"]]
    assert "These columns of knowledge were ignored: Checked by." in supplied.report["notes"]


def test_a_withdrawal_stays_with_the_salt_that_it_names(supplied):
    biology = biology_of(supplied)
    ids = {drug.name: drug.id for drug in biology.drugs.values()}
    assert biology.is_withdrawn(ids["CLONIDINE"])
    assert not biology.is_withdrawn(ids["METFORMIN"])
    assert [warning.summary for warning in biology.warnings_of(ids["METFORMIN"])] == [
        "metformin hydrochloride: reported withdrawn by A register."
    ]
    assert not biology.warnings_of(ids["LETROZOLE"])
    of_class = biology.warnings_of(ids["FLUOXETINE"])[0]
    assert (of_class.reported_for.name, of_class.concerns_pregnancy) == ("SSRIs", True)


def test_names_in_doubt_are_counted_and_reviewed(supplied, tmp_path):
    assert {entry["reason"]: entry["examples"] for entry in supplied.report["rejected"]} == {
        "subject is not one drug or class": ["letrozole + norethisterone (line 9)"],
        "drug's name is in doubt": ["Zzyzxamab (line 10)"],
        "gene's name is in doubt": ["CYP19A (line 11)"],
        "condition is not in conditions.yaml": ["migraine disorder (line 12)"],
        "condition's name is in doubt": ["the blues (line 13)"],
    }
    whel = supplied.copy(tmp_path / "home")
    items = {item["text"]: item for item in whel.json("queue", "list")["items"]}
    assert items.keys() == {"Zzyzxamab", "CYP19A", "the blues", "Herbal blend 7"}
    assert items["CYP19A"]["candidates"][0]["name"] == "CYP19A1"
    whel.run("queue", "accept", "CYP19A", "--to", "CYP19A1", *REVIEWER)
    whel.run(*supplied.build)
    assert whel.json("support", "letrozole", "vulvodynia")["via"] == ["CYP19A1"]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("AR,drives,pcos,,,", "line 2, column 'source'"),
        ("AR,causes,pcos,,Us,", "Write one of targets, associated_with"),
        ("AR,associated_with,pcos,7,Us,", "too large"),
        ("danazol,has_warning,bad,,Us,", "Write one of teratogenicity"),
        (f"AR,drives,pcos,{'x' * 3000},Us,", "more than 2,000 characters"),
    ],
    ids=["source", "relation", "score", "warning", "length"],
)
def test_a_broken_row_is_named_before_the_sources_are_read(whel, sources, row, said):
    message = whel.error("build", *sources.options, "--knowledge", sources.table(row))
    assert said in message
    assert "Reading drugs" not in message


def test_a_textbook_row_is_model_labelled_until_it_is_accepted_as_it_stands(whel, sources, tmp_path):
    def stated():
        query = "MATCH (g)-[d:DRIVES]->(:Condition {slug: 'pcos'}) RETURN g.name, d.model_labelled"
        return dict(whel.json("cypher", query)["rows"])

    whel.run("config", tmp_path / "config")
    whel = whel.with_env(WHEL_CONFIG_DIR=tmp_path / "config")
    assert whel.json("build", *sources.options)["open_review_items"] == 1
    assert stated() == {"AR": True, "CYP17A1": True, "SRD5A2": True}

    items = {item["text"]: item["id"] for item in whel.json("queue", "list", "--topic", "textbook")["items"]}
    whel.run("queue", "accept", items["AR drives PCOS"], *REVIEWER)
    whel.run("queue", "accept", items["CYP17A1 drives PCOS"], *REVIEWER)
    whel.run("queue", "reject", items["SRD5A2 drives PCOS"], *REVIEWER)
    textbook = tmp_path / "config" / "textbook_knowledge.csv"
    textbook.write_text(textbook.read_text().replace("theca", "granulosa") + "DPP4,drives,pcos,Ours,Our review,\n")
    whel.run("build", *sources.options)
    assert stated() == {"AR": False, "CYP17A1": True, "DPP4": None}
    (reason,) = whel.json("support", "testosterone", "pcos")["direction"]["reasons"]
    assert (reason["call"], reason["model_labelled"]) == ("opposed", False)
