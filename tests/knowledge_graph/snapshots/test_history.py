"""Listing, rolling back and pruning."""

import pytest

from stores.snapshots import Snapshots
from tests.harness import wait_for


@pytest.fixture
def own(rebuilt, tmp_path):
    return rebuilt.copy(tmp_path / "home")


def listed(whel):
    return [(each["id"], each["live"]) for each in whel.json("snapshots", "list")["items"]]


def test_the_list_starts_with_the_live_snapshot(rebuilt):
    new, old = (answer := rebuilt.json("snapshots", "list"))["items"]
    assert listed(rebuilt) == [(rebuilt.second, True), (rebuilt.first, False)]
    assert (new["releases"]["Open Targets"], old["signals"]) == ("27.03", 29)
    assert new["went_live"] >= old["went_live"]
    with rebuilt.client() as client:
        assert client.get("/v1/snapshots").json()["items"] == answer["items"]


def test_a_server_follows_a_rollback_and_a_second_one_undoes_it(rebuilt, own):
    def answers():
        cypher = client.post("/v1/cypher", json={"query": "MATCH (s:Signal {drug: 'Naproxen'}) RETURN count(s)"}).json()
        return client.get("/v1/support?drug=paroxetine&condition=menopause").json()["tag"], cypher["rows"]

    with own.client() as client:
        assert answers() == ("supports", [[0]])
        assert own.json("snapshots", "rollback")["snapshot"] == rebuilt.first
        wait_for(lambda: client.get("/readyz").json()["snapshot"] == rebuilt.first)
        assert answers() == ("silent", [[1]])
    assert own.json("snapshots", "rollback")["snapshot"] == rebuilt.second
    assert "already live" in own.run("snapshots", "rollback", rebuilt.second[:6].upper()).stdout


def test_a_damaged_snapshot_is_listed_but_never_goes_live(rebuilt, own):
    (own.home / "snapshots" / rebuilt.first / "drugs.json.gz").write_bytes(b"")
    assert "is damaged" in own.json("snapshots", "list")["items"][1]["problem"]
    assert "is damaged" in own.error("snapshots", "rollback")
    assert own.json("health")["snapshot"] == rebuilt.second


def test_a_damaged_live_snapshot_can_be_left_and_stops_a_prune(rebuilt, own):
    (own.home / "snapshots" / rebuilt.second / "drugs.json.gz").write_bytes(b"")
    assert "is damaged" in own.error("snapshots", "prune", "--keep", 1)
    assert own.json("snapshots", "rollback")["snapshot"] == rebuilt.first


def test_pruning_keeps_the_live_snapshot_even_if_it_is_the_oldest(rebuilt, own):
    own.run("snapshots", "rollback")
    assert "at least 1" in own.error("snapshots", "prune", "--keep", 0)
    assert own.json("snapshots", "prune", "--keep", 1, "--dry-run")["removed"] == [rebuilt.second]
    assert len(listed(own)) == 2
    assert own.json("snapshots", "prune", "--keep", 1)["removed"] == [rebuilt.second]
    assert (listed(own), list(own.home.rglob(f"{rebuilt.second}*"))) == ([(rebuilt.first, True)], [])
    assert "no previous snapshot" in own.error("snapshots", "rollback")


def test_a_workspace_without_a_history_still_has_a_previous_snapshot(rebuilt, own):
    (own.home / "HISTORY").write_bytes(b"\xff not a line that we know\n")
    assert own.json("snapshots", "rollback")["snapshot"] == rebuilt.first


def test_nothing_is_switched_or_deleted_during_a_build(own):
    with Snapshots(own.home).locked():
        assert "Another build" in own.error("snapshots", "rollback")
        assert "Another build" in own.error("snapshots", "prune", "--keep", 1)


@pytest.mark.parametrize("name", ["../..", "", "f", "0" * 16])
def test_an_unknown_snapshot_is_refused(rebuilt, name):
    assert "There is no snapshot" in rebuilt.error("diff", name)


def test_an_empty_workspace_says_so(whel):
    assert "no snapshot yet" in whel.run("snapshots", "list").stdout
    assert "No graph has been built" in whel.error("diff")
