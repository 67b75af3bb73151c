import pytest

from tests.claim_servers import claim_world


@pytest.fixture
def world():
    with claim_world() as world:
        yield world


@pytest.fixture
def whel(whel, world):
    """With nothing built."""
    return whel.with_env(**world.env)


@pytest.fixture
def built(example, world, tmp_path):
    return example.copy(tmp_path / "built").with_env(**world.env)
