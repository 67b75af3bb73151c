"""Lists, errors, caching and the commands that mirror the routes."""

import csv
import io
import json

import pytest

PAIR = {"drug": "danazol", "condition": "endometriosis"}


@pytest.fixture(scope="module")
def client(example):
    with example.client() as client:
        yield client


@pytest.mark.parametrize(
    ("command", "route"),
    [
        ("support danazol endometriosis", "/v1/support?drug=danazol&condition=endometriosis"),
        ("support danazol pcos --min-score 0.9", "/v1/support?drug=danazol&condition=pcos&min_score=0.9"),
        ("crosstab --levels target", "/v1/crosstab?levels=target"),
        ("subgraph sitagliptin pcos", "/v1/subgraph?drug=sitagliptin&condition=pcos"),
        ("signals --condition PCOS --tag supports", "/v1/signals?condition=PCOS&tag=supports"),
        ("signals example-09", "/v1/signals/example-09"),
        ("coverage", "/v1/coverage"),
        ("crosstab", "/v1/crosstab"),
        ("crosstab --condition PCOS", "/v1/crosstab?condition=pcos"),
        ("signals --tier strong --tier Moderate --not-circular --sort drug --search ESR1",
         "/v1/signals?tier=strong&tier=moderate&circular=false&sort=drug&q=ESR1"),
        ("stats", "/v1/graph/stats"),
        ("schema", "/v1/graph/schema"),
    ],
)  # fmt: skip
def test_a_command_answers_as_its_route_does(client, example, command, route):
    printed, served = example.json(*command.split()), client.get(route).json()
    assert printed | {"limit": None} == served | {"limit": None}
    assert len(example.run(*command.split()).stdout) > 100


@pytest.mark.parametrize(
    ("query", "drugs"),
    [
        ("drug=Femara", {"Letrozole", "Letrozole + norethisterone"}),
        ("tier=Strong&condition=pmdd", {"SSRIs", "Sertraline"}),
        ("headline_aspect=safety", {"Testosterone"}),
        ("reason=unresolved", {"Herbal blend 7"}),
        ("level=pathway&basis=genetic", {"Sitagliptin", "Lutropin alfa"}),
        ("circular=true&condition=pcos", {"Metformin", "Letrozole", "Semaglutide"}),
        ("q=pparg", {"Pioglitazone"}),
        ("id=EXAMPLE-01&id=EXAMPLE-02", {"Dienogest", "Danazol"}),
    ],
)
def test_signal_filters(client, query, drugs):
    assert {signal["drug"] for signal in client.get(f"/v1/signals?{query}").json()["items"]} == drugs


def test_pages_and_tsv_cover_the_same_list(client):
    whole = client.get("/v1/signals").json()
    pages = [client.get("/v1/signals", params={"limit": 10, "offset": start}).json() for start in range(0, 40, 10)]
    assert [item for page in pages for item in page["items"]] == whole["items"]
    assert {page["total"] for page in pages} == {whole["total"]}
    rows = csv.DictReader(io.StringIO(client.get("/v1/signals?format=tsv").text), delimiter="\t")
    assert [(r["id"], r["tag"]) for r in rows] == [(s["id"], s["graph_support"]["tag"]) for s in whole["items"]]
    assert client.get("/v1/crosstab?format=tsv").text.startswith("tier\tsupports")


def test_a_batch_keeps_its_order_and_fails_item_by_item(client):
    pairs = [PAIR, {"drug": "danazol", "condition": "migraine disorder"}, {"condition": "pcos"}, PAIR] * 60
    items = client.post("/v1/support", json={"pairs": pairs}).json()["items"]
    assert [item.get("error", {}).get("status") for item in items] == [None, 404, 422, None] * 60
    assert items[0] == client.get("/v1/support", params=PAIR).json()
    assert client.post("/v1/support", json={"pairs": []}).json()["items"] == []
    assert client.post("/v1/support", json={"pairs": [PAIR], "min_score": 1}).json()["items"][0]["level"] != "target"


def test_a_table_of_pairs(example, tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text("Drug;Condition\ndanazol;endometriosis\ndanazol;gout\n")
    result = example.run("support", "--file", pairs, "--json", check=False)
    first, second = json.loads(result.stdout)["items"]
    assert (first["tag"], second["error"]["status"], result.code) == ("supports", 404, 1)


@pytest.mark.parametrize(
    ("route", "status", "said"),
    [
        ("/v1/support?drug=danazol&condition=migraine disorder", 404, "conditions.yaml"),
        ("/v1/support?drug=danazol", 422, "condition"),
        ("/v1/support?drug=%20&condition=pcos", 422, "drug is empty"),
        ("/v1/support?drug=danazol&condition=pcos&min_score=2", 422, "min_score"),
        ("/v1/support?drug=danazol&condition=pcos&min_score=nan", 422, "min_score"),
        ("/v1/support?drug=danazol&condition=pcos&levels=gene", 422, "no level"),
        ("/v1/support?drug=danazol&condition=pcos&minScore=0", 422, "Write min_score"),
        ("/v1/signals?limit=1001", 422, "limit"),
        ("/v1/signals?tier=great", 422, "strong"),
        ("/v1/signals/nothing", 404, "no signal"),
        ("/v1/nothing", 404, "openapi.json"),
    ],
)
def test_errors_are_problem_details(client, route, status, said):
    response = client.get(route)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert said in response.json()["detail"]
    assert "etag" not in response.headers


def test_a_batch_has_a_limit(client):
    response = client.post("/v1/support", json={"pairs": [PAIR] * 10_001})
    assert (response.status_code, "10,000" in response.text) == (413, True)


@pytest.mark.parametrize("route", ["/v1/signals", "/v1/coverage?format=tsv", "/v1/support?drug=x&condition=pcos"])
def test_etags_name_the_snapshot(client, example, route):
    etag = client.get(route).headers["etag"]
    assert example.json("stats")["snapshot"] in etag
    again = client.get(route, headers={"If-None-Match": f'"other", W/{etag}'})
    assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", etag)
    assert client.get(route, headers={"If-None-Match": '"other"'}).status_code == 200


def test_every_edge_type_names_its_sources(client):
    for kind in client.get("/v1/graph/schema").json()["edges"]:
        assert kind["biolink"].startswith("biolink:")
        assert bool(kind["count"]) == bool(kind["sources"])
        assert all(len(source["sha256"]) == 64 for source in kind["sources"])


def test_openapi_types_the_answers(client):
    document = client.get("/openapi.json").json()
    operation = document["paths"]["/v1/support"]["get"]
    assert operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].endswith("/Support")
    assert "application/problem+json" in operation["responses"]["4XX"]["content"]
    assert {p["name"] for p in operation["parameters"]} >= {"drug", "condition", "min_score", "levels"}
    assert {"tag", "basis", "cypher"} <= set(document["components"]["schemas"]["Support"]["required"])


def test_without_a_snapshot_it_says_what_to_run(whel):
    with whel.client() as client:
        assert (client.get("/healthz").json()["ready"], client.get("/readyz").status_code) == (False, 503)
        response = client.get("/v1/support", params=PAIR)
    assert (response.status_code, "whel build" in response.text) == (503, True)
    assert "whel build" in whel.error("health")
    assert not whel.home.exists()
