"""The ranking measured on Hetionet, and the path count checked against published values."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from adapters.tables import Row, read_table
from domain.errors import InputError
from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.hypotheses.dwpc import DAMPING, Floats, dwpc
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet, read_graph_json, read_hetionet
from knowledge_graph.hypotheses.network import Network

_TOLERANCE = 1e-7  # most published values have eight decimals
_PUBLISHED_COLUMNS = ("graph", "metapath", "source", "target", "metric", "damping", "value")


@dataclass(frozen=True, slots=True)
class Recovery:
    """`auroc` is over all pairs. A list for one condition is like `auroc_within_disease`, a mean over diseases."""

    ranking: str
    auroc: float
    auroc_within_disease: float


@dataclass(frozen=True, slots=True)
class Reproduction:
    total: int
    reproduced: int
    largest_error: float
    differing: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`published` is None if the folder has no dwpc/reference_values.tsv."""

    treatments: int
    pairs: int
    items: tuple[Recovery, ...]
    published: Reproduction | None


def measure_hypotheses(folder: Path, progress: Callable[[str], None]) -> Evaluation:
    """Every compound-disease pair that is no treatment counts as a negative. No ranking sees a treatment edge."""
    progress(f"Reading {folder}")
    whole = read_hetionet(folder, ("CbG", "DaG", "GpPW", "CtD"))
    treats = whole.adjacency("C", "t", "D").toarray() > 0
    if treats.all(axis=0).any():
        raise InputError(f"In {folder} every compound treats one disease, so nothing can be ranked. Give all nodes.")
    hidden = Hetnet(whole.nodes, {metaedge: edges for metaedge, edges in whole.edges.items() if metaedge != "CtD"})
    progress(f"Ranking {treats.shape[0]:,} compounds for {treats.shape[1]:,} diseases")
    items = tuple(_recovery(name, scores, treats) for name, scores in _rankings(hidden).items())
    values = folder / "dwpc" / "reference_values.tsv"
    return Evaluation(int(treats.sum()), treats.size, items, reproduce(values) if values.exists() else None)


def auroc(scores: Floats, positive: NDArray[np.bool_]) -> float:
    """The chance that a positive outranks a negative. A tie counts half."""
    negatives, positives = np.sort(scores[~positive]), scores[positive]
    below = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(below.mean() / 2 / len(negatives))


def reproduce(values: Path) -> Reproduction:
    """Each row's value, and its number of paths where it gives one. The graphs lie beside the table."""
    graph = cache(lambda name: read_graph_json(values.parent / Path(name).name))

    @cache
    def counts(name: str, metapath: str, damping: float, walks: bool) -> Floats:
        steps = graph(name).metapath(metapath, damping)
        # No two positions share a kind, so no repeat is taken out.
        return dwpc([replace(s, start=str(n), end=str(n + 1)) for n, s in enumerate(steps)] if walks else steps)

    errors, differing = [], []
    for row in read_table(values, _PUBLISHED_COLUMNS, ["path_count"]):
        name, metapath, walks = row.text("graph"), row.text("metapath"), row.text("metric") == "DWWC"
        cell = _cell(graph(name), row)
        errors.append(
            abs(float(counts(name, metapath, row.number("damping", 0, 1), walks)[cell]) - row.number("value"))
        )
        paths = round(counts(name, metapath, 0, walks)[cell])
        if errors[-1] > _TOLERANCE or row.optional_integer("path_count") not in (None, paths):
            differing.append(f"{metapath} from {row.text('source')} to {row.text('target')}")
    return Reproduction(len(errors), len(errors) - len(differing), max(errors, default=0), tuple(differing))


def _cell(graph: Hetnet, row: Row) -> tuple[int, int]:
    steps = graph.metapath(row.text("metapath"), 0)
    try:
        return graph.nodes[steps[0].start][row.text("source")], graph.nodes[steps[-1].end][row.text("target")]
    except KeyError as missing:
        raise row.error(None, f"{row.text('graph')} has no node {missing}. Check the row.") from None


def _rankings(graph: Hetnet) -> dict[str, Floats]:
    counts, p_values = _as_served(graph)
    binds, associates = graph.adjacency("C", "b", "G"), graph.adjacency("D", "a", "G")
    return {
        "DWPC as served (targets and small pathways)": counts,
        "Its permutation p-value": -p_values,
        "DWPC, targets alone (CbGaD)": dwpc(graph.metapath("CbGaD", DAMPING)),
        "DWPC, pathways of any size alone (CbGpPWpGaD)": dwpc(graph.metapath("CbGpPWpGaD", DAMPING)),
        "Path count without damping (CbGaD)": dwpc(graph.metapath("CbGaD", 0)),
        "Baseline: compound degree x disease degree": np.outer(binds.sum(axis=1), associates.sum(axis=1)),
    }


def _as_served(graph: Hetnet) -> tuple[Floats, Floats]:
    """Hetionet has no association scores and no complexes, so every association counts and a target is one gene."""
    targets = {drug: {frozenset([gene]) for gene in genes} for drug, genes in _grouped(graph.edges["CbG"]).items()}
    members = _grouped((pathway, gene) for gene, pathway in graph.edges["GpPW"])
    network = Network(targets, _grouped(graph.edges["GpPW"]), {key: len(genes) for key, genes in members.items()})
    genes_of = _grouped(graph.edges["DaG"])
    associated, rows = [genes_of[disease] for disease in graph.nodes["D"]], [graph.nodes["C"][d] for d in network.drugs]
    shape = len(graph.nodes["C"]), len(associated)
    counts, p_values = np.zeros(shape), np.ones(shape)
    for column, genes in enumerate(associated):
        scores = network.scores(associated, column, genes, genes, DEFAULT_THRESHOLDS.max_pathway_size)
        counts[rows, column], p_values[rows, column] = scores.dwpc, scores.p_value
    return counts, p_values


def _grouped(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, set[str]]:
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return groups


def _recovery(ranking: str, scores: Floats, treats: NDArray[np.bool_]) -> Recovery:
    within = [auroc(scores[:, disease], treats[:, disease]) for disease in np.flatnonzero(treats.any(axis=0))]
    return Recovery(ranking, auroc(scores, treats), float(np.mean(within)))
