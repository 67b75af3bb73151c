"""The support rule and the signals, on real sources and Whel's published data."""

import csv
import json
from collections import Counter

import pytest


@pytest.fixture(scope="module")
def client(corpus):
    with corpus.client() as client:
        yield client


@pytest.fixture(scope="module")
def substrate_client(substrate):
    with substrate.client() as client:
        yield client


def ask(client, drug, condition, **parameters):
    response = client.get("/v1/support", params={"drug": drug, "condition": condition, **parameters})
    assert response.status_code == 200, response.text
    return response.json()


def all_signals(client):
    return client.get("/v1/signals", params={"limit": 1000}).json()["items"]


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("drug", "condition", "expected"),
    [
        ("danazol", "endometriosis", {"level": "target", "via": ["AR", "PGR"], "basis": "genetic", "circular": False}),
        ("danazol", "endometriosis", {"tag": "supports", "summary": "Graph supports, via AR, PGR"}),
        ("relugolix", "endometriosis", {"level": "target", "via": ["GNRHR"], "basis": "other_drugs"}),
        ("metformin", "pcos", {"level": "target", "basis": "literature", "circular": True, "path_count": 51}),
        ("estradiol", "menopause", {"level": "target", "via": ["ESR1"], "basis": "other_drugs"}),
        ("pentoxifylline", "endometriosis", {"tag": "supports", "level": "pathway", "circular": None}),
        ("testosterone", "pcos", {"tag": "supports"}),
        ("dienogest", "endometriosis", {"tag": "silent", "reason": "drug_has_no_known_target", "cypher": None}),
        ("paroxetine", "menopause", {"tag": "silent", "reason": "no_path", "via": [], "basis": None}),
        ("sertraline", "pmdd", {"tag": "silent", "reason": "condition_not_in_source", "background_rate": 0}),
        ("no such thing", "vulvodynia", {"reason": "condition_not_in_source"}),
        ("no such thing", "pcos", {"reason": "unresolved"}),
        ("acupuncture", "pcos", {"reason": "not_a_drug"}),
    ],
)
def test_known_pairs(client, drug, condition, expected):
    answer = ask(client, drug, condition)
    assert {name: answer[name] for name in expected} == expected
    assert "shared biology, not benefit" in answer["caveat"]
    assert ("not evidence against" in answer["summary"]) == (answer["tag"] == "silent")


def test_a_complex_on_a_salt_is_one_mechanism_of_the_parent(client):
    answer = ask(client, "metformin hydrochloride", "pcos")
    assert answer["drug"]["ids"] == ["CHEMBL.COMPOUND:CHEMBL1431"]
    assert (len(answer["via"]), sorted(len(m["genes"]) for m in answer["mechanisms"])) == (51, [1, 50])
    assert {salt for path in answer["paths"] for salt in path["annotated_on"]} == {"CHEMBL.COMPOUND:CHEMBL1703"}
    assert "NDUFA1" not in answer["summary"]


def test_a_path_names_its_sources_and_the_other_drugs(client):
    (path,) = ask(client, "relugolix", "endometriosis")["paths"]
    assert path["action_type"] == "ANTAGONIST"
    assert [step["source"] for step in path["provenance"]] == ["ChEMBL; Open Targets", "Open Targets"]
    others = {drug["name"] for drug in path["other_drugs"]}
    assert "LEUPROLIDE" in others
    assert "RELUGOLIX" not in others


@pytest.mark.parametrize(
    ("drug", "parameters", "percent"),
    [("danazol", {}, 11), ("pentoxifylline", {}, 30), ("dienogest", {}, 30), ("dienogest", {"levels": "target"}, 11),
     ("dienogest", {"max_pathway_size": 10**6}, 72)],
)  # fmt: skip
def test_background_rates(client, drug, parameters, percent):
    assert round(100 * ask(client, drug, "endometriosis", **parameters)["background_rate"]) == percent


@pytest.mark.parametrize("drug", ["CHEMBL1479", "chembl:1479", "CHEMBL.COMPOUND:CHEMBL1479", " DANAZOL "])
@pytest.mark.parametrize("condition", ["Endometriosis", "MONDO_0005133", "EFO:0001065"])
def test_any_usual_spelling(client, drug, condition):
    assert ask(client, drug, condition)["via"] == ["AR", "PGR"]


@pytest.mark.parametrize(
    ("drug", "condition", "expected"),
    [
        ("diethylstilbestrol", "endometriosis", ("supports", "genetic", False, "opposed")),
        ("leuprolide", "endometriosis", ("supports", "other_drugs", False, "aligned")),
        ("sertraline", "menopause", ("silent", None, None, "aligned")),
        ("HRT", "menopause", ("supports", "other_drugs", False, "aligned")),
        ("spironolactone", "pcos", ("supports", "literature", True, "unknown")),
        ("aromatase inhibitors", "pcos", ("supports", "literature", True, "unknown")),
    ],
)
def test_known_directions_and_corrected_answers(client, drug, condition, expected):
    answer = ask(client, drug, condition)
    assert (answer["tag"], answer["basis"], answer["circular"], answer["direction"]["call"]) == expected


def test_direction_meets_its_goals_on_other_diseases(whel, reference_data):
    pairs = reference_data / "extra" / "direction" / "pairs.tsv.gz"
    report = whel.json("eval", "direction", pairs, "--sources", reference_data / "sources")
    assert [figure["met"] for figure in report["items"]] == [True, True, True]


def test_the_proxy_stands_beside_the_tag(client):
    answer = ask(client, "drospirenone", "pmdd", min_score=0)
    (proxy,) = answer["proxies"]
    assert (answer["tag"], proxy["id"], proxy["tag"], proxy["via"]) == (
        "silent",
        "MONDO:0004169",
        "supports",
        ["NR3C2"],
    )


def test_premature_menopause_is_not_menopause(client):
    response = client.get("/v1/support", params={"drug": "estradiol", "condition": "MONDO:0001119"})
    assert response.status_code == 404
    assert "conditions.yaml" in response.json()["detail"]


def test_every_relational_pair_is_supported_via_the_same_genes(client, reference_data):
    pairs = rows_of(reference_data / "whel" / "relational_graph" / "graph_support.csv")
    assert len(pairs) == 23
    for pair in pairs:
        answer = ask(client, pair["chembl_id"], pair["condition"], min_score=0)
        genes = pair["via_targets"].replace(";", " ").replace(",", " ").replace("|", " ").split()
        assert answer["level"] == "target"
        assert set(genes) <= set(answer["via"])


def test_the_corpus_is_served_as_published(client, reference_data):
    published = json.loads((reference_data / "whel" / "corpus-snapshot.json").read_text())["candidates"]
    served = {signal["id"]: signal for signal in all_signals(client)}
    assert Counter(s["tier"] for s in served.values()) == {
        "strong": 10,
        "moderate": 53,
        "emerging": 61,
        "exploratory": 58,
    }
    for candidate in published:
        signal = served[candidate["signalId"]]
        assert (signal["drug"], signal["alias"]) == (candidate["drug"], candidate["id"])
        assert (signal["tier"], signal["score"]) == (candidate["tier"].lower(), candidate["score"])
        assert signal["validation_status"] == candidate["validationStatus"]


def test_safety_only_signals_say_so_wherever_they_are_shown(client, corpus):
    safety = [signal for signal in all_signals(client) if signal["headline_aspect"] == "safety"]
    notice = "safety evidence, not evidence of benefit"
    assert len(safety) == 9
    assert all(notice in signal["notices"] for signal in safety)
    assert client.get("/v1/signals", params={"format": "tsv"}).text.count(notice) == 9
    assert notice in corpus.run("signals", safety[0]["alias"]).stdout


def test_the_crosstab_and_coverage_add_up(client):
    signals, rows = all_signals(client), client.get("/v1/crosstab").json()["items"]
    assert {row["tier"]: row["supports"] + row["silent"] for row in rows} == Counter(s["tier"] for s in signals)
    assert sum(row["by_level"]["target"] for row in rows) >= 32
    assert all(s["graph_support"]["reason"] for s in signals if s["graph_support"]["tag"] == "silent")
    for row in client.get("/v1/coverage").json()["items"]:
        own = [s for s in signals if s["condition"] == row["condition"]]
        distinct = {(s["resolution"]["kind"], *sorted(s["resolution"]["ids"])) for s in own if s["resolution"]["ids"]}
        assert row["supported"] + row["silent"] == len(distinct)
        assert (sum(row["by_level"].values()), sum(row["by_reason"].values())) == (row["supported"], row["silent"])


def test_signals_that_resolve_alike_are_linked_and_not_merged(client):
    signals = {signal["id"]: signal for signal in all_signals(client)}
    linked = [(signal, signals[other]) for signal in signals.values() for other in signal["related"]]
    assert linked
    for one, other in linked:
        assert one["id"] in other["related"]
        assert set(one["resolution"]["ids"]) == set(other["resolution"]["ids"])


def test_the_substrate_gives_the_scores_of_whels_database(substrate_client, reference_data):
    signals = all_signals(substrate_client)
    served = {(s["id"], a["arm"], a["aspect"]): (a["score"], a["tier"]) for s in signals for a in s["arms"]}
    rows = rows_of(reference_data / "whel" / "substrate" / "substrate_signals.csv")
    stored = {
        (f"{r['intervention_id']}__{r['condition_id']}", r["arm"], r["aspect"]): (
            float(r["arm_score"]),
            r["confidence_tier"].lower(),
        )
        for r in rows
    }
    assert (len(signals), len(served)) == (183, 228)
    assert served.items() <= stored.items()


def test_adverse_events_are_leads_and_never_set_the_tag(substrate_client):
    answer = ask(substrate_client, "desvenlafaxine", "menopause")
    assert answer["tag"] == "silent"
    assert {lead["event"]["name"]: lead["female_report_count"] for lead in answer["leads"]}["hot flush"] == 173
    assert ask(substrate_client, "desvenlafaxine", "endometriosis")["leads"] == []


def test_a_contradiction_comes_with_both_claims(substrate_client):
    flagged = [s for s in all_signals(substrate_client) if any(arm["contradiction_count"] for arm in s["arms"])]
    details = [substrate_client.get(f"/v1/signals/{signal['id']}").json() for signal in flagged]
    assert any(detail["contradictions"] for detail in details)
    for detail in details:
        quoted = {claim["id"] for claim in detail["claims"] if claim["quote"]}
        assert all({pair["claim_a"], pair["claim_b"]} <= quoted for pair in detail["contradictions"])
