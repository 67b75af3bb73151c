import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from knowledge_graph.building.example.folder import write_example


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


@pytest.fixture
def sources(tmp_path):
    return SourceFolder(tmp_path / "input")
