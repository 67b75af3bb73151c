"""Hetionet in the form that the served ranking takes."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from adapters.tables import read_text
from domain.biology import Interactions
from domain.errors import InputError
from knowledge_graph.hypotheses.evaluation.hetionet import MAX_BYTES, Hetnet
from knowledge_graph.hypotheses.ranking.facts import Facts, MechanismKey


def facts_of(graph: Hetnet, treatments: Iterable[tuple[str, str]], interactions: Interactions) -> Facts:
    """`treatments` are the (compound, disease) pairs that count as known approvals.

    Hetionet gives no action types, association scores or complexes. So all compounds that bind a gene act alike,
    every association has full strength, and a target is one gene. In place of Mondo, a disease forms a family
    with those that it resembles (`DrD`).
    """
    mechanisms = {
        compound: {MechanismKey(genes=(gene,), action="binds") for gene in genes}
        for compound, genes in grouped(graph.edges["CbG"]).items()
    }
    treated_by = grouped((disease, compound) for compound, disease in treatments)
    members = grouped((pathway, gene) for gene, pathway in graph.edges["GpPW"])
    resemblances = graph.edges.get("DrD", ())
    resembles = grouped([*resemblances, *((second, first) for first, second in resemblances)])
    return Facts(
        mechanisms={compound: mechanisms.get(compound, set()) for compound in graph.nodes["C"]},
        benefits={disease: dict.fromkeys(treated_by[disease], 1.0) for disease in graph.nodes["D"]},
        associations={disease: dict.fromkeys(genes, 1.0) for disease, genes in grouped(graph.edges["DaG"]).items()},
        memberships=grouped(graph.edges["GpPW"]),
        pathway_sizes={pathway: len(genes) for pathway, genes in members.items()},
        interactions=interactions,
        families={disease: {disease, *similar} for disease, similar in resembles.items()},
    )


def read_interactions(path: Path, graph: Hetnet) -> tuple[Interactions, int]:
    """A SIF file of gene symbols, and the number of its pairs that name a gene which Hetionet lacks.

    A line holds a gene, a relation and one or more partners, as in `A1BG pp AHSG`.
    """
    pairs: set[tuple[str, str]] = set()
    for number, line in enumerate(read_text(path, MAX_BYTES).splitlines(), start=1):
        words = line.split()
        if len(words) == 2:
            raise InputError(f"{path}, line {number}: write a gene, a relation and a gene, such as `A1BG pp AHSG`.")
        pairs.update((min(words[0], partner), max(words[0], partner)) for partner in words[2:] if partner != words[0])
    known = sorted(pair for pair in pairs if pair[0] in graph.gene_ids and pair[1] in graph.gene_ids)
    if not known:
        raise InputError(f"{path} holds no pair of Hetionet's gene symbols. Give lines such as `A1BG pp AHSG`.")
    symbols, positions, partner_counts = np.unique(known, return_inverse=True, return_counts=True)
    ends = positions.reshape(-1, 2).astype(np.int32)
    interactions = Interactions(
        genes=tuple(graph.gene_ids[symbol] for symbol in symbols),
        partner_counts=partner_counts.astype(np.int32),
        first=ends[:, 0],
        second=ends[:, 1],
        scores=np.full(len(known), np.nan),
    )
    return interactions, len(pairs) - len(known)


def grouped(pairs: Iterable[tuple[str, str]]) -> defaultdict[str, set[str]]:
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return groups
