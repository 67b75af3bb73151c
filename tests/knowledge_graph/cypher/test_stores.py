"""The same questions of both stores, by the route. Every test with `client` runs on each."""

from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest

from tests.harness import wait_for
from tests.knowledge_graph.cypher.comparison import ENDLESS

ON_NEO4J = pytest.mark.xdist_group("neo4j")


@pytest.fixture(scope="class", params=["embedded", pytest.param("neo4j", marks=ON_NEO4J)])
def client(request, example):
    whel = example
    if request.param == "neo4j":
        whel = example.on_neo4j(request.getfixturevalue("neo4j_server"))
        whel.run("load")
    with whel.with_env(WHEL_CYPHER_SECONDS=120).client() as client:
        wait_for(lambda: client.get("/readyz").status_code == 200)
        client.store = request.param
        yield client


def ask(client, query, **more):
    return client.post("/v1/cypher", json={"query": query, **more})


def rows(client, query, **more):
    answer = ask(client, query, **more)
    assert answer.status_code == 200, answer.text
    return answer.json()["rows"]


class TestOnEachStore:
    @pytest.mark.parametrize(
        ("query", "expected"),
        [
            ("RETURN 'DELETE; it\\'s // no comment', \"LOAD \\u00e9\"", ["DELETE; it's // no comment", "LOAD é"]),
            ("/* CREATE **/ RETURN 1 // ; DROP\r\n, 2;", [1, 2]),
            ("WITH {set: 1, delete: 2} AS load RETURN load.set AS call, load.delete AS `CREATE x`", [1, 2]),
            ("WITH 1 AS call RETURN CASE WHEN call > 0 THEN call ELSE call END", [1]),
            ("\ufeffRETURN\u00a01.5e1 AS größe", [15.0]),
            ("UNWIND [1, 2] AS x RETURN sum(x), date('2026-01-02'), 1.0 / 0.0", [3, "2026-01-02", "Infinity"]),
            ("MATCH (c:Condition {slug: 'pcos'}) OPTIONAL MATCH p = (c)-[r:HAS_PROXY]->(x) RETURN p, r, x", [None] * 3),
        ],
    )
    def test_reads_are_answered_alike(self, client, query, expected):
        assert rows(client, query) == [expected]

    def test_nodes_edges_and_paths_have_one_shape(self, client):
        match = "MATCH p = (g:Gene {name: 'AR'})<-[t:TARGETS]-(d:Drug {name: 'DANAZOL'})"
        [[gene, edge, drug, path]] = rows(client, f"{match} RETURN g, t, d, p")
        assert (gene["kind"], gene["id"], gene["labels"]) == ("node", "ENSEMBL:ENSG00000169083", ["Gene"])
        assert {"id", "name", "symbol", "source", "version", "licence", "managed_by"} <= gene["properties"].keys()
        assert not {"title", "type", "label"} & gene["properties"].keys()
        assert (edge["kind"], edge["type"], edge["start"], edge["end"]) == ("edge", "TARGETS", drug["id"], gene["id"])
        assert path == {"kind": "path", "nodes": [gene, drug], "edges": [edge]}
        assert rows(client, f"{match} RETURN {{held: [t]}}") == [[{"held": [edge]}]]
        [[steps]] = rows(client, "MATCH (:Condition {slug: 'pmdd'})-[r:HAS_PROXY*1..2]->() RETURN r")
        assert [(step["start"], step["end"]) for step in steps] == [("MONDO:1010182", "MONDO:0004169")]

    def test_parameters_are_values_and_never_text(self, client):
        text, maps = "'}) DETACH DELETE n //", [{"a": 1, "b": 2}, {"b": 4, "a": 3}]
        found = rows(client, "UNWIND $maps AS m RETURN $text, m.a", parameters={"text": text, "maps": maps, "spare": 1})
        assert found == [[text, 1], [text, 3]]
        assert "$slug" in ask(client, "MATCH (c:Condition {slug: $slug}) RETURN c").json()["detail"]

    def test_a_null_parameter_turns_a_filter_off(self, client):
        query = "MATCH (c:Condition) WHERE c.slug IS NOT NULL AND ($slug IS NULL OR c.slug = $slug) RETURN count(c)"
        assert [rows(client, query, parameters={"slug": slug}) for slug in (None, "pcos")] == [[[6]], [[1]]]

    def test_subqueries_and_the_procedures_that_describe_the_graph(self, client):
        assert rows(client, "CALL { UNWIND [1, 2] AS x RETURN sum(x) AS total } RETURN total") == [[3]]
        assert ["Drug"] in rows(client, "CALL db.labels()")
        assert ["TARGETS"] in rows(client, "CALL db.relationshipTypes() YIELD relationshipType")
        [[nodes, edges]] = rows(client, "CALL db.schema.visualization()")
        assert ("Drug", ["Drug"]) in [(node["id"], node["labels"]) for node in nodes]
        assert ("Drug", "TARGETS", "Gene") in [(edge["start"], edge["type"], edge["end"]) for edge in edges]

    def test_what_may_be_a_slip_is_named_beside_the_answer(self, client):
        answer = ask(client, "MATCH (g:Gene)-[:TARGETS]->(d:Drug) RETURN g.slug").json()
        assert answer["rows"] == []
        assert "(:Drug)-[:TARGETS]->(:Gene)" in answer["warnings"][0]
        assert "No Gene has the property slug" in answer["warnings"][1]

    def test_rows_and_bytes_are_capped_and_say_so(self, client, monkeypatch):
        def capped(count, **more):
            answer = ask(client, f"UNWIND range(1, {count}) AS x RETURN x", **more).json()
            return len(answer["rows"]), answer["truncated"], answer["truncated_by"]

        assert capped(3, limit=3) == (3, False, None)
        assert capped(4, limit=3) == (3, True, "rows")
        assert capped(1001) == (1000, True, "rows")
        monkeypatch.setenv("WHEL_CYPHER_MAX_ROWS", "7")
        assert capped(9, limit=10**9) == (7, True, "rows")
        monkeypatch.setenv("WHEL_CYPHER_MAX_BYTES", "9")
        assert capped(5) == (2, True, "bytes")

    def test_a_mistake_is_the_callers_and_is_pointed_at(self, client):
        answer = ask(client, "MATCH (drug:Drug)\nRETURN drgu.name")
        assert answer.status_code == 422
        assert "(line 2, column 8). Did you mean drug?\n  RETURN drgu.name\n         ^" in answer.json()["detail"]

    def test_a_runaway_query_is_stopped_and_the_service_goes_on(self, client, monkeypatch):
        with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
            patch.setenv("WHEL_CYPHER_SECONDS", "0.5")
            runaway = pool.submit(ask, client, ENDLESS)
            assert client.get("/v1/support?drug=danazol&condition=endometriosis").json()["tag"] == "supports"
            assert runaway.result().status_code == 422
            assert "time limit of 0.5 s" in runaway.result().json()["detail"]
        assert rows(client, "RETURN 1") == [[1]]


@ON_NEO4J
def test_neo4j_stops_computing_at_the_row_cap(example, neo4j_server):
    whel = example.on_neo4j(neo4j_server).with_env(WHEL_CYPHER_SECONDS=60)
    whel.run("load")
    query = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN b"
    assert whel.json("cypher", query, "--limit", 2)["rows"] == [[1], [2]]


@ON_NEO4J
def test_neo4j_answers_503_while_reloading_or_down_and_recovers(example, neo4j_server, tmp_path):
    from stores.snapshots import Snapshots

    whel = example.copy(tmp_path / "home").on_neo4j(neo4j_server).with_env(WHEL_CYPHER_SECONDS=120)
    whel.run("load")
    count = "MATCH (:Drug)-[t:TARGETS]->() RETURN count(t)"
    with whel.client() as client:
        wait_for(lambda: client.get("/readyz").status_code == 200)
        whole = rows(client, count)
        with Snapshots(whel.home).locked():
            with neo4j.GraphDatabase.driver(neo4j_server.uri, auth=("neo4j", neo4j_server.password)) as driver:
                driver.execute_query("MATCH (m:WhelLoad), ()-[t:TARGETS]->() SET m.complete = false DELETE t")
            assert ask(client, count).status_code == 503
        # Even now that a reload can begin, no request waits for it.
        assert ask(client, count).status_code == 503
        assert wait_for(lambda: ask(client, count).json().get("rows")) == whole
        neo4j_server.stop()
        try:
            down = ask(client, count)
            assert (down.status_code, neo4j_server.password in down.text) == (503, False)
            assert client.get("/v1/crosstab").status_code == 200
        finally:
            neo4j_server.start()
        assert rows(client, count) == whole
