from functools import cache

import pytest
import typer.main

from tests.graph_service.studies.library import Catalogue
from tests.harness import loopback

_command_of = cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def _commands_built_once(monkeypatch):
    """Typer builds every command anew for each run, which takes longer than most of these commands."""
    monkeypatch.setattr(typer.main, "get_command", _command_of)


@pytest.fixture
def blank(whel):
    """A review `r` with a question and nothing more."""
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    return whel.with_env(WHEL_REVIEWER="one")


@pytest.fixture
def catalogue(reference_data):
    server = Catalogue(reference_data)
    with loopback(server.respond) as server.url:
        yield server


@pytest.fixture
def online(blank, catalogue):
    return blank.with_env(**catalogue.env)
