"""Hypotheses by drug, and overlap, on the example graph, by route and by command."""

import gc
import weakref

import pytest

from knowledge_graph.hypotheses.index import hypothesis_index
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings


@pytest.fixture(scope="module")
def client(example):
    with example.client() as client:
        yield client


def ask(client, condition, **query):
    response = client.get("/v1/hypotheses", params={"condition": condition} | query)
    assert response.status_code == 200, response.text
    return response.json()


def by_drug(client, condition, **query):
    return {item["drug"]["name"]: item for item in ask(client, condition, **query)["items"]}


def codes(item):
    return [risk["code"] for risk in item["risks"]]


def test_each_is_labelled_ranked_and_has_a_chain_but_no_tier(client):
    response = client.get("/v1/hypotheses?condition=pcos")
    items = response.json()["items"]
    assert len(items) > 10
    assert '"tier"' not in response.text
    counts = [round(item["dwpc"], 9) for item in items]
    assert counts == sorted(counts, reverse=True)
    assert [item["rank"] for item in items] == [counts.index(count) + 1 for count in counts]
    for item in items:
        assert item["label"] == "hypothesis, not evidence"
        assert 0 < item["p_value"] <= item["p_adjusted"] <= 1
        doubts = {"unknown": ["direction_not_assessed"], "aligned": []}
        call = item["direction"]["call"]
        assert [code for code in codes(item) if code.startswith("direction")] == doubts.get(call, [f"direction_{call}"])
        assert {path["level"] for path in item["paths"]} == {n for n in ("target", "pathway") if item[f"dwpc_{n}"]}
        assert all(edge["source"] and edge["version"] for path in item["paths"] for edge in path["provenance"])


def test_an_approval_transfers_with_the_biology_that_both_conditions_share(client):
    item = by_drug(client, "endometriosis")["CLOMIPHENE"]
    (source,) = item["sources"]
    assert (item["kind"], source["condition"], source["shared_targets"]) == ("cross_condition", "pcos", ["ESR1"])
    assert source["records"][0]["provenance"]["type"] == "TREATS"
    assert "approved for Polycystic ovary syndrome" in item["summary"]


def test_a_source_signal_can_be_looked_up_and_says_what_it_is_about(client):
    (record,) = by_drug(client, "endometriosis")["GOSERELIN"]["sources"][0]["records"]
    assert client.get(f"/v1/signals/{record['signal_id']}").json()["drug"] == "GnRH agonists"
    assert "about a class, not this drug alone" in record["caveats"]


def test_neither_safety_evidence_nor_a_trial_transfers(client):
    found = by_drug(client, "endometriosis", include_clinical=True)
    assert [found[drug]["kind"] for drug in ("TESTOSTERONE", "PROGESTERONE")] == ["graph_only"] * 2
    assert "safety_signal_here" in codes(by_drug(client, "pcos")["TESTOSTERONE"])


def test_it_says_what_a_drug_already_has_here(client):
    found = by_drug(client, "endometriosis")
    flags = {drug: (item["has_signal"], item["has_trial"], item["approved"]) for drug, item in found.items()}
    assert (flags["DANAZOL"], flags["ESTRADIOL"]) == ((True, True, True), (False, True, False))
    assert by_drug(client, "endometriosis", untested=True).keys() == {d for d in flags if not any(flags[d])}


def test_associations_from_drug_trials_are_left_out_unless_asked_for(client):
    assert "LETROZOLE" not in by_drug(client, "endometriosis")
    assert "circular" in codes(by_drug(client, "endometriosis", include_clinical=True)["LETROZOLE"])


def test_a_trial_score_that_the_source_omits_is_left_out_too(client):
    assert "METFORMIN" not in by_drug(client, "pcos")
    item = by_drug(client, "pcos", include_clinical=True, max_paths=5)["METFORMIN"]
    assert (len(item["mechanisms"]), len(item["paths"])) == (2, 5)
    assert item["path_count"] > 50


def test_risks_name_the_direction_and_scores_without_a_source(client):
    assert codes(by_drug(client, "pcos")["TESTOSTERONE"])[0] == "direction_opposed"
    assert "opposite_action" not in codes(by_drug(client, "pcos")["ELAGOLIX"])  # sustained agonists lower GNRHR too
    assert "unexplained_score" in codes(by_drug(client, "endometriosis")["LUTROPIN ALFA"])


@pytest.mark.parametrize(
    ("query", "keeps"),
    [
        ({"drug": "Clomifene"}, lambda item: item["drug"]["name"] == "CLOMIPHENE"),
        ({"gene": " esr1 "}, lambda item: "ESR1" in item["via"]),
        ({"gene": "ENSG00000091831"}, lambda item: "ESR1" in item["via"]),
        ({"gene": "FSHB"}, lambda item: any(path["gene"]["name"] == "FSHB" for path in item["paths"])),
        ({"pathway": "hormone ligand"}, lambda item: "Hormone ligand" in str(item["paths"])),
        ({"source_condition": "PMDD"}, lambda item: "pmdd" in [source["condition"] for source in item["sources"]]),
        ({"kind": "graph_only"}, lambda item: not item["sources"]),
        ({"min_phase": 4}, lambda item: item["max_phase"] == 4),
    ],
)
def test_a_filter_keeps_its_matches_and_changes_no_rank_or_p_value(client, query, keeps):
    everything = ask(client, "endometriosis")["items"]
    found = ask(client, "endometriosis", **query)["items"]
    assert 0 < len(found) < len(everything)
    assert [i | {"paths": None} for i in found] == [i | {"paths": None} for i in everything if keeps(i)]


@pytest.mark.parametrize(
    ("condition", "query", "said"),
    [
        ("vulvodynia", {}, "gap in the data"),
        ("menopause", {}, "include_clinical"),
        ("pcos", {"drug": "metfornim"}, "did not resolve"),
        ("pcos", {"drug": "dienogest"}, "no known target"),
        ("pcos", {"gene": "NOSUCH1"}, "no such gene"),
        ("pcos", {"pathway": "%%"}, "no such pathway"),
        ("endometriosis", {"drug": "danazol", "untested": True}, "already has a record"),
        ("pcos", {"drug": "sertraline"}, "no counted path"),
    ],
)
def test_an_empty_list_says_why(client, condition, query, said):
    found = ask(client, condition, **query)
    assert found["total"] == 0
    assert said in " ".join(found["notes"])


def test_the_order_by_evidence_is_an_option_with_each_lines_share(client):
    by_paths = ask(client, "endometriosis")["items"]
    by_evidence = ask(client, "endometriosis", ranking="evidence")["items"]
    assert {item["drug"]["id"] for item in by_evidence} == {item["drug"]["id"] for item in by_paths}
    assert [item["drug"] for item in by_evidence] != [item["drug"] for item in by_paths]
    scores = [round(item["score"], 6) for item in by_evidence]
    assert scores == sorted(scores, reverse=True)
    assert all(sum(part["share"] for part in item["shares"]) == pytest.approx(1) for item in by_evidence)
    assert {item["score"] for item in by_paths} == {None}


def test_a_bad_condition_is_refused(client):
    assert client.get("/v1/hypotheses?condition=no-such").status_code == 404
    assert "itself" in client.get("/v1/hypotheses?condition=pcos&source_condition=PCOS").json()["detail"]


def test_pages_and_tsv_follow_the_whole_list(client):
    whole = ask(client, "pcos")
    assert ask(client, "pcos", limit=2, offset=3)["items"] == whole["items"][3:5]
    response = client.get("/v1/hypotheses?condition=pcos&format=tsv&limit=2")
    assert [line.split("\t")[0] for line in response.text.splitlines()] == ["label", *[whole["label"]] * 2]
    assert response.headers["x-total-count"] == str(whole["total"])
    assert response.headers["x-truncated"] == "true"
    assert len(client.get("/v1/hypotheses?condition=pcos&format=tsv").text.splitlines()) == whole["total"] + 1


def test_overlap_gives_shared_genes_and_pathways_or_the_reason_for_none(client):
    pairs = {tuple(item["conditions"]): item for item in client.get("/v1/conditions/overlap").json()["items"]}
    shared = pairs["endometriosis", "pcos"]
    assert len(pairs) == 15
    assert [gene["name"] for gene in shared["genes"]] == ["ESR1", "FSHB", "LHCGR"]
    assert shared["genes"][0]["associations"]["pcos"]["score"] == 0.573
    assert any("FSHB" in pathway["genes"]["pcos"] for pathway in shared["pathways"])
    assert pairs["pcos", "menopause"]["jaccard"] is None
    assert "drug trials" in pairs["pcos", "menopause"]["note"]
    assert client.get("/v1/conditions/overlap?condition=pcos").json()["total"] == 5
    (pair,) = client.get("/v1/conditions/overlap?condition=pcos&condition=menopause&include_clinical=1").json()["items"]
    assert [gene["name"] for gene in pair["genes"]] == ["ESR1"]


def test_commands_answer_as_the_routes_do(example, client):
    assert example.json("hypotheses", "pcos") == ask(client, "pcos", limit=25)
    assert example.json("overlap")["items"] == client.get("/v1/conditions/overlap").json()["items"]
    shown = example.run("hypotheses", "endometriosis", "--drug", "clomiphene").stdout
    assert all(said in shown for said in ("hypothesis, not evidence", "Path: ESR1", "direction of effect"))
    assert "ESR1, FSHB" in example.run("overlap", "pcos", "endometriosis").stdout


def test_the_index_is_kept_for_a_graph_and_goes_with_it(example):
    service = Service(Settings(home=example.home))
    index = weakref.ref(hypothesis_index(service.graph()))
    assert hypothesis_index(service.graph()) is index()
    service.close()
    del service
    gc.collect()
    gc.collect()
    assert index() is None
