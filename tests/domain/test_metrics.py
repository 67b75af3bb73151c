import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.metrics import Confusion, wilson_interval


def test_rates_follow_from_the_counts():
    confusion = Confusion.of([(True, True)] * 6 + [(True, False)] * 2 + [(False, True)] * 4 + [(False, False)] * 8)
    assert (confusion.total, confusion.precision.value, confusion.recall.value) == (20, 0.75, 0.6)
    assert confusion.balanced_accuracy == pytest.approx(0.7)


def test_a_rate_without_cases_is_unknown():
    confusion = Confusion.of([(False, False)])
    assert (confusion.precision.value, confusion.balanced_accuracy, str(confusion.recall)) == (None, None, "no cases")


def test_wilson_interval_matches_a_worked_value():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@given(st.integers(0, 10_000), st.integers(1, 10_000))
def test_the_interval_holds_the_estimate(misses, hits):
    low, high = wilson_interval(hits, hits + misses)
    assert 0 <= low <= hits / (hits + misses) <= high <= 1
