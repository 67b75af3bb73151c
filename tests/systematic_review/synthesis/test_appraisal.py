"""Risk of bias, the certainty that the rules propose, and the summary of findings."""

import pytest

from systematic_review.appraisal.proposals import propose
from systematic_review.appraisal.risk_of_bias import RiskOfBias, StudyDesign
from systematic_review.checks import EffectRecord
from systematic_review.extraction.outcomes import Outcome
from systematic_review.pooling import PoolingOptions, pool
from systematic_review.reports.characteristics import Characteristics
from systematic_review.reports.runs import Run, absolute_effect
from tests.systematic_review.synthesis.reviews import ID, enter

DOMAINS = ("randomisation", "deviations", "missing_data", "measurement", "reporting")
OUTCOME = "pain recurrence"
BASE = f"/v1/studies/{ID}"


def appraise(whel, trial, *options, **risks):
    domains = [part for domain, risk in risks.items() for part in ("--domain", f"{domain}={risk}")]
    return whel.json("study", "appraise", ID, trial, *domains, *options)


def all_low(whel):
    for trial in ("Alder 2015", "Cedar 2016", "Damson 2019"):
        appraise(whel, trial, **dict.fromkeys(DOMAINS, "low"))


def findings(whel):
    return whel.json("study", "draft", ID)["summary_of_findings"]


def run_of(*tables, measure="rr"):
    fields = ("events_t", "n_t", "events_c", "n_c")
    records = [
        EffectRecord(study=str(place), **dict(zip(fields, table, strict=True))) for place, table in enumerate(tables)
    ]
    options = PoolingOptions(measure=measure)
    outcome = Outcome(name="pain", measure=measure, better="lower")
    return Run(1, "", outcome, options, False, (), (), (), "", pool(records, options))


def levels(run, risks=("low", "low"), women=100.0):
    trials = [
        Characteristics("", "", {}, StudyDesign.RCT, risk and RiskOfBias(risk), 100, None, (), "", women, False, (), "")
        for risk in risks
    ]
    return {domain.value: change.levels for domain, change in propose(run, trials, 0).lowered.items()}


def test_the_overall_risk_follows_the_worst_domain_and_may_only_be_raised(started):
    assert appraise(started, "Cedar 2016", randomisation="low: sealed envelopes")["risk_of_bias"] is None
    found = appraise(started, "Cedar 2016", **dict.fromkeys(DOMAINS[1:], "some_concerns"))
    assert (found["risk_of_bias"], found["domains"]["randomisation"]["note"]) == ("some_concerns", "sealed envelopes")
    assert "worst domain" in started.error("study", "appraise", ID, "Cedar 2016", "--risk-of-bias", "low")
    assert appraise(started, "Cedar 2016", "--risk-of-bias", "high")["risk_of_bias"] == "high"
    assert appraise(started, "Damson 2019", reporting="high")["risk_of_bias"] == "high"
    with started.client() as client:
        stale = client.post(
            f"{BASE}/appraisals", json={"reviewer": "b", "study": "Cedar 2016", "design": "rct", "seen": "none"}
        )
        assert stale.status_code == 409
        assert [row["overall"] for row in client.get(f"{BASE}/appraisals").json()["items"]] == [None, "high", "high"]


@pytest.mark.parametrize(
    ("tables", "inconsistency", "imprecision"),
    [
        ([(100, 500, 200, 500), (105, 500, 200, 500)], 0, 0),
        ([(10, 50, 25, 50), (11, 50, 24, 50)], 0, 1),  # clear, on too few events
        ([(1000, 3000, 1000, 3000), (990, 3000, 1000, 3000)], 0, 0),  # precisely nothing
        ([(10, 50, 10, 50), (9, 50, 10, 50)], 0, 2),
        ([(100, 500, 200, 500), (200, 500, 100, 500)], 2, 2),
    ],
)
def test_the_rules_propose_from_the_result(tables, inconsistency, imprecision):
    proposed = levels(run_of(*tables))
    assert (proposed["inconsistency"], proposed["imprecision"]) == (inconsistency, imprecision)


def test_the_rules_leave_to_a_person_what_they_cannot_know():
    run = run_of((100, 500, 200, 500), (10, 50, 20, 50))
    risks = [("low", "high"), ("some_concerns", "low"), ("high", "low"), ("low", None)]
    assert [levels(run, pair)["risk_of_bias"] for pair in risks] == [0, 1, 2, None]
    assert [levels(run, women=share)["indirectness"] for share in (100.0, None, 20.0)] == [None, None, 1]


@pytest.mark.parametrize(("measure", "treated"), [("rr", 0.1), ("or", 0.075 / 0.875), ("rd", 0.0)])
def test_an_absolute_effect_applies_the_measure_to_an_assumed_risk(measure, treated):
    result = run_of((100, 500, 200, 500), measure=measure).result
    assert absolute_effect(result).treated_risk == pytest.approx(0.2)
    assert absolute_effect(result, 0.2 + 1e-12).treated_risk == pytest.approx(treated, abs=1e-9)


def test_certainty_is_reported_only_while_a_person_s_rating_is_current(pooled):
    assert findings(pooled)["rows"][0][2:] == [
        "RR 0.62\n(0.52 to 0.73)",
        "495 per 1,000",
        "305 per 1,000\n(256 to 363)",
        "190 fewer per 1,000\n(239 fewer to 132 fewer)",
        "Not rated",
    ]
    rate = ("study", "certainty", ID, OUTCOME, "--lower", "indirectness=1:Old doses")
    assert "No rule can judge risk of bias" in pooled.error(*rate)
    all_low(pooled)
    assert "Give the reason" in pooled.error(*rate, "--lower", "imprecision=2")
    pooled.run(*rate, "--control-risk", 100)
    table = findings(pooled)
    assert table["rows"][0][3:5] == ["100 per 1,000\n(assumed)", "62 per 1,000\n(52 to 73)"]
    assert table["rows"][0][-1].endswith("Moderate") and "Down 1 for indirectness: Old doses." in table["note"]

    pooled.run("study", "pool", ID)
    assert pooled.json("study", "certainty", ID)["items"][0]["is_current"]
    appraise(pooled, "Alder 2015", "--outcome", OUTCOME, measurement="high")
    [result] = pooled.json("study", "certainty", ID)["items"]
    assert not result["is_current"] and result["proposal"]["lowered"]["risk_of_bias"]["levels"] == 1
    assert findings(pooled)["rows"][0][-1] == "Not rated"


def test_a_rating_from_a_stale_page_is_refused(pooled):
    all_low(pooled)
    [shown] = pooled.json("study", "certainty", ID)["items"]
    enter(pooled, "Cedar 2016", 41, 120, 62, 118)
    pooled.run("study", "pool", ID)
    asked = {"reviewer": "a", "outcome": OUTCOME, "lowered": {"indirectness": {"levels": 0}}, "basis": shown["basis"]}
    with pooled.client() as client:
        assert client.post(f"{BASE}/certainty", json=asked).status_code == 409
