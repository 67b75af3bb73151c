import io

import docx
import pytest
from openpyxl import load_workbook

from tests.systematic_review.synthesis.reviews import ID, enter

AUDIENCES = ("academic", "clinical", "regulatory", "stakeholders", "hta", "payer", "patient")


def prose(report):
    return " ".join(paragraph for section in report["sections"] for paragraph in section["paragraphs"])


def test_every_audience_gets_its_own_draft_by_rule(pooled):
    drafts = {name: pooled.json("study", "draft", ID, "--audience", name) for name in AUDIENCES}
    assert not any(each["blocked"] for each in drafts.values())
    assert len(set(map(prose, drafts.values()))) == len(AUDIENCES)
    assert "number needed to treat is 6 " in prose(drafts["clinical"])
    assert "95% CI" in prose(drafts["academic"]) and "CI" not in prose(drafts["patient"])
    assert pooled.json("study", "drafts", ID)["total"] == len(AUDIENCES)


def test_an_edit_is_held_to_the_guard(pooled, tmp_path):
    pooled.run("study", "draft", ID)
    pooled.run("study", "export", ID, text := tmp_path / "draft.md")
    text.write_text(text.read_text().replace("This review compares", "We compare"))
    assert "We compare" in prose(pooled.json("study", "draft", ID, "--edited", text))
    text.write_text(text.read_text() + "\nPain fell by 93% [S4].\n")
    assert "93%" in pooled.error("study", "draft", ID, "--edited", text)


def test_changed_data_put_runs_and_drafts_out_of_date(pooled, tmp_path):
    item = pooled.json("study", "pin", ID, "effects")
    pooled.run("study", "draft", ID)
    enter(pooled, "Cedar 2016", 41, 120, 62, 118)
    assert "not pooled yet" in pooled.error("study", "draft", ID)
    pooled.run("study", "pool", ID)
    assert [each["standing"] for each in pooled.json("study", "runs", ID)["items"]] == ["main", "out_of_date"]
    [pinned] = pooled.json("study", "board", ID)["items"]
    assert (pinned["id"], pinned["stale"]) == (item["id"], "The data have changed since run 1.")
    pooled.run("study", "export", ID, tmp_path / "old.docx")
    assert any("out of date" in each.text for each in docx.Document(tmp_path / "old.docx").paragraphs)


def test_the_routes_pin_draft_and_export(pooled):
    base = f"/v1/studies/{ID}"
    with pooled.client() as client:
        client.post(f"{base}/board", json={"kind": "note", "text": "Follow-up was short. See PMID:123456."})
        report = client.post(f"{base}/drafts", json={"readers": "midwives"}).json()
        assert "Follow-up was short" in prose(report) and "123456" in report["blocked"][0]["sentence"]
        assert client.get(f"{base}/runs/1/plots/funnel").headers["content-type"] == "image/svg+xml"
        assert client.get(f"{base}/runs/9").status_code == 404
        row = {"study": "Cedar 2016", "events_t": 40, "n_t": 120, "events_c": 62, "n_c": 118}
        client.post(f"{base}/entries", json={"reviewer": "a", "source": "=1+1", "rows": [row]})
        book = load_workbook(io.BytesIO(client.get(f"{base}/data.xlsx").content))
        assert client.get(f"{base}/reading").json()["independent_trials"] == 3
    assert book["Pooled results"]["G2"].value == pytest.approx(0.616, abs=0.002)
    assert {c.data_type for row in book["Provenance"] for c in row if c.value == "=1+1"} == {"s"}


@pytest.mark.parametrize(("events", "favours"), [((52, 41), "neither"), ((95, 80), "control")])
def test_a_null_or_worse_result_is_no_benefit_in_the_graph(started, tmp_path, events, favours):
    enter(started, "Alder 2015", *((70, 200, 100, 200) if favours == "neither" else (150, 200, 100, 200)))
    enter(started, "Cedar 2016", events[0] + 15, 120, 62, 118)
    enter(started, "Damson 2019", events[1], 90, 41, 92)
    started.run("study", "pool", ID)
    reading = started.json("study", "reading", ID, "--out", tmp_path / "signal")
    assert (reading["favours"], reading["tier"]) == (favours, "exploratory") and "no benefit" in reading["notice"]
    started.run("build", "--example", "--signals", tmp_path / "signal")
    rows = started.run("cypher", "MATCH (s:Signal)-[:HAS_TRIAL]->() RETURN DISTINCT s.cap_rule", "--json").stdout
    assert "no_benefit" in rows


def test_high_risk_of_bias_lowers_rigor_and_plausibility_needs_a_mechanism(pooled):
    assert pooled.json("study", "reading", ID)["reading"]["dimensions"]["rigor"] == 2
    for trial in ("Alder 2015", "Cedar 2016"):
        pooled.run("study", "appraise", ID, trial, "--risk-of-bias", "high")
    assert pooled.json("study", "reading", ID)["reading"]["dimensions"]["rigor"] == 1
    assert "mechanism" in pooled.error("study", "reading", ID, "--plausibility", "2")


def test_a_trial_stays_in_until_all_its_reports_are_excluded(started):
    def trials_after(*options):
        started.run("study", "override", ID, "exclude", "90000001", "--reason", "Wrong dose", *options)
        return started.json("study", "show", ID)["flow"]["included_trials"]

    assert [trials_after(), trials_after("--whole-trial")] == [3, 2]
