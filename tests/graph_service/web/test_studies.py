"""Systematic reviews in Chromium, by two people at once. Set SCREENSHOTS to a folder to keep a picture of each page."""

import io
import os
import re
from contextlib import contextmanager

import docx
import pytest
from playwright.sync_api import expect

from tests.anthropic_server import anthropic_server, error
from tests.browser import PHONE, WIDE, overflows, visiting
from tests.harness import loopback
from tests.systematic_review.stages.library import jats, nbib, ris, take
from tests.systematic_review.synthesis.reviews import ID, PAPERS, abstract, literature, read_faithfully

pytestmark = pytest.mark.xdist_group("browser")

PASSWORD = "correct horse battery"
TOKYO = "子宮内膜症に対するダナゾール: a randomised trial of danazol in endometriosis"
LONG_REASON = "Women had surgery in the three months before they entered the trial"
EXPORT = "".join(
    (
        ris(
            TOKYO,
            AU="田中, 花子",
            PY=2020,
            JO="日本産科婦人科学会雑誌",
            AB="We randomised 160 women with endometriosis.",
        ),
        ris("Danazol in a rat model of endometriosis", AU="Elm, R.", PY=2012, AB="Rats were given <b>danazol</b>."),
        ris("Danazol after surgery for endometriosis", AU="Fir, S.", PY=2011, AB="Women took danazol after surgery."),
        ris(PAPERS["90000003"][2], AU="Cedar, C.", PY=2016, JO="Invented Journal"),
    )
)


def look(page, name):
    """Neither a desktop nor a phone scrolls sideways, shows a broken image, or is told to use a terminal."""
    for size, viewport in (("phone", PHONE), ("wide", WIDE)):
        page.set_viewport_size(viewport)
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        assert not overflows(page), (name, size)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{size}.png", full_page=True)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)"), name
    assert "whel study" not in page.inner_text("main"), name


def go(page, step):
    page.get_by_role("navigation", name="Steps of the review").get_by_role("link", name=step).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


@contextmanager
def signed_in(chromium, server, name):
    with visiting(chromium, server) as page:
        page.goto("/sign-in?next=/studies")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        expect(page.get_by_role("heading", name="Start a review")).to_be_visible()
        yield page


def screen_all(page, key_for):
    """By keyboard alone."""
    record = page.locator("#record")
    while True:
        expect(page.locator("#record:visible, #finished:visible")).to_have_count(1)
        if not record.is_visible():
            return
        page.keyboard.press(key_for(record.locator("h2").inner_text()))


def model(asked):
    """It misreads one paper, and is down when a report is to be written."""
    if asked.output != "ReadReport":
        return error(400)
    reply = read_faithfully(asked)
    if "Low-dose" in asked.user:
        reply["outcomes"][0]["values"][0]["value"] = 52
    return reply


def test_two_people_do_a_whole_review(chromium, example, tmp_path, monkeypatch):
    whel = example.copy(tmp_path / "home")
    for name in ("Ada", "Bo"):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSWORD}\n"))
        whel.run("users", "add", name, "--role", "curator")
    services = literature()
    with (
        loopback(services.respond) as services.url,
        anthropic_server(model) as claude,
        whel.with_env(**services.env, **claude.env).serving() as server,
        signed_in(chromium, server, "Ada") as ada,
        signed_in(chromium, server, "Bo") as bo,
    ):
        find_records(ada)
        screen_blind(ada, bo)
        add_full_texts(ada)
        extract(ada, bo)
        appraise(ada, bo)
        pool_and_grade(ada)
        report(ada, bo)


def find_records(page):
    page.get_by_label("Drug in the graph").fill("danazol")
    page.get_by_label("Condition in the graph").select_option("endometriosis")
    page.get_by_label("Compared with").fill("placebo")
    page.get_by_label("Outcomes of interest").fill("pain")
    page.get_by_label("Two people").check()
    look(page, "start")
    press(page, "Start the review")
    press(page, "Search")
    expect(page.get_by_role("row", name="PubMed")).to_contain_text("4")

    for name, export, said in (
        ("embase.ris", EXPORT, "4 read, 3 new"),
        ("embase (1).ris", EXPORT, "Nothing was added"),
        ("wrong.nbib", nbib(7, "Aspirin for headache"), "1 read, 1 new"),
    ):
        page.get_by_label("Exported files").set_input_files(file(name, export.encode()))
        press(page, "Import")
        expect(page.locator("#import-results")).to_contain_text(said)
    mistake = page.get_by_role("row", name="wrong.nbib").get_by_role("button")
    mistake.click()
    mistake.click()
    expect(page.get_by_text("Ada took back wrong.nbib, with 1 record")).to_be_visible()
    look(page, "search")

    go(page, "Duplicates")
    page.get_by_role("link", name="Merged automatically").click()
    look(page, "merged")
    press(page, "Split off: it is another paper")
    expect(page.get_by_text("No records were merged.")).to_be_visible()
    page.get_by_role("link", name="Decided").click()
    press(page, "Undo")
    expect(page.get_by_text("No pair has been decided.")).to_be_visible()
    page.get_by_role("link", name="Possible duplicates").click()
    look(page, "duplicates")
    press(page, "Same paper")
    expect(page.get_by_text("No pair awaits you.")).to_be_visible()

    go(page, "Question")
    page.get_by_label("Further criteria").fill("Randomised trials.")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    look(page, "question")


def screen_blind(ada, bo):
    for page in (ada, bo):
        page.goto(f"/studies/{ID}/screening")
        expect(page.locator("#left")).to_contain_text("8 of 8 left")
    expect(ada.locator("#record mark.intervention").first).to_have_text(re.compile("danazol", re.IGNORECASE))
    look(ada, "screening")
    ada.evaluate("window.neverReloaded = true")
    first = ada.locator("#record h2").inner_text()
    ada.keyboard.press("e")
    expect(ada.locator("#left")).to_contain_text("7 of 8 left")
    ada.keyboard.press("z")
    expect(ada.locator("#record h2")).to_have_text(first)

    screen_all(ada, lambda title: "6" if "rat model" in title else "i")
    assert ada.evaluate("window.neverReloaded")
    bo.goto(f"/studies/{ID}/records/PMID90000003")
    assert "Ada" not in bo.locator("section", has_text="Screening").first.inner_text()
    go(bo, "Screening")
    screen_all(bo, lambda title: "6" if "rat model" in title else "1" if title.startswith("Danazol after") else "i")

    for page in (ada, bo):
        go(page, "Conflicts")
    expect(ada.get_by_role("row", name="Ada and Bo")).to_contain_text(re.compile(r"7 \(88%\)\s*0.60"))
    look(ada, "conflicts")
    bo.get_by_label("Reason").fill(LONG_REASON)
    press(bo, "Exclude")
    expect(bo.get_by_text("There is nothing to settle.")).to_be_visible()
    press(ada, "Include")
    expect(ada.get_by_role("alert")).to_contain_text("excluded by Bo")
    go(ada, "All records")
    look(ada, "records")
    ada.get_by_role("link", name="Danazol after surgery", exact=False).last.click()
    look(ada, "record")


def add_full_texts(page):
    go(page, "Full texts")
    press(page, "Retrieve open full texts")
    expect(page.get_by_text("Found an open full text for 0 of 5 papers.")).to_be_visible()
    methods = "Allocation was concealed in sealed envelopes, and assessors were blinded. Six women withdrew."
    papers = [file(f"{pmid}.xml", jats(title, methods, abstract(pmid))) for pmid, (_, _, title, *_) in PAPERS.items()]
    page.get_by_label("Or upload papers").set_input_files([*papers, file("notes.xml", jats("Notes", "Nothing."))])
    press(page, "Upload")
    expect(page.locator("#upload-results")).to_contain_text("notes.xml matches no record")
    expect(page.get_by_role("link", name="No full text (1)")).to_be_visible()
    report = page.locator("article", has_text="田中")
    report.get_by_text("Upload a file for this report").click()
    text = jats(TOKYO, "Pain recurrence was seen in 20 of 80 women on danazol and in 30 of 80 on placebo.")
    report.get_by_label("File", exact=True).set_input_files(file("論文.xml", text))
    report.get_by_role("button", name="Add").click()
    expect(page.get_by_role("link", name="No full text (0)")).to_be_visible()
    look(page, "texts")
    page.get_by_role("link", name="Read 論文.xml").click()
    look(page, "document")


def extract(ada, bo):
    go(ada, "Outcomes")
    ada.get_by_label("Name", exact=True).fill("pain recurrence")
    ada.get_by_label("A lower value").check()
    press(ada, "Add the outcome")
    expect(ada.get_by_text("Primary")).to_be_visible()
    look(ada, "outcomes")
    go(ada, "Numbers")
    press(ada, "Extract all outcomes")
    expect(ada.get_by_role("row", name="Damson 2019")).to_contain_text("In doubt")
    look(ada, "matrix")

    ada.get_by_role("link", name="of Damson 2019").click()
    expect(ada.locator("aside mark").first).to_contain_text("25 of 90 women")
    look(ada, "numbers")
    ada.get_by_role("link", name="In the curation queue").click()
    expect(ada.get_by_text("Pain recurred in 25 of 90").first).to_be_visible()
    if not ada.get_by_label("With the event, treatment").is_visible():
        ada.get_by_text("Correct the numbers").first.click()
    ada.get_by_label("With the event, treatment").fill("95")
    press(ada, "Correct the numbers")
    expect(ada.get_by_role("alert")).to_contain_text("cannot be pooled")
    look(ada, "queue-item")
    ada.get_by_label("With the event, treatment").fill("25")
    press(ada, "Correct the numbers")
    expect(ada.get_by_role("button", name="Undo")).to_be_visible()
    ada.get_by_role("link", name="These numbers beside the full text").click()
    expect(ada.get_by_text("Risk ratio 0.623")).to_be_visible()

    for page, events in ((ada, "21"), (bo, "20")):
        go(page, "Numbers")
        page.get_by_role("link", name="of 田中 2020").click()
        numbers = {"With the event, treatment": events, "With the event, control": "30"}
        for label, value in (numbers | {"Participants, treatment": "80", "Participants, control": "80"}).items():
            page.get_by_label(label, exact=True).fill(value)
    press(ada, "Save")
    expect(ada.get_by_text("Saved.")).to_be_visible()
    press(bo, "Save")
    expect(bo.get_by_role("alert")).to_contain_text("Ada changed these numbers meanwhile")
    expect(bo.get_by_text("With the event, treatment: 21")).to_be_visible()
    expect(bo.get_by_label("With the event, treatment", exact=True)).to_have_value("20")
    press(bo, "Save as checked")
    expect(bo.get_by_text("With the event, treatment: 20")).to_be_visible()


def appraise(ada, bo):
    go(ada, "Risk of bias")
    ada.get_by_role("link", name="Alder 2015").click()
    for risk_of_missing_data in ("Low", "Some concerns", "High", "Low"):
        ada.get_by_label("Design").select_option("rct")
        for domain in ada.locator("fieldset.domain").all():
            domain.get_by_label(risk_of_missing_data if "Missing" in domain.inner_text() else "Low").check()
        press(ada, "Save")
        expect(ada.get_by_text("Saved by Ada")).to_be_visible()
        if risk_of_missing_data == "High":
            look(ada, "appraisal")
        ada.get_by_role("link", name=re.compile("Next study|All studies")).click()
    go(bo, "Risk of bias")
    expect(bo.get_by_role("table").get_by_role("img", name="High")).to_have_count(2)
    look(bo, "traffic-lights")


def pool_and_grade(page):
    go(page, "Pooling")
    page.get_by_label("Model").select_option("fixed")
    press(page, "Pool")
    press(page, "Forest plot")
    expect(page.get_by_text("Forest plot is pinned")).to_be_visible()
    page.get_by_label("Model").select_option("reml")
    press(page, "Pool")
    expect(page.get_by_text("Superseded")).to_be_visible()
    look(page, "results")
    go(page, "Certainty")
    expect(page.get_by_role("table")).to_contain_text("Not rated")
    page.get_by_role("group", name="Indirectness").get_by_label("Concern").select_option("1")
    press(page, "Save the rating")
    expect(page.get_by_role("alert")).to_contain_text("Give the reason for your judgement of indirectness")
    page.get_by_role("group", name="Indirectness").get_by_label("Your reason").fill("Doses were above today's.")
    press(page, "Save the rating")
    expect(page.get_by_role("table")).to_contain_text("Moderate")
    look(page, "certainty")


def report(ada, bo):
    go(ada, "Report")
    expect(ada.get_by_text("Run 2 has replaced run 1")).to_be_visible()
    press(ada, "Replace with the latest")
    expect(ada.get_by_text("Stale")).to_have_count(0)
    press(ada, "Draft with the model")
    expect(ada.get_by_text("A draft by rule needs no model.")).to_be_visible()
    press(ada, "Draft by rule")
    expect(ada.get_by_text("Up to date")).to_be_visible()
    expect(ada.locator("#report")).to_contain_text("The certainty of the evidence on pain recurrence is moderate")
    look(ada, "report")

    bo.get_by_role("link", name="Cedar 2016").click()
    bo.get_by_role("group", name="Randomisation").get_by_label("High").check()
    press(bo, "Save")
    expect(bo.get_by_text("Saved by Bo")).to_be_visible()
    with ada.expect_download() as download:
        ada.get_by_role("link", name="Download DOCX").click()
    if folder := os.environ.get("SCREENSHOTS"):
        download.value.save_as(f"{folder}/report.docx")
    document = docx.Document(download.value.path())
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    assert "out of date" in text and "risk-of-bias ratings" in text and "田中 2020" in text
    assert len(document.inline_shapes) == 3
    go(ada, "Overview")
    expect(ada.get_by_role("link", name="Draft the report", exact=True)).to_be_visible()
    expect(ada.get_by_text(f"{LONG_REASON}: 1")).to_be_visible()
    look(ada, "overview")


def test_two_people_share_one_list_and_lose_nothing(chromium, whel):
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    take(whel, nbib(1, "Exercise in pregnancy") + nbib(2, "Diet"))
    with (
        whel.serving() as server,
        visiting(chromium, server) as ada,
        visiting(chromium, server, viewport=PHONE) as bo,
    ):
        for page, name in ((ada, "Ada"), (bo, "Bo")):
            page.goto("/studies/r/screening")
            expect(page.locator("#record h2")).to_have_text("Exercise in pregnancy")
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
        ada.keyboard.press("i")
        expect(ada.locator("#last")).to_contain_text("Included")

        bo.get_by_label("Your own reason").fill("<b>Too short</b>")
        bo.keyboard.press("Enter")
        expect(bo.get_by_role("alert")).to_contain_text("included by Ada")
        press(bo, "Overrule it (exclude: <b>Too short</b>)")
        expect(bo.get_by_role("button", name="<b>Too short</b>", exact=True)).to_be_visible()
        ada.keyboard.press("z")
        expect(ada.get_by_role("alert")).to_contain_text("no longer stands")

        bo.get_by_label("Your own reason").fill("Not exercise")
        bo.route("**/decisions", lambda request: request.abort())
        bo.keyboard.press("Enter")
        expect(bo.get_by_role("alert")).to_contain_text("was not saved")
        expect(bo.locator("#record h2")).to_have_text("Diet")
        expect(bo.get_by_label("Your own reason")).to_have_value("Not exercise")
    assert whel.json("study", "show", "r")["flow"]["excluded_by_reason"] == {"<b>Too short</b>": 1}


def test_a_refresh_at_the_end_of_a_job_loses_no_chosen_file_and_no_click(chromium, whel):
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    refresh = "import('/static/page.js').then((page) => page.refresh())"
    with whel.serving() as server, visiting(chromium, server) as page:
        page.goto("/studies/r/search")
        with page.expect_file_chooser() as dialog:
            page.get_by_label("Exported files").click()
        page.evaluate(refresh)
        dialog.value.set_files(file("found.nbib", nbib(1, "Exercise in pregnancy").encode()))

        page.get_by_role("button", name="Import", exact=True).hover()
        page.mouse.down()
        with page.expect_request_finished(lambda request: request.url.endswith("/search")):
            page.evaluate(f"void {refresh}")
        page.mouse.up()
        expect(page.locator("#import-results")).to_contain_text("1 read, 1 new")
