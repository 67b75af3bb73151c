"""Means, percentages and ratios, read by rule from the posted results of an invented trial."""

import pytest

from tests.systematic_review.synthesis.reviews import ID, NCT, include, registration

PLACEBO = "OG000"
DANAZOL = "OG001"
SIZES = {"n_t": 200, "n_c": 200}


def extracted(whel, measure, *, treated, control, **posted_fields):
    """The review's one cell, after the trial posts "Pelvic Pain" with these cells and fields."""
    record = registration()
    (posted,) = record["resultsSection"]["outcomeMeasuresModule"]["outcomeMeasures"]
    cells = [{"groupId": PLACEBO, **control}, {"groupId": DANAZOL, **treated}]
    posted.update(title="Pelvic Pain", classes=[{"categories": [{"measurements": cells}]}], **posted_fields)
    whel.run("study", "new", "--id", ID, "--population", "endometriosis", "--intervention", "danazol")
    include(whel, ID, registrations=[record])
    whel.run("study", "outcome", ID, "pelvic pain", "--measure", measure, "--better", "lower")
    whel.run("study", "extract", ID)
    return whel.json("study", "matrix", ID, NCT)["cells"][0]


def numbers(cell):
    return {value["field"]: value["value"] for value in cell["chosen"]["extraction"]["values"]}


@pytest.mark.parametrize(("dispersion", "field"), [("Standard Deviation", "sd"), ("STANDARD_ERROR", "se")])
def test_a_standard_error_is_not_taken_for_a_standard_deviation(whel, dispersion, field):
    cell = extracted(
        whel,
        "md",
        treated={"value": "-3.4", "spread": "2.1"},
        control={"value": "-1.2", "spread": "2.3"},
        paramType="MEAN",
        dispersionType=dispersion,
        unitOfMeasure="units on a scale",
    )
    assert numbers(cell) == {"mean_t": -3.4, f"{field}_t": 2.1, "mean_c": -1.2, f"{field}_c": 2.3, **SIZES}


@pytest.mark.parametrize(("dispersion", "level"), [("90% Confidence Interval", 90), ("CONFIDENCE_975", 97.5)])
def test_an_interval_keeps_its_level(whel, dispersion, level):
    cell = extracted(
        whel,
        "md",
        treated={"value": "-3.4", "lowerLimit": "-3.7", "upperLimit": "-3.1"},
        control={"value": "-1.2", "lowerLimit": "-1.5", "upperLimit": "-0.9"},
        paramType="MEAN",
        dispersionType=dispersion,
        unitOfMeasure="units on a scale",
    )
    assert numbers(cell).items() >= {"level": level, "ci_low_t": -3.7, "ci_high_c": -0.9}.items()


def test_a_percentage_is_not_taken_for_a_count(whel):
    cell = extracted(
        whel,
        "rr",
        treated={"value": "30"},
        control={"value": "50"},
        paramType="NUMBER",
        unitOfMeasure="percentage of participants",
    )
    assert numbers(cell) == {"percent_t": 30, "percent_c": 50, **SIZES}


def test_a_rate_gives_no_risk_ratio_and_says_why(whel):
    cell = extracted(
        whel,
        "rr",
        treated={"value": "30"},
        control={"value": "50"},
        paramType="NUMBER",
        unitOfMeasure="events per 100 patient-years",
    )
    assert cell["status"] == "empty"
    assert "events per 100 patient-years" in " ".join(cell["notes"])


def test_a_posted_ratio_goes_to_a_person_since_its_reference_arm_is_unstated(whel):
    analysis = {
        "groupIds": [PLACEBO, DANAZOL],
        "paramType": "Hazard Ratio (HR)",
        "paramValue": "0.60",
        "ciPctValue": "95",
        "ciLowerLimit": "0.45",
        "ciUpperLimit": "0.80",
    }
    cell = extracted(
        whel,
        "hr",
        treated={"value": "14"},
        control={"value": "9"},
        paramType="MEDIAN",
        unitOfMeasure="months",
        analyses=[analysis],
    )
    assert cell["status"] == "needs_review"
    assert numbers(cell) == {"ratio": 0.6, "ci_low": 0.45, "ci_high": 0.8, "level": 95}
