"""The adapters, on the layouts and the flaws that real source files have."""

import gzip
import shutil

import pytest

AR, ESR1 = "ENSG00000169083", "ENSG00000091831"
OVERALL, BY_DATATYPE = "association_overall_direct", "association_by_datatype_direct"


def rulings(whel):
    fields = ("tag", "level", "reason", "via", "basis", "circular", "background_rate")
    return {s["id"]: [s["graph_support"][name] for name in fields] for s in whel.json("signals")["items"]}


def test_the_25x_layout_with_old_ids_gives_the_same_answers(whel, example, sources):
    old_ids = {"MONDO_0005133": "EFO_0001065", "MONDO_0008487": "EFO_0000660"}

    def old(row):
        renamed = {"diseaseId": old_ids.get(row["diseaseId"], row["diseaseId"]), "targetId": row["targetId"]}
        datatype = row.get("aggregationValue", "").replace("clinical", "known_drug")
        return renamed | {"score": row["associationScore"]} | ({"datatypeId": datatype} if datatype else {})

    sources.write("association_by_overall_indirect", [old(row) for row in sources.rows(OVERALL)])
    sources.write("association_by_datatype_indirect", [old(row) for row in sources.rows(BY_DATATYPE)])
    sources.write(OVERALL, sources.rows(OVERALL)[:1])
    obo = sources.path / "mondo" / "mondo.obo"
    obo.with_suffix(".obo.gz").write_bytes(gzip.compress(obo.read_bytes()))
    obo.unlink()
    whel.run("build", *sources.options)
    assert whel.json("stats")["settings"]["associations"] == "indirect"
    assert rulings(whel) == rulings(example)


@pytest.mark.parametrize(
    ("synonyms", "dataset", "indication"),
    [
        (["Newname"], "known_drug", {"drugId": "CHEMBL1479", "diseaseId": "EFO_0001065", "phase": 3.0}),
        (
            [{"label": "Newname", "source": "ChEMBL"}],
            "clinical_indication",
            {"drugId": "CHEMBL1479", "diseaseId": "MONDO_0005133", "maxClinicalStage": "APPROVAL"},
        ),
    ],
)
def test_a_fact_of_two_sources_is_one_edge(whel, sources, synonyms, dataset, indication):
    sources.write("drug_molecule", [{"id": "CHEMBL1479", "name": "DANAZOL", "synonyms": synonyms}])
    mechanism = {"actionType": "AGONIST", "mechanismOfAction": "Worded otherwise", "chemblIds": ["CHEMBL1479"]}
    sources.write("drug_mechanism_of_action", [mechanism | {"targets": [AR]}])
    sources.write(dataset, [indication])
    event = {"chembl_id": "CHEMBL1479", "event": "Pelvic pain", "count": 12, "llr": 30.5, "meddraCode": "10034263"}
    sources.write("openfda_significant_adverse_drug_reactions", [event, event | {"event": "Rash"}])
    whel.run("build", *sources.options)
    found = whel.json("subgraph", "Newname", "endometriosis")
    own = [edge for edge in found["edges"] if edge["start"].endswith("CHEMBL1479")]
    assert [e["source"] for e in own if e["end"].endswith(AR)] == ["ChEMBL; Open Targets"]
    assert [e["type"] for e in own if e["end"] == "MONDO:0005133"] == ["TREATS"]
    assert [(lead["event"]["name"], lead["report_count"]) for lead in found["support"]["leads"]] == [
        ("pelvic pain", 12)
    ]


def test_bad_and_dangling_rows_are_counted_with_reasons(whel, sources):
    row = {"diseaseId": "GO_0042697", "targetId": AR, "associationScore": 0.9}
    bad = [row | {"associationScore": 7.0}, row | {"targetId": "ENSG00000000000"}, row | {"targetId": None}]
    sources.write(OVERALL, sources.rows(OVERALL) + bad)
    with (sources.path / "mondo" / "mondo.obo").open("a") as obo:
        obo.write("\nis_a: MONDO:9999999 ! never declared\n")
    rejected = {entry["reason"]: entry["count"] for entry in whel.json("build", *sources.options)["rejected"]}
    assert rejected == {
        "no target, or no score from 0 to 1": 2,
        "dangling ASSOCIATED_WITH: no row for its end": 1,
        "parent is not a declared Mondo term": 1,
    }


def test_absence_is_read_from_the_data_and_a_condition_can_be_added(whel, sources, tmp_path):
    added = [
        {"diseaseId": term, "targetId": ESR1, "associationScore": 0.5} for term in ("MONDO_1010182", "MONDO_0005277")
    ]
    sources.write(OVERALL, sources.rows(OVERALL) + added)
    whel.run("config", tmp_path / "config")
    with (tmp_path / "config" / "conditions.yaml").open("a") as file:
        file.write("  - {slug: migraine, id: 'MONDO:0005277'}\n")
    whel.with_env(WHEL_CONFIG_DIR=tmp_path / "config").run("build", *sources.options)
    for condition in ("pmdd", "migraine disorder"):
        answer = whel.json("support", "estradiol", condition)
        assert (answer["via"], answer["basis"]) == (["ESR1"], "none")


def test_all_diseases_adds_to_the_graph_and_changes_no_answer(whel, example, sources):
    added = [{"diseaseId": term, "targetId": ESR1, "associationScore": 0.5} for term in ("EFO_0009005", "Orphanet_1")]
    sources.write(OVERALL, sources.rows(OVERALL) + added)
    sources.write("disease", [{"id": "Orphanet_1", "name": "a rare disease"}])
    whel.run("build", *sources.options, "--all-diseases")
    query = "MATCH (:Gene {name: 'ESR1'})-[:ASSOCIATED_WITH]->(c) WHERE c.slug IS NULL RETURN c.id ORDER BY c.id"
    assert whel.json("cypher", query)["rows"] == [["MONDO:0001119"], ["Orphanet:1"]]
    assert rulings(whel) == rulings(example)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda s: shutil.rmtree(s.path / "mondo"), "has no folder mondo"),
        (lambda s: shutil.rmtree(s.path / "opentargets" / BY_DATATYPE), BY_DATATYPE),
        (lambda s: (s.path / "opentargets" / OVERALL / "part-1.parquet").write_text("<html>"), "part-1.parquet"),
        (lambda s: s.write(OVERALL, [{"disease": "x"}]), "no column diseaseId"),
        (lambda s: (s.path / "chembl" / "chembl.db").write_text("x" * 4096), "cannot be read as ChEMBL"),
        (lambda s: s.edit_chembl("DROP TABLE molecule_dictionary"), "no molecule_dictionary"),
        (lambda s: (s.path / "mondo" / "mondo.obo").write_bytes(b"\x1f\x8b cut"), "cannot be read as OBO"),
        (lambda s: s.signals.write_text('{"candidates": [{'), "not valid JSON"),
        (lambda s: s.signals.write_text('{"candidates": [{"drug": "x"}]}'), "signalId"),
        (lambda s: s.signals.unlink(), "There is no"),
    ],
)
def test_a_broken_input_is_named_and_changes_nothing(example, sources, tmp_path, damage, said):
    whel = example.copy(tmp_path / "home")
    before = sorted(whel.home.rglob("*"))
    damage(sources)
    assert said in whel.error("build", *sources.options)
    assert sorted(whel.home.rglob("*")) == before
    assert whel.json("health")["snapshot"] == example.json("health")["snapshot"]


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("conditions.yaml", "slug: pcos", "slug: PCOS!", "slug"),
        ("conditions.yaml", "id: MONDO:0021722", "id: MONDO:0005133", "more than one condition"),
        ("schema_config.yaml", "    clinical: float\n", "", "ASSOCIATED_WITH lacks clinical"),
        ("drug_forms.yaml", "groups:", "grops:", "no such setting"),
        ("textbook_knowledge.csv", "AR,drives,PCOS", "AR,has_warning,other", "only sets directions"),
        ("biocypher_config.yaml", "strict_mode: true", "strict_mode: false", "strict_mode"),
    ],
)
def test_a_mistake_in_an_edited_file_is_named(whel, tmp_path, file, old, new, said):
    whel.run("config", tmp_path)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    message = whel.with_env(WHEL_CONFIG_DIR=tmp_path).error("build", "--example")
    assert file in message
    assert said in message


def test_a_large_build_that_is_shared_between_processes_holds_the_same_graph(whel, example, monkeypatch):
    monkeypatch.setattr("knowledge_graph.building.assembly._SHARED_FROM_ROWS", 10)
    whel.run("build", "--example")
    assert len(list(whel.home.glob("snapshots/*/graph/ASSOCIATED_WITH*"))) == 2
    query = "MATCH (g)-[a:ASSOCIATED_WITH]->(c) RETURN g.id, c.id, a.id, a.score, a.clinical ORDER BY a.id"
    assert whel.json("cypher", query)["rows"] == example.json("cypher", query)["rows"]


def test_of_a_pair_listed_twice_the_current_ids_row_stands(whel, sources):
    twice = [("EFO_0001065", 0.9), ("MONDO_0005133", 0.2), ("MONDO_0005133", 0.4)]
    sources.write(OVERALL, [{"diseaseId": term, "targetId": AR, "associationScore": score} for term, score in twice])
    rejected = {entry["reason"]: entry["count"] for entry in whel.json("build", *sources.options)["rejected"]}
    assert rejected["pair is listed twice"] == 2
    assert [path["score"] for path in whel.json("support", "danazol", "endometriosis")["paths"]] == [0.4]


def test_sources_with_no_association_in_scope_give_silence(whel, sources):
    sources.write(OVERALL, [{"diseaseId": "MONDO_0005277", "targetId": AR, "associationScore": 0.5}])
    whel.run("build", *sources.options)
    assert {ruling[2] for ruling in rulings(whel).values()} == {"condition_not_in_source"}


def test_bulk_direct_files_are_not_hidden_by_a_fetched_extract(whel, sources):
    sources.write("association_overall_indirect", sources.rows(OVERALL))
    sources.write("association_by_datatype_indirect", sources.rows(BY_DATATYPE))
    sources.write(
        OVERALL, [*sources.rows(OVERALL), {"diseaseId": "MONDO_0005277", "targetId": AR, "associationScore": 1}]
    )
    (sources.path / "releases.json").write_text('{"conditions": []}')
    report = whel.json("build", *sources.options, "--all-diseases")
    assert any("The _direct associations were read" in note for note in report["notes"])
    query = "MATCH (g)-[:ASSOCIATED_WITH]->(:Condition {name: 'migraine disorder'}) RETURN g.name"
    assert whel.json("cypher", query)["rows"] == [["AR"]]


def test_an_efo_id_that_replaced_a_mondo_namesake_is_mapped_back(whel, sources):
    diseases = [
        {"id": "EFO_1", "name": "Vulvodynia", "obsoleteTerms": ["MONDO_0021722"]},
        {"id": "EFO_2", "name": "mood disorder", "obsoleteTerms": ["MONDO_1010182"]},
    ]
    sources.write("disease", diseases)
    added = [{"diseaseId": disease["id"], "targetId": ESR1, "associationScore": 0.5} for disease in diseases]
    sources.write(OVERALL, sources.rows(OVERALL) + added)
    whel.run("build", *sources.options)
    assert whel.json("support", "estradiol", "vulvodynia")["via"] == ["ESR1"]
    assert whel.json("support", "estradiol", "pmdd")["reason"] == "condition_not_in_source"


def test_the_build_names_a_condition_whose_associations_are_all_too_weak(whel, sources):
    weak = {"diseaseId": "MONDO_0021722", "targetId": ESR1, "associationScore": 0.05}
    sources.write(OVERALL, [*sources.rows(OVERALL), weak])
    notes = [note for note in whel.json("build", *sources.options)["notes"] if "threshold" in note]
    assert len(notes) == 1
    assert "vulvodynia" in notes[0]


def test_signal_nodes_carry_the_served_ruling(example):
    query = "MATCH (s:Signal) RETURN s.signal_id, s.tag, s.level, s.basis, s.circular, s.silence_reason, s.direction"
    stored = {row[0]: row[1:] for row in example.json("cypher", query)["rows"]}
    served = {signal["id"]: signal["graph_support"] for signal in example.json("signals")["items"]}
    fields = ("tag", "level", "basis", "circular", "reason")
    assert stored == {
        signal_id: [*(support[name] for name in fields), support["direction"]["call"]]
        for signal_id, support in served.items()
    }
    assert {"aligned", "opposed"} <= {row[-1] for row in stored.values()}
