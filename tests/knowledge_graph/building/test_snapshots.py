"""Snapshots: named by content, switched atomically, and never served when damaged."""

import json
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from tests.harness import wait_for


def test_equal_inputs_give_the_same_snapshot_and_no_stray_files(whel, example, sources, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    inputs = sorted(sources.path.rglob("*"))
    process = whel.with_env(PYTHONHASHSEED=7).spawn("build", *sources.options, "--json", cwd=elsewhere)
    assert json.loads(process.communicate()[0])["snapshot"] == example.json("health")["snapshot"]
    assert (list(elsewhere.iterdir()), sorted(sources.path.rglob("*"))) == ([], inputs)
    assert whel.json("build", *sources.options)["changed"] is False


@pytest.mark.parametrize("stage", ["Reading drugs", "Writing the graph", "Resolving", "Reading the graph back"])
def test_a_killed_build_leaves_the_served_graph(example, sources, tmp_path, stage):
    whel = example.copy(tmp_path / "home")
    with whel.spawn("build", "--sources", sources.path) as process:
        next(line for line in process.stderr if stage in line)
        process.kill()
    assert whel.json("signals") == example.json("signals")
    assert whel.json("build", "--sources", sources.path)["changed"] is True


@pytest.mark.parametrize("name", ["manifest.json", "drugs.json.gz", "graph/TARGETS-part000.parquet"])
def test_a_damaged_snapshot_is_refused_and_a_build_mends_it(example, tmp_path, name):
    whel = example.copy(tmp_path / "home")
    (path,) = whel.home.glob(f"snapshots/*/{name}")
    path.write_bytes(path.read_bytes()[:-9])
    assert "is damaged" in whel.error("support", "danazol", "pcos")
    whel.run("build", "--example")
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


def test_a_new_snapshot_goes_live_under_load_with_no_failed_or_mixed_answer(example, sources, tmp_path):
    whel = example.copy(tmp_path / "home")
    sources.write(
        "association_overall_direct",
        [r | {"associationScore": 0.0} for r in sources.rows("association_overall_direct")],
    )
    batch, seen, stop = {"pairs": [{"drug": "danazol", "condition": "endometriosis"}] * 150}, set(), Event()

    def keep_asking(client):
        while not stop.is_set():
            items = client.post("/v1/support", json=batch).raise_for_status().json()["items"]
            (answer,) = {(item["snapshot"], item["tag"]) for item in items}
            seen.add(answer)
            stop.wait(0.02)

    with whel.serving() as client, ThreadPoolExecutor(3) as pool:
        old, askers = client.get("/readyz").json()["snapshot"], [pool.submit(keep_asking, client) for _ in range(3)]
        try:
            wait_for(lambda: seen)
            new = whel.json("build", *sources.options)["snapshot"]
            wait_for(lambda: len(seen) > 1 or any(asker.done() for asker in askers))
        finally:
            stop.set()
        assert [asker.result() for asker in askers] == [None] * 3
    assert seen == {(old, "supports"), (new, "silent")}


def test_a_full_disk_stops_a_build_and_loses_nothing(example, sources, tmp_path):
    """A limit on file size makes writes fail part-way as a full disk does, and needs no privilege."""
    whel = example.copy(tmp_path / "home")
    limited = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2_000, 2_000))
    process = whel.with_env(PYTHONDONTWRITEBYTECODE=1).spawn("build", "--sources", sources.path, preexec_fn=limited)
    message = process.communicate()[1]
    assert (process.returncode, "Traceback" in message) == (1, False), message
    assert "disk space" in message
    assert whel.json("signals") == example.json("signals")
    assert not list(whel.home.rglob("staging"))


def test_two_builds_at_once_leave_one_whole_graph(whel, sources):
    with whel.spawn("build", *sources.options, "--json") as first:
        next(line for line in first.stderr if "Reading drugs" in line)
        first.send_signal(signal.SIGSTOP)
        try:
            assert "Another build" in whel.error("build", "--sources", sources.path)
        finally:
            first.send_signal(signal.SIGCONT)
        assert json.loads(first.stdout.read())["snapshot"] == whel.json("health")["snapshot"]
