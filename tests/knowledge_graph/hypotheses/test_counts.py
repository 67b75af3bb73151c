"""The path count and its p-values, against enumeration, scipy and published values."""

import gzip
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
from knowledge_graph.hypotheses.evaluation.ranking import auroc, reproduce
from knowledge_graph.hypotheses.network import Network
from knowledge_graph.hypotheses.permutations import Permutations, benjamini_hochberg

SQUARE = arrays(bool, (3, 3))


def steps(kinds, matrices):
    weights = [degree_weighted(sparse.csr_array(matrix.astype(float)), DAMPING) for matrix in matrices]
    return [Step(start, end, each) for start, end, each in zip(kinds, kinds[1:], weights, strict=False)]


@given(st.sampled_from(["CGD", "GDG", "CGPGD", "GPDG", "CGCDSD"]), st.lists(SQUARE, min_size=5, max_size=5))
def test_the_count_equals_a_sum_over_every_path_that_repeats_no_node(kinds, matrices):
    matrices, expected = matrices[: len(kinds) - 1], np.zeros((3, 3))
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
    targets, memberships, genes = {}, {}, {}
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
    network, genes = Network(targets, {}, {}), {*subunits, "rare", "hub"}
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
    assert len({each.tobytes() for each in rewirings}) == len(rewirings)
    for targets in rewirings:
        rewired = sparse.csr_array((edges.data, targets, edges.indptr), edges.shape).toarray()
        assert rewired.max() == 1
        assert np.array_equal(rewired.sum(axis=0), edges.sum(axis=0))


def test_p_values_are_uniform_by_chance_and_find_a_planted_drug():
    edges, weights = random_edges(400, 200, 0.02), np.random.default_rng(2).random(200)
    edges[0] = weights >= np.sort(weights)[-4]
    p_values = Permutations(sparse.csr_array(edges)).p_values(weights)
    assert stats.kstest(p_values[1:], "uniform").pvalue > 0.05
    assert np.flatnonzero(benjamini_hochberg(p_values) <= 0.05).tolist() == [0]


@given(arrays(float, st.integers(1, 20), elements=st.floats(1e-9, 1)))
def test_the_adjustment_equals_scipys(p_values):
    np.testing.assert_allclose(benjamini_hochberg(p_values), stats.false_discovery_control(p_values))


@given(*[st.lists(st.integers(0, 4), min_size=1, max_size=8)] * 2)
def test_auroc_counts_a_tie_as_half(positives, negatives):
    expected = np.mean([(p > n) + (p == n) / 2 for p in positives for n in negatives])
    labels = np.arange(len(positives + negatives)) < len(positives)
    assert auroc(np.array(positives + negatives, dtype=float), labels) == pytest.approx(expected)


@pytest.fixture
def small_hetionet(tmp_path):
    """Each of three compounds binds the one gene of its own disease, so that degrees tell nothing."""

    def write(treats=lambda n: n, save=str.encode, extra=""):
        nodes = [f"{kind}::{n}\tx\t{kind}\n" for kind in ("Compound", "Disease", "Gene", "Pathway") for n in range(3)]
        (tmp_path / "nodes.tsv").write_text("id\tname\tkind\n" + "".join(nodes))
        edges = "".join(
            f"Compound::{n}\tCbG\tGene::{n}\nDisease::{n}\tDaG\tGene::{n}\nGene::{n}\tGpPW\tPathway::{n}\n"
            f"Compound::{n}\tCtD\tDisease::{treats(n)}\n"
            for n in range(3)
        )
        (tmp_path / "edges.sif").write_bytes(save("source\tmetaedge\ttarget\n" + edges + extra))
        return tmp_path

    return write


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.replace("\t", ";").encode("utf-16")],
)
def test_eval_sets_the_ranking_beside_the_degree_baseline(whel, small_hetionet, save):
    found = whel.json("eval", "hypotheses", small_hetionet(save=save))
    assert (found["treatments"], found["pairs"], found["published"]) == (3, 9, None)
    assert (found["items"][0]["auroc"], found["items"][-1]["auroc"]) == (1, 0.5)


def test_eval_hides_the_treatments_from_every_ranking(whel, small_hetionet):
    found = whel.json("eval", "hypotheses", small_hetionet(treats=lambda n: (n + 1) % 3))
    assert max(each["auroc"] for each in found["items"]) == 0.5


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("Compound::9\tCbG\tGene::0\n", "Compound::9"),
        ("Compound::0\tCbG\n", "not a source"),
        ("a\tcbg\tb\n", "no metaedge"),
    ],
)
def test_eval_names_what_is_wrong_with_the_edges(whel, small_hetionet, extra, said):
    assert said in whel.error("eval", "hypotheses", small_hetionet(extra=extra))


def test_eval_fails_if_a_published_value_differs(whel, small_hetionet, reference_data):
    (folder := small_hetionet() / "dwpc").mkdir()
    name = "disease-gene-example-graph.json"
    (folder / name).symlink_to(reference_data / "validation/hetionet/dwpc" / name)
    row = f"{name},GiGaD,IRF1,Multiple Sclerosis,DWPC,0.5,0.5"
    (folder / "reference_values.tsv").write_text(f"graph,metapath,source,target,metric,damping,value\n{row}\n")
    assert "GiGaD from IRF1" in whel.error("eval", "hypotheses", folder.parent)
