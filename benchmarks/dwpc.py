"""Race hetmatpy on Hetionet, then time a first answer at real size: `python -m benchmarks.dwpc HETIONET_FOLDER`.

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

from domain.biology import Association, Biology, Named, Pathway, Provenance, Targeting
from domain.conditions import Condition
from domain.graph import Relation
from domain.paging import DEFAULT_LIMIT
from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.hypotheses.chains import Chains
from knowledge_graph.hypotheses.dwpc import DAMPING, Floats, Step, degree_weighted, dwpc
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet, read_hetionet
from knowledge_graph.hypotheses.lens import Lens
from knowledge_graph.support.index import SupportIndex

METAPATH = "CbGpPWpGaD"
STEPS = [("C", "b", "G"), ("G", "p", "PW"), ("PW", "p", "G"), ("G", "a", "D")]
NAMES = {"C": "Compound", "G": "Gene", "PW": "Pathway", "D": "Disease", "b": "binds", "p": "in", "a": "associates"}
RUNS, TOLERANCE = 2, 1e-12
GENES, DRUGS, PATHWAYS, CONDITIONS, ASSOCIATIONS = 20_000, 20_000, 2_500, 6, 5_000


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


def real_size() -> Biology:
    """Seeded and synthetic. Targets and pathway sizes have long tails, and one drug in fifty acts on a complex."""
    random, origin = np.random.default_rng(0), Provenance("edge", Relation.TARGETS, "synthetic", "1", "CC0")
    genes, drugs, conditions = (
        {f"{kind}{n}": Named(f"{kind}{n}", f"{kind}{n}") for n in range(count)}
        for kind, count in (("G", GENES), ("D", DRUGS), ("C", CONDITIONS))
    )
    targets = {}
    for number, drug in enumerate(drugs):
        singles = (random.random(random.geometric(0.5)) ** 2 * 3_000).astype(int)
        subunits = range(number % 1_000, number % 1_000 + 50) if number % 50 == 0 else ()
        named = {gene: f"protein {gene}" for gene in singles} | dict.fromkeys(subunits, "complex")
        targets[drug] = tuple(
            Targeting(f"G{gene}", "INHIBITOR", None, name, (), origin) for gene, name in named.items()
        )
    sizes = np.clip(random.lognormal(3, 1.2, PATHWAYS), 2, 2_500).astype(int).tolist()
    pathways = {f"P{n}": Pathway(f"P{n}", f"P{n}", size) for n, size in enumerate(sizes)}
    memberships: dict[str, dict[str, Provenance]] = {}
    for pathway in pathways.values():
        for gene in random.choice(GENES, pathway.gene_count, replace=False):
            memberships.setdefault(f"G{gene}", {})[pathway.id] = origin
    associations = {
        condition: {
            f"G{gene}": Association(score := random.random() ** 2, {"genetic_association": score}, origin)
            for gene in random.choice(GENES, ASSOCIATIONS, replace=False)
        }
        for condition in conditions
    }
    return Biology(drugs, genes, conditions, pathways, targets, associations, memberships, {}, {})


def first_answer() -> None:
    index = SupportIndex(real_size())
    conditions = [Condition(key, key, key) for key in index.biology.conditions]
    lens = Lens(index, {}, conditions, [])
    for name, condition in (("First answer", 0), ("Another condition", 1), ("The same again", 1)):
        started = time.process_time()
        ranking = lens.ranking(conditions[condition], DEFAULT_THRESHOLDS, include_clinical=False)
        chains = Chains(lens, ranking)
        for candidate in ranking.candidates[:DEFAULT_LIMIT]:
            chains.hypothesis(candidate, DEFAULT_THRESHOLDS.max_paths, lambda _: True)
        print(f"{name}: {time.process_time() - started:.2f} s for {len(ranking.candidates):,} hypotheses")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        met = race(Path(sys.argv[1]))
    except ModuleNotFoundError as missing:
        sys.exit(f"{missing.name} is missing. Install the extra: pip install -e '.[bench]'")
    first_answer()
    sys.exit(0 if met else "The target is not met: no slower than hetmatpy, with equal values.")
