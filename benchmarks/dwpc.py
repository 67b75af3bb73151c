"""Race hetmatpy on Hetionet: `python -m benchmarks.dwpc HETIONET_FOLDER`.

Needs the `bench` extra. Both sides start from unweighted matrices in memory and end with every pair's DWPC.
Times are CPU seconds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy import sparse

from knowledge_graph.hypotheses.dwpc import DAMPING, Floats, Step, degree_weighted, dwpc
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet, read_hetionet

METAPATH = "CbGpPWpGaD"
STEPS = [("C", "b", "G"), ("G", "p", "PW"), ("PW", "p", "G"), ("G", "a", "D")]
NAMES = {"C": "Compound", "G": "Gene", "PW": "Pathway", "D": "Disease", "b": "binds", "p": "in", "a": "associates"}
RUNS = 2
TOLERANCE = 1e-12


def best_of(count: Callable[[], Floats]) -> tuple[float, Floats]:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        values = count()
        times.append(time.process_time() - started)
    return min(times), values


def hetmat_of(graph: Hetnet, folder: str) -> Any:
    """A HetMat that serves its matrices from memory, so that hetmatpy is not charged for reading them."""
    from hetmatpy.hetmat import HetMat
    from hetnetpy.hetnet import MetaGraph

    held = {"".join(step): sparse.csc_matrix(graph.adjacency(*step)) for step in STEPS}
    ids = {kind: list(numbers) for kind, numbers in graph.nodes.items()}

    def matrix(metaedge: Any, dtype: Any = None, dense_threshold: float | None = None) -> tuple[Any, Any, Any]:
        return ids[metaedge.source.abbrev], ids[metaedge.target.abbrev], held[metaedge.abbrev]

    hetmat = HetMat(folder, initialize=True)
    tuples = [(NAMES[start], NAMES[end], NAMES[kind], "both") for start, kind, end in STEPS if start != "PW"]
    hetmat.metagraph = MetaGraph.from_edge_tuples(tuples, {name: short for short, name in NAMES.items()})
    hetmat.metaedge_to_adjacency_matrix = matrix
    hetmat.get_node_identifiers = lambda metanode: ids[metanode.abbrev]
    return hetmat


def race(folder: Path) -> bool:
    from hetmatpy import degree_weight

    graph = read_hetionet(folder, ("CbG", "GpPW", "DaG"))
    edges = [(start, end, graph.adjacency(start, kind, end)) for start, kind, end in STEPS]
    ours, values = best_of(lambda: dwpc([Step(start, end, degree_weighted(m, DAMPING)) for start, end, m in edges]))
    with TemporaryDirectory() as scratch:
        hetmat = hetmat_of(graph, scratch)
        metapath = hetmat.metagraph.get_metapath(METAPATH)
        # Its default, dense matrices, needs 3.5 GB for the gene-by-gene product.
        theirs, expected = best_of(lambda: degree_weight.dwpc(hetmat, metapath, DAMPING, dense_threshold=1)[2])
    difference = np.abs(values - sparse.csr_array(expected).toarray()).max()
    print(f"{METAPATH}, {values.size:,} pairs: {ours:.3f} s; hetmatpy {theirs:.3f} s ({theirs / ours:.1f} times)")
    print(f"Largest difference: {difference:.1e}")
    return bool(ours <= theirs and difference <= TOLERANCE)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        met = race(Path(sys.argv[1]))
    except ModuleNotFoundError as missing:
        sys.exit(f"{missing.name} is missing. Install the extra: pip install -e '.[bench]'")
    sys.exit(0 if met else "The target is not met: no slower than hetmatpy, with equal values.")
