"""The worker processes, outside graphs and the command."""

import json
import os
import shutil
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pytest

from stores.cypher import workers
from tests.harness import WHEL, wait_for
from tests.knowledge_graph.cypher.comparison import ENDLESS


def own_workers(memory_mib):
    """The ids of the workers that this process started with that cap."""
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            command = status.with_name("cmdline").read_text()
            if f"PPid:\t{os.getpid()}\n" in status.read_text() and f"worker\0{memory_mib * 2**20}" in command:
                found.append(int(status.parent.name))
        except OSError:
            continue
    return found


def test_a_query_that_wants_too_much_memory_is_refused(example):
    whel = example.with_env(WHEL_CYPHER_MEMORY_MIB=256, WHEL_CYPHER_SECONDS=120)
    assert "out of memory" in whel.error("cypher", "RETURN size(range(1, 100000000))")
    assert whel.json("cypher", "RETURN size(range(1, 1000))")["rows"] == [[1000]]


def test_a_query_that_overruns_loses_its_process(example):
    whel = example.with_env(WHEL_CYPHER_SECONDS=0.1, WHEL_CYPHER_MEMORY_MIB=1001)
    assert "time limit" in whel.error("cypher", ENDLESS)
    assert own_workers(1001) == []


def test_a_worker_is_reused_holds_no_key_and_is_replaced_when_it_dies(example):
    whel = example.with_env(WHEL_CYPHER_MEMORY_MIB=1002, WHEL_API_TOKEN="a-secret-token")
    whel.run("cypher", "RETURN 1")
    [first] = own_workers(1002)
    whel.error("cypher", "RETURN 1 / 0")
    assert own_workers(1002) == [first]
    assert b"a-secret-token" not in Path(f"/proc/{first}/environ").read_bytes()
    os.kill(first, signal.SIGKILL)
    wait_for(lambda: not own_workers(1002))
    assert whel.json("cypher", "RETURN 2")["rows"] == [[2]]


def test_queries_beyond_the_queue_are_turned_away_at_once(example, monkeypatch):
    monkeypatch.setattr(workers, "MAX_WAITING", 0)
    whel = example.with_env(WHEL_CYPHER_WORKERS=1, WHEL_CYPHER_SECONDS=2, WHEL_CYPHER_MEMORY_MIB=1003)
    together = threading.Barrier(2)

    def ask():
        together.wait()
        return client.post("/v1/cypher", json={"query": ENDLESS}).status_code

    with whel.client() as client, ThreadPoolExecutor() as pool:
        wait_for(lambda: client.get("/readyz").status_code == 200)
        assert [each.result() for each in as_completed([pool.submit(ask), pool.submit(ask)])] == [503, 422]


@pytest.mark.parametrize("value", [str(2**63), "1e999"])
def test_a_parameter_that_a_store_would_alter_is_refused(example, value):
    assert "$x" in example.error("cypher", "RETURN $x", "--param", f"x={value}")


@pytest.mark.parametrize("value", [["1", 1, 1.0, None], [{"a": 1}, {"b": [True]}], {"$date": "x", "id": 2**63 - 1}])
def test_a_parameter_comes_back_as_it_went(example, value):
    answer = example.json("cypher", "RETURN $x", "--param", f"x={json.dumps(value)}")
    assert json.dumps(answer["rows"], sort_keys=True) == json.dumps([[value]], sort_keys=True)


def test_a_damaged_store_is_made_again_within_4_gb_of_address_space(example, tmp_path):
    example.run("load")
    whel = example.copy(tmp_path / "home")
    next(whel.home.glob("embedded/*.kgl")).write_bytes(b"damaged")
    limited = ["bash", "-c", 'ulimit -v 4000000 && exec "$@"', "-", WHEL]
    command = [*limited, "cypher", "MATCH (s:Signal) RETURN count(s)", "--json"]
    done = subprocess.run(command, env=os.environ | whel.env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["rows"] == [[example.json("signals")["total"]]]


def test_a_server_makes_the_store_before_any_query_asks(example, tmp_path, monkeypatch):
    monkeypatch.setattr("knowledge_graph.service._SETTLE_SECONDS", 0)
    whel = example.copy(tmp_path / "home")
    shutil.rmtree(whel.home / "embedded", ignore_errors=True)
    with whel.client():
        assert wait_for(lambda: list(whel.home.glob("embedded/*-*-*.kgl")))


def test_an_outside_graph_is_queried_by_name_and_needs_no_snapshot(whel, tmp_path):
    assert "not loaded" in whel.error("cypher", "RETURN 1", "--graph", "../drkg")
    query = "MATCH (:Drug)-[r]->(:Disease) RETURN r"
    for drug in ("DB00331", "DB01406"):
        (file := tmp_path / "drkg.tsv").write_text(
            f"Compound::{drug}\tDRUGBANK::treats::Compound:Disease\tDisease::MESH:D011085\n"
        )
        whel.run("validation", "load", file)
        answer = whel.json("cypher", query, "--graph", "DRKG")
        assert (answer["graph"], answer["snapshot"]) == ("drkg", None)
        assert [(drug in edge["start"], "D011085" in edge["end"]) for [edge] in answer["rows"]] == [(True, True)]
    assert "No graph has been built" in whel.error("cypher", query)


def test_the_command_takes_files_recipes_and_parameters(example, tmp_path):
    (file := tmp_path / "q.cypher").write_text("// größe\r\nRETURN $n + 1 AS n, $who AS who;\r\n", encoding="utf-16")
    assert example.json("cypher", "--file", file, "--param", "n=1", "--param", "who=a=b")["rows"] == [[2, "a=b"]]
    shown = example.run("cypher", "--recipe", "shared-targets", "--param", "drug=Relugolix").stdout
    assert ("GNRHR" in shown, "helps or harms" in shown) == (True, True)
    assert "no parameter drg" in example.error("cypher", "--recipe", "shared-targets", "--param", "drg=x")
    assert "shared-targets" in example.error("cypher", "--recipe", "nothing")
    assert "Truncated to 1 rows" in example.run("cypher", "UNWIND [1, 2] AS x RETURN x", "--limit", 1).stderr


def test_the_routes_serve_the_cookbook_and_tables_that_hold_no_formula(example):
    with example.client() as client:
        assert client.get("/v1/cypher/cookbook").json()["items"] == example.json("cypher", "--cookbook")["items"]
        table = client.post("/v1/cypher?format=tsv", json={"query": "RETURN '=1+1' AS a, [1, 2] AS b"})
    assert (table.text, table.headers["x-truncated"]) == ("a\tb\n'=1+1\t[1, 2]\n", "false")
