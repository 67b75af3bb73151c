"""The notebook of the manual, run from top to bottom in a real kernel."""

import base64

import nbformat
from nbclient import NotebookClient

from tests.harness import ROOT


def test_the_notebook_goes_from_a_question_to_a_frame_and_a_plot(example, tmp_path, monkeypatch):
    monkeypatch.setenv("WHEL_HOME", str(example.home))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs" / "ask" / "notebook.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, startup_timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    genes, signals = (data["text/plain"] for data in shown if "text/html" in data)
    assert "GNRHR" in genes
    assert "supports" in signals
    [plot] = (base64.b64decode(data["image/png"]) for data in shown if "image/png" in data)
    assert plot.startswith(b"\x89PNG")
    (tmp_path / "plot.png").write_bytes(plot)
