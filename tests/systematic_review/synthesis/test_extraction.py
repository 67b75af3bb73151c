import json

import pytest

from domain.articles import Article, ArticleTable, Cell, Paragraph
from tests.anthropic_server import anthropic_server, refusal
from tests.systematic_review.synthesis.reviews import (
    ID,
    NCT,
    attach,
    enter,
    include,
    read_faithfully,
    registration,
    reply_with,
    start,
)


def cell(whel, trial, study=ID):
    return whel.json("study", "matrix", study, trial)["cells"][0]


def numbers(found):
    return {each["field"]: each["value"] for each in found["chosen"]["extraction"]["values"]}


def extract(whel, answer=read_faithfully):
    with anthropic_server(answer) as model:
        return whel.with_env(**model.env).json("study", "extract", ID)


def queue(whel):
    return whel.json("review", "list", "--topic", "extraction")["items"]


@pytest.mark.parametrize(
    ("name", "measure", "status", "expected"),
    [
        ("Body Surface Area (BSA) affected by AD", "md", "extracted", {"mean_t": -28.7, "se_t": 2.0, "mean_c": -11.0}),
        ("EASI-75", "rr", "needs_review", {"percent_t": 53.6, "percent_c": 19.6, "n_t": 97}),
        ("erythema", "md", "needs_review", {"n_c": 79}),
        ("EASI-75", "md", "empty", None),
        ("fatigue", "rr", "empty", None),
    ],
)
def test_posted_results_are_read_by_rule(whel, reference_data, name, measure, status, expected):
    record = json.loads((reference_data / "literature/responses/clinicaltrials/study_NCT02210780.json").read_bytes())
    whel.run("study", "new", "--id", "ad", "--population", "eczema", "--intervention", "dupilumab")
    include(whel, "ad", registrations=[record])
    whel.run("study", "outcome", "ad", name, "--measure", measure, "--better", "lower")
    whel.run("study", "extract", "ad")
    found = cell(whel, "NCT02210780", "ad")
    assert found["status"] == status
    assert numbers(found).items() >= expected.items() if expected else found["notes"]


def test_the_primary_report_stands_before_a_follow_up(started):
    assert extract(started)["matrix"]["statuses"]["extracted"] == 3
    found = cell(started, NCT)
    assert (found["chosen"]["extraction"]["report"], numbers(found)["events_t"]) == ("PMID90000001", 60)
    assert len(found["candidates"]) == 3
    assert "Pain recurred in 60 of 200" in started.run("study", "matrix", ID, "Alder 2015").stdout


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"value": 41}, "missing_evidence"),
        ({"snippet": "Pain came back in 40 women."}, "missing_evidence"),
        ({"snippet": "40"}, "missing_evidence"),
        ({"confidence": 0.4}, "low_confidence"),
    ],
)
def test_an_unpinned_or_unsure_number_goes_to_review_and_is_not_pooled(started, change, reason):
    def answer(asked):
        reply = read_faithfully(asked)
        if "40 of 120" in asked.user:
            reply["outcomes"][0]["values"][0] |= change
        return reply

    extract(started, answer)
    assert [item["reason"] for item in queue(started)] == [reason]
    run = started.json("study", "pool", ID)["items"][0]
    assert (run["result"]["k"], [each["label"] for each in run["left_out"]]) == (2, ["Cedar 2016"])
    assert "not finished" in started.error("study", "reading", ID)


def test_each_decision_on_a_conflict_takes_effect(example, tmp_path):
    whel = start(example.copy(tmp_path / "home"), events_t=66)
    extract(whel)
    [item] = queue(whel)
    assert item["reason"] == "conflict" and "60 against 66" in item["detail"]
    assert "candidates" in whel.error("review", "override", item["id"], "--to", "the paper")
    rulings = {
        ("accept",): ("validated", 60),
        ("override", "--to", item["candidates"][1]["id"]): ("validated", 66),
        ("override", "--to", "events_t=63"): ("validated", 63),
        ("override", "--to", "events_t=999"): ("partial", 999),
        ("reject",): ("rejected", None),
    }
    for (action, *options), expected in rulings.items():
        whel.run("review", action, item["id"], *options)
        found = cell(whel, NCT)
        assert (found["status"], found["chosen"] and numbers(found)["events_t"]) == expected
        whel.run("review", "undo", item["id"])
        assert [each["id"] for each in queue(whel)] == [item["id"]]
    enter(whel, NCT, 61, 200, 100, 200)
    assert (numbers(cell(whel, NCT))["events_t"], queue(whel)) == (61, [])


def test_a_refusal_loses_no_other_report(started):
    found = extract(started, lambda asked: refusal() if "40 of 120" in asked.user else read_faithfully(asked))
    assert found["matrix"]["statuses"]["extracted"] == 2
    assert found["problems"][0].startswith("PMID90000003 was not read")


def test_a_spreadsheet_is_entered_whole_or_not_at_all(started, tmp_path):
    sheet, rows = tmp_path / "data.csv", "Study;events_t;n_t;events_c;n_c\ncedar 2016;40;120;62;118\n90000004;;;;\n"
    sheet.write_text(rows + "Nobody 1999;1;2;1;2\n")
    assert "Nobody 1999" in started.error("study", "enter", ID, "--file", sheet)
    assert cell(started, "Cedar 2016")["status"] == "empty"
    sheet.write_text(rows, encoding="utf-16")
    assert started.json("study", "enter", ID, "--file", sheet)["statuses"]["validated"] == 1
    assert started.json("study", "enter", ID, "Cedar 2016", "--withdraw")["statuses"]["validated"] == 0


@pytest.mark.parametrize(
    ("control", "treated", "title", "status"),
    [
        ("No danazol", "Danazol 3 mg/kg/day", "Pain Recurrence at Month 6", "extracted"),
        ("Placebo", "Danazol + goserelin", "Pain Recurrence", "needs_review"),
        ("Placebo", "Danazol", "Participants Without Pain Recurrence", "needs_review"),
        ("Active control", "Danazol", "Pain Recurrence", "empty"),
        ("Placebo, Danazol", "Danazol, Placebo", "Pain Recurrence", "empty"),
    ],
)
def test_the_registry_rule_does_not_guess_at_arms_or_outcomes(whel, control, treated, title, status):
    record = registration()
    [posted] = record["resultsSection"]["outcomeMeasuresModule"]["outcomeMeasures"]
    posted["title"], posted["groups"][0]["title"], posted["groups"][1]["title"] = title, control, treated
    whel.run("study", "new", "--id", ID, "--population", "endometriosis", "--intervention", "danazol")
    include(whel, ID, registrations=[record])
    whel.run("study", "outcome", ID, "pain recurrence", "--measure", "RR", "--better", "lower")
    assert whel.json("study", "extract", ID)["matrix"]["statuses"][status] == 1


@pytest.mark.parametrize(("mean", "status"), [(-3.4, "extracted"), (3.4, "needs_review")])
def test_a_table_is_pinned_with_its_signs_and_completed_by_the_text(started, mean, status):
    row, sentence = "Pain change | 12 -3.4 (2.1) | -1.2 (2.3)", "We analysed 120 women on danazol and 118 on placebo."
    table = ArticleTable("Results", tuple(Cell(0, i, text) for i, text in enumerate(row.split(" | "))))
    attach(started, "PMID90000003", Article(paragraphs=(Paragraph(sentence),), tables=(table,)))
    started.run("study", "outcome", ID, "pain recurrence", "--measure", "MD", "--better", "lower")

    def answer(asked):
        printed = {row: {"mean_t": mean, "sd_t": 2.1, "mean_c": -1.2, "sd_c": 2.3}, sentence: {"n_t": 120, "n_c": 118}}
        values = [
            {"field": field, "value": value, "snippet": snippet, "confidence": 0.9}
            for snippet, fields in printed.items()
            for field, value in fields.items()
            if snippet in asked.user
        ]
        return reply_with(values)

    extract(started, answer)
    found = cell(started, "Cedar 2016")
    assert found["status"] == status
    assert {each["provenance"] for each in found["chosen"]["extraction"]["values"]} == {"table", "text"}


def test_the_form_shows_the_sentences_and_table_rows_that_hold_the_numbers(started):
    filler = "The clinic is in a quiet town. " * 40
    result = "Pain recurrence was seen in 40 of 120 women and in 62 of 118."
    table = ArticleTable("Results", (Cell(0, 0, "Pain recurrence"), Cell(0, 1, "40/120")))
    attach(started, "PMID90000003", Article(paragraphs=(Paragraph(f"{filler}{result} {filler}"),), tables=(table,)))
    numbers = ("events_t=40", "n_t=120", "events_c=62", "n_c=118")
    started.run("study", "enter", ID, "Cedar 2016", *numbers, "--source", result)
    with started.client() as client:
        beside = client.get(f"/studies/{ID}/extraction?trial=PMID90000003").text.partition("<aside")[2]
    assert f"<mark>{result}</mark>" in beside and "<td>40/120</td>" in beside and beside.count("quiet town") < 20
