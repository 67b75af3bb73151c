"""The audit of Whel's own scores, and the quote checker on Whel's own claims."""

import csv
import io


def test_the_substrate_has_scores_that_its_sources_cannot_bear(substrate):
    audit = substrate.json("audit", "scores")
    direct = [item for item in audit["items"] if item["arm"] == "direct" and item["imported"] == 2]
    named = {
        dimension: {item["drug"].lower() for item in direct if item["dimension"] == dimension}
        for dimension in ("corroboration", "consistency")
    }
    assert named["corroboration"] == {"d-chiro-inositol", "dienogest"}
    alone = {item["drug"].lower() for item in direct if item["rule"] == "single_study_neutral"}
    assert alone == {"letrozole", "interventions", "aromatase inhibitors"}
    assert all(item["score_by_rules"] < item["score"] for item in direct)


def test_a_no_benefit_cap_is_set_against_the_signals_own_evidence(corpus):
    audit = corpus.json("audit", "scores")
    found = {item["drug"]: item for item in audit["items"]}
    therapy = found["menopausal hormone therapy"]
    assert (therapy["rule"], therapy["tier"], therapy["tier_by_rules"]) == (
        "cap_against_evidence",
        "exploratory",
        "strong",
    )
    assert "reduces vasomotor" in therapy["quotes"][0]
    assert not {"gabapentin", "progesterone", "GnRHa"} & set(found)
    assert audit["readings_checked"] == 0 < audit["readings_unchecked"]
    assert "do not list their sources" in corpus.run("audit", "scores").stdout


def test_the_route_answers_as_the_command_does_and_changes_no_score(substrate):
    audit = substrate.json("audit", "scores", "--condition", "PCOS")
    with substrate.client() as client:
        page = client.get("/v1/audit/scores", params={"condition": "pcos", "limit": 2, "offset": 1}).json()
        table = client.get("/v1/audit/scores", params={"condition": "pcos", "format": "tsv"}).text
        first = audit["items"][0]
        arms = client.get(f"/v1/signals/{first['signal_id']}").json()["arms"]
        assert client.get("/v1/audit/scores", params={"condition": "blorbitis"}).status_code == 404
    assert page == audit | {"items": audit["items"][1:3], "limit": 2, "offset": 1}
    assert [row["rule"] for row in csv.DictReader(io.StringIO(table), delimiter="\t")] == [
        item["rule"] for item in audit["items"]
    ]
    assert [a["score"] for a in arms if (a["arm"], a["aspect"]) == (first["arm"], first["aspect"])] == [first["score"]]


def test_the_quote_checker_rejects_only_the_two_quotes_that_are_not_in_their_documents(whel, reference_data):
    check = whel.json("eval", "quotes", reference_data / "whel" / "substrate")
    assert (check["claims"], check["accepted"], check["verbatim"], check["against_labels"]) == (465, 463, 432, [])
    assert {each["document"] for each in check["rejected"]} == {"NCT00212342", "PMID 37554096"}
    assert "has no claims" in whel.error("eval", "quotes", reference_data / "whel")
