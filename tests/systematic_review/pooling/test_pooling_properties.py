"""What must hold of any meta-analysis."""

import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic_core import to_json

from domain.errors import InputError
from systematic_review.checks import EffectRecord, Measure
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.pooling import Model, PoolingOptions, pool

MODELS = st.sampled_from(["fixed", "dl", "reml", "pm"])
EFFECT = st.tuples(st.integers(-3000, 3000).map(lambda y: y / 100), st.floats(-3, 3).map(math.exp))
EFFECTS = st.lists(EFFECT, min_size=2, max_size=8)
ARM = st.integers(1, 60).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def pooled(effects, model):
    records = [EffectRecord(study=f"S{i}", estimate=y, se=se) for i, (y, se) in enumerate(effects)]
    return pool(records, PoolingOptions(measure="md", model=model))


def restricted_likelihood(effects, tau2):
    y, se = np.array(effects).T
    w = 1 / (se**2 + np.atleast_1d(tau2)[:, None])
    mean = (w * y).sum(1) / w.sum(1)
    return (np.log(w).sum(1) - np.log(w.sum(1)) - (w * (y - mean[:, None]) ** 2).sum(1)) / 2


@given(EFFECTS)
@example([(0, 0.05), (0, 0.05), (0, 0.05), (9, 2), (-9, 2)])
@example([(0, 0.05), (0.3, 0.05), (0.1, 0.05), (25, 5), (-20, 5)])
def test_reml_is_the_highest_peak(effects):
    grid = np.append(0, np.geomspace(1e-6, 1e5, 4000))
    best = restricted_likelihood(effects, grid).max()
    assert restricted_likelihood(effects, pooled(effects, "reml").tau2)[0] >= best - 1e-9


@given(EFFECTS)
def test_paule_mandel_brings_q_to_its_degrees_of_freedom(effects):
    result = pooled(effects, "pm")
    q = sum((y - result.estimate) ** 2 / (se**2 + result.tau2) for y, se in effects)
    assert q == pytest.approx(min(result.q, result.q_df))


@given(EFFECTS, MODELS, st.sampled_from([-1e-6, -1, 1e6]), st.integers(-1000, 1000))
def test_order_and_units_do_not_matter(effects, model, scale, shift):
    plain = pooled(effects, model)
    other = pooled([(scale * (y + shift), abs(scale) * se) for y, se in reversed(effects)], model)
    assert [other.estimate / scale - shift, other.se / abs(scale), other.tau2 / scale**2, other.i2] == pytest.approx(
        [plain.estimate, plain.se, plain.tau2, plain.i2], rel=1e-6, abs=1e-6
    )


@given(EFFECTS, MODELS)
def test_the_result_is_a_weighted_mean_and_leaving_out_is_refitting(effects, model):
    result = pooled(effects, model)
    assert sum(study.weight_percent for study in result.studies) == pytest.approx(100)
    assert sum(s.weight_percent * s.estimate for s in result.studies) / 100 == pytest.approx(result.estimate, abs=1e-9)
    rest, without = pooled(effects[1:], model), result.studies[0].leave_one_out
    assert (without.estimate, without.se, without.tau2) == (rest.estimate, rest.se, rest.tau2)


@given(
    st.lists(st.tuples(ARM, ARM), min_size=1, max_size=6), st.sampled_from(["rr", "or", "rd"]), st.sampled_from(Model)
)
def test_swapping_every_arm_mirrors_the_result(tables, measure, model):
    def analyse(order):
        names = ("events_t", "n_t", "events_c", "n_c")
        rows = [dict(zip(names, sum(table[::order], ()), strict=True)) for table in tables]
        options = PoolingOptions(measure=measure, model=model, mh_correction=model is Model.MH)
        return pool([EffectRecord(study=f"S{i}", **row) for i, row in enumerate(rows)], options)

    plain, swapped = analyse(1), analyse(-1)
    assert [-swapped.estimate, swapped.se, swapped.q] == pytest.approx([plain.estimate, plain.se, plain.q], abs=1e-9)


ODD = st.sampled_from([0, -1, 0.5, 1, 2, 7, 50, 100, 1e-9, 1e-50, 5e-324, 1e12, -1e12, 1e300])
SOUND = {"n_t": 50, "n_c": 40, "events_t": 5, "events_c": 8, "mean_t": 3, "mean_c": 4, "sd_t": 1, "sd_c": 2}
SOUND |= {"estimate": -0.5, "se": 0.3}


@st.composite
def damaged(draw):
    numbers = SOUND | draw(st.dictionaries(st.sampled_from(list(SOUND)), st.none() | ODD, max_size=4))
    return numbers | draw(st.dictionaries(st.sampled_from(NUMBER_FIELDS), ODD, max_size=8))


@pytest.mark.filterwarnings("error")
@given(st.lists(damaged(), min_size=1, max_size=4), st.sampled_from(Measure), st.sampled_from(Model), st.booleans())
def test_any_numbers_give_finite_figures_or_a_reason(rows, measure, model, include_invalid):
    records = [EffectRecord(study=f"S{i}", **row) for i, row in enumerate(rows)]
    try:
        result = pool(records, PoolingOptions(measure=measure, model=model, include_invalid=include_invalid))
    except InputError as error:
        assert str(error).startswith(("No study can be pooled", "Mantel-Haenszel"))
        return
    assert b"NaN" not in to_json(result) and b"Infinity" not in to_json(result)
    assert sorted(each.record for each in result.studies + result.excluded) == list(range(len(rows)))
    assert all(each.detail for each in result.excluded)
