"""The same questions of both stores, by the route. Every test with `client` runs on each."""

from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest

from stores.cypher.cookbook import recipes
from tests.harness import wait_for

ON_NEO4J = pytest.mark.xdist_group("neo4j")
ENDLESS = (
    "UNWIND range(1, 5000) AS a UNWIND range(1, 5000) AS b UNWIND range(1, 5000) AS c "
    "WITH a, b, c WHERE a + b + c < 0 RETURN count(*)"
)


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
        assert set(gene["properties"]) == {"id", "name", "symbol", "source", "version", "licence", "managed_by"}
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

    def test_a_parameter_reaches_a_list_predicate_by_with(self, client):
        query = "WITH $x AS x RETURN any(item IN ['a', 'b'] WHERE item = {})"
        assert rows(client, query.format("x"), parameters={"x": "b"}) == [[True]]
        direct = ask(client, query.format("$x"), parameters={"x": "b"})
        assert client.store == "neo4j" or "WITH $x AS x" in direct.json()["detail"]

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

    def test_a_mistake_is_the_callers_and_quotes_the_store(self, client):
        answer = ask(client, "MATCH (d:Drug) RETURN nobody.name")
        assert (answer.status_code, "nobody" in answer.json()["detail"]) == (422, True)
        assert f"The {client.store} store" in answer.json()["detail"]

    def test_a_runaway_query_is_stopped_and_the_service_goes_on(self, client, monkeypatch):
        with monkeypatch.context() as patch, ThreadPoolExecutor() as pool:
            patch.setenv("WHEL_CYPHER_SECONDS", "0.5")
            runaway = pool.submit(ask, client, ENDLESS)
            assert client.get("/v1/support?drug=danazol&condition=endometriosis").json()["tag"] == "supports"
            assert runaway.result().status_code == 422
            assert "time limit of 0.5 s" in runaway.result().json()["detail"]
        assert rows(client, "RETURN 1") == [[1]]


@pytest.fixture(scope="module")
def reference(substrate):
    return {each.id: substrate.json("cypher", "--recipe", each.id) for each in recipes()}


def test_every_recipe_finds_something_in_the_reference_data(reference):
    assert len(reference) == 12
    assert [name for name, answer in reference.items() if not answer["rows"] or answer["truncated"]] == []
    assert [row[:2] for row in reference["shared-targets"]["rows"]] == [["PGR", "AGONIST"], ["AR", "AGONIST"]]
    studied = {row[0] for row in reference["trials-without-signal"]["rows"]}
    assert studied.isdisjoint(row[0] for row in reference["untried-drugs"]["rows"])


@ON_NEO4J
def test_every_recipe_gives_the_same_rows_on_neo4j(reference, substrate, neo4j_server):
    whel = substrate.on_neo4j(neo4j_server).with_env(WHEL_CYPHER_SECONDS=120)
    whel.run("load")
    for name, embedded in reference.items():
        assert whel.json("cypher", "--recipe", name) == embedded | {"store": "neo4j"}, name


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
        assert rows(client, count) == whole
        neo4j_server.stop()
        try:
            down = ask(client, count)
            assert (down.status_code, neo4j_server.password in down.text) == (503, False)
            assert client.get("/v1/crosstab").status_code == 200
        finally:
            neo4j_server.start()
        assert rows(client, count) == whole
