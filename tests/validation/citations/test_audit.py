import pytest

from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from validation.citations.audit import verified_works

DRAFT = "Müller et al. 2011 (PMID: 111111) agree with Okafor et al. 2019 (PMID: 222222)."


def verified(whel):
    return {each for work in verified_works(Service(Settings(home=whel.home))) for each in work.identifiers}


def queue(whel):
    return [item["id"] for item in whel.json("queue", "list", "--topic", "citation")["items"]]


def retract(server, pmid):
    notice = '<CommentsCorrectionsList><CommentsCorrections RefType="RetractionIn"/></CommentsCorrectionsList>'
    server.articles[pmid] = server.articles[pmid].replace("</Article>", f"</Article>{notice}")


def test_a_failure_blocks_until_a_reviewer_accepts_it(whel, verify, tmp_path):
    failed = verify(DRAFT)["items"][1]
    assert queue(whel) == [failed["review_id"]]
    assert verified(whel) == {"PMID:111111", "doi:10.1000/estriol"}
    strict = ("verify", "citations", tmp_path / "references.txt", "--strict")
    assert "1 of 2 references" in whel.error(*strict)
    whel.run("review", "reject", failed["review_id"], "--reviewer", "rev")
    assert whel.error(*strict)
    whel.run("review", "undo", failed["review_id"], "--reviewer", "rev")
    whel.run("review", "accept", failed["review_id"], "--reviewer", "rev")
    assert whel.json("audit", "citations")["audits"][0]["publishable"]
    assert "mismatch, accepted" in whel.run(*strict).stdout
    assert "PMID:222222" in verified(whel)


def test_accepting_a_wrong_year_does_not_accept_a_later_retraction(server, whel, verify, tmp_path):
    whel.run("review", "accept", verify(DRAFT)["items"][1]["review_id"], "--reviewer", "rev")
    retract(server, "222222")
    fresh = whel.with_env(WHEL_CITATION_CACHE_DAYS=0)
    assert fresh.json("verify", "citations", tmp_path / "references.txt")["items"][1]["blocked"]


def test_a_retraction_holds_in_every_audit_and_under_every_id(server, whel, verify):
    assert verify("doi:10.1000/let", "older.txt")["summary"]["publishable"]
    retract(server, "222222")
    assert verify("PMID: 222222")["items"][0]["retracted"]
    verify("PMID: 111111")
    assert "doi:10.1000/let" not in verified(whel)
    assert verify("doi:10.1000/let", "older.txt")["items"][0]["retracted"]


def test_mending_clears_a_review_item_and_an_outage_does_not(server, whel, verify):
    item = verify("PMID: 333333")["items"][0]["review_id"]
    server.failures["pubmed"] = (503, "")
    assert verify("PMID: 333333")["items"][0]["outcome"] == "could_not_check"
    assert queue(whel) == [item]
    del server.failures["pubmed"]
    verify("PMID: 111111")
    assert queue(whel) == []


def test_a_forgotten_audit_vouches_for_nothing(whel, verify):
    name = verify(DRAFT)["summary"]["name"]
    whel.run("verify", "citations", "--forget", "--name", name)
    assert (verified(whel), queue(whel)) == (set(), [])
    assert "no citation audit" in whel.error("audit", "citations", "--name", name)


def test_the_api_verifies_and_serves_the_audit(server, whel):
    with whel.client() as client:
        assert client.get("/v1/audit/citations").json()["total"] == 0
        audit = client.post("/v1/citations", json={"name": "draft", "text": DRAFT}).json()
        client.post("/v1/citations", json={"references": [{"key": "=1+1", "pmid": 111111, "year": 2011}]})
        asked = len(server.requests)
        assert client.get("/v1/audit/citations?name=draft").json()["items"] == audit["items"]
        blocked = client.get("/v1/audit/citations?blocked=true").json()
        page = client.get("/v1/audit/citations?outcome=match&limit=1&offset=1").json()
        table = client.get("/v1/audit/citations?format=tsv").text.splitlines()
        assert client.get("/v1/audit/citations?name=other").status_code == 404
    assert [item["mismatched"] for item in blocked["items"]] == [["year"]]
    assert [each["publishable"] for each in blocked["audits"]] == [False, True]
    assert (page["total"], [item["key"] for item in page["items"]]) == (2, ["=1+1"])
    assert table[2].split("\t")[2:5] == ["PMID:222222", "mismatch", "year"]
    assert "\t=1+1" not in table[3]
    assert len(server.requests) == asked


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": "Nothing is cited."},
        {"text": "PMID:1", "references": [{"pmid": "1"}]},
        {"references": [{"pubmed": "1"}]},
        {"text": "PMID:1", "name": ""},
        {"text": " ".join(map(str, range(1, 2600)))},
    ],
)
def test_a_bad_request_is_refused_before_any_look_up(server, whel, body):
    with whel.client() as client:
        assert client.post("/v1/citations", json=body).status_code in (400, 413, 422)
    assert server.requests == []


def test_the_evaluation_meets_its_targets_with_the_calibrated_thresholds(whel, reference_data):
    found = whel.json("eval", "citations", reference_data)
    assert (found["whel"]["hits"], found["whel"]["total"]) == (22, 22)
    assert found["chosen"] == found["in_use"]
    assert found["caught"]["ci_low"] >= 0.98
    assert found["false_alarms"]["ci_high"] <= 0.02
