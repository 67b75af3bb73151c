"""Uploads, retrieval, and the next step from there to the draft."""

import io
import zipfile

import docx
import openpyxl
import pytest

from adapters.literature.open_access import is_public
from tests.anthropic_server import anthropic_server
from tests.harness import loopback
from tests.systematic_review.stages.library import jats, nbib, record, show, take
from tests.systematic_review.synthesis.reviews import read_faithfully

RESULT = "Pain recurred in 10 of 50 women on danazol and 20 of 50 on placebo."


@pytest.fixture
def included(blank):
    take(blank, nbib(1, "First", FAU="Alder, A", DP=2015, LID="10.1000/a [doi]") + nbib(2, "Second", PMC="PMC3492023"))
    blank.run("study", "decide", "r", "include", "1", "2")
    return blank.with_env(WHEL_HTTP_WAIT_SCALE=0, WHEL_HTTP_ATTEMPTS=1, WHEL_CONTACT_EMAIL="a@example.org")


def upload_paper(whel, pmid):
    paper = docx.Document()
    paper.add_paragraph(RESULT)
    paper.save(path := whel.home.parent / f"PMID{pmid}.docx")
    return whel.json("study", "upload", "r", path)["items"][0]["document"]["id"]


def test_a_workbook_is_a_supplement_with_a_table_for_each_sheet(included, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["arm", "mean"])
    book.create_sheet("Harms").append(["nausea", 2.5])
    book.save(path := tmp_path / "Alder_2015.xlsx")
    document = included.json("study", "upload", "r", path)["items"][0]["document"]
    assert (document["record_id"], document["role"], document["tables"]) == ("PMID1", "supplement", 2)
    with included.client() as client:
        harms = client.get(f"/v1/studies/r/documents/{document['id']}").json()["tables"][1]
    assert (harms["caption"], [cell["text"] for cell in harms["cells"]]) == ("Harms", ["nausea", "2.5"])
    assert show(included)["flow"]["included_trials"] == 0


def test_an_upload_takes_50_files_and_not_51(included, tmp_path):
    files = [tmp_path / f"PMID1 table {number}.csv" for number in range(51)]
    for number, file in enumerate(files):
        file.write_text(f"arm,n\nA,{number}\n")
    assert "up to 50 files" in included.error("study", "upload", "r", *files)
    assert not record(included, "1")["documents"]
    included.run("study", "upload", "r", *files[:50])
    assert len(record(included, "1")["documents"]) == 50


def test_detaching_removes_a_document_and_what_a_model_read_from_it(included):
    wrong, _ = upload_paper(included, 1), upload_paper(included, 2)
    included.run("study", "outcome", "r", "pain", "--measure", "RR", "--better", "lower")
    with anthropic_server(read_faithfully) as model:
        included.with_env(**model.env).run("study", "extract", "r")
    assert included.json("study", "detach", "r", wrong)["record_id"] == "PMID1"
    assert show(included)["flow"]["not_retrieved"] == 1
    assert "no document" in included.error("study", "detach", "r", wrong)
    included.run("study", "override", "r", "extract", "1", "--reason", "by its abstract")
    rows = included.json("study", "matrix", "r")["rows"]
    assert {row["trial"]: bool(row["cells"][0]["candidates"]) for row in rows} == {"PMID1": False, "PMID2": True}


def test_only_public_addresses_are_public():
    assert all(map(is_public, ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]))
    private = ["127.0.0.1", "10.0.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fe80::1", "fd00::1", "ff0e::1"]
    wrapped = ["::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"]
    assert not list(filter(is_public, private + wrapped))


def test_a_pdf_link_or_redirect_that_is_not_public_https_is_not_followed(included):
    reached = []

    def unpaywall(request):
        if request.route == "/moved":
            return request.reply("", 302, {"Location": other})
        copies = (other, other.replace("http:", "https:"), f"{home}/moved")
        return request.reply({"is_oa": True, "oa_locations": [{"url_for_pdf": each} for each in copies]})

    included.run("study", "decide", "r", "exclude", "2")
    with loopback(lambda request: reached.append(request.reply())) as other, loopback(unpaywall) as home:
        [tried] = included.with_env(WHEL_UNPAYWALL_URL=home).json("study", "retrieve", "r")["items"]
    assert not reached and sum("not at a public HTTPS address" in step for step in tried["steps"]) == 3


def test_supplements_are_asked_for_again_after_an_outage(included):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("s1.csv", "arm,n\nA,20\n")
    replies = [
        (jats("Heat patch", "The patch eased pain.", pmcid="3492023"), 200),
        ("", 503),
        (archive.getvalue(), 200),
    ]
    included.run("study", "decide", "r", "exclude", "1")
    with loopback(lambda request: request.reply(*replies.pop(0))) as url:
        served = included.with_env(WHEL_PUBMED_URL=url, WHEL_EUROPE_PMC_URL=url, WHEL_UNPAYWALL_URL=url)
        runs = [served.json("study", "retrieve", "r")["items"] for _ in range(3)]
    assert [[each["supplements_pending"] for each in run] for run in runs] == [[True], [False], []]
    assert [each["role"] for each in record(included, "2")["documents"]] == ["main", "supplement"]


def test_the_next_step_follows_the_review_to_its_draft_despite_a_paywall(included, tmp_path):
    def step_after(command, *options):
        included.run("study", command, "r", *options)
        return show(included)["next_step"]

    def entering(events):
        return step_after("enter", "2", f"events_t={events}", "n_t=50", "events_c=20", "n_c=50", "--outcome", "pain")

    upload_paper(included, 2)
    assert "whel study retrieve" in show(included)["next_step"]
    with loopback(lambda request: request.reply({"is_oa": False})) as url:
        included.with_env(WHEL_UNPAYWALL_URL=url).run("study", "retrieve", "r")
    assert show(included)["next_step"].startswith("Define an outcome")
    assert step_after("outcome", "pain", "--measure", "RR", "--better", "lower").startswith("Extract")
    assert entering(10).startswith("Pool")
    assert step_after("pool").startswith("Draft")
    done = step_after("draft")
    assert done.startswith("The draft is up to date") and "without a full text: 1" in done
    assert included.json("study", "export", "r", tmp_path / "a.md") == {"file": str(tmp_path / "a.md")}
    assert entering(11).startswith("Pool")
    assert step_after("pool").startswith("Draft")
