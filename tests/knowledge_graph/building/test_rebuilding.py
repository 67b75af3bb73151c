"""A build that copies the source layer gives the very snapshot that a full build does."""

import os
import shutil

import pytest

from domain.errors import ConflictError, NotFoundError, StorageError
from knowledge_graph.building import job
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from tests.harness import Whel
from tests.knowledge_graph.building.conftest import biology_of

COPIED = "The sources have not changed"


def test_a_rebuild_equals_a_full_build(whel, sources, tmp_path):
    event = {"chembl_id": "CHEMBL1479", "event": "Pelvic pain", "count": 12, "llr": 30.5}
    sources.write("openfda_significant_adverse_drug_reactions", [event])
    sources.write("drug_molecule", [{"id": "CHEMBL7", "name": "NEWDRUG"}])
    earlier = sources.table("danazol,has_warning,other,,Us,", name="earlier.csv")
    assert COPIED not in whel.run("build", *sources.options, "--knowledge", earlier).stderr

    # CGA and NEWDRUG are in the sources, but were no nodes.
    knowledge = sources.table("CGA,associated_with,pmdd,0.5,Us,", "newdrug,targets,GIP,agonist,Us,")
    options = ("--sources", sources.path, "--knowledge", knowledge)
    assert COPIED in whel.run("build", *options).stderr
    fresh = Whel(tmp_path / "fresh")
    assert fresh.json("build", *options)["snapshot"] == whel.json("health")["snapshot"]
    calls = [
        (built.home / "snapshots" / whel.json("health")["snapshot"] / "graph").glob("*.sh") for built in (whel, fresh)
    ]
    assert len({next(found).read_text() for found in calls}) == 1
    assert whel.json("support", "lutropin alfa", "pmdd")["level"] == "pathway"


def test_a_changed_source_is_read_again_even_with_its_size_and_time_kept(whel, sources):
    whel.run("build", *sources.options)
    obo = sources.path / "mondo" / "mondo.obo"
    status = obo.stat()
    obo.write_text(obo.read_text().replace("uterine disorder", "uterine disease!"))
    os.utime(obo, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert whel.json("build", *sources.options)["changed"] is True


def test_a_damaged_snapshot_is_not_copied_from(whel, sources):
    first = whel.json("build", *sources.options)["snapshot"]
    (path,) = whel.home.glob("snapshots/*/graph/TARGETS-*")
    path.write_bytes(b"")
    assert whel.json("build", *sources.options)["snapshot"] == first
    assert whel.json("support", "danazol", "endometriosis")["tag"] == "supports"


def test_a_curator_rebuilds_from_the_last_builds_files(whel, sources):
    service = Service(Settings(home=whel.home))
    with pytest.raises(NotFoundError, match="Run `whel build` once"):
        job.check_rebuild(service)
    knowledge = sources.table()
    first = whel.json("build", *sources.options, "--knowledge", knowledge)["snapshot"]
    sources.table("SLC6A4,associated_with,pmdd,,Us,")
    assert job.rebuild(service, lambda _: None).changed
    assert whel.json("support", "sertraline", "pmdd")["tag"] == "supports"
    knowledge.unlink()
    with pytest.raises(NotFoundError, match="which is gone"):
        job.check_rebuild(service)
    whel.run("snapshots", "rollback", first)
    with pytest.raises(ConflictError, match="not that of the last build"):
        job.check_rebuild(service)


def test_the_example_replaces_real_data_only_when_asked_and_says_so(whel, sources):
    own = whel.json("build", "--sources", sources.path, "--if-empty")["snapshot"]
    assert whel.json("build", "--example", "--if-empty") == {"snapshot": own, "changed": False}
    assert f"whel snapshots rollback {own}" in whel.run("build", "--example").stderr


def test_a_snapshot_that_is_removed_in_use_does_not_read_as_empty(example, tmp_path):
    whel = example.copy(tmp_path / "home")
    biology = biology_of(whel)
    shutil.rmtree(whel.home / "snapshots")
    with pytest.raises(StorageError, match="removed while in use"):
        len(biology.memberships)
