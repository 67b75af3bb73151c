"""The default order of the list by drug, and simpler counts, measured on Hetionet. None of them sees a treatment."""

from dataclasses import dataclass

import numpy as np

from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.hypotheses.dwpc import DAMPING, Floats, dwpc
from knowledge_graph.hypotheses.evaluation.accuracy import Mask, auroc
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet
from knowledge_graph.hypotheses.evaluation.hetionet_facts import grouped
from knowledge_graph.hypotheses.network import Network


@dataclass(frozen=True, slots=True)
class Recovery:
    """`auroc` is over all pairs. A list for one condition is like `auroc_within_disease`, a mean over diseases."""

    ranking: str
    auroc: float
    auroc_within_disease: float


def measure_path_counts(graph: Hetnet, treats: Mask) -> tuple[Recovery, ...]:
    counts, p_values = _as_served(graph)
    rankings = {
        "DWPC as served (targets and small pathways)": counts,
        "Its permutation p-value": -p_values,
        "DWPC, targets alone (CbGaD)": dwpc(graph.metapath("CbGaD", DAMPING)),
        "DWPC, pathways of any size alone (CbGpPWpGaD)": dwpc(graph.metapath("CbGpPWpGaD", DAMPING)),
        "Path count without damping (CbGaD)": dwpc(graph.metapath("CbGaD", 0)),
        "Baseline: compound degree x disease degree": degree_baseline(graph),
    }
    return tuple(_recovery(name, scores, treats) for name, scores in rankings.items())


def degree_baseline(graph: Hetnet) -> Floats:
    """A compound's number of targets times a disease's number of genes: what being well studied alone predicts."""
    targets: Floats = graph.adjacency("C", "b", "G").sum(axis=1)
    genes: Floats = graph.adjacency("D", "a", "G").sum(axis=1)
    return np.outer(targets, genes)


def _as_served(graph: Hetnet) -> tuple[Floats, Floats]:
    """Hetionet has no association scores and no complexes, so every association counts and a target is one gene."""
    targets = {drug: {frozenset([gene]) for gene in genes} for drug, genes in grouped(graph.edges["CbG"]).items()}
    members = grouped((pathway, gene) for gene, pathway in graph.edges["GpPW"])
    sizes = {pathway: len(genes) for pathway, genes in members.items()}
    network = Network(targets, grouped(graph.edges["GpPW"]), sizes)
    genes_of = grouped(graph.edges["DaG"])
    associated = [genes_of[disease] for disease in graph.nodes["D"]]
    rows = [graph.nodes["C"][drug] for drug in network.drugs]
    counts = np.zeros((len(graph.nodes["C"]), len(associated)))
    p_values = np.ones_like(counts)
    for column, genes in enumerate(associated):
        scores = network.scores(
            associated, column, genes=genes, anchors=genes, max_pathway_size=DEFAULT_THRESHOLDS.max_pathway_size
        )
        counts[rows, column] = scores.dwpc
        p_values[rows, column] = scores.p_value
    return counts, p_values


def _recovery(ranking: str, scores: Floats, treats: Mask) -> Recovery:
    within = [
        auroc(scores[treats[:, disease], disease], scores[~treats[:, disease], disease])
        for disease in np.flatnonzero(treats.any(axis=0))
    ]
    return Recovery(ranking, auroc(scores[treats], scores[~treats]), float(np.mean(within)))
