import pytest

from domain.review_queue import Flag, Topic
from stores.workspace import Workspace
from tests.harness import Whel

SIGNALS = """drug,condition
metformine,pcos
Metformine,endometriosis
letrazole,pcos
my usual mix,pcos
vulvar zorbing,vulvodynia
withdrawnol,pcos
metformin,pcos
"""
GONE = "subject_label\tpredicate_id\tobject_id\nwithdrawnol\tskos:exactMatch\tCHEMBL.COMPOUND:CHEMBL999999999\n"


@pytest.fixture(scope="session")
def signal_table(tmp_path_factory):
    path = tmp_path_factory.mktemp("signals") / "signals.csv"
    path.write_text(SIGNALS)
    return path


@pytest.fixture(scope="session")
def _queued(tmp_path_factory, signal_table):
    folder = tmp_path_factory.mktemp("queued")
    whel = Whel(folder / "home", WHEL_REVIEWER="first")
    (folder / "gone.tsv").write_text(GONE)
    whel.run("review", "import", folder / "gone.tsv")
    whel.run("build", "--example", "--signals", signal_table)
    citation = Flag(Topic.CITATION, "pmid:1", "PMID 1", "mismatch")
    Workspace(whel.home).review.raise_flags("citations", [citation])
    return whel


@pytest.fixture
def queued(_queued, tmp_path):
    """A graph with five names and a citation in its queue. One name was decided for an id that the registry lacks."""
    return _queued.copy(tmp_path / "queued")
