import pytest

from tests.systematic_review.synthesis.reviews import pooled_without_a_model, start


@pytest.fixture
def started(example, tmp_path):
    return start(example.copy(tmp_path / "home"))


@pytest.fixture
def pooled(started):
    return pooled_without_a_model(started)
