from concurrent.futures import ThreadPoolExecutor

import pytest

METFORMIN, LETROZOLE = "CHEMBL.COMPOUND:CHEMBL1431", "CHEMBL.COMPOUND:CHEMBL1444"


def open_texts(whel, *filters):
    return {item["text"].lower() for item in whel.json("review", "list", *filters)["items"]}


def post(client, *decisions, reviewer="second"):
    return client.post("/v1/review/decisions", json={"reviewer": reviewer, "decisions": decisions})


def test_a_failed_name_is_queued_once_with_its_context(queued):
    item = queued.json("review", "show", "METFORMINE")
    assert (item["status"], item["reason"], item["candidates"][0]["id"]) == ("open", "no_match", METFORMIN)
    assert (item["pipelines"], item["conditions"]) == (["table"], ["endometriosis", "pcos"])
    assert open_texts(queued, "--condition", "vulvodynia") == {"vulvar zorbing"}
    with queued.client() as client:
        assert client.get(f"/v1/review/{item['id']}").json() == item
        assert [each["text"] for each in client.get("/v1/review?topic=citation").json()["items"]] == ["PMID 1"]
        assert len(client.get("/v1/review?format=tsv&limit=2").text.splitlines()) == 3
        assert client.get("/v1/review/0000").status_code == 404


def test_decisions_hold_in_later_builds_and_can_be_undone(queued, signal_table):
    queued.run("review", "accept", "metformine", "--to", "CHEMBL1431")
    queued.run("review", "override", "my usual mix", "--to", "metformin", "--to", LETROZOLE, "--kind", "combination")
    queued.run("review", "override", "vulvar zorbing", "--kind", "not_a_drug")
    queued.run("review", "override", "met", "--topic", "drug_name", "--to", "metformin")
    queued.run("review", "override", "polycystic", "--topic", "condition_name", "--to", "pcos")
    queued.run("review", "reject", "letrazole")
    queued.run("build", "--example", "--signals", signal_table)

    names = ("metformine", "oral metformine 500 mg + met", "My Usual Mix", "vulvar zorbing", "letrazole")
    assert [(item["kind"] or item["status"], item["ids"]) for item in queued.json("resolve", *names)["items"]] == [
        ("drug", [METFORMIN]),
        ("drug", [METFORMIN]),
        ("combination", [METFORMIN, LETROZOLE]),
        ("not_a_drug", []),
        ("needs_review", []),
    ]
    assert queued.json("resolve", "--kind", "condition", "polycystic")["items"][0]["slug"] == "pcos"
    assert open_texts(queued) == {"withdrawnol", "pmid 1"}
    audit = queued.json("audit", "resolution")
    assert (audit["overall"]["resolved"], audit["overall"]["needs_review"], audit["flagged"]) == (3, 2, 1)

    undone = queued.json("review", "undo", "metformine", "letrazole", "--reviewer", "second")["items"]
    assert [(item["status"], item["candidates"][0]["id"]) for item in undone] == [
        ("open", METFORMIN),
        ("open", LETROZOLE),
    ]
    assert [(each["action"], each["reviewer"]) for each in undone[0]["history"]] == [
        ("accept", "first"),
        ("undo", "second"),
    ]
    queued.run("build", "--example", "--signals", signal_table)
    assert queued.json("resolve", "metformine")["items"][0]["ids"] == []


def test_a_decision_whose_id_is_gone_reopens(queued):
    item = queued.json("review", "show", "withdrawnol")
    assert (item["status"], item["reason"]) == ("open", "deprecated")
    assert queued.json("review", "override", item["id"], "--to", "letrozole")["items"][0]["status"] == "overridden"


def test_other_topics_are_decided_alike(queued):
    with queued.client() as client:
        decision = post(client, {"item": "PMID 1", "action": "reject", "note": "a slip"}).json()["items"][0]["decision"]
        assert (decision["action"], decision["note"], decision["reviewer"]) == ("reject", "a slip", "second")
        again = post(client, {"item": "PMID 1", "action": "undo"}, {"item": "PMID 1", "action": "accept"})
        assert again.json()["items"][-1]["status"] == "accepted"


def test_the_condition_filter_takes_any_name_and_refuses_an_unknown_one(queued):
    with queued.client() as client:
        by_slug = client.get("/v1/review?condition=pcos").json()
        assert by_slug["total"] > 0
        assert client.get("/v1/review?condition=polycystic ovary syndrome").json() == by_slug
        assert client.get("/v1/review?condition=pcoss").status_code == 404


def test_of_reviewers_who_decide_at_once_one_wins(queued):
    with queued.client() as client, ThreadPoolExecutor(6) as pool:
        reject = {"item": "letrazole", "action": "reject"}
        answers = list(pool.map(lambda number: post(client, reject, reviewer=f"r{number}"), range(6)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409, 409]
    (decision,) = queued.json("review", "show", "letrazole")["history"]
    assert all(decision["reviewer"] in answer.text for answer in answers)


@pytest.mark.parametrize(
    ("bad", "status", "message"),
    [
        ({"item": "no such item", "action": "reject"}, 404, "give its topic"),
        ({"item": "metformine", "action": "undo"}, 409, "no decision to undo"),
        ({"item": "my usual mix", "action": "accept"}, 422, "no candidate"),
        ({"item": "metformine", "action": "accept", "to": [LETROZOLE]}, 422, "which one candidate"),
        ({"item": "metformine", "action": "override", "to": ["CHEMBL999999999"]}, 422, "cannot be chosen"),
        ({"item": "metformine", "action": "override", "to": [METFORMIN, LETROZOLE]}, 422, "combination"),
        ({"item": "metformine", "action": "override", "to": [METFORMIN], "kind": "combination"}, 422, "two or more"),
        ({"item": "PMID 1", "action": "override", "to": ["PMID 2"]}, 422, "correct the reference in its file"),
        ({"item": "PMID 1", "action": "accept", "note": "x" * 2001}, 413, "2,000"),
    ],
)
def test_one_bad_decision_stops_the_batch(queued, bad, status, message):
    with queued.client() as client:
        answer = post(client, {"item": "letrazole", "action": "reject"}, bad)
        assert (answer.status_code, message in answer.json()["detail"]) == (status, True)
        assert client.get("/v1/review?status=rejected").json()["total"] == 0


def test_the_listed_tsv_can_be_filled_in_and_applied(queued, tmp_path):
    def filled(target):
        choices = {"letrazole": "Reject\t\t\t", "my usual mix": f"override\tmetformin | {target}\tclass\t"}
        rows = queued.run("review", "list", "--tsv").stdout.splitlines()
        edited = (row[:-3] + choices[text] if (text := row.split("\t")[2]) in choices else row for row in rows)
        (tmp_path / "batch.tsv").write_text("\r\n".join(edited), encoding="utf-16")
        return tmp_path / "batch.tsv"

    assert "line 5" in queued.error("review", "apply", filled("nonesuch"))
    assert len(open_texts(queued)) == 6
    applied = queued.json("review", "apply", filled("letrozole"))
    assert [item["status"] for item in applied["items"]] == ["rejected", "overridden"]
    assert applied["rows_without_action"] == 4
