"""Backups and restores, and the damage that they must not pass on."""

import hashlib
import json
import os
import resource
import signal
import subprocess
import sys
import zipfile

import pytest


@pytest.fixture(scope="module")
def saved(example, tmp_path_factory):
    """A workspace with a decision in it, and its backup."""
    folder = tmp_path_factory.mktemp("saved")
    whel = example.copy(folder / "home")
    whel.run("review", "reject", whel.json("review", "list")["items"][0]["id"], "--reviewer", "r1")
    whel.run("backup", folder / "backup.zip")
    return whel, folder / "backup.zip"


def test_backup_and_restore_round_trip(saved, whel):
    original, backup = saved
    whel.run("restore", backup)
    for command in (["signals"], ["stats"], ["review", "list", "--status", "rejected"]):
        assert whel.json(*command) == original.json(*command)
    assert whel.json("review", "list", "--status", "rejected")["total"] == 1
    assert "is not empty" in whel.error("restore", backup)
    assert "exists" in whel.error("backup", backup)


def rewritten(source, destination, change):
    with zipfile.ZipFile(source) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    change(files)
    with zipfile.ZipFile(destination, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def relisted(**fields):
    return lambda files: files.update({"backup.json": json.dumps(json.loads(files["backup.json"]) | fields)})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda files: files.update({"CURRENT": b"0"}), "CURRENT was altered"),
        (lambda files: files.pop("whel.sqlite"), "is damaged"),
        (relisted(files={"../escaped": ""}), "outside a workspace"),
        (relisted(format=99), "newer"),
        (lambda files: files.update({"zeros": bytes(260 * 2**20)}), "times its size"),
    ],
)
def test_a_bad_backup_is_refused_and_leaves_nothing(saved, whel, tmp_path, change, said):
    rewritten(saved[1], tmp_path / "bad.zip", change)
    assert said in whel.error("restore", tmp_path / "bad.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["bad.zip"]


def truncate_a_snapshot(home):
    next(home.glob("snapshots/*/drugs.json.gz")).write_bytes(b"")


def empty_the_database(home):
    (home / "whel.sqlite").write_bytes(b"")


@pytest.mark.parametrize(("harm", "check"), [(truncate_a_snapshot, "snapshot"), (empty_the_database, "database")])
def test_a_damaged_workspace_fails_the_doctor_and_is_not_backed_up(saved, tmp_path, harm, check):
    whel = saved[0].copy(tmp_path / "home")
    harm(whel.home)
    assert check in whel.error("doctor")
    assert "the workspace is damaged" in whel.error("backup", tmp_path / "out" / "backup.zip")
    assert not (tmp_path / "out").exists()


def test_the_backup_of_a_damaged_snapshot_is_not_restored(saved, whel, tmp_path):
    def truncated_before_the_backup(files):
        name = next(name for name in files if name.endswith("drugs.json.gz"))
        listed = json.loads(files["backup.json"])["files"] | {name: hashlib.sha256(b"").hexdigest()}
        files[name] = b""
        relisted(files=listed)(files)

    rewritten(saved[1], tmp_path / "bad.zip", truncated_before_the_backup)
    assert "backup of a damaged workspace" in whel.error("restore", tmp_path / "bad.zip")
    assert not whel.home.exists()


def test_a_backup_that_cannot_be_written_blames_its_destination(saved, tmp_path):
    def with_a_full_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    _, said = saved[0].spawn("backup", tmp_path / "backup.zip", preexec_fn=with_a_full_disk).communicate()
    assert f"could not be written to {tmp_path}" in said
    assert "workspace itself is sound" in said
    assert list(tmp_path.iterdir()) == []


def killed_while_moving(whel, module, *arguments):
    """Run a command that dies, with no chance to clean up, once it starts to put its files in place."""
    program = (
        f"import os, {module}; from graph_service.cli.main import main; "
        f"{module}.move_into_place = lambda *_: os._exit(9); main()"
    )
    assert subprocess.run([sys.executable, "-c", program, *arguments], env=os.environ | whel.env).returncode == 9


def test_the_next_backup_clears_what_a_killed_one_left(saved, tmp_path):
    killed_while_moving(saved[0], "stores.files", "backup", tmp_path / "monday.zip")
    assert len(list(tmp_path.iterdir())) == 1
    saved[0].run("backup", tmp_path / "tuesday.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["tuesday.zip"]


def test_a_killed_restore_is_not_served_and_can_be_run_again(saved, whel):
    original, backup = saved
    killed_while_moving(whel, "stores.backups", "restore", backup)
    assert "run `whel restore` again" in whel.error("signals")
    whel.run("restore", backup)
    assert whel.json("review", "list", "--status", "rejected") == original.json(
        "review", "list", "--status", "rejected"
    )
