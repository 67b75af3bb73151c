"""The ranking by lines of evidence, on made-up facts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.biology import Interactions
from knowledge_graph.hypotheses.ranking.facts import UNKNOWN_ACTION, Facts, MechanismKey
from knowledge_graph.hypotheses.ranking.paths import PathTracer
from knowledge_graph.hypotheses.ranking.ranker import Ranker, total


def acts(action, *genes):
    return {MechanismKey(tuple(sorted(genes)), action)}


def lines(mechanisms, benefits=None, associations=None, **others):
    """By drug, the points of each line that adds any, for the disease `here`."""
    facts = {"memberships": {}, "pathway_sizes": {}} | others
    ranker = Ranker(Facts(mechanisms, {"here": {}} | (benefits or {}), associations or {}, **facts))
    points = ranker.points(["here"]).drugs
    return {
        drug: {line.value: values[row, 0] for line, values in points.items() if values[row, 0]}
        for drug, row in ranker.drugs.position.items()
    }


def interacting(genes, pairs):
    first, second = np.array(pairs, np.int32).reshape(-1, 2).T
    counts = np.bincount([*first, *second], minlength=len(genes)).astype(np.int32)
    return Interactions(tuple(genes), counts, first, second, np.ones(len(first)))


def test_a_mechanism_transfers_in_its_own_direction_only_and_never_to_the_drug_or_its_forms():
    mechanisms = {"approved": acts("lowers", "A"), "ester": acts("lowers", "A"), "alike": acts("lowers", "A")}
    mechanisms |= {
        "opposite": acts("raises", "A"),
        "vague": acts(UNKNOWN_ACTION, "B"),
        "too": acts(UNKNOWN_ACTION, "B"),
    }
    forms = {"approved": ["ester"], "ester": ["approved"]}
    found = lines(mechanisms, {"here": {"approved": 1, "vague": 1}}, forms=forms)
    assert {drug: list(own) for drug, own in found.items() if own} == {"alike": ["same_mechanism"]}


def test_a_partly_shared_target_and_a_weaker_signal_count_for_less():
    mechanisms = {"approved": acts("lowers", "A"), "same": acts("lowers", "A"), "family": acts("lowers", "A", "B", "C")}
    mechanisms |= {"hinted": acts("lowers", "D"), "like_hinted": acts("lowers", "D")}
    found = lines(mechanisms, {"here": {"approved": 1, "hinted": 0.25}})
    assert found["same"]["same_mechanism"] > 2 * found["family"]["same_mechanism"]
    assert found["same"]["same_mechanism"] > 2 * found["like_hinted"]["same_mechanism"]


@pytest.mark.parametrize(
    ("relation", "borrows"),
    [
        ({}, False),
        ({"families": {"there": {"here", "there"}}}, True),
        ({"families": {"parent": {"here", "there"}}}, False),
        ({"families": {"parent": {"here", "there"}}, "benefits": {"here": {"p": 1}}}, True),
        ({"listed_relatives": {"here": ["there", "not in the sources"]}}, True),
        ({"associations": {"here": {"X": 1, "Y": 1}, "there": {"X": 1, "Y": 1}}}, True),
        ({"associations": {"here": {"X": 1}, "there": {"X": 1}}}, False),
        ({"benefits": {"here": {"p": 1, "q": 1}}}, True),
        ({"benefits": {"here": {"p": 1}}}, False),
        ({"families": {"there": {"here", "there"}}, "cancers": {"there"}}, False),
        ({"families": {"there": {"here", "there"}}, "cancers": {"here", "there"}}, True),
    ],
)
def test_what_works_in_a_related_disease_is_borrowed(relation, borrows):
    benefits = {"there": {"used": 1, "p": 1, "q": 1}} | relation.get("benefits", {})
    mechanisms = {"used": acts("lowers", "A"), "alike": acts("lowers", "A")}
    found = lines(mechanisms, **relation | {"benefits": benefits})
    expected = (["related_drug"], ["related_mechanism"]) if borrows else ([], [])
    assert (list(found["used"]), list(found["alike"])) == expected


def test_a_gene_counts_by_its_strength_and_one_without_a_score_only_as_a_target():
    genes = ["strong", "weak", "unscored", "partner", "other partner", "neighbour"]
    found = lines(
        {gene: acts("lowers", gene) for gene in genes},
        associations={"here": {"strong": 0.8, "weak": 0.2, "unscored": 0.1}},
        target_only={"here": ["unscored"]},
        interactions=interacting(genes, [(0, 3), (2, 4)]),
        memberships={"strong": ["small", "large"], "neighbour": ["small"], "weak": ["large"]},
        pathway_sizes={"small": 5, "large": 500},
    )
    assert [list(found[gene]) for gene in genes] == [["target"]] * 3 + [["interaction"], [], ["pathway"]]
    assert found["strong"]["target"] == pytest.approx(4 * found["weak"]["target"])


GENES = list("ABCDE")
KEYS = st.builds(
    MechanismKey,
    st.sets(st.sampled_from(GENES), min_size=1, max_size=3).map(lambda genes: tuple(sorted(genes))),
    st.sampled_from(["raises", "lowers", UNKNOWN_ACTION]),
)
DRUGS = st.sampled_from("pqrstu")


def by_disease(keys):
    return st.fixed_dictionaries({disease: st.dictionaries(keys, st.floats(0.1, 1)) for disease in "xyz"})


@settings(max_examples=40)
@given(
    st.dictionaries(DRUGS, st.sets(KEYS, max_size=2)),
    by_disease(DRUGS),
    by_disease(st.sampled_from(GENES)),
    st.dictionaries(st.sampled_from(GENES), st.sets(st.sampled_from("PQ"))),
    st.sets(st.tuples(st.integers(0, 1), st.integers(2, 4))),
)
def test_a_mechanisms_paths_add_up_to_its_score(mechanisms, benefits, associations, memberships, pairs):
    facts = Facts(
        mechanisms,
        benefits,
        associations,
        memberships,
        pathway_sizes={"P": 5, "Q": 9},
        interactions=interacting(GENES, sorted(pairs)),
        families={"parent": {"x", "y"}},
    )
    ranker = Ranker(facts)
    points = ranker.points(["x"])
    tracer = PathTracer(ranker, "x")
    assert (total(points.drugs) >= 0).all()
    for key, row in ranker.mechanisms.position.items():
        for line, values in points.mechanisms.items():
            assert sum(paths.points for paths in tracer.of(key) if paths.line is line) == pytest.approx(values[row, 0])
