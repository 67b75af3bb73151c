"""`whel eval hypotheses`, on small graphs in Hetionet's layout and on Hetionet itself."""

import gzip
import json

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from knowledge_graph.hypotheses.evaluation import accuracy as measuring
from knowledge_graph.hypotheses.evaluation.hetionet import read_hetionet
from knowledge_graph.hypotheses.evaluation.hetionet_facts import facts_of, read_interactions
from knowledge_graph.hypotheses.ranking.ranker import Ranker, total

SIZE = 4


@pytest.fixture
def small_hetionet(tmp_path):
    """Compound n binds the one gene of disease n, so that degrees tell nothing. A last one binds gene 0 too."""

    def write(treats=lambda n: n, save=str.encode, extra=""):
        kinds = ("Compound", "Disease", "Gene", "Pathway")
        nodes = [f"{kind}::{n}\t{kind[0]}{n}\t{kind}\n" for kind in kinds for n in range(SIZE)]
        (tmp_path / "nodes.tsv").write_text("id\tname\tkind\nCompound::new\tnew\tCompound\n" + "".join(nodes))
        edges = "".join(
            f"Compound::{n}\tCbG\tGene::{n}\nDisease::{n}\tDaG\tGene::{n}\nGene::{n}\tGpPW\tPathway::{n}\n"
            f"Compound::{n}\tCtD\tDisease::{treats(n)}\n"
            for n in range(SIZE)
        )
        edges += "Compound::new\tCbG\tGene::0\n"
        (tmp_path / "edges.sif").write_bytes(save("source\tmetaedge\ttarget\n" + edges + extra))
        return tmp_path

    return write


def next_disease(n):
    return (n + 1) % SIZE


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.replace("\t", ";").encode("utf-16")],
)
def test_the_ranking_stands_beside_the_degree_baseline(whel, small_hetionet, save):
    found = whel.json("eval", "hypotheses", small_hetionet(save=save))
    assert (found["treatments"], found["pairs"], found["published"]) == (4, 20, None)
    assert found["items"][0]["auroc"] > 0.9
    for key in found["evidence"]:
        assert key["served"]["auroc"]["value"] > 0.9
        assert key["degree_baseline"]["auroc"] == {"value": 0.5, "ci_low": 0.5, "ci_high": 0.5}
    assert "neither direction nor safety" in found["notes"][0]


def test_a_hidden_treatment_reaches_no_ranking(whel, small_hetionet):
    found = whel.json("eval", "hypotheses", small_hetionet(treats=next_disease))
    assert max(count["auroc"] for count in found["items"]) == 0.5
    assert max(key["served"]["auroc"]["value"] for key in found["evidence"]) < 0.5


def test_the_holdout_is_judged_and_changes_no_score(whel, small_hetionet, tmp_path):
    folder = small_hetionet(treats=next_disease)
    (tmp_path / "pairs.csv").write_text("Compound,Disease\nnew,1\nCompound::0,Disease::1\nDB9,1\n")
    (tmp_path / "string.sif").write_text("G2 pp G3\nG3\tpp\tG2\nG2 pp OTHER\n")
    command = ("eval", "hypotheses", folder, "--interactions", tmp_path / "string.sif", "--scores")
    found = whel.json(*command, tmp_path / "with.tsv", "--holdout", tmp_path / "pairs.csv")
    assert "AUPRC" in whel.run(*command, tmp_path / "without.tsv").stdout

    assert (found["evidence"][0]["positives"], found["evidence"][0]["served"]["auprc"]["value"]) == (1, 1)
    assert "1 row with an id that Hetionet lacks, and 1 known indication" in found["notes"][-1]
    assert "1 interaction used; 1 more" in found["notes"][1]
    written = (tmp_path / "with.tsv").read_text()
    assert written == (tmp_path / "without.tsv").read_text()
    header, *rows = (line.split("\t") for line in written.splitlines())
    scores = {(compound, disease): float(score) for compound, disease, score in rows}
    assert (header, len(scores)) == (["compound", "disease", "score"], 20)
    assert scores["3", "2"] > 0 == scores["3", "1"]


@pytest.mark.parametrize(
    ("option", "text", "said"),
    [
        ("--holdout", "compound,disease\nDB9,1\n", "such as DB00014"),
        ("--interactions", "G1 G2\n", "line 1"),
        ("--interactions", "ENSG1 pp ENSG2\n", "gene symbols"),
    ],
)
def test_a_file_that_fits_nothing_is_refused(whel, small_hetionet, tmp_path, option, text, said):
    (tmp_path / "given.txt").write_text(text)
    assert said in whel.error("eval", "hypotheses", small_hetionet(), option, tmp_path / "given.txt")


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("Compound::9\tCbG\tGene::0\n", "Compound::9"),
        ("Compound::0\tCbG\n", "not a source"),
        ("a\tcbg\tb\n", "no metaedge"),
    ],
)
def test_what_is_wrong_with_the_edges_is_named(whel, small_hetionet, extra, said):
    assert said in whel.error("eval", "hypotheses", small_hetionet(extra=extra))


def test_it_fails_if_a_published_value_differs(whel, small_hetionet):
    folder = small_hetionet() / "dwpc"
    folder.mkdir()
    graph = {
        "kind_to_abbrev": {"Gene": "G", "Disease": "D", "associates": "a"},
        "nodes": [{"kind": "Gene", "identifier": 1}, {"kind": "Disease", "identifier": "d"}],
        "edges": [{"source_id": ["Gene", 1], "target_id": ["Disease", "d"], "kind": "associates"}],
    }
    (folder / "graph.json").write_text(json.dumps(graph))
    header = "graph,metapath,source,target,metric,damping,value\n"
    (folder / "reference_values.tsv").write_text(f"{header}graph.json,GaD,1,d,DWPC,0.5,0.5\n")
    assert "GaD from 1" in whel.error("eval", "hypotheses", folder.parent)


def test_the_intervals_equal_those_of_a_plain_bootstrap_over_diseases(monkeypatch):
    monkeypatch.setattr(measuring, "RESAMPLES", 30)
    random = np.random.default_rng(3)
    positive = random.random((40, 8)) < 0.2
    scores = random.integers(6, size=positive.shape) + positive * random.integers(3, size=positive.shape)
    found = measuring.accuracy(scores.astype(float), positive=positive, negative=~positive)
    draws = np.random.default_rng(0).multinomial(8, [1 / 8] * 8, 30)
    resamples = [np.repeat(np.arange(8), draw) for draw in draws]
    for figure, metric in ((found.auroc, roc_auc_score), (found.auprc, average_precision_score)):
        values = [metric(positive[:, columns].ravel(), scores[:, columns].ravel()) for columns in resamples]
        assert figure.value == pytest.approx(metric(positive.ravel(), scores.ravel()))
        assert [figure.ci_low, figure.ci_high] == pytest.approx(np.quantile(values, [0.025, 0.975]))


def test_the_served_ranking_finds_rephetios_trials_better_than_degree_does(reference_data):
    graph = read_hetionet(reference_data / "validation/hetionet", ("CbG", "DaG", "GpPW", "CtD", "DrD"))
    interactions, _ = read_interactions(reference_data / "extra/ranking/string_v12_ge800.sif.gz", graph)
    ranker = Ranker(facts_of(graph, graph.edges["CtD"], interactions))
    scores = total(ranker.points(ranker.diseases.ids).drugs)

    def marked(pairs):
        mask = np.zeros(scores.shape, bool)
        for compound, disease in pairs:
            mask[ranker.drugs.position[compound], ranker.diseases.position[disease]] = True
        return mask

    lines = gzip.decompress((reference_data / "extra/ranking/trials.tsv.gz").read_bytes()).decode().splitlines()
    trials = marked((f"Compound::{compound}", f"Disease::{disease}") for compound, disease in map(str.split, lines[1:]))
    assert measuring.auroc(scores[trials], scores[~trials & ~marked(graph.edges["CtD"])]) > 0.78
