import pytest

from tests.harness import loopback
from tests.systematic_review.stages.library import Catalogue


@pytest.fixture
def blank(whel):
    """A review `r` with a question and nothing more."""
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    return whel.with_env(WHEL_REVIEWER="one")


@pytest.fixture
def catalogue():
    server = Catalogue()
    with loopback(server.respond) as server.url:
        yield server


@pytest.fixture
def online(blank, catalogue):
    return blank.with_env(**catalogue.env)
