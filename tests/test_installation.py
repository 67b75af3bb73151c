"""Installed outside the checkout, and described for Docker."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer
import yaml

from graph_service.cli.main import app
from graph_service.operation.settings_catalogue import SETTING_GROUPS, variables_of
from knowledge_graph.editable_files import FILE_NAMES
from tests import harness
from tests.harness import ROOT

UV = Path(sys.executable).with_name("uv")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__pycache__", "data"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *step, cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_serves_the_example(origin, repository, whel, tmp_path, monkeypatch):
    if origin == "wheel":
        run(UV, "build", "--out-dir", tmp_path / "dist", repository)
        (requirement,) = (tmp_path / "dist").glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    scripts = tmp_path / "venv" / "bin"
    run(UV, "venv", "--python", sys.executable, scripts.parent)
    run(UV, "pip", "install", "--python", scripts / "python", "--constraints", ROOT / "constraints.txt", requirement)
    monkeypatch.setattr(harness, "WHEL", scripts / "whel")
    monkeypatch.chdir(tmp_path)
    with whel.serving("--example") as client:
        answer = client.get("/v1/support", params={"drug": "danazol", "condition": "endometriosis"}).json()
    assert answer["summary"] == "Graph supports, via AR, PGR"


def test_help_imports_nothing_heavy():
    imports = subprocess.run(
        [harness.WHEL, "--help"], env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}, capture_output=True, text=True
    ).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {
        "pydantic",
        "fastapi",
        "pyarrow",
        "numpy",
        "neo4j",
        "ladybug",
        "kglite",
        "biocypher",
        "anthropic",
    }


def test_compose_has_no_default_secret_and_publishes_on_loopback_alone():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    for service in services.values():
        secrets = [v for name, v in service["environment"].items() if name.endswith(("AUTH", "PASSWORD", "_TOKEN"))]
        assert secrets
        assert all(":?" in value for value in secrets)
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))
    assert services["api"]["depends_on"]["build"]["condition"] == "service_completed_successfully"


def test_help_lists_every_command(whel):
    listed = {line.split()[0] for line in whel.run("--help").stdout.splitlines() if line.strip()}
    unlisted = set(typer.main.get_command(app).commands) - listed
    assert unlisted == {"review"}  # the released name of `queue`


@pytest.mark.parametrize("name", ["validation.py", "domain.py"])
def test_a_users_file_that_hides_a_package_is_named(name, tmp_path):
    (tmp_path / name).write_text("")
    (tmp_path / "analysis.py").write_text("import whel")
    done = subprocess.run([sys.executable, tmp_path / "analysis.py"], capture_output=True, text=True, check=False)
    assert f"{tmp_path / name} is in the way" in done.stderr


def test_compose_passes_on_the_settings_and_keeps_a_real_graph():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services["build"]["command"] == "build ${WHEL_BUILD_OPTIONS:---example --if-empty}"
    variables = {variable for group in SETTING_GROUPS for variable in variables_of(group)}
    passed_on = set(services["api"]["environment"])
    assert passed_on <= variables
    assert {name for name in variables - passed_on if not name.endswith("_URL")} == {
        "WHEL_HOME",
        "WHEL_NEO4J_DATABASE",
        "WHEL_NEO4J_RETRY_SECONDS",
    }


def test_every_editable_file_is_packed_into_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]) == set(FILE_NAMES)
