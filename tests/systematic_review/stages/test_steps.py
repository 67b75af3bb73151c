"""A review from search to full text, by command and by route."""

import base64
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs

import pypdfium2
import pytest

from tests.anthropic_server import anthropic_server
from tests.harness import loopback
from tests.systematic_review.stages.library import Catalogue, jats, pdf

BMJ = "Physical activity for smoking cessation in pregnancy: randomised controlled trial"
NCT = "NCT01234567"
PAPER = pdf(BMJ, *["Women who smoked were randomised to walk on a treadmill or to usual care."] * 20)


class Server(Catalogue):
    def _pubmed(self, path, request):
        if path == "esearch.fcgi":
            ids = ["102", "103"] if "[si]" in parse_qs(request.body.decode())["term"][0] else ["101", "104"]
            return 200, {"esearchresult": {"count": "2", "idlist": ids}}
        if request.query["db"] == "pmc":
            return 200, jats("Heat patch", "The patch eased pain.", pmcid="3492023")
        return super()._pubmed(path, request)

    def _clinicaltrials(self, path, request):
        return super()._clinicaltrials(path, request) if "filter.ids" in request.query else (200, {"studies": []})


@pytest.fixture
def server():
    server = Server()
    server.add_study(NCT, "Exercise in pregnancy")
    server.add_article("101", BMJ, "Ussher", "BMJ", 2015, "10.1/open", f"Smokers exercised. {NCT}")
    server.add_article("102", "Exercise: study protocol", "Ussher", "Trials", 2012, "10.1/closed", NCT)
    server.add_article("103", "Exercise: a secondary analysis", "Daley", "BMC", 2016, "10.1/down", NCT)
    server.add_article("104", "Diet of mice", "Lee", "Mice", 2001, "10.1/mice", "Mice ate.")
    with loopback(server.respond) as server.url:
        yield server


@pytest.fixture
def review(whel, server):
    whel = whel.with_env(**server.env, WHEL_REVIEWER="one")
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    whel.run("study", "search", "r")
    whel.run("study", "link", "r")
    return whel


def flow(whel):
    return whel.json("study", "show", "r")["flow"]


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_reports_join_their_trial_and_an_outage_loses_nothing(review, server):
    trial = review.json("study", "trials", "r")["items"][0]
    assert trial["records"] == ["PMID101", "PMID103", NCT, "PMID102"]
    assert review.json("study", "relink", "r", NCT, "103", "primary")["records"][0] == "PMID103"
    before, server.failures["pubmed"] = flow(review), (503, "")
    assert review.run("study", "search", "r", check=False).code == 1
    assert flow(review) == before


def test_exports_of_the_same_papers_merge(review, reference_data):
    files = [reference_data / f"literature/responses/exports/{name}.ris" for name in ("embase", "covidence", "embase")]
    assert [each["new"] for each in review.json("study", "import", "r", *files)["items"]] == [10, 2, 0]
    assert flow(review)["duplicates"] == 8


def test_thresholds_decide_and_a_person_can_undo(review):
    def answer(asked):
        if asked.output == "Escalation":
            return {"decision": "exclude", "element": "population", "quote": "not in the record"}
        confidence = 0.39 if "Mice" in asked.user else 0.7 if "Smokers" in asked.user else 0.4
        element = {"note": "", "match": "yes" if confidence == 0.7 else "unclear", "confidence": confidence}
        return {"population": element, "intervention": element, "comparator": None, "criteria": None}

    assert "whel study records" in review.error("study", "screen", "r")
    with anthropic_server(answer) as model:
        keyed = review.with_env(**model.env)
        assert keyed.json("study", "screen", "r")["decided"] == {"included": 1, "excluded": 1, "unsure": 3}
        assert keyed.json("study", "screen", "r", "--escalate")["decided"] == {"unsure": 3}
        assert keyed.json("study", "search", "r", "--refine", 2)["refinement"]["steps"][0]["precision"] == 0.5
    assert review.json("study", "unsure", "r")["causes"][0]["cause"] == "model_failed"
    review.run("study", "decide", "r", "include", "104")
    assert "Undo" in review.error("study", "decide", "r", "exclude", "104", "--reviewer", "two")
    undone = review.json("study", "decide", "r", "undo", "104")
    assert undone["flow"]["excluded_by_reason"] == {"confidence_below_threshold": 1}


def test_ranking_needs_no_model_and_writers_lose_nothing(review):
    assert review.json("study", "records", "r")["items"][-1]["id"] == "PMID104"
    with review.client() as client, ThreadPoolExecutor(4) as pool:
        bodies = [{"reviewer": f"r{n}", "decisions": [{"record": "101", "action": "include"}]} for n in range(8)]
        list(pool.map(lambda body: client.post("/v1/studies/r/decisions", json=body), bodies))
        assert len(client.get("/v1/studies/r/records/101").json()["history"]) == 8


def test_bad_files_lose_nothing_else_in_their_batch(review, server):
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(600, 800)
    scan.save(blank := io.BytesIO())
    refused = {
        "damaged": PAPER[:60],
        "scan": blank.getvalue(),
        "over 50 MB": PAPER + bytes(50 * 2**20),
        "unpacks": zipped({"word/document.xml": bytes(201 * 2**20)}),
        "entities": zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
    }
    word = zipped({"word/document.xml": "<d><tbl><tr><tc><p><t>12</t></p></tc></tr></tbl></d>"})
    files = [*(("a.pdf", data) for data in refused.values()), ("b.pdf", PAPER), ("Ussher 2015.docx", word)]
    body = {"files": [{"name": name, "content": base64.b64encode(data).decode()} for name, data in files]}
    with review.client() as client:
        *bad, paper, table = client.post("/v1/studies/r/documents", json=body).json()["items"]
    assert all(cause in each["error"] for cause, each in zip(refused, bad, strict=True)), bad
    stored = [(each["document"]["record_id"], each["document"]["role"]) for each in (paper, table)]
    assert stored == [("PMID101", "main"), ("PMID101", "supplement")]


def test_retrieval_tells_a_paywall_from_an_outage(review, server, tmp_path):
    def respond(request):
        if request.route.endswith("open"):
            return request.reply({"is_oa": True, "oa_locations": [{"url_for_pdf": f"{url}/copy.pdf"}]})
        replies = {
            "closed": {"is_oa": False, "oa_locations": []},
            "copy.pdf": PAPER,
            "supplementaryFiles": zipped({"s1.csv": "arm,n\nA,20\n", "film.mp4": ""}),
        }
        body = next((body for end, body in replies.items() if request.route.endswith(end)), None)
        return request.reply(body) if body else request.reply("", 503)

    (export := tmp_path / "a.nbib").write_text("PMID- 105\nTI  - Heat patch\nPMC - PMC3492023\n")
    review.run("study", "import", "r", export)
    review.run("study", "decide", "r", "include", "101", "105")
    with loopback(respond) as url:
        online = review.with_env(WHEL_UNPAYWALL_URL=url, WHEL_EUROPE_PMC_URL=url, WHEL_CONTACT_EMAIL="a@example.org")
        tried = online.json("study", "retrieve", "r")["items"]
    failures = {each["record_id"]: each["failure"] for each in tried}
    assert failures == {"PMID101": None, "PMID102": "paywalled", "PMID103": "could_not_check", "PMID105": None}
    assert "retrieved s1.csv" in json.dumps(tried)
    assert flow(review)["included_trials"] == 2
    review.run("study", "override", "r", "exclude", "105", "--reason", "wrong population")
    assert flow(review)["ineligible_by_reason"] == {"protocol_only": 1, "wrong population": 1}
