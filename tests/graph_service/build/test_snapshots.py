"""Snapshots: named by content, switched atomically, and never served when damaged."""

import json

import pytest
from filelock import FileLock

from tests.harness import wait_for


def test_equal_inputs_give_the_same_snapshot_and_no_stray_files(whel, example, sources, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    inputs = sorted(sources.path.rglob("*"))
    process = whel.with_env(PYTHONHASHSEED=7).spawn("build", *sources.options, "--json", cwd=elsewhere)
    assert json.loads(process.communicate()[0])["snapshot"] == example.json("health")["snapshot"]
    assert (list(elsewhere.iterdir()), sorted(sources.path.rglob("*"))) == ([], inputs)
    assert whel.json("build", *sources.options)["changed"] is False


@pytest.mark.parametrize("stage", ["Reading Mondo", "Writing the graph", "Loading the embedded store"])
def test_a_killed_build_leaves_the_served_graph(example, sources, tmp_path, stage):
    whel = example.copy(tmp_path / "home")
    with whel.spawn("build", "--sources", sources.path) as process:
        next(line for line in process.stderr if stage in line)
        process.kill()
    assert whel.json("signals") == example.json("signals")
    assert whel.json("build", "--sources", sources.path)["changed"] is True


def test_a_second_build_is_refused_while_one_runs(example, tmp_path):
    whel = example.copy(tmp_path / "home")
    with FileLock(whel.home / "build.lock"):
        assert "Another build" in whel.error("build", "--example")


@pytest.mark.parametrize("name", ["manifest.json", "drugs.json.gz", "graph/TARGETS-part000.parquet"])
def test_a_damaged_snapshot_is_refused_and_a_build_mends_it(example, tmp_path, name):
    whel = example.copy(tmp_path / "home")
    (path,) = whel.home.glob(f"snapshots/*/{name}")
    path.write_bytes(path.read_bytes()[:-9])
    assert "is damaged" in whel.error("support", "danazol", "pcos")
    whel.run("build", "--example")
    assert whel.json("signals") == example.json("signals")


def test_a_damaged_store_is_made_again_from_the_snapshot(example, tmp_path):
    whel = example.copy(tmp_path / "home")
    (path,) = whel.home.glob("embedded/*.lbug")
    path.write_bytes(path.read_bytes()[:5000])
    assert whel.json("signals") == example.json("signals")


def test_a_server_waits_for_a_graph_and_follows_each_new_one(whel, sources):
    with whel.serving() as client:
        assert client.get("/readyz").status_code == 503
        first = whel.json("build", "--sources", sources.path)["snapshot"]
        wait_for(lambda: client.get("/readyz").status_code == 200)
        etag = client.get("/v1/signals").headers["etag"]
        second = whel.json("build", *sources.options)["snapshot"]
        wait_for(lambda: client.get("/readyz").json()["snapshot"] == second)
        assert first != second
        assert client.get("/v1/signals", headers={"If-None-Match": etag}).json()["total"] > 0


def test_serving_the_example_leaves_a_users_graph_alone(whel, sources):
    own = whel.json("build", "--sources", sources.path)["snapshot"]
    with whel.serving("--example") as client:
        assert client.get("/v1/signals").json()["total"] > 0
    assert whel.json("health")["snapshot"] == own
