"""Fixtures that the whole suite shares."""

import os
from functools import cache
from pathlib import Path

import pytest
import typer.main
from filelock import FileLock
from hypothesis import settings

from scripts.local_neo4j import LocalNeo4j, missing_programs
from tests.harness import ROOT, Whel, unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

REFERENCE_DATA = Path(os.environ.get("WHEL_REFERENCE_DATA", ROOT.parent / "shared" / "data")).absolute()


@pytest.fixture(scope="session", autouse=True)
def _clean_environment():
    """No test sees the developer's own workspace, servers or keys."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("WHEL_", "ANTHROPIC_", "OPENAI_"))]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _commands_built_once():
    """Typer builds every command anew for each run, which takes longer than most commands do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typer.main, "get_command", cache(typer.main.get_command))
        yield


@pytest.fixture(scope="session")
def reference_data():
    if not (REFERENCE_DATA / "sources").is_dir():
        unavailable(f"no reference data in {REFERENCE_DATA}; set WHEL_REFERENCE_DATA")
    return REFERENCE_DATA


@pytest.fixture
def whel(tmp_path):
    """The product with an empty workspace."""
    return Whel(tmp_path / "home")


@pytest.fixture(scope="session")
def corpus(reference_data, tmp_path_factory):
    """The product built from the reference sources and Whel's corpus. Shared: `.copy()` it before writing."""
    return _from_reference(reference_data, "corpus-snapshot.json", tmp_path_factory)


@pytest.fixture(scope="session")
def substrate(reference_data, tmp_path_factory):
    """As `corpus`, from Whel's substrate folder."""
    return _from_reference(reference_data, "substrate", tmp_path_factory)


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The product built from the shipped example. Shared: `.copy()` it before writing."""
    return _built(tmp_path_factory, "example", "--example")


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    """A real Neo4j. Mark its tests `xdist_group("neo4j")`, so that one server does for all."""
    if missing := missing_programs():
        unavailable(f"Neo4j needs {' and '.join(missing)}")
    server = LocalNeo4j(tmp_path_factory.mktemp("neo4j"))
    server.start()
    yield server
    server.stop()


def _from_reference(data, signals, tmp_path_factory):
    return _built(tmp_path_factory, signals, "--sources", data / "sources", "--signals", data / "whel" / signals)


def _built(tmp_path_factory, name, *options):
    """Built once, by whichever worker asks first."""
    base = tmp_path_factory.getbasetemp()
    folder = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    built = Whel(folder / f"built-{name}")
    with FileLock(folder / f"built-{name}.lock"):
        if not (built.home / "CURRENT").exists():
            built.run("build", *options)
    return built
