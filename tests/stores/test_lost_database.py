"""An emptied, deleted or replaced whel.sqlite is seen."""

import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from stores.database import ID_FILE
from stores.workspace import Workspace
from tests.harness import ROOT, Whel


def other_database(path):
    other = Workspace(path.parent.parent / "other")
    other.shelf("any").put("key", 1)
    shutil.copy(other.database.path, path)


LOSSES = {"emptied": lambda path: path.write_bytes(b""), "missing": lambda path: path.unlink()}


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(ROOT / "tests/release/0.1.0/workspace.zip") as archive:
        archive.extractall(tmp_path / "home")
    return Whel(tmp_path / "home")


@pytest.mark.parametrize(("said", "lose"), [*LOSSES.items(), ("replaced", other_database)])
def test_nothing_goes_on_after_a_loss(example, tmp_path, said, lose):
    whel = example.copy(tmp_path / "home")
    lose(whel.home / "whel.sqlite")
    for command in (("build", "--example"), ("backup", tmp_path / "backup.zip"), ("queue", "list")):
        message = whel.error(*command)
        assert said in message
        assert "whel adopt-database" in message
    assert whel.run("doctor", check=False).code != 0
    whel.run("adopt-database")
    whel.run("queue", "list")


@pytest.mark.parametrize("said", LOSSES)
def test_a_loss_is_seen_in_a_workspace_that_the_first_release_left(released, said):
    LOSSES[said](released.home / "whel.sqlite")
    assert said in released.error("queue", "list")


def test_a_database_that_was_made_anew_is_seen_and_its_decisions_on_names_are_recovered(whel, tmp_path):
    whel.run("queue", "reject", "zorba", "quilla", "--topic", "drug_name")
    (tmp_path / "names.tsv").write_text("subject_label\tpredicate_id\tobject_id\nmet\tskos:exactMatch\tCHEMBL1431\n")
    whel.run("queue", "import", tmp_path / "names.tsv")
    whel.run("build", "--example")
    other_database(whel.home / "whel.sqlite")
    (whel.home / ID_FILE).unlink()  # the first release kept none
    assert "that the live graph was built with" in whel.error("build", "--example")
    assert "that the live graph was built with" in whel.error("backup", tmp_path / "backup.zip")
    assert whel.json("adopt-database")["recovered_decisions"] == 3
    with whel.client() as client:
        recovered = [client.get(f"/v1/review?status={status}").json()["total"] for status in ("rejected", "overridden")]
        assert recovered == [2, 1]
        assert client.get("/v1/review/pending").json()["total"] == 0
        assert "recovered from the graph" in client.get("/review?status=all").text


def test_a_database_that_was_made_anew_is_seen_by_the_names_that_were_queued(whel, tmp_path):
    (tmp_path / "signals.csv").write_text("drug,condition\nzorba,pcos\n")
    whel.run("build", "--example", "--signals", tmp_path / "signals.csv")
    other_database(whel.home / "whel.sqlite")
    (whel.home / ID_FILE).unlink()
    assert "'zorba'" in whel.error("backup", tmp_path / "backup.zip")
    whel.run("adopt-database")
    whel.run("backup", tmp_path / "backup.zip")


def test_many_can_begin_a_workspace_at_once(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: Workspace(tmp_path).shelf("any").put(str(number), number), range(8)))
    assert len(Workspace(tmp_path).shelf("any").all()) == 8
