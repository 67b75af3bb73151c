"""Blind screening, stale pages, the order of the records, and what a server remembers."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from systematic_review.contents.agreement import agreements
from systematic_review.contents.screening import Screening
from systematic_review.contents.screening_decisions import Method, ScreeningDecision, Status
from systematic_review.screening import order, ranking
from tests.anthropic_server import anthropic_server
from tests.harness import wait_for
from tests.systematic_review.stages.library import judged, nbib, record, show, take

BASE = "/v1/studies/r"
VOTES = st.sampled_from([Status.INCLUDED, Status.EXCLUDED, Status.UNSURE])


@pytest.fixture
def blind(blank):
    blank.run("study", "edit", "r", "--screeners", 2)
    take(blank, nbib(1, "One") + nbib(2, "Two"))
    return blank


def decide(client, by, record_id, action, **more):
    decision = {"record": record_id, "action": action, **more}
    return client.post(f"{BASE}/decisions", json={"reviewer": by, "decisions": [decision]})


def offered(client, by, limit=5):
    found = client.get(f"{BASE}/worklist", params={"reviewer": by, "limit": limit}).json()
    return [offer["id"] for offer in found["records"]]


def test_a_vote_decides_nothing_and_is_hidden_until_the_second(blind):
    with blind.client() as client:
        assert decide(client, "Ada", "1", "exclude", reason="Secret").json()["flow"]["unscreened"] == 2
        assert (offered(client, "Ada"), offered(client, "Bo")) == (["PMID2"], ["PMID1", "PMID2"])
        for path in ("", "/records", "/records/1", "/unsure", "/worklist?reviewer=Bo"):
            assert "Secret" not in client.get(BASE + path).text
        assert "Secret" not in client.get("/studies/r/records/PMID1").text
        assert "voted" in decide(client, "Ada", "1", "include").json()["detail"]
        assert "Only its screener" in decide(client, "Bo", "1", "undo").json()["detail"]
        assert decide(client, "Bo", "1", "exclude").json()["flow"]["excluded_by_reason"] == {"Secret": 1}
        assert decide(client, "Cy", "1", "include").status_code == 409


def test_a_conflict_waits_for_a_person_and_leaves_the_agreement_as_it_was(blind):
    blind.run("study", "decide", "r", "include", "1", "2")
    blind.run("study", "decide", "r", "include", "1", "--reviewer", "two")
    blind.run("study", "decide", "r", "exclude", "2", "--reviewer", "two")
    before = show(blind)
    assert (before["conflicts"], before["flow"]["unsure"], before["flow"]["sought"]) == (["PMID2"], 1, 1)
    with anthropic_server(lambda _: judged("no", 0)) as model:
        assert blind.with_env(**model.env).json("study", "screen", "r", "--escalate")["decided"] == {}
    blind.run("study", "decide", "r", "include", "2", "--overrule", "--reviewer", "three")
    after = show(blind)
    assert (after["conflicts"], after["flow"]["sought"], after["agreement"]) == ([], 2, before["agreement"])
    blind.run("study", "decide", "r", "undo", "2")
    assert record(blind, "2")["in_conflict"]


def test_going_back_to_one_screener_lets_lone_votes_stand(blind):
    blind.run("study", "decide", "r", "include", "1")
    blind.run("study", "edit", "r", "--screeners", 1)
    assert record(blind, "1")["status"] == "included"


@given(st.lists(st.tuples(VOTES, VOTES), min_size=1, max_size=12))
def test_kappa_is_cohen_s(votes):
    log = [
        ScreeningDecision(str(number), vote, Method.PERSON, name, "", blind=True)
        for number, pair in enumerate(votes)
        for name, vote in zip(("Bo", "Ada"), pair, strict=True)
    ]
    [found] = agreements(Screening({entry.record_id for entry in log}, screeners=2).after(log))
    if len({vote for pair in votes for vote in pair}) == 1:
        assert found.kappa is None
    else:
        assert found.kappa == pytest.approx(cohen_kappa_score(*zip(*votes, strict=True)))


def test_a_stale_undo_or_overruling_conflicts(blank):
    take(blank, nbib(1, "One"))
    with blank.client() as client:
        [first] = decide(client, "Ada", "1", "include").json()["decision_ids"]
        assert decide(client, "Bo", "1", "exclude", reason="Mice", replaces=first).is_success
        for action in ("undo", "include"):
            refused = decide(client, "Ada", "1", action, replaces=first)
            assert refused.status_code == 409 and "excluded by Bo" in refused.text and "Mice" in refused.text


def test_two_screeners_of_one_list_are_offered_different_records(blank):
    take(blank, "".join(nbib(number, f"Paper {number}") for number in range(1, 6)))
    with blank.client() as client:
        assert not set(offered(client, "Ada", 2)) & set(offered(client, "Bo", 2))
        assert len(offered(client, "Cy")) == 5


def test_terms_are_marked_as_whole_words_in_any_script(blank):
    blank.run("study", "edit", "r", "--population-term", "妊婦", "--intervention-term", "(walking)")
    take(blank, nbib(1, "Rats ratify exercises (walking) 日本の妊婦における"))
    with blank.client() as client:
        [offer] = client.get(f"{BASE}/worklist").json()["records"]
    marked = [(part["text"], part["term"]) for part in offer["title"] if part["term"]]
    terms = ["warning", "intervention", "intervention", "population"]
    assert marked == list(zip(["Rats", "exercises", "(walking)", "妊婦"], terms, strict=True))


def test_an_escalation_cannot_quote_part_of_a_word(blank):
    take(blank, nbib(1, "One", AB="Exercise was ineffective in men."))

    def answer(quote):
        excluding = {"decision": "exclude", "element": "population", "quote": quote}
        return lambda asked: excluding if asked.output == "Escalation" else judged("unclear", 0.5)

    for quote, status in (("effective in men", "unsure"), ("ineffective in men", "excluded")):
        blank.run("study", "edit", "r", "--instructions", quote)
        with anthropic_server(answer(quote)) as model:
            blank.with_env(**model.env).run("study", "screen", "r")
            blank.with_env(**model.env).run("study", "screen", "r", "--escalate")
        assert record(blank, "1")["status"] == status


def test_the_order_is_refitted_in_the_background_and_only_on_new_decisions(blank, monkeypatch):
    titles = ["Exercise in pregnancy", "Yoga and breathing", "Diet of mice", "Mice on a diet", "Breathing in yoga"]
    take(blank, "".join(nbib(number, title) for number, title in enumerate(titles, start=1)))
    fits = []
    scores = ranking.Ranker.scores
    monkeypatch.setattr(ranking.Ranker, "scores", lambda self, decided: fits.append(decided) or scores(self, decided))
    monkeypatch.setattr(order, "QUICKLY_FITTED", 0)
    with blank.client() as client:
        wait_for(lambda: client.get(f"{BASE}/worklist").json()["ranked"])
        for path in ("/studies/r/records", "/studies/r", f"{BASE}/worklist"):
            assert client.get(path).is_success
        assert fits == [{}]
        decide(client, "Ada", "2", "include")
        wait_for(lambda: offered(client, "Ada")[:2] in (["PMID1", "PMID5"], ["PMID5", "PMID1"]))
    assert fits == [{}, {1: True}]


def test_a_server_sees_other_processes_writes_and_a_restored_database(blank, tmp_path):
    take(blank, nbib(1, "One") + nbib(2, "Two"))
    blank.run("study", "decide", "r", "include", "1")
    database = blank.home / "whel.sqlite"
    with closing(sqlite3.connect(database)) as live, closing(sqlite3.connect(tmp_path / "copy")) as copy:
        live.backup(copy)
        assert blank.spawn("study", "decide", "r", "exclude", "2").wait() == 0
        assert show(blank)["flow"]["excluded"] == 1
        copy.backup(live)
    blank.run("study", "decide", "r", "unsure", "2")
    assert (show(blank)["flow"]["excluded"], len(record(blank, "2")["history"])) == (0, 1)
