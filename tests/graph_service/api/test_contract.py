"""What holds for every route: types, warnings about parameters, error codes, downloads and compression."""

import csv
import io

import pytest

from domain.paging import DEFAULT_LIMIT
from graph_service.api.schema_names import RELEASED_NAMES


@pytest.fixture(scope="module")
def client(example):
    with example.client() as client:
        yield client


@pytest.fixture(scope="module")
def document(client):
    return client.get("/openapi.json").json()


def test_every_page_of_results_says_what_its_items_are(document):
    pages = {
        name: schema
        for name, schema in document["components"]["schemas"].items()
        if "total" in schema.get("properties", {})
    }
    untyped = [name for name, schema in pages.items() if schema["properties"].get("items", {}).get("items") == {}]
    assert (len(pages) > 20, untyped) == (True, [])


def test_no_new_schema_is_named_after_its_module(document):
    """Such a name would change when its file moves. It means that two classes share a name."""
    by_module = {name for name in document["components"]["schemas"] if "__" in name and not name.startswith("Page_")}
    assert by_module <= set(RELEASED_NAMES.values())


def test_a_filter_is_declared_as_a_value_or_a_list(document):
    parameters = {parameter["name"]: parameter for parameter in document["paths"]["/v1/signals"]["get"]["parameters"]}
    tier = {"$ref": "#/components/schemas/Tier"}
    assert parameters["tier"]["schema"]["anyOf"][:2] == [tier, {"type": "array", "items": tier}]


@pytest.mark.parametrize(
    ("route", "said"),
    [
        ("/v1/signals?conditon=pcos", "'conditon' is unknown and was ignored. Did you mean 'condition'?"),
        ("/v1/crosstab?Condition=pcos", "Did you mean 'condition'?"),
        ("/v1/coverage?zzz=1", "'zzz' is unknown and was ignored.\""),
        ("/v1/support?drug=danazol&drug=metformin&condition=pcos", "'drug' takes one value"),
        ("/v1/signals?a%22%0d%0aX-Evil:1%C3%A9=1", "'a%22%0D%0AX-Evil%3A1%C3%A9' is unknown"),
    ],
)
def test_a_parameter_that_is_not_read_is_named_in_a_warning(client, route, said):
    response = client.get(route)
    assert response.status_code == 200
    assert response.headers["warning"].startswith('299 - "')
    assert said in response.headers["warning"]


def test_no_declared_parameter_of_any_route_is_called_unknown(client, document):
    for path, operations in document["paths"].items():
        declared = operations.get("get", {}).get("parameters", ())
        if query := {parameter["name"]: "?" for parameter in declared if parameter["in"] == "query"}:
            assert "warning" not in client.get(path, params=query).headers, path


@pytest.mark.parametrize(
    ("route", "code", "fields"),
    [
        ("/v1/signals?tier=great&limit=0", "invalid_input", ["tier", "limit"]),
        ("/v1/signals?q=" + "x" * 301, "invalid_input", ["q"]),
        ("/v1/signals?condition=gout", "unknown_condition", ["condition"]),
        ("/v1/signals?gene=NOSUCH1", "unknown_gene", ["gene"]),
        ("/v1/signals/nothing", "unknown_signal", ["id"]),
        ("/v1/drugs/nothing", "unknown_drug", ["id"]),
        ("/v1/support?drug=danazol", "invalid_input", ["condition"]),
        ("/v1/support?drug=danazol&condition=pcos&levels=gene", "invalid_input", ["levels"]),
        ("/v1/support?drug=danazol&condition=pcos&minScore=0", "unknown_parameter", ["minScore"]),
        ("/v1/nothing", "not_found", []),
    ],
)
def test_an_error_has_a_code_and_names_the_fields_at_fault(client, route, code, fields):
    problem = client.get(route).json()
    assert (problem["code"], [field["name"] for field in problem["fields"]]) == (code, fields)


def test_a_field_of_a_body_is_named_by_its_path(client):
    problem = client.post("/v1/score", json={"readings": 1}).json()
    assert "readings" in [field["name"] for field in problem["fields"]]


def test_a_download_has_a_file_name_and_says_when_it_is_cut(client):
    whole = client.get("/v1/signals?format=tsv")
    assert whole.headers["content-disposition"] == 'attachment; filename="signals.tsv"'
    assert "x-truncated" not in whole.headers
    assert client.get("/v1/signals?format=tsv&limit=2").headers["x-truncated"] == "true"
    assert "cypher-cookbook.tsv" in client.get("/v1/cypher/cookbook?format=tsv").headers["content-disposition"]


def test_a_download_holds_more_than_a_page(whel, tmp_path):
    table = tmp_path / "signals.csv"
    table.write_text(
        "drug,condition\n" + "".join(f"unnamed compound {number},pcos\n" for number in range(DEFAULT_LIMIT + 1))
    )
    whel.run("build", "--example", "--signals", table)
    with whel.client() as client:
        rows = list(csv.DictReader(io.StringIO(client.get("/v1/signals?format=tsv").text), delimiter="\t"))
        assert len(rows) == client.get("/v1/signals").json()["total"] == DEFAULT_LIMIT + 1


def test_answers_are_compressed_and_cards_are_small(client):
    full = client.get("/v1/signals", headers={"Accept-Encoding": "gzip"})
    cards = client.get("/v1/signal-cards", headers={"Accept-Encoding": "identity"})
    assert (full.headers["content-encoding"], "content-encoding" in cards.headers) == ("gzip", False)
    assert [card["id"] for card in cards.json()["items"]] == [signal["id"] for signal in full.json()["items"]]
    assert len(cards.content) < len(full.content) / 5
    assert "content-encoding" not in client.get("/signals").headers
