"""The shortlist on the example graph, by route and by command."""

import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from tests.harness import Whel
from tests.release.stored import RELEASES

CONDITIONS = ["endometriosis", "pcos", "adenomyosis", "pmdd", "vulvodynia", "menopause"]


@pytest.fixture(scope="module")
def client(example):
    with example.client() as client:
        yield client


def ask(client, condition, **query):
    response = client.get("/v1/shortlist", params={"condition": condition} | query)
    assert response.status_code == 200, response.text
    return response.json()


def drugs_of(shortlist):
    return {drug["name"]: drug for item in shortlist["items"] for drug in item["drugs"]}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_row_is_a_reasoned_hypothesis_whose_chains_add_up(client, condition):
    found = ask(client, condition, include="all", max_chains=1000)
    items = found["items"]
    assert [item["rank"] for item in items] == list(range(1, found["total"] + 1)) != []
    scores = [round(item["score"], 6) for item in items]
    assert scores == sorted(scores, reverse=True)
    assert "'tier'" not in str(found)
    assert "untested" not in str(found)
    for item in items:
        assert item["label"] == "hypothesis, not evidence"
        assert all(item[field] for field in ("reasons", "against", "missing", "sources"))
        assert sum(share["share"] for share in item["shares"]) == pytest.approx(1)
        assert sum(chain["points"] for chain in item["chains"]) == pytest.approx(item["score"])
        assert all(chain["sources"] for chain in item["chains"])


@pytest.mark.parametrize("condition", CONDITIONS)
def test_the_counts_hold_every_drug_that_is_left_out(client, condition):
    default = ask(client, condition)
    every = drugs_of(ask(client, condition, include="all"))
    assert {name for name, drug in every.items() if not drug["flags"]} == drugs_of(default).keys()
    first_flags = [drug["flags"][0] for drug in every.values() if drug["flags"]]
    assert default["left_out"] == {flag: first_flags.count(flag) for flag in first_flags}


def test_a_drugs_direction_is_the_one_that_graph_support_gives(client):
    drugs = drugs_of(ask(client, "endometriosis", include="all")).values()
    assert {"aligned", "opposed", "unknown"} <= {drug["direction"] for drug in drugs}
    for drug in drugs:
        support = client.get("/v1/support", params={"drug": drug["id"], "condition": "endometriosis"}).json()
        assert drug["direction"] == support["direction"]["call"]


@pytest.mark.parametrize(("drug", "reason"), [("ESTRADIOL", "opposed"), ("CLOMIPHENE", "modulator")])
def test_a_filter_says_why_it_leaves_a_drug_out_and_can_be_lifted(client, drug, reason):
    default = ask(client, "adenomyosis", drug=drug)
    assert default["total"] == 0
    assert "is left out, because it" in default["notes"][0]
    (item,) = ask(client, "adenomyosis", drug=drug, include=reason.upper())["items"]
    assert [(listed["name"], listed["flags"]) for listed in item["drugs"]] == [(drug, [reason])]
    assert "Left out by default" in " ".join(item["against"])


def test_gnrh_antagonists_and_sustained_agonists_share_a_row_that_is_standard_care(client):
    (item,) = ask(client, "endometriosis", gene="gnrhr", include="not_approved")["items"]
    assert (item["genes"], item["action"], item["direction"]["call"]) == (["GNRHR"], "lowers", "aligned")
    assert {"ELAGOLIX", "GOSERELIN"} <= {drug["name"] for drug in item["drugs"]}
    assert item["standard_care"]
    hidden = ask(client, "endometriosis", hide_standard_care=True)
    assert not any(item["standard_care"] for item in hidden["items"])
    assert hidden["left_out"]["standard_care"] >= 2


def test_a_related_condition_lends_its_mechanism_with_the_warning_on_pregnancy(client):
    (item,) = ask(client, "adenomyosis", gene="AR", drug="danazol")["items"]
    (drug,) = item["drugs"]
    assert "Endometriosis, a related condition" in item["reasons"][0]
    assert (drug["pregnancy_warning"], drug["tested"], drug["tested_summary"]) == (True, [], "no record in our sources")
    assert "warning on pregnancy for danazol" in " ".join(item["against"])
    assert not any(drug["tested"] for drug in drugs_of(ask(client, "endometriosis", no_record=True)).values())


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"gene": "NOSUCH1"}, "no such gene"),
        ({"gene": "ESR1"}, "Every drug on ESR1 is left out"),
        ({"drug": "metfornim"}, "did not resolve"),
        ({"drug": "paroxetine"}, "No line of evidence"),
    ],
)
def test_an_empty_list_says_why(client, query, said):
    found = ask(client, "adenomyosis", **query)
    assert found["total"] == 0
    assert said in " ".join(found["notes"])


def test_bad_choices_are_refused_with_the_valid_ones(client, example, tmp_path):
    response = client.get("/v1/shortlist?condition=pcos&include=oposed")
    assert response.status_code == 422
    assert "opposed" in response.json()["detail"]
    assert client.get("/v1/shortlist?condition=no-such").status_code == 404
    assert ".xlsx" in example.error("shortlist", "pcos", "--out", tmp_path / "list.pdf")


def test_downloads_hold_the_whole_list_and_the_snapshot(client):
    whole = ask(client, "pcos", include="all")
    assert ask(client, "pcos", include="all", limit=2, offset=1)["items"] == whole["items"][1:3]
    pairs = [(item["mechanism"], drug["name"]) for item in whole["items"] for drug in item["drugs"]]
    response = client.get("/v1/shortlist?condition=pcos&include=all&format=tsv")
    assert 'filename="shortlist-pcos.tsv"' in response.headers["content-disposition"]
    rows = list(csv.DictReader(io.StringIO(response.text), delimiter="\t"))
    assert [(row["mechanism"], row["drug"]) for row in rows] == pairs
    assert {row["snapshot"] for row in rows} == {whole["snapshot"]}
    assert all(row["warnings"] for row in rows)
    book = load_workbook(io.BytesIO(client.get("/v1/shortlist?condition=pcos&include=all&format=xlsx").content))
    assert [row[1:3] for row in book["Drugs"].values][1:] == pairs
    assert ("snapshot", whole["snapshot"]) in book["About"].values


def test_the_command_answers_as_the_route_does(example, client, tmp_path):
    assert example.json("shortlist", "pcos", "--include", "opposed") == ask(client, "pcos", include="opposed", limit=15)
    shown = example.run("shortlist", "adenomyosis", "--drug", "danazol").stdout
    assert all(said in shown for said in ("hypothesis, not evidence", "Why:", "Against:", "Missing:", "Warning:"))
    example.run("shortlist", "pcos", "--out", tmp_path / "list.tsv")
    assert (tmp_path / "list.tsv").read_bytes() == client.get("/v1/shortlist?condition=pcos&format=tsv").content


def test_the_comparison_agrees_with_each_shortlist(client):
    rows = {row["id"]: row for row in client.get("/v1/shortlist/comparison").json()["items"]}
    for condition in CONDITIONS:
        for item in ask(client, condition, limit=10)["items"]:
            assert rows[item["id"]]["conditions"][condition]["rank"] == item["rank"]
    (estrogen,) = (row for row in rows.values() if (row["genes"], row["action"]) == (["ESR1"], "raises"))
    assert estrogen["conditions"]["endometriosis"]["left_out"] == "opposed"
    assert "menopause" in estrogen["works_in"]


def test_the_first_releases_snapshot_has_a_shortlist_that_says_what_it_lacks(tmp_path):
    zipfile.ZipFile(RELEASES[0] / "workspace.zip").extractall(tmp_path)
    home = next(tmp_path.rglob("whel.sqlite")).parent
    found = Whel(home).json("shortlist", "endometriosis")
    assert "ELAGOLIX" in drugs_of(found)
    assert all(lacking in " ".join(found["gaps"]) for lacking in ("other diseases", "interactions", "warnings"))
