import json
import sqlite3
from dataclasses import replace

import pytest

from claim_verdicts.rules.history import as_published
from claim_verdicts.vocabulary import ClaimStatus, Entry
from tests.claim_servers import CLAIM, CONTRADICTS, OPENAI_KEY, Grader, Paper
from tests.team import add_people


def check(whel, *options, claim=CLAIM):
    result = whel.run("claims", "check", claim, *options, "--json", check=False)
    [item] = json.loads(result.stdout)["items"]
    assert result.code == (item["failed_check"] is not None)
    return item


def regrade(whel):
    return json.loads(whel.run("claims", "regrade", "--all", "--json", check=False).stdout)["items"][0]


def ids(papers):
    return sorted(paper["id"] for paper in papers)


def test_agreement_publishes_a_verdict_beside_a_signal_that_it_leaves_alone(built, world):
    with built.client() as client:
        before = client.get("/v1/signals").json()
        [claim] = client.post("/v1/claims", json={"claim": CLAIM}).json()["items"]
        [signal] = claim["signals"]
        listed = client.get("/v1/claims", params={"signal": signal["id"], "verdict": "well_supported"}).json()
        assert client.get("/v1/signals").json() == before
        assert client.get(f"/v1/signals/{signal['id']}").json()["score"] == signal["score"]
        assert client.get("/v1/claims", params={"status": "in_review"}).json()["total"] == 0
        assert CLAIM in client.get("/v1/claims?format=tsv").text
    assert [item["id"] for item in listed["items"]] == [claim["id"]]
    assert (claim["verdict"], claim["band"], claim["condition"]) == ("well_supported", "F1", "pcos")
    # Three trials of 100 weigh 0.8 x 5/6 each: 100 x (2/3 + 1 - e^-2) / 2.
    assert claim["evidence_score"] == 77
    [to_claude], [to_second] = world.asked_claude, world.asked_second
    assert [message["content"] for message in to_second["messages"]] == [to_claude.system, to_claude.user]
    assert "[G1]" in to_claude.user and Paper(3).abstract in to_claude.user
    schema = to_second["response_format"]["json_schema"]["schema"]
    assert all(part["additionalProperties"] is False for part in (schema, schema["$defs"]["PaperReading"]))


def test_a_claim_finds_its_signal_by_brand_class_or_combination(built, world):
    world.papers = []
    linked = {
        "Glucophage cures PCOS": ["Metformin"],
        "SSRIs do not help PMDD": ["SSRIs"],
        "Letrozole + norethisterone eases endometriosis": ["Letrozole + norethisterone"],
        "Letrozole beats metformin in PCOS": [],
    }
    with built.client() as client:
        for text, drugs in linked.items():
            [claim] = client.post("/v1/claims", json={"claim": text}).json()["items"]
            assert [signal["drug"] for signal in claim["signals"]] == drugs


@pytest.mark.parametrize(
    ("grade", "risk", "verdict"),
    [
        ("strong", "high", "partially_supported"),
        ("moderate", "low", "partially_supported"),
        ("insufficient", "low", "limited_research"),
        ("contradicted", "moderate", "not_supported"),
    ],
)
def test_the_two_grades_make_the_verdict(whel, world, grade, risk, verdict):
    world.papers[2].finding = CONTRADICTS
    world.both(grade, risk)
    claim = check(whel)
    assert (claim["verdict"], claim["evidence_score"]) == (verdict, 47)


def test_disagreement_on_risk_alone_waits_for_a_reviewer(whel, world):
    world.second.risk = "moderate"
    claim = check(whel)
    assert (claim["status"], claim["verdict"], claim["evidence_score"]) == ("in_review", None, None)
    [item] = whel.json("queue", "list")["items"]
    assert (item["topic"], item["reason"]) == ("claim_verdict", "graders_differ_on_risk")
    assert "claude or second" in whel.error("queue", "accept", item["id"])
    assert "evidence grade" in whel.error("queue", "override", item["id"], "--to", "great")

    whel.run("queue", "accept", item["id"], "--to", "second", "--reviewer", "R1")
    assert regrade(whel)["verdict"] == "partially_supported"
    for action, *options in (["undo"], ["override", "--to", "strong", "--to", "low"], ["undo"], ["reject"]):
        whel.run("queue", action, item["id"], *options, "--reviewer", "R2")
    history = whel.json("claims", "show", claim["id"])["history"]
    assert [(entry["verdict"] or entry["status"], entry["reviewer"]) for entry in history] == [
        *(("in_review", None), ("partially_supported", "R1"), ("partially_supported", None)),
        *(("in_review", "R2"), ("well_supported", "R2"), ("in_review", "R2"), ("withheld", "R2")),
    ]
    assert "that R1 decided on" in history[2]["detail"]


def test_grades_that_depart_from_the_graders_reading_have_no_score(whel, world):
    world.second.grade = "contradicted"
    claim = check(whel, "--speaker", "Ann")
    item = claim["standing"]["review_item"]
    scores = []
    for action, to in (("override", "insufficient low"), ("accept", "second"), ("accept", "claude")):
        whel.run("queue", action, item, "--to", to, "--reviewer", "R1")
        [record] = whel.json("claims", "speakers")["items"]
        scores.append((whel.json("claims", "show", claim["id"])["evidence_score"], record["evidence_score"]))
        whel.run("queue", "undo", item, "--reviewer", "R1")
    assert scores == [(None, None), (None, None), (77, 77)]


def test_a_decision_that_the_first_release_repeated_is_shown_once():
    decided = Entry(ClaimStatus.WITHHELD, "A reviewer withheld the verdict.", review_item="1", reviewer="R1")
    undone = replace(decided, status=ClaimStatus.IN_REVIEW)
    shown = as_published([decided, decided, undone, decided])
    assert [entry.reviewer for entry in shown] == ["R1", None, "R1", "R1"]


def test_only_a_claim_that_was_understood_is_limited_research(built, world):
    world.papers = []
    faults = {
        "Metfromin improves ovulation in PCOS.": "meant metformin",
        "Mettformin improves ovulation in PCOS.": "meant metformin",
        "Letrozolle beats metformin in PCOS.": "meant letrozole",
        "Danazol eases endometroisis.": "meant Endometriosis",
        "Metformin hilft in der Schwangerschaft.": "English",
        "Metformin verbessert den Eisprung bei PCOS.": "English",
        "La pilule soulage les règles douloureuses.": "English",
        "二甲双胍改善排卵": "English",
        "Zorblax cures PCOS.": "No drug was recognised",
    }
    understood = ("Metformin cures PCOS.", "Letrozole cures hiccups.", "Danazol is safe.", "SSRIs do not help PMDD")
    with built.client() as client:
        for text, fault in faults.items():
            [claim] = client.post("/v1/claims", json={"claim": text}).json()["items"]
            assert (claim["status"], claim["verdict"], claim["not_understood"]) == ("could_not_check", None, True), text
            assert fault in claim["failed_check"], text
        for text in understood:
            [claim] = client.post("/v1/claims", json={"claim": text}).json()["items"]
            assert claim["verdict"] == "limited_research", claim["detail"]


def test_a_stray_paper_vouches_for_no_misspelling_and_no_other_language(built, world):
    world.papers = [Paper(1, "Metfromin improved ovulation in PCOS.")]
    assert "meant metformin" in check(built, claim="Metfromin improves ovulation in PCOS.")["failed_check"]
    world.papers = [Paper(2, "Die Pille lindert Regelschmerzen.")]
    assert "English" in check(built, claim="Die Pille lindert Regelschmerzen.")["failed_check"]


def test_a_misspelling_withdraws_limited_research_even_after_grading(whel, world, monkeypatch):
    world.both("insufficient")
    for paper in world.papers:
        paper.finding += " All had PCOS."
    with monkeypatch.context() as first_release:
        first_release.setattr("claim_verdicts.checking.wording_fault", lambda *_, **__: None)
        assert check(whel, claim="Metfromin improves ovulation in PCOS.")["verdict"] == "limited_research"
    claim = regrade(whel)
    assert claim["verdict"] is None and "meant metformin" in claim["detail"]
    assert len(world.asked_second) == 1 and claim["history"][-1]["change"]["earlier"] == "limited_research"


def test_a_users_saved_claims_are_their_own(whel):
    claim = check(whel)
    whel.run("claims", "save", claim["id"], "--reader", "second")
    people = add_people(whel, first="reader", second="reader")
    with whel.client() as client:
        path = f"/v1/claims/{claim['id']}/saved"
        assert client.post(path, json={}, headers=people["first"]).json()["reader"] == "first"
        assert client.post(path, json={"reader": "first", "saved": False}, headers=people["second"]).is_success
        totals = [
            client.get("/v1/claims?saved=true&reader=first", headers=headers).json()["total"]
            for headers in people.values()
        ]
    assert totals == [1, 0]
    assert [whel.json("claims", "list", "--saved", "--reader", label)["total"] for label in ("first", "second")] == [
        0,
        1,
    ]


def test_a_running_check_says_so_and_a_killed_one_does_not(whel, world):
    world.second_may_answer.clear()
    with whel.client() as client:
        assert client.post("/v1/jobs/claim-check", json={"claim": "It does not."}).status_code == 422
        assert client.post("/v1/jobs/claim-regrade", json={"claim_id": "unknown"}).status_code == 404
        assert client.post("/v1/jobs/claim-check", json={"claim": CLAIM}).status_code == 202
        assert world.second_is_asked.wait(120)
        [claim] = client.get("/v1/claims?status=checking").json()["items"]
        assert (claim["being_checked"], claim["failed_check"]) == (True, None)
        # What a killed process leaves: the file, with nobody holding its lock.
        [lock] = whel.home.glob("claim-check-*.lock")
        lock.unlink()
        lock.touch()
        assert "stopped before it ended" in client.get(f"/v1/claims/{claim['id']}").json()["failed_check"]
        world.second_may_answer.set()


def test_a_regrade_that_ends_the_disagreement_clears_its_item(whel, world):
    world.second.grade = "moderate"
    item = check(whel)["standing"]["review_item"]
    world.both("strong")
    world.papers.append(Paper(4))
    assert regrade(whel)["verdict"] == "well_supported"
    assert whel.json("queue", "list")["total"] == 0
    assert "graded again" in whel.error("queue", "reject", item)


def test_a_shared_grade_on_invented_quotes_is_not_published(whel, world):
    world.second.invents_quotes = True
    claim = check(whel)
    assert claim["verdict"] is None
    assert whel.json("queue", "show", claim["standing"]["review_item"])["reason"] == "grade_not_borne_out"


@pytest.mark.parametrize("grader", ["claude", "second"])
def test_one_grader_down_gives_no_verdict_and_the_other_is_paid_once(whel, world, grader):
    getattr(world, grader).down = True
    claim = check(whel)
    assert (claim["status"], claim["verdict"]) == ("could_not_check", None)
    assert grader in claim["failed_check"]
    getattr(world, grader).down = False
    assert check(whel)["verdict"] == "well_supported"
    assert len(world.asked_second if grader == "claude" else world.asked_claude) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"message": {"refusal": "No."}}, "declined"),
        ({"message": {"content": '{"pap'}, "finish_reason": "length"}, "cut off"),
        ({"message": {"content": "Looks fine to me."}}, "schema"),
        ({"papers": [], "rationale": "", "evidence_grade": "strong", "risk_level": "low"}, "each of the 3 papers"),
    ],
)
def test_an_answer_that_is_no_grading_gives_no_verdict(whel, world, answer, cause):
    world.second = Grader(answer=answer)
    claim = check(whel)
    assert claim["verdict"] is None and cause in claim["failed_check"]


def test_a_second_grader_that_is_set_up_wrongly_is_named_without_its_key(whel, world):
    claim = check(whel.with_env(OPENAI_API_KEY=OPENAI_KEY + "-old"))
    assert "401" in claim["failed_check"] and OPENAI_KEY not in json.dumps(claim)
    assert "/v1" in check(whel.with_env(OPENAI_BASE_URL=f"{world.url}/openai"))["failed_check"]
    assert "one model" in whel.with_env(WHEL_MODEL="m", WHEL_OPENAI_MODEL="host/m").error("claims", "check", CLAIM)


@pytest.mark.parametrize("in_pubmed", [True, False])
def test_too_few_papers_once_the_retracted_are_dropped_is_limited_research_ungraded(whel, world, in_pubmed):
    world.papers[2] = Paper(3, retracted=True, in_pubmed=in_pubmed)
    claim = check(whel)
    assert (claim["verdict"], claim["evidence_score"]) == ("limited_research", None)
    assert ids(claim["papers"]) == ["PMID:1", "PMID:2"]
    assert not world.asked_claude and not world.asked_second


def test_papers_about_another_drug_do_not_count(whel):
    claim = check(whel, claim="Letrozole improves ovulation in polycystic ovary syndrome.")
    assert (claim["verdict"], claim["papers"]) == ("limited_research", [])


def test_a_paper_that_the_others_cite_ranks_first(whel, world):
    world.papers = [Paper(1, cites=(3,)), Paper(2, cites=(3, 8, 9)), Paper(3)]
    assert check(whel.with_env(WHEL_SEMANTIC_SCHOLAR_API_KEY="s2-key"))["papers"][0]["id"] == "PMID:3"
    assert {service for service, _, _, headers in world.requests if headers["x-api-key"]} == {"s2"}


def test_pubmed_stands_in_for_a_throttled_semantic_scholar(whel, world):
    world.failing["s2"] = 429
    claim = check(whel)
    assert claim["verdict"] == "well_supported"
    assert "429" in claim["standing"]["search"] and "Searched PubMed" in claim["standing"]["search"]


@pytest.mark.parametrize("failing", [{"s2": 429, "pubmed": 503}, {"s2": 404, "pubmed": 404}, {"pubmed": 500}])
def test_an_outage_is_never_a_verdict(whel, world, failing):
    world.failing = failing
    claim = check(whel)
    assert (claim["status"], claim["verdict"]) == ("could_not_check", None)


def test_an_outage_during_a_regrade_leaves_the_verdict_standing(whel, world):
    check(whel)
    world.failing["crossref"] = 503
    claim = regrade(whel)
    assert claim["verdict"] == "well_supported" and "Crossref" in claim["failed_check"]


def test_a_changed_verdict_records_its_papers_and_reaches_those_who_saved_it(whel, world):
    first = check(whel)
    whel.run("claims", "save", first["id"], "--reader", "one")
    assert regrade(whel)["history"][-1]["change"] is None
    world.papers = [*world.papers[:2], Paper(3, retracted=True), Paper(4, CONTRADICTS, 5000)]
    world.both("contradicted")
    claim = regrade(whel)
    assert claim["history"][0] == first["history"][0]
    with whel.client() as client:
        [change] = client.get("/v1/claims/feed", params={"reader": "One"}).json()["items"]
        assert client.get("/v1/claims/feed", params={"reader": "one", "after": change["number"]}).json()["total"] == 0
        assert client.get("/v1/claims/feed").json()["total"] == 0
    assert (change["earlier"], change["verdict"]) == ("well_supported", "not_supported")
    assert (ids(change["papers_added"]), ids(change["papers_retracted"])) == (["PMID:4"], ["PMID:3"])
    assert change["changed_at"] == claim["checked_at"]
    assert "Added: PMID:4" in whel.run("claims", "show", claim["id"]).stdout
    whel.run("claims", "save", first["id"], "--reader", "one", "--remove")
    assert whel.json("claims", "feed", "--reader", "one")["total"] == 0


def test_a_paper_that_a_later_search_misses_is_kept(whel, world):
    world.papers[2].in_pubmed = False
    check(whel)
    world.failing["s2"] = 429
    assert ids(regrade(whel)["papers"]) == ["DOI:10.1000/3", "PMID:1", "PMID:2"]


@pytest.mark.parametrize("statement", ["DELETE FROM claim_history", "UPDATE claim_history SET value = '{}'"])
def test_the_database_refuses_to_rewrite_history(whel, statement):
    check(whel)
    with sqlite3.connect(whel.home / "whel.sqlite") as db, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(statement)


def test_a_track_record_is_the_mean_of_distinct_scored_claims(whel, world):
    scores = [check(whel, "--speaker", "Ann", "--source", source)["evidence_score"] for source in ("one", "two")]
    world.papers[2].finding = CONTRADICTS
    scores.append(check(whel, "--speaker", "ann", claim="Metformin may improve ovulation.")["evidence_score"])
    check(whel, "--speaker", "Ann", claim="Letrozole cures acne.")
    assert scores == [77, 77, 47]
    assert whel.json("claims", "speakers")["items"] == [
        {"speaker": "Ann", "evidence_score": 62.0, "scored_claims": 2, "claims": 3}
    ]
