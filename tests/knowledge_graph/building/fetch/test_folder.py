"""The source folder: replaced only when whole, resumed after any interruption, and fit to build from."""

import threading

import pytest

from tests.harness import ROOT
from tests.knowledge_graph.building.fetch.rows import MIGRAINE
from tests.knowledge_graph.building.fetch.upstream import DRKG, PRIMEKG, Unreliable


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def data_files(folder):
    return {name: data for name, data in contents(folder).items() if name != "releases.json"}


def supports(whel):
    fields = ("drug", "tag", "level", "reason", "via", "basis", "circular", "background_rate")
    with whel.client() as client:
        signals = client.get("/v1/signals", params={"limit": 1000}).json()["items"]
    return {signal["id"]: [signal["graph_support"][field] for field in fields] for signal in signals}


def test_a_fetch_from_failing_services_builds_the_same_tags_as_the_reference_folder(
    whel, upstream, out, reference_rows, reference_data, corpus
):
    upstream.rows, upstream.shuffles_ties = reference_rows, True
    upstream.interfere = unreliable = Unreliable(upstream)
    whel.run("fetch", "--out", out)
    assert set(unreliable.spoilt) == set(Unreliable.WAYS)
    report = whel.json("build", "--sources", out, "--signals", reference_data / "whel/corpus-snapshot.json")
    versions = {(each["source"], each["release"]) for each in report["inputs"]}
    assert versions >= {("Open Targets", "26.09"), ("ChEMBL", "36"), ("Mondo", "2026-05-05")}
    direct = supports(corpus)
    assert {tag for _, tag, *_ in direct.values()} == {"supports", "silent"}
    assert supports(whel) == direct


def test_a_killed_fetch_leaves_the_old_folder_and_resumes_in_the_middle_of_a_file(whel, upstream, out, tmp_path):
    whel.run("fetch", "--out", out)
    before, stalled, killed = contents(out), threading.Event(), threading.Event()

    def stall(request):
        if "target/part-00001" not in request.route:
            return False
        body, status, headers = upstream.answer(request)
        if "Range" in request.headers:
            stalled.set()
            killed.wait(60)
        else:
            request.reply(body[:1000], status, headers | {"Content-Length": len(body)})
        request.close_connection = True
        return True

    upstream.opentargets, upstream.part_names, upstream.interfere = "26.12", 1, stall
    with whel.spawn("fetch", "--out", out) as process:
        try:
            assert stalled.wait(60)
            assert "Another `whel fetch`" in whel.error("fetch", "--out", out)
        finally:
            process.kill()
            killed.set()
    assert contents(out) == before

    downloads = []
    upstream.interfere = lambda request: downloads.append((request.route, request.headers.get("Range")))
    whel.run("fetch", "--out", out)
    assert [span for route, span in downloads if "target/part" in route or "disease/part" in route] == ["bytes=1000-"]
    whel.run("fetch", "--out", tmp_path / "undisturbed")
    assert data_files(out) == data_files(tmp_path / "undisturbed") != before


def test_after_an_outage_no_page_is_asked_for_twice(whel, upstream, out):
    upstream.interfere = lambda request: "offset=1000" in request.path and not request.reply("<html>Oops</html>", 500)
    assert "ChEMBL is not available (HTTP 500" in whel.error("fetch", "--out", out)
    upstream.interfere, answered = None, {each for each in upstream.seen if "offset=1000" not in each}
    upstream.seen.clear()
    whel.run("fetch", "--out", out)
    again = answered.intersection(upstream.seen)
    assert len(answered) > 20
    assert not [each for each in again if any(mark in each for mark in ("offset=", ".parquet", "Associations"))]


def test_fetching_the_same_releases_again_downloads_no_dataset(whel, upstream, out):
    whel.run("fetch", "--out", out)
    before = data_files(out)
    upstream.seen.clear()
    whel.run("fetch", "--out", out)
    assert data_files(out) == before
    assert not [each for each in upstream.seen if ".parquet" in each or "offset=" in each]


def test_a_death_between_the_two_renames_is_undone(whel, upstream, out):
    whel.run("fetch", "--out", out, "--graph", "drkg")
    before = contents(out)
    (work := out.with_name(".sources.whel-fetch")).mkdir()
    out.rename(work / "replaced")
    upstream.interfere = lambda request: not request.reply("", 503)
    whel.error("fetch", "--out", out)
    assert contents(out) == before


@pytest.mark.parametrize("name", ["notes.txt", "mondo/mondo.obo"])
def test_a_folder_that_holds_someones_work_is_not_replaced(whel, out, name):
    whel.run("fetch", "--out", out)
    (out / name).write_text("mine")
    assert f"({name})" in whel.error("fetch", "--out", out)
    assert (out / name).read_text() == "mine"


def test_a_file_or_the_current_folder_is_refused(whel, out, monkeypatch):
    out.write_text("mine")
    assert "cannot be a source folder" in whel.error("fetch", "--out", out)
    monkeypatch.chdir(out.parent)
    assert "current folder" in whel.error("fetch", "--out", ".")


def test_outside_graphs_are_downloaded_and_outlast_a_later_fetch(whel, upstream, out):
    upstream.interfere = Unreliable(upstream)
    report = whel.json("fetch", "--out", out, "--graph", "drkg", "--graph", "PrimeKG")
    assert report["graph_files"] == [str(out / "graphs/drkg/drkg.tar.gz"), str(out / "graphs/primekg/kg.csv")]
    whel.run("fetch", "--out", out)
    assert contents(out / "graphs") == {"drkg/drkg.tar.gz": DRKG, "primekg/kg.csv": PRIMEKG}


def test_a_graph_that_fails_leaves_the_sources_and_can_be_fetched_alone(whel, upstream, out):
    upstream.interfere = lambda request: "graphs" in request.route and not request.reply("", 503)
    assert "--graphs-only" in whel.error("fetch", "--out", out, "--graph", "drkg")
    before, upstream.interfere = contents(out), None
    upstream.seen.clear()
    whel.run("fetch", "--out", out, "--graph", "drkg", "--graphs-only")
    assert "releases.json" in before
    assert contents(out) == before | {"graphs/drkg/drkg.tar.gz": DRKG}
    assert len(upstream.seen) == 1


def test_a_condition_added_since_the_fetch_is_not_built_as_absent(whel, out, tmp_path):
    whel.run("fetch", "--out", out)
    added = (ROOT / "conditions.yaml").read_text() + f"\n  - slug: migraine\n    id: {MIGRAINE}\n"
    (tmp_path / "conditions.yaml").write_text(added)
    (tmp_path / "signals.csv").write_text("drug,condition\ndanazol,migraine\n")
    whel = whel.with_env(WHEL_CONFIG_DIR=tmp_path)
    error = whel.error("build", "--sources", out, "--signals", tmp_path / "signals.csv")
    assert f"before conditions.yaml listed {MIGRAINE}" in error
    migraine = whel.json("fetch", "--out", out)["conditions"][-1]
    assert sum(migraine["targets"].values()) > 0
    whel.run("build", "--sources", out, "--signals", tmp_path / "signals.csv")
