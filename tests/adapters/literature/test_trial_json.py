"""Participants by sex, from the baseline table of an invented trial record."""

import pytest

from adapters.literature.trial_json import parse_trials
from domain.errors import InputError
from domain.publications import BaselineSex

MEASURE = "Sex: Female, Male"
ARMS_AND_TOTAL = ("Drug", "Placebo", "Total")
BOTH_SEXES = (("Female", [30, 28, 58]), ("Male", [10, 12, 22]))


def baseline_sex(columns=ARMS_AND_TOTAL, rows=BOTH_SEXES, unit="Participants"):
    groups = [{"id": f"BG{number:03}", "title": title} for number, title in enumerate(columns)]
    categories = [
        {
            "title": sex,
            "measurements": [
                {"groupId": group["id"], "value": str(count)} for group, count in zip(groups, counts, strict=True)
            ],
        }
        for sex, counts in rows
    ]
    measure = {"title": MEASURE, "unitOfMeasure": unit, "classes": [{"categories": categories}]}
    record = {
        "protocolSection": {"identificationModule": {"nctId": "NCT09000002"}},
        "resultsSection": {"baselineCharacteristicsModule": {"groups": groups, "measures": [measure]}},
    }
    (trial,) = parse_trials({"studies": [record]})
    return trial.baseline_sex


def test_the_total_column_is_read_and_not_added_to_the_arms():
    assert baseline_sex() == BaselineSex(MEASURE, female=58, male=22)


def test_a_single_arm_is_its_own_total_and_a_missing_sex_is_not_zero():
    found = baseline_sex(columns=["Drug"], rows=[("Women", [40]), ("Not stated", [2])])
    assert found == BaselineSex(MEASURE, female=40, male=None, other=2)


@pytest.mark.parametrize(
    "table",
    [
        pytest.param({"columns": ("Low dose", "High dose", "Placebo")}, id="no total column"),
        pytest.param({"unit": "percentage of participants"}, id="percentages"),
        pytest.param({"unit": "eyes"}, id="not people"),
        pytest.param({"rows": [*BOTH_SEXES, ("Female", [25, 24, 49])]}, id="a sex listed twice"),
        pytest.param({"rows": [("Female", ["NA", "NA", "NA"])]}, id="no number"),
    ],
)
def test_a_table_that_could_mislead_gives_no_count(table):
    assert baseline_sex(**table) is None


def test_a_record_without_its_id_is_refused_by_the_missing_field():
    with pytest.raises(InputError, match="nctId"):
        parse_trials({"protocolSection": {"identificationModule": {"briefTitle": "A trial"}}})
