"""Circularity, supplied genes, interactions and the reasons for silence, on made-up facts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.support import Level
from knowledge_graph.support.basis import comes_from_trials
from tests.knowledge_graph.support.made_up import MadeUp

FROM_TRIALS = (0.4, {"clinical": 0.6, "literature": 0.9})
ON_A = dict.fromkeys(["tried", "ester", "untried"], "inhibitor A")


def worth(answer):
    return answer.basis, answer.circular


@pytest.mark.parametrize("term", ["illness", "mild illness"])
def test_a_trial_in_the_condition_or_a_subtype_is_circular(term):
    graph = MadeUp(ON_A, scores={"A": FROM_TRIALS}, tried={"tried": term})
    assert worth(graph.ask("tried")) == ("literature", True)
    assert worth(graph.ask("untried")) == ("other_drugs", False)


def test_forms_and_fellow_members_do_not_vouch_for_each_other():
    graph = MadeUp(ON_A, scores={"A": FROM_TRIALS}, tried={"tried": "illness"}, forms=[("tried", "ester")])
    for answer in (graph.ask("ester"), graph.ask(["tried", "untried"]), graph.ask("tried", "untried")):
        assert worth(answer) == ("literature", True)
        assert not any(path.other_drugs for path in answer.paths)


@pytest.mark.parametrize(("overall", "circular"), [(0.39, True), (0.15, False)])
def test_support_and_hypotheses_agree_on_a_score_that_literature_cannot_explain(overall, circular):
    graph = MadeUp(ON_A, scores={"A": (overall, {"literature": 0.9})}, tried={"tried": "illness"})
    assert graph.ask("tried").circular is comes_from_trials(graph.index, "illness", "A") is circular


def test_a_combination_needs_one_component_and_a_class_half_its_members():
    drugs = {"linked": "agonist A", "second": "agonist B", "third": "agonist B", "bare": ""}
    graph = MadeUp(drugs, scores={"A": 0.5})
    assert graph.ask(["linked", "second", "bare"]).tag == graph.ask(["linked"], ["second", "third"]).tag == "supports"
    assert graph.ask(["linked", "second", "third"]).reason == "too_few_members_linked"
    assert graph.ask(["second", "third"]).reason == "no_path"


def test_a_condition_with_only_weak_genes_is_named_as_the_cause():
    graph = MadeUp({"asked": "agonist A"}, scores={"A": 0.05, "B": 0.08})
    assert graph.ask("asked").reason == "associations_below_threshold"
    assert graph.ask("asked", min_score=0.06).reason == "no_path"


def test_a_supplied_gene_supports_and_is_credited():
    graph = MadeUp({"asked": "agonist A", "other": "agonist B"}, scores={"A": 0.01}, supplied={"A": None, "B": 0.2})
    answer = graph.ask("asked", min_score=1)
    assert (answer.basis, answer.supplied_by) == ("supplied", ("our screen",))
    assert "our screen" in answer.summary
    assert [(path.has_score, path.supplied[0].source) for path in answer.paths] == [(False, "our screen")]
    assert [graph.ask("other", min_score=least).tag for least in (0.2, 0.3)] == ["supports", "silent"]


def test_interactions_count_only_when_asked_for_and_their_absence_is_said():
    graph = MadeUp({"asked": "agonist A"}, scores={"B": 0.5}, pairs=[("A", "B")])
    assert graph.ask("asked").tag == "silent"
    answer = graph.ask("asked", levels=tuple(Level))
    assert (answer.level, answer.circular, answer.notes) == ("interaction", None, ())
    assert [edge.type for edge in answer.paths[0].provenance] == ["TARGETS", "INTERACTS_WITH", "ASSOCIATED_WITH"]
    without = MadeUp({"asked": "agonist A"}, scores={"B": 0.5})
    assert "holds no protein interactions" in without.ask("asked", levels=tuple(Level)).notes[0]


GENES = "ABCDEF"
GENE = st.sampled_from(GENES)


@given(
    scores=st.dictionaries(GENE, st.sampled_from([0.05, 0.1, 0.3]), min_size=1),
    unscored=st.sets(GENE, max_size=1),
    pairs=st.sets(st.frozensets(GENE, min_size=2, max_size=2), max_size=8),
    max_partners=st.integers(0, 4),
)
def test_interactions_and_their_background_rate_follow_the_rule(scores, unscored, pairs, max_partners):
    partners = {gene: {other for pair in pairs if gene in pair for other in pair} - {gene} for gene in GENES}
    modest = {gene for gene in GENES if len(partners[gene]) <= max_partners}
    expected = {}
    for gene in GENES:
        near = {other for other in partners[gene] & modest if gene in modest and scores.get(other, 0) >= 0.3}
        if gene in unscored or scores.get(gene, 0) >= 0.1:
            expected[gene] = ("target", {gene})
        else:
            expected[gene] = ("interaction" if near else None, near)
    levels = [level for level, _ in expected.values()]

    drugs = {gene: f"agonist {gene}" for gene in GENES}
    graph = MadeUp(drugs, scores=scores, supplied=dict.fromkeys(unscored), pairs=sorted(map(sorted, pairs)))
    for gene in GENES:
        answer = graph.ask(gene, levels=tuple(Level), max_partners=max_partners)
        assert (answer.level, {path.gene.name for path in answer.paths}) == expected[gene]
        as_close = levels.count("target") + (0 if answer.level == "target" else levels.count("interaction"))
        assert answer.background_rate == pytest.approx(as_close / len(GENES))
