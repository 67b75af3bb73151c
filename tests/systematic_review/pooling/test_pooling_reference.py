"""Every figure that metafor gives for ten published data sets, through `whel pool`."""

import csv
import json

import pytest

from systematic_review.checks import Conversions, EffectRecord, Measure, check_records

DATA_SETS = [
    "acarbose_hba1c",
    "asthma_days_off",
    "bcg_tuberculosis",
    "benfluorex_hba1c",
    "casp8_breast_cancer",
    "catheter_infection",
    "chemotherapy_survival",
    "diuretics_stillbirth",
    "passive_smoking_women",
    "stroke_length_of_stay",
]


def close(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-12)


def assert_same(ours, expected, place):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_same(ours[key], value, f"{place}.{key}")
    elif place.endswith((".p", ".q_p")):
        assert ours == pytest.approx(expected, rel=1e-7, abs=0), place
    else:
        assert ours == (None if expected is None else close(expected)), place


def by_column(result):
    """Our answer as the reference lays it out."""
    studies = result["studies"]
    columns = {
        part: {key: [study[part][key] for study in studies] for key in studies[0][part]}
        for part in ("leave_one_out", "baujat")
    }
    return result | columns | {"weights_percent": [study["weight_percent"] for study in studies]}


@pytest.mark.parametrize("name", DATA_SETS)
def test_every_figure_agrees_with_metafor(whel, reference_data, name):
    folder = reference_data / "metafor"
    for analysis in json.loads((folder / f"{name}.expected.json").read_text())["analyses"]:
        command = ["pool", folder / f"{name}.csv", "--measure", analysis["measure"]]
        command += ["--drop-double-zeros"] * (analysis["double_zeros"] == "dropped")
        for model, expected in analysis["models"].items():
            result = whel.json(*command, "--model", model)
            assert_same(by_column(result), expected, f"{analysis['measure']}.{model}")
        assert (result["k"], result["scale"]) == (analysis["k"], analysis["scale"])
        assert [study["study"] for study in result["studies"]] == analysis["studies"]["study"]
        assert [study["estimate"] for study in result["studies"]] == close(analysis["studies"]["yi"])
        assert [study["se"] ** 2 for study in result["studies"]] == close(analysis["studies"]["vi"])
        assert_same(result["egger"], analysis["egger"], "egger")
        for variant, expected in (analysis["mantel_haenszel"] or {}).items():
            flags = ["--mh-correction"] * (variant == "corrected")
            assert_same(whel.json(*command, "--model", "mh", *flags), expected, variant)


def rows(reference_data, name):
    with (reference_data / "metafor" / name).open() as file:
        found = list(csv.DictReader(file))
    assert found
    return found


def filled_in(row, columns, suffixes, measure, **conversions):
    numbers = {column + suffix: float(row[column]) for column in columns for suffix in suffixes if row[column]}
    level = {"level": float(row["level"])} if row.get("level") else {}
    record = EffectRecord(study="A", **numbers, **level)
    return check_records([record], measure, Conversions(**conversions))[0].values


def test_means_and_sds_from_quantiles_agree_with_metafor(reference_data):
    methods = {"hozo2005": "hozo", "wan2014": "wan", "luo/wan/shi": "luo"}
    for row in rows(reference_data, "sd_from_quantiles.csv"):
        columns = ["n", "min", "q1", "median", "q3", "max"]
        values = filled_in(row, columns, ["_t", "_c"], Measure.MD, quantiles=methods[row["method"]])
        assert [values["mean_t"], values["sd_c"]] == close([float(row["mean"]), float(row["sd"])]), row


def test_sds_from_errors_and_intervals_agree_with_metafor(reference_data):
    for row in rows(reference_data, "sd_from_se_or_ci.csv"):
        columns = ["n", "se"] if row["given"] == "se" else ["n", "ci_low", "ci_high"]
        values = filled_in(row, columns, ["_t"], Measure.MD, arm_ci="normal" if row["given"] == "ci_normal" else "t")
        assert [values["se_t"], values["sd_t"]] == close([float(row["se"]), float(row["sd"])]), row


@pytest.mark.parametrize("name", ["se_from_ratio_ci.csv", "passive_smoking_women.csv"])
def test_log_effects_from_ratios_agree_with_metafor(reference_data, name):
    for row in rows(reference_data, name):
        values = filled_in(row, ["ratio", "ci_low", "ci_high"], [""], Measure.OR)
        assert [values["yi"], values["se"]] == close([float(row["estimate"]), float(row["se"])]), row
