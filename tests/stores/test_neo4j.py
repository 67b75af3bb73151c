"""Against a real Neo4j: equal answers, other people's data, interrupted loads and bulk import."""

import neo4j
import pytest

from scripts.local_neo4j import LocalNeo4j
from tests.harness import wait_for

pytestmark = pytest.mark.xdist_group("neo4j")

PAIRS = [
    ("danazol", "endometriosis", {}),
    ("metformin", "pcos", {"max_paths": 7}),
    ("GnRH agonists", "adenomyosis", {}),
    ("pentoxifylline", "endometriosis", {}),
    ("estradiol + progesterone", "pcos", {"levels": "pathway", "max_pathway_size": 200, "pathway_min_score": 1e-7}),
]


@pytest.fixture(scope="module")
def cypher(neo4j_server):
    with neo4j.GraphDatabase.driver(neo4j_server.uri, auth=("neo4j", neo4j_server.password)) as driver:
        yield lambda query: [record.data() for record in driver.execute_query(query).records]


@pytest.fixture
def on_neo4j(example, neo4j_server, tmp_path):
    whel = example.copy(tmp_path / "home").on_neo4j(neo4j_server)
    whel.run("load")
    return whel


def answers(whel):
    with whel.client() as client:
        signals = client.get("/v1/signals?limit=1000").json()["items"]
        routes = ["/v1/coverage", "/v1/crosstab", "/v1/graph/stats", *(f"/v1/signals/{s['id']}" for s in signals)]
        asked = [{"drug": drug, "condition": condition} | rule for drug, condition, rule in PAIRS]
        subgraphs = [client.get("/v1/subgraph", params=pair).json() for pair in asked]
        return {"signals": signals, "subgraphs": subgraphs} | {route: client.get(route).json() for route in routes}


def test_both_stores_give_equal_answers_and_the_cypher_returns_the_paths(substrate, neo4j_server, cypher):
    routed = substrate.on_neo4j(neo4j_server).with_env(WHEL_NEO4J_URI=neo4j_server.uri.replace("bolt", "neo4j"))
    routed.run("load")
    embedded = answers(substrate)
    assert answers(routed) == embedded

    supports = [s["graph_support"] for s in embedded["signals"][:40]] + [s["support"] for s in embedded["subgraphs"]]
    for support in supports:
        if support["cypher"]:
            found = cypher(support["cypher"])
            assert substrate.json("cypher", support["cypher"])["rows"] == [list(row.values()) for row in found]
            paths = [(p["drug"]["name"], p["target"]["name"], p["gene"]["name"], p["score"]) for p in support["paths"]]
            assert [(r["drug"], r["target"], r.get("gene", r["target"]), r["score"]) for r in found] == paths


def test_other_peoples_data_outlives_a_load_and_changes_no_answer(on_neo4j, example, cypher):
    cypher("""
        MATCH (d:Drug {name: 'PAROXETINE'}), (g:Gene {name: 'ESR1'}), (s:Signal {drug: 'Danazol'})
        CREATE (d)-[:TARGETS {theirs: true}]->(g), (:Note {theirs: true})-[:ON {theirs: true}]->(s),
               (:Drug {id: d.id, name: 'their copy', theirs: true})
    """)
    try:
        assert on_neo4j.json("signals") == example.json("signals")
        (table := on_neo4j.home / "own.csv").write_text("drug,condition\nparoxetine,menopause\n")
        on_neo4j.run("build", "--example", "--signals", table)
        assert [s["graph_support"]["reason"] for s in on_neo4j.json("signals")["items"]] == ["no_path"]
        assert cypher("MATCH (n {theirs: true}) RETURN count(n) AS n") == [{"n": 2}]
        assert cypher("MATCH ()-[r {theirs: true}]->() RETURN count(r) AS n") == [{"n": 2}]
        assert cypher("MATCH (s:Signal {managed_by: 'whel'}) RETURN s.drug AS drug") == [{"drug": "paroxetine"}]
    finally:
        cypher("MATCH (n) WHERE n.theirs OR n.whel_retired DETACH DELETE n")
        cypher("MATCH ()-[r {theirs: true}]->() DELETE r")


def test_a_curators_rebuild_puts_the_decision_into_neo4j(on_neo4j, cypher):
    table = on_neo4j.home / "own.csv"
    table.write_text("drug,condition\nzorbafen,endometriosis\n")
    on_neo4j.run("build", "--example", "--signals", table)
    linked_drugs = "MATCH (:Signal {drug: 'zorbafen'})--(d:Drug) RETURN d.name AS name"
    assert cypher(linked_drugs) == []

    on_neo4j.run("queue", "override", "zorbafen", "--to", "danazol")
    with on_neo4j.client() as client:
        job = f"/v1/jobs/{client.post('/v1/jobs/rebuild', json={}).json()['id']}"
        wait_for(lambda: client.get(job).json()["ended_at"])
        assert client.get(job).json()["state"] == "succeeded"
        assert client.post("/v1/cypher", json={"query": linked_drugs}).json()["rows"] == [["DANAZOL"]]
    assert cypher(linked_drugs) == [{"name": "DANAZOL"}]


@pytest.mark.parametrize(
    "stage",
    [
        "NOT EXISTS { ()-[:TARGETS]->() }",
        "EXISTS { (:Signal {drug: 'danazol'}) }",
        "EXISTS { (:Signal {drug: 'danazol'}) } AND EXISTS { ()-[:TARGETS]->() }",
    ],
    ids=["old edges gone", "new nodes written", "some new edges written"],
)
def test_a_half_loaded_graph_is_never_served(on_neo4j, cypher, stage):
    (table := on_neo4j.home / "own.csv").write_text("drug,condition\ndanazol,pcos\n")
    with on_neo4j.spawn("build", "--example", "--signals", table) as build:
        wait_for(lambda: build.poll() is not None or cypher(f"MATCH (m:WhelLoad) WHERE {stage} RETURN 1"))
        build.kill()
    embedded = on_neo4j.with_env(WHEL_NEO4J_URI="")
    counts = "MATCH (n {managed_by: 'whel'}) RETURN count(n), sum(COUNT { (n)-->() })"
    assert on_neo4j.json("cypher", counts)["rows"] == embedded.json("cypher", counts)["rows"]


def test_another_workspaces_graph_is_replaced_only_when_asked(on_neo4j, whel, neo4j_server, tmp_path):
    (table := tmp_path / "own.csv").write_text("drug,condition\ndanazol,pcos\n")
    other = type(whel)(tmp_path / "other")
    other.run("build", "--example", "--signals", table)
    assert "another workspace" in other.on_neo4j(neo4j_server).error("cypher", "RETURN 1")


def test_a_wrong_password_is_named_and_not_shown(example, neo4j_server):
    message = example.on_neo4j(neo4j_server).with_env(WHEL_NEO4J_PASSWORD="not-the-password").error("health")
    assert "WHEL_NEO4J_PASSWORD" in message
    assert "not-the-password" not in message


def test_bulk_import_an_outage_and_recovery(whel, neo4j_server, tmp_path):
    server = LocalNeo4j(tmp_path / "neo4j")
    on_neo4j = whel.on_neo4j(server).with_env(WHEL_NEO4J_RETRY_SECONDS=0)
    on_neo4j.run("build", "--example", "--all-diseases", "--neo4j-home", server.home)
    assert "cannot be reached" in on_neo4j.error("load", "--imported")
    count = {"query": "MATCH (d:Drug) RETURN count(d) AS drugs"}
    server.start()
    try:
        on_neo4j.run("load", "--imported")
        assert answers(on_neo4j) == answers(whel)
        with on_neo4j.client() as client:
            crosstab, drugs = client.get("/v1/crosstab").json(), client.post("/v1/cypher", json=count).json()["rows"]
            server.stop()
            assert client.get("/v1/crosstab").json() == crosstab
            refused = client.post("/v1/cypher", json=count)
            assert (refused.status_code, "cannot be reached" in refused.text) == (503, True)
            server.start()
            assert wait_for(lambda: client.post("/v1/cypher", json=count).json().get("rows")) == drugs
    finally:
        server.stop()


def test_another_graph_does_not_pass_for_a_bulk_import(on_neo4j, cypher):
    cypher("MATCH ()-[a:ASSOCIATED_WITH]->(:Condition {slug: 'pcos'}) SET a.score = 1.0")
    assert "ASSOCIATED_WITH records differ" in on_neo4j.error("load", "--imported")


def test_two_replicas_follow_a_build_and_share_decisions(on_neo4j):
    (table := on_neo4j.home / "own.csv").write_text("drug,condition\nno such drug,pcos\n")
    with on_neo4j.serving() as first, on_neo4j.serving() as second:
        snapshot = on_neo4j.json("build", "--example", "--signals", table)["snapshot"]
        wait_for(lambda: {replica.get("/readyz").json()["snapshot"] for replica in (first, second)} == {snapshot})
        assert first.get("/v1/signals").headers["etag"] == second.get("/v1/signals").headers["etag"]
        (item,) = first.get("/v1/review").json()["items"]
        ruling = {"reviewer": "r1", "decisions": [{"item": item["id"], "action": "reject"}]}
        assert [each.post("/v1/review/decisions", json=ruling).status_code for each in (first, second)] == [200, 409]


@pytest.mark.parametrize(
    ("script", "message"),
    [("echo 5.26.9", "is 5.26.9, and a bulk import of Parquet needs 5.26.26"), ("echo no Java >&2; exit 1", "no Java")],
)
def test_a_neo4j_that_cannot_import_is_refused_before_the_build(whel, tmp_path, script, message):
    admin = tmp_path / "neo4j" / "bin" / "neo4j-admin"
    admin.parent.mkdir(parents=True)
    admin.write_text(f"#!/bin/sh\n{script}\n")
    admin.chmod(0o755)
    assert message in whel.error("build", "--example", "--neo4j-home", tmp_path / "neo4j")
    assert not (whel.home / "snapshots").exists()
