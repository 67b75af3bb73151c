import csv

import pytest
import yaml

HEADER = "subject_label\tpredicate_id\tobject_id\n"


def send(client, rows):
    return client.post("/v1/review/sssom", json={"reviewer": "importer", "text": "#license: x\n" + HEADER + rows})


def test_decisions_survive_export_and_import(queued, whel, tmp_path):
    queued.run("review", "accept", "metformine", "--to", "metformin", "--note", '=a "slip"')
    queued.run("review", "reject", "letrazole", "PMID 1")
    queued.run("review", "override", "my usual mix", "--to", "metformin + letrozole")
    queued.run("review", "override", "vulvar zorbing", "--kind", "not_a_drug")
    queued.run("review", "override", "withdrawnol", "--to", "aromatase inhibitors")
    queued.run("review", "override", "#polycystic", "--topic", "condition_name", "--to", "pcos")
    queued.run("review", "export", "--out", path := tmp_path / "names.sssom.tsv")

    lines = path.read_text().splitlines()
    start = next(index for index, line in enumerate(lines) if not line.startswith("#"))
    prefixes = yaml.safe_load("\n".join(line[1:] for line in lines[:start]))["curie_map"]
    rows = list(csv.DictReader(lines[start:], delimiter="\t"))
    assert {row[column].split(":")[0] for row in rows for column in ("predicate_id", "object_id")} <= set(prefixes)

    assert len(whel.json("review", "import", path, "--reviewer", "someone else")["items"]) == 6
    assert whel.run("review", "export").stdout == path.read_text() == whel.json("review", "export")["text"]
    assert "cannot be written" in whel.error("review", "export", "--out", tmp_path)
    assert (
        whel.json("review", "show", "metformine")["decision"] == queued.json("review", "show", "metformine")["decision"]
    )
    assert queued.json("review", "import", path) == {"items": [], "unchanged": 6, "skipped": {}}


def test_another_tools_file(queued):
    with queued.client() as client:
        rows = "metformine\tskos:exactMatch\tchembl:CHEMBL1431\nletrazole\tskos:closeMatch\tchembl:CHEMBL1444\n"
        imported = send(client, rows).json()
        assert [item["decision"]["reviewer"] for item in imported["items"]] == ["importer"]
        assert imported["skipped"] == {"skos:closeMatch": 1}
        assert "CHEMBL.COMPOUND:CHEMBL1431\tMETFORMIN" in client.get("/v1/review/sssom").text
        assert send(client, "metformine\tskos:exactMatch\tCHEMBL1444\n").status_code == 409


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("b\tskos:exactMatch\tCHEMBL999999999\n", "cannot be chosen"),
        ("b\tskos:exactMatch\tCHEMBL1431\nb\tskos:exactMatch\tCHEMBL1444\n", "one id"),
        ("b\tskos:exactMatch\tCHEMBL1431\nb\tskos:narrowMatch\tCHEMBL1444\n", "disagree"),
        ("b\tskos:exactMatch\tsssom:NoTermFound\n", "subject_category"),
        ("\tskos:exactMatch\tCHEMBL1431\n", "subject_label"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(queued, rows, message):
    with queued.client() as client:
        detail = send(client, "a\tskos:exactMatch\tCHEMBL1431\n" + rows).json()["detail"]
        assert "line 4" in detail
        assert message in detail
        assert client.get("/v1/review?status=overridden").json()["total"] == 0
