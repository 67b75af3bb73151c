"""What a page about a condition, a drug or a gene needs, in one call."""

import re
from html import unescape

import pytest

from domain.biology import DrugWarning, Named, WarningKind
from knowledge_graph.signals.cards import warning_kinds


@pytest.fixture(scope="module")
def client(example):
    with example.client() as client:
        yield client


def test_a_condition_agrees_with_the_lists_that_it_sums_up(client):
    summaries = client.get("/v1/conditions").json()["items"]
    assert [summary["coverage"] for summary in summaries] == client.get("/v1/coverage").json()["items"]
    for summary in summaries:
        slug = summary["slug"]
        profile = client.get(f"/v1/conditions/{summary['name']}").json()
        genes = client.get(f"/v1/conditions/{slug}/genes").json()
        assert profile["signals"] == client.get(f"/v1/signal-cards?condition={slug}").json()["items"]
        assert profile["crosstab"] == client.get(f"/v1/crosstab?condition={slug}").json()["items"]
        assert sum(row["supports"] + row["silent"] for row in profile["crosstab"]) == summary["signal_count"]
        assert (profile["gene_count"], profile["top_genes"]) == (genes["total"], genes["items"][:15])
        scores = [link["score"] for link in genes["items"]]
        assert scores == sorted(scores, reverse=True)


def test_the_overlap_of_conditions_is_not_taken_for_a_condition(client):
    assert client.get("/v1/conditions/overlap").json().get("code") != "unknown_condition"


def test_a_conditions_approved_drugs_leave_out_those_in_trials(client):
    approved = {entry["drug"]["name"] for entry in client.get("/v1/conditions/endometriosis").json()["approved_drugs"]}
    assert "DANAZOL" in approved
    assert "CABERGOLINE" not in approved


@pytest.mark.parametrize("key", ["CHEMBL.COMPOUND:CHEMBL1431", "chembl1431", "Glucophage"])
def test_a_drug_is_found_by_any_name_and_agrees_with_its_support(client, key):
    drug = client.get(f"/v1/drugs/{key}").json()
    assert (drug["name"], len(drug["conditions"])) == ("METFORMIN", 6)
    assert max(len(action["genes"]) for action in drug["actions"]) > 10, "a complex is one action"
    for entry in drug["conditions"]:
        support = client.get("/v1/support", params={"drug": key, "condition": entry["condition"]}).json()
        brief = entry["graph_support"]
        assert (brief["tag"], brief["direction"]) == (support["tag"], support["direction"]["call"])
        assert drug["warnings_summary"] == support["warnings_summary"]


def test_a_class_is_not_passed_off_as_one_drug(client):
    response = client.get("/v1/drugs/SSRIs")
    assert (response.status_code, "is a class" in response.text, "sertraline" in response.text) == (404, True, True)


def test_a_gene_lists_drugs_by_their_net_effect(client):
    gene = client.get("/v1/genes/gnrhr").json()
    assert gene == client.get("/v1/genes/ENSG00000109163").json()
    effects = {entry["drug"]["name"]: entry["effect"] for entry in gene["drugs"]}
    assert (effects["RELUGOLIX"], effects["LEUPROLIDE"]) == ("lowers", "lowers")
    [endometriosis] = [link for link in gene["conditions"] if link["condition"] == "endometriosis"]
    assert {evidence["effect"] for evidence in endometriosis["helpful_effects"]} == {"lowers"}
    assert {"Relugolix", "GnRH agonists"} <= {card["drug"] for card in gene["signals"]}


def test_every_link_to_a_condition_a_drug_or_a_gene_opens(client):
    pages = ["/", "/signals/EXAMPLE-02", "/conditions/endometriosis", "/drugs/danazol", "/genes/PGR"]
    pattern = r'href="(/(?:conditions|drugs|genes)/[^"#]+)"'
    links = {unescape(link) for path in pages for link in re.findall(pattern, client.get(path).text)}
    assert {link.split("/")[1] for link in links} == {"conditions", "drugs", "genes"}
    assert [link for link in sorted(links) if client.get(link).status_code != 200] == []


def test_a_warning_shows_on_every_page_about_the_drug(client):
    warning = client.get("/v1/drugs/danazol").json()["warnings"][0]
    assert warning["concerns_pregnancy"]
    for path in (
        "/drugs/danazol",
        "/signals/EXAMPLE-02",
        "/lookup?drug=danazol",
        "/lookup?drug=danazol&condition=pcos",
    ):
        assert warning["summary"] in unescape(client.get(path).text), path
    for path in ("/signals?q=danazol", "/conditions/endometriosis", "/genes/PGR"):
        assert "Pregnancy warning" in unescape(client.get(path).text), path
    assert "Danazol" in [card["drug"] for card in client.get("/v1/signal-cards?has_warning=true").json()["items"]]
    assert "does not mean that the drug is safe" in client.get("/drugs/melatonin").text


def test_another_forms_withdrawal_does_not_mark_the_drug_as_withdrawn():
    drug = Named("drug", "AMLODIPINE")
    salt = Named("salt", "AMLODIPINE MALEATE")
    withdrawal = DrugWarning(
        kind=WarningKind.WITHDRAWN,
        summary="",
        concerns_pregnancy=False,
        drug=drug,
        reported_for=salt,
        toxicity_class=None,
        text=None,
        provenance=None,
    )
    assert warning_kinds([withdrawal], ["drug"]) == ("other",)
    assert warning_kinds([withdrawal], ["salt"]) == ("withdrawn",)


def test_a_card_says_when_its_direction_is_model_labelled(client):
    [entry] = [
        entry for entry in client.get("/v1/drugs/estradiol").json()["conditions"] if entry["condition"] == "adenomyosis"
    ]
    assert (entry["graph_support"]["direction"], entry["graph_support"]["direction_model_labelled"]) == (
        "opposed",
        True,
    )
    assert "The direction is model-labelled" in client.get("/drugs/estradiol").text
