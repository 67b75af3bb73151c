"""The math checks, on records as papers report them."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtri, stdtrit

from systematic_review.checks import Conversions, EffectRecord, Measure, check_records

COUNTS = {"events_t": 10, "n_t": 100, "events_c": 20, "n_c": 80}
MEANS = {"mean_t": 5.1, "sd_t": 2.2, "n_t": 25, "mean_c": 6.3, "sd_c": 2.4, "n_c": 30}
RATIO = {"ratio": 0.72, "ci_low": 0.58, "ci_high": 0.89}
RANGE = {"mean_t": None, "sd_t": None, "min_t": 1, "median_t": 5, "max_t": 10}
QUARTILES = {"mean_t": None, "sd_t": None, "q1_t": 4, "median_t": 5, "q3_t": 6.5}
FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "gamma": math.gamma, "round": round, "qnorm": ndtri}
FUNCTIONS["qt"] = lambda p, df: stdtrit(df, p)


def check(measure, *rows, **conversions):
    records = [EffectRecord(**{"study": "A"} | row) for row in rows]
    return check_records(records, Measure(measure), Conversions(**conversions))


def found(record):
    return [(finding.severity, finding.problem) for finding in record.findings]


@pytest.mark.parametrize("method", ["luo", "wan", "hozo"])
@pytest.mark.parametrize(
    ("measure", "row"),
    [
        ("rr", COUNTS),
        ("or", COUNTS | {"events_t": 0, "events_c": 3}),
        ("rd", COUNTS | {"events_c": None, "percent_c": 26.3}),
        ("rr", COUNTS | {"percent_t": 10, "ratio": 0.4}),
        ("smd", MEANS | {"sd_t": None, "se_t": 0.44}),
        ("md", MEANS | {"sd_c": None, "mean_c": None, "ci_low_c": 5.4, "ci_high_c": 7.2, "level": 0.9}),
        ("md", MEANS | RANGE),
        ("md", MEANS | RANGE | {"n_t": 12}),
        ("md", MEANS | RANGE | {"n_t": 90}),
        ("md", MEANS | QUARTILES),
        ("smd", MEANS | RANGE | QUARTILES),
        ("hr", RATIO),
        ("hr", {"estimate": -0.33, "ci_low": -0.54, "ci_high": -0.12}),
        ("hr", {"estimate": 0.69, "se": 0.2, "ci_low": 0.3, "ci_high": 1.08}),
        ("md", {"estimate": -1.2, "ci_low": -2.1, "ci_high": -0.3}),
        ("ratio", {"estimate": 0.2, "variance": 0.04}),
    ],
)
def test_each_formula_with_its_inputs_gives_its_value(measure, row, method):
    (record,) = check(measure, row, quantiles=method)
    assert record.valid and not record.findings
    assert [step.value for step in record.derivations[-2:]] == [record.effect.estimate, record.effect.variance]
    for step in record.derivations:
        assert eval(step.formula.replace("^", "**"), FUNCTIONS | step.inputs) == pytest.approx(step.value), step


@given(st.integers(1, 900).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_a_printed_percentage_gives_back_its_count(arm):
    events, n = arm
    (record,) = check("rr", COUNTS | {"events_t": None, "n_t": n, "percent_t": round(100 * events / n, 1)})
    assert (record.valid, record.values["events_t"]) == (True, events)


@pytest.mark.parametrize(
    ("measure", "row", "problem", "words"),
    [
        ("rr", COUNTS | {"events_t": 101}, "impossible_value", "events_t (101) is more than n_t (100)"),
        ("rr", COUNTS | {"events_c": -1}, "impossible_value", "events_c (-1) is negative"),
        ("rr", COUNTS | {"events_t": 10.5}, "impossible_value", "whole number"),
        ("rr", COUNTS | {"events_t": 0, "n_t": 0}, "impossible_value", "n_t (0) must be 1 or more"),
        ("rr", COUNTS | {"percent_t": 120}, "impossible_value", "from 0 to 100"),
        ("rr", COUNTS | {"percent_t": 14}, "inconsistent_values", "is 10%, not percent_t (14)"),
        ("rr", COUNTS | {"events_c": None, "percent_c": 25.6}, "inconsistent_values", "No count out of n_c (80)"),
        ("rr", COUNTS | {"n_c": None}, "missing_value", "RR needs n_c"),
        ("md", MEANS | {"sd_c": 0}, "impossible_value", "sd_c (0) must be above 0"),
        ("md", MEANS | {"sd_c": None}, "missing_value", "MD needs sd_c"),
        ("md", MEANS | {"se_t": 2.2}, "inconsistent_values", "give an SD of 11"),
        ("md", MEANS | {"min_t": 6, "max_t": 9}, "inconsistent_values", "outside its range"),
        ("md", MEANS | QUARTILES | {"q1_t": 5.5}, "impossible_value", "q1_t (5.5) is above median_t (5)"),
        ("md", MEANS | QUARTILES | {"q1_t": 5, "q3_t": 5}, "impossible_value", "no spread"),
        ("smd", MEANS | {"n_t": 1}, "impossible_value", "2 or more"),
        ("hr", COUNTS, "missing_value", "HR needs ratio"),
        ("hr", {"ratio": 0.7}, "missing_value", "no precision"),
        ("hr", RATIO | {"ratio": 0.95}, "inconsistent_values", "outside its interval"),
        ("hr", RATIO | {"ci_low": 0.89, "ci_high": 0.58}, "impossible_value", "must rise"),
        ("hr", RATIO | {"ci_low": 0}, "impossible_value", "above 0 for a ratio"),
        ("hr", RATIO | {"level": 5}, "impossible_value", "no confidence level"),
        ("hr", RATIO | {"se": 0.42}, "inconsistent_values", "gives an SE of 0.1092"),
        ("hr", RATIO | {"estimate": 0.72}, "inconsistent_values", "natural logarithm of ratio"),
        ("hr", RATIO | {"ratio": None, "estimate": 0.72}, "ambiguous_scale", "under 'ratio'"),
        ("hr", RATIO | {"ratio": None, "estimate": 0.72, "se": 0.11}, "ambiguous_scale", "under 'ratio'"),
        ("rd", {"estimate": -12, "se": 0.2}, "impossible_value", "percentage points"),
        ("rr", COUNTS | {"study": "Total (95% CI)"}, "summary_row", "summary of other rows"),
        ("rr", COUNTS | {"ratio": 2.5}, "suspected_arm_swap", "when swapped"),
        ("md", MEANS | {"estimate": 1.2}, "suspected_arm_swap", "when swapped"),
        ("rr", COUNTS | {"percent_t": 25, "percent_c": 10}, "suspected_arm_swap", "other arm's percentage"),
        ("rr", COUNTS | {"arm_t": "Placebo group", "arm_c": "Metformin"}, "suspected_arm_swap", "'Placebo group'"),
    ],
)
def test_a_broken_record_is_invalid_with_its_reason(measure, row, problem, words):
    (record,) = check(measure, row)
    assert (record.valid, found(record)) == (False, [("error", problem)])
    assert words in record.findings[0].message


@pytest.mark.parametrize(
    ("measure", "row", "problem"),
    [
        ("rr", COUNTS | {"ratio": 0.75}, "inconsistent_values"),
        ("rr", COUNTS | {"events_t": None, "percent_t": 12, "n_t": 5000}, "inexact_events"),
        ("rr", COUNTS | {"events_t": None, "percent_t": 0.8, "n_t": 250}, "ambiguous_scale"),
        ("hr", COUNTS | {"ratio": 2.4, "ci_low": 1.2, "ci_high": 4.8}, "suspected_arm_swap"),
        ("hr", RATIO | {"ci_high": 1.89}, "asymmetric_interval"),
        ("hr", {"ratio": 72, "se": 0.1}, "implausible_effect"),
        ("hr", {"ratio": 1.1, "se": 2}, "wide_interval"),
        ("smd", MEANS | {"sd_t": 0.3, "sd_c": 0.3}, "implausible_effect"),
        ("md", MEANS | {"sd_t": 0.44}, "unequal_spread"),
        ("md", MEANS | RANGE | {"max_t": 90, "sd_t": 2}, "skewed_data"),
    ],
)
def test_a_doubtful_record_stays_valid_with_a_warning(measure, row, problem):
    (record,) = check(measure, row)
    assert (record.valid, found(record)) == (True, [("warning", problem)])


@pytest.mark.parametrize("names", [{"arm_t": "Metformin + placebo"}, {"arm_t": "Placebo", "arm_c": "No treatment"}])
def test_a_placebo_can_belong_in_the_treatment_arm(names):
    assert found(check("rr", COUNTS | names)[0]) == []


def test_one_hazard_ratio_under_two_outcomes_fails_in_both():
    records = check(
        "hr",
        RATIO | {"outcome": "Relapse"},
        RATIO | {"outcome": "Death", "study": "a"},
        RATIO | {"outcome": "Surgery", "ci_low": 0.5, "ci_high": 1.04},
        RATIO | {"outcome": "Death", "study": "B"},
    )
    assert [found(record) for record in records] == [[("error", "repeated_across_outcomes")]] * 2 + [[], []]
    assert all(record.valid for record in check("rr", COUNTS | {"outcome": "Rash"}, COUNTS | {"outcome": "Nausea"}))


def test_a_copied_row_fails_and_a_further_arm_is_doubted():
    records = check("rr", COUNTS, COUNTS, COUNTS | {"events_t": 12})
    assert [found(record) for record in records] == [
        [],
        [("error", "duplicate_study")],
        [("warning", "duplicate_study")],
    ]


def test_arm_sizes_reversed_in_one_outcome_are_doubted():
    reverse = COUNTS | {"outcome": "C", "n_t": 80, "n_c": 100}
    records = check("rr", COUNTS | {"outcome": "A"}, COUNTS | {"outcome": "B"}, reverse)
    assert [found(record) for record in records] == [[], [], [("warning", "suspected_arm_swap")]]


def test_a_lone_mirror_image_is_doubted_but_never_left_out():
    rows = [{"study": f"S{i}", "estimate": y, "se": 0.1} for i, y in enumerate([-0.5, -0.6, -0.4, -0.55, 0.5])]
    assert [found(record) for record in check("hr", *rows)] == [[]] * 4 + [[("warning", "suspected_arm_swap")]]


def test_a_column_of_ratios_under_estimate_is_doubted():
    rows = [{"study": f"S{i}", "estimate": y, "se": 0.2} for i, y in enumerate([0.8, 1.1, 0.7])]
    assert found(check("hr", *rows)[0]) == [("warning", "ambiguous_scale")]
    assert found(check("md", *rows)[0]) == []
