"""The path count and its p-values, against enumeration and published values."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats

from domain.errors import InputError
from knowledge_graph.hypotheses.dwpc import DAMPING, Step, degree_weighted, dwpc
from knowledge_graph.hypotheses.evaluation.hetionet import read_hetionet
from knowledge_graph.hypotheses.evaluation.published_counts import reproduce
from knowledge_graph.hypotheses.network import Network
from knowledge_graph.hypotheses.permutations import Permutations, benjamini_hochberg

SQUARE = arrays(bool, (3, 3))


def steps(kinds, matrices):
    weights = [degree_weighted(sparse.csr_array(matrix.astype(float)), DAMPING) for matrix in matrices]
    return [Step(start, end, matrix) for start, end, matrix in zip(kinds, kinds[1:], weights, strict=False)]


@given(st.sampled_from(["CGD", "GDG", "CGPGD", "GPDG", "CGCDSD"]), st.lists(SQUARE, min_size=5, max_size=5))
def test_the_count_equals_a_sum_over_every_path_that_repeats_no_node(kinds, matrices):
    matrices = matrices[: len(kinds) - 1]
    expected = np.zeros((3, 3))
    for nodes in product(range(3), repeat=len(kinds)):
        edges = list(zip(matrices, nodes, nodes[1:], strict=False))
        if len(set(zip(kinds, nodes, strict=True))) == len(kinds) and all(m[a, b] for m, a, b in edges):
            expected[nodes[0], nodes[-1]] += np.prod([(m[a].sum() * m[:, b].sum()) ** -DAMPING for m, a, b in edges])
    np.testing.assert_allclose(dwpc(steps(kinds, matrices)), expected, rtol=1e-9, atol=0)


def test_overlapping_repeats_are_refused_rather_than_miscounted():
    with pytest.raises(InputError, match="overlap"):
        dwpc(steps("CGCG", [np.ones((2, 2))] * 3))


def test_every_published_value_is_reproduced(reference_data):
    found = reproduce(reference_data / "validation/hetionet/dwpc/reference_values.tsv")
    assert (found.total, found.reproduced) == (215, 215)


def test_the_served_ranking_gives_the_published_count_for_bupropion(reference_data):
    graph = read_hetionet(reference_data / "validation/hetionet", ("CbG", "GpPW", "DaG"))
    targets = {}
    memberships = {}
    genes = {}
    for drug, gene in graph.edges["CbG"]:
        targets.setdefault(drug, set()).add(frozenset([gene]))
    for gene, pathway in graph.edges["GpPW"]:
        memberships.setdefault(gene, []).append(pathway)
    for disease, gene in graph.edges["DaG"]:
        genes.setdefault(disease, set()).add(gene)
    network = Network(targets, memberships, Counter(pathway for _, pathway in graph.edges["GpPW"]))
    own = genes[nicotine := "Disease::DOID:0050742"]
    scores = network.scores(list(genes.values()), list(genes).index(nicotine), own, own, 10**9)
    assert scores.by_pathway[network.drugs.index("Compound::DB01156")] == pytest.approx(0.03287590886921623, abs=1e-12)


def test_neither_a_large_complex_nor_a_hub_gene_wins_by_size():
    subunits = frozenset(f"subunit{n}" for n in range(50))
    targets = {"complex": {subunits}, "single": {frozenset(["rare"])}} | {
        f"hub{n}": {frozenset(["hub"])} for n in "abc"
    }
    network = Network(targets, {}, {})
    genes = {*subunits, "rare", "hub"}
    counts = dict(zip(network.drugs, network.scores([genes], 0, genes, (), 25).dwpc, strict=True))
    assert counts["complex"] == pytest.approx(counts["single"])
    assert counts["huba"] == pytest.approx(counts["single"] * 3**-DAMPING)


def random_edges(drugs, targets, density):
    edges = np.random.default_rng(1).random((drugs, targets)) < density
    return edges[edges.any(axis=1)].astype(float)


def test_permutations_are_seeded_keep_every_degree_and_double_no_edge():
    edges = sparse.csr_array(random_edges(30, 12, 0.3))
    rewirings = Permutations(edges).rewirings
    assert np.array_equal(rewirings, Permutations(edges).rewirings)
    assert len({targets.tobytes() for targets in rewirings}) == len(rewirings)
    for targets in rewirings:
        rewired = sparse.csr_array((edges.data, targets, edges.indptr), edges.shape).toarray()
        assert rewired.max() == 1
        assert np.array_equal(rewired.sum(axis=0), edges.sum(axis=0))


def test_p_values_are_uniform_by_chance_and_find_a_planted_drug():
    edges = random_edges(400, 200, 0.02)
    weights = np.random.default_rng(2).random(200)
    edges[0] = weights >= np.sort(weights)[-4]
    p_values = Permutations(sparse.csr_array(edges)).p_values(weights)
    assert stats.kstest(p_values[1:], "uniform").pvalue > 0.05
    assert np.flatnonzero(benjamini_hochberg(p_values) <= 0.05).tolist() == [0]
