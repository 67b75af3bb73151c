"""New types: what they take, and how files and snapshots from before them are read."""

import sys

import pytest

from adapters import optional_sources
from stores import snapshots
from tests.harness import ROOT
from tests.knowledge_graph.building.conftest import biology_of

RELEASED = ROOT / "tests" / "release" / "0.1.0" / "workspace.zip"

ADAPTER = """
from adapters.contract import Adapter
from domain.graph import Origin, edge

ORIGIN = Origin("A register", "1", "CC0 1.0", "clashes")


def find(sources):
    return Clashes(sources.path / "clashes.txt")


class Clashes(Adapter):
    def __init__(self, path):
        self._path = path

    @property
    def inputs(self):
        return {ORIGIN: [self._path]}

    def get_edges(self, scope):
        for line in self._path.read_text().splitlines():
            first, second = map(scope.drug_named, line.split())
            yield edge("CLASHES_WITH", first, second, ORIGIN, severity="major")
"""
SCHEMA = """
drug:
  properties: {our_code: str}

CLASHES_WITH:
  represented_as: edge
  biolink: biolink:interacts_with
  source: drug
  target: drug
  input_label: CLASHES_WITH
  knowledge_level: knowledge_assertion
  agent_type: manual_agent
  properties: {severity: str, managed_by: str}
"""


@pytest.fixture
def released(whel):
    whel.run("restore", RELEASED)
    return whel


def properties(whel):
    schema = whel.json("schema")
    return {kind["type"]: kind["properties"] for kind in (*schema["nodes"], *schema["edges"])}


def test_an_edge_type_takes_a_schema_entry_and_an_adapter(whel, sources, tmp_path, monkeypatch):
    (tmp_path / "clashes.py").write_text(ADAPTER)
    (tmp_path / "schema_config.yaml").write_text(SCHEMA)
    (sources.path / "clashes.txt").write_text("sertraline amitriptyline\n")
    monkeypatch.setattr(optional_sources, "__path__", [*optional_sources.__path__, str(tmp_path)])
    try:
        report = whel.with_env(WHEL_CONFIG_DIR=tmp_path).json("build", *sources.options)
    finally:
        sys.modules.pop("adapters.optional_sources.clashes", None)
    assert report["edges"]["CLASHES_WITH"] == 1
    query = "MATCH (a)-[c:CLASHES_WITH]->(b) RETURN a.name, b.name, c.severity, c.source"
    assert whel.json("cypher", query)["rows"] == [["SERTRALINE", "AMITRIPTYLINE", "major", "A register"]]
    assert {"our_code", "atc_codes"} <= set(properties(whel)["Drug"])


def test_a_released_snapshot_has_none_of_the_new_types(released):
    biology = biology_of(released)
    assert not (biology.warnings or biology.forms or biology.bindings)
    assert not (len(biology.interactions) or biology.all_indications.stages or biology.genetic_directions)
    assert {key: set(drugs) for key, drugs in biology.filed_indications.items()} == {
        key: set(drugs) for key, drugs in biology.indications.items()
    }
    assert "says nothing about safety" in biology.no_warning_note


def test_released_files_that_were_edited_still_build_and_keep_their_edits(released, example, tmp_path):
    (folder,) = released.home.glob(f"snapshots/{released.json('health')['snapshot']}")
    for name, text in snapshots.CONFIGURATION.read(folder).items():
        (tmp_path / name).write_text(text.replace(' atc_codes: "str[]",', ""))
    released.with_env(WHEL_CONFIG_DIR=tmp_path).run("build", "--example")
    expected = properties(example)
    del expected["Drug"]["atc_codes"]
    assert properties(released) == expected
    assert released.json("support", "estradiol", "endometriosis")["direction"]["call"] == "opposed"
