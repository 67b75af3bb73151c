import pytest

METFORMIN = ["CHEMBL.COMPOUND:CHEMBL1431"]


@pytest.mark.parametrize(
    ("file_name", "content", "options"),
    [
        ("names.txt", "Drug\r\nmetformin, oral\r\n\r\nyoga\r\n".encode("utf-16"), ()),
        ("names.csv", "My list\nDose;Drug Name\n1,5;Metformin®\n2;yoga\n".encode("cp1252"), ()),
        ("names.jsonl", b'{"what": "metformin"}\n{"what": "yoga"}\n', ("--column", "what")),
    ],
)
def test_names_from_a_file(example, tmp_path, file_name, content, options):
    (tmp_path / file_name).write_bytes(content)
    items = example.json("resolve", "--file", tmp_path / file_name, *options)["items"]
    assert [(item["status"], item["ids"]) for item in items] == [("resolved", METFORMIN), ("not_a_drug", [])]


def test_names_as_arguments(example):
    assert "Set aside: 500 mg" in example.run("resolve", "metformin 500 mg").stdout
    assert "MONDO:0008487" in example.run("resolve", "--kind", "condition", "PCOS", "--tsv").stdout


def test_names_need_no_graph_store(example):
    unconfigured = example.with_env(WHEL_NEO4J_URI="not-a-neo4j-address")
    assert unconfigured.json("resolve", "metformin")["items"][0]["ids"] == METFORMIN


def test_refusals(whel, tmp_path):
    (tmp_path / "names.csv").write_text("metformin\nletrozole\n")
    assert "--column" in whel.error("resolve", "--file", tmp_path / "names.csv")
    assert "nothing to resolve" in whel.error("resolve")
    assert "whel build" in whel.error("resolve", "metformin")


def test_limits_and_tsv_over_http(example):
    with example.client() as client:
        assert client.post("/v1/resolve", json={"names": ["a"] * 10_001}).status_code == 422
        table = client.post("/v1/resolve?format=tsv", json={"names": ["=1+1", "metformin"]}).text.splitlines()
    assert table[1].startswith("'=1+1\tneeds_review")
    assert table[2].startswith(f"metformin\tresolved\tdrug\t{METFORMIN[0]}")


def test_autocomplete_offers_classes_and_mends_a_slip(example):
    with example.client() as client:
        for typed in ("aromatase i", "aromatase inhibtors"):
            offered = client.get("/lookup/suggestions/drug", params={"q": typed}).json()
            assert [suggestion["name"].lower() for suggestion in offered] == ["aromatase inhibitors"]


def test_the_audit_counts_every_name(example):
    overall = example.json("audit", "resolution")["overall"]
    assert overall["names"] == overall["resolved"] + overall["not_a_drug"] + overall["needs_review"] > 0
