import sqlite3
from contextlib import closing

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from knowledge_graph.building.example.folder import write_example
from knowledge_graph.served import ServedGraph
from stores.snapshots import Snapshots


class SourceFolder:
    """The example's files, to be changed by a test."""

    def __init__(self, folder):
        self.path, self.signals = write_example(folder)
        self.options = ("--sources", self.path, "--signals", self.signals)

    def rows(self, dataset):
        return pq.read_table(self.path / "opentargets" / dataset).to_pylist()

    def write(self, dataset, rows):
        (folder := self.path / "opentargets" / dataset).mkdir(exist_ok=True)
        pq.write_table(pa.Table.from_pylist(rows), folder / "part-0.parquet")
        (folder / "_SUCCESS").touch()

    def edit_chembl(self, script):
        with closing(sqlite3.connect(self.path / "chembl" / "chembl.db")) as database:
            database.executescript(script)

    def table(self, *rows, name="knowledge.csv"):
        """A knowledge table beside the source folder."""
        path = self.path.parent / name
        path.write_text("\n".join(["subject,relation,object,detail,source,citation", *rows, ""]))
        return path


@pytest.fixture
def sources(tmp_path):
    return SourceFolder(tmp_path / "input")


def biology_of(whel):
    snapshots = Snapshots(whel.home)
    return ServedGraph(snapshots.open(snapshots.current_id())).biology
