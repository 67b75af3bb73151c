"""Logs, metrics, shutdown and the doctor."""

import json
import re
import socket
import sqlite3
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.harness import Whel, wait_for

TOKEN = "a-long-test-token"


def files_of(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_server_logs_counts_and_finishes_its_requests_before_it_stops(example):
    with example.with_env(WHEL_API_TOKEN=TOKEN).serving() as client:
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        pair = {"drug": "danazol", "condition": "pcos"}
        assert client.get("/v1/support", params=pair, headers={"X-Request-ID": "r-1"}).headers["x-request-id"] == "r-1"
        made = client.get(f"/v1/signals/{TOKEN}", headers={"X-Request-ID": "not usable!"}).headers["x-request-id"]
        families = {family.name: family for family in text_string_to_metric_families(client.get("/metrics").text)}

        body = json.dumps({"pairs": [pair]}).encode()
        head = f"POST /v1/support HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
        with (
            socket.create_connection((client.base_url.host, client.base_url.port)) as slow,
            slow.makefile("rb") as reply,
        ):
            slow.sendall(head.encode())
            assert b"100" in reply.readline()
            client.process.terminate()
            wait_for(lambda: refuses_connections(client.base_url))
            slow.sendall(body)
            assert b'"tag":"supports"' in reply.read()
        assert client.process.wait() == 0
        log = client.logged()

    lines = {line["request_id"]: line for line in map(json.loads, re.findall(r"^\{.*", log, re.MULTILINE))}
    assert (lines["r-1"]["route"], lines["r-1"]["status"], lines[made]["status"]) == ("/v1/support", 200, 404)
    assert TOKEN not in log
    assert "danazol" not in log
    counted = {(s.labels["route"], s.labels["status"]) for s in families["whel_http_requests"].samples}
    assert counted == {("/v1/support", "200"), ("/v1/signals/{id}", "404")}
    assert families["whel_ready"].samples[0].value == 1


def refuses_connections(url):
    with socket.socket() as probe:
        return probe.connect_ex((url.host, url.port)) != 0


def test_the_doctor_passes_a_sound_workspace_and_changes_nothing(example, whel):
    assert "failed" not in {finding["result"] for finding in example.json("doctor")["items"]}
    assert "whel build" in whel.run("doctor").stdout
    assert not whel.home.exists()


def test_the_doctor_names_each_fault_and_no_secret(example, tmp_path):
    whel = example.copy(tmp_path / "home").with_env(WHEL_NEO4J_URL="x", ANTHROPIC_API_KEY="sk-not-shown")
    next(whel.home.glob("snapshots/*/drugs.json.gz")).write_bytes(b"")
    (whel.home / "whel.sqlite").write_text("not a database" * 100)
    result = whel.run("doctor", "--json", check=False)
    failed = {
        each["check"]: each["detail"] for each in json.loads(result.stdout)["items"] if each["result"] == "failed"
    }
    assert (result.code, failed.keys() >= {"settings", "database", "snapshot"}) == (1, True)
    assert "Did you mean WHEL_NEO4J_URI" in failed["settings"]
    assert "sk-not-shown" not in result.stdout + result.stderr


def newer_database(home):
    with closing(sqlite3.connect(home / "whel.sqlite")) as database:
        database.execute("PRAGMA user_version = 999")


def newer_snapshot(home):
    (manifest,) = home.glob("snapshots/*/manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 999}))


@pytest.mark.parametrize("advance", [newer_database, newer_snapshot])
def test_a_workspace_from_a_newer_release_is_refused_untouched(example, tmp_path, advance):
    whel: Whel = example.copy(tmp_path / "home")
    advance(whel.home)
    before = files_of(whel.home)
    for command in (["build", "--example"], ["signals"], ["serve", "--port", "0"], ["review", "list"], ["load"]):
        assert "newer Whel Graph" in whel.error(*command)
    assert files_of(whel.home) == before
