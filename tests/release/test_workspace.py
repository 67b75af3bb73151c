"""Every release's workspace still opens, whole."""

import sqlite3
import zipfile
from contextlib import closing

import pytest
import yaml

from adapters.version import VERSION
from tests.harness import Whel
from tests.release.stored import RELEASES, Answer, admin_client, ask_the_same_question, read
from tests.release.team_work import PASSWORD
from tests.used_workspace import REVIEWER, STUDY

pytestmark = pytest.mark.xdist_group("release")


def lost(old, new, place=""):
    """What an earlier answer said and a later one does not. A later one may say more, and fill in a null."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key, value in old.items() for loss in lost(value, new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list):
        rest = iter(new)
        for index, item in enumerate(old):
            if all(lost(item, later) for later in rest):
                counterpart = new[index] if index < len(new) else None
                return lost(item, counterpart, f"{place}[{index}]") or [f"{place} is short"]
        return []
    same = old is None or new == (pytest.approx(old) if isinstance(old, float) else old)
    return [] if same else [f"{place} was {old!r:.80}, and is {new!r:.80}"]


def corrected_answers(release):
    """A release's answers, with the corrections that are listed beside its folder."""
    answers = read(release, "answers")
    listed = release.with_name(f"{release.name}.corrections.yaml")
    for correction in yaml.safe_load(listed.read_text(encoding="utf-8")) if listed.exists() else ():
        found = places(answers[correction["answer"]], correction["field"].split("."))
        wrong = [(holder, key) for holder, key in found if holder[key] == correction["was"]]
        assert wrong, f"This correction fits nothing in the release: {correction}"
        assert correction["reason"].strip()
        for holder, key in wrong:
            holder[key] = correction["now"]
    return answers


def places(holder, steps):
    """Each dict or list that the steps lead to, with the last step's key in it."""
    step, *rest = steps
    for key in range(len(holder)) if isinstance(holder, list) else list(holder):
        if step in ("*", str(key)):
            yield from places(holder[key], rest) if rest else [(holder, key)]


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def restored(release, tmp_path_factory):
    whel = Whel(tmp_path_factory.mktemp("release") / "home")
    whel.run("restore", release / "workspace.zip")
    return whel


def test_this_release_is_kept():
    assert VERSION in [release.name for release in RELEASES], "Run `python -m scripts.release_fixtures`."


def test_it_answers_as_it_did(release, restored):
    answers = corrected_answers(release)
    with admin_client(restored) as client:
        assert lost(answers, {path: client.get(path).json() for path in answers}) == []


def test_it_has_directions_before_it_is_rebuilt(restored):
    assert restored.json("support", "estradiol", "adenomyosis")["direction"]["call"] == "opposed"


def test_its_snapshot_compares_with_a_new_build(restored, tmp_path):
    whel = restored.copy(tmp_path / "home")
    whel.run("build", "--example")
    found = whel.json("diff")
    assert found["unchanged"]
    assert "unknown" not in {cause["kind"] for item in found["items"] for cause in item["causes"]}


def test_the_doctor_finds_nothing_wrong(restored):
    assert restored.run("doctor", check=False).code == 0


def test_a_cached_reply_needs_no_key(restored):
    assert ask_the_same_question(restored) == Answer(drug="metformin")


@pytest.mark.parametrize(
    "release_with_users",
    [release for release in RELEASES if "/v1/users" in read(release, "answers")],
    ids=lambda release: release.name,
)
def test_its_people_can_sign_in(release_with_users, whel):
    whel.run("restore", release_with_users / "workspace.zip")
    with whel.client() as client:
        assert client.get("/v1/account").status_code == 401
        client.post("/sign-in", json={"name": REVIEWER, "password": PASSWORD}).raise_for_status()
        assert client.get("/v1/account").json()["name"] == REVIEWER


def test_its_outside_graph_takes_cypher(restored):
    assert restored.json("cypher", "--graph", "drkg", "MATCH ()-[r]->() RETURN count(r) AS n")["rows"] == [[4]]


def test_work_goes_on_in_the_folder_as_it_was_left(release, whel):
    with zipfile.ZipFile(release / "workspace.zip") as archive:
        archive.extractall(whel.home)
    whel.run("review", "undo", "Herbal blend 7", "--reviewer", REVIEWER)
    assert [item["text"] for item in whel.json("review", "list")["items"]] == ["Herbal blend 7"]
    runs = whel.json("study", "runs", STUDY)["items"]
    whel.run("study", "pool", STUDY)
    assert len(whel.json("study", "runs", STUDY)["items"]) == len(runs) + 1


def test_a_lost_decision_is_noticed(release, whel):
    whel.run("restore", release / "workspace.zip")
    with closing(sqlite3.connect(whel.home / "whel.sqlite")) as database, database:
        database.execute("DELETE FROM review_decisions")
    answers = read(release, "answers")
    [path] = [path for path in answers if path.startswith("/v1/review/")]
    with admin_client(whel) as client:
        assert ".status was 'rejected', and is 'open'" in lost(answers[path], client.get(path).json())


def test_a_loss_is_noticed_and_an_addition_is_not():
    old = {"history": [{"verdict": "supported", "note": None}, {"verdict": "disputed"}], "score": 0.3}
    more = [{"verdict": "supported", "note": "new", "by": 1}, {"verdict": "other"}, {"verdict": "disputed"}]
    assert lost(old, {"history": more, "score": 0.1 + 0.2, "new": 1}) == []
    for change in ({"history": more[:1]}, {"history": more[::-1]}, {"history": None}, {"score": 0.4}):
        assert lost(old, old | change)
