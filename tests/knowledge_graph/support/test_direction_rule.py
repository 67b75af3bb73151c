"""The direction rule, clause by clause, on made-up facts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.biology import GeneticDirection, SuppliedBy, SuppliedDirection
from domain.errors import InputError
from domain.graph import Relation
from knowledge_graph.support.net_effects import NetEffects
from tests.knowledge_graph.support.made_up import MadeUp, named, stated

ANY_EDGE = stated(Relation.ASSOCIATED_WITH)


def statement(gene, drives, **supplied):
    row = SuppliedDirection(drives, "It feeds the lesions.", SuppliedBy("a review", **supplied), ANY_EDGE)
    return {"supplied_directions": {"illness": {gene: (row,)}}}


@pytest.mark.parametrize(
    ("mechanisms", "call"),
    [
        ("antagonist A", "aligned"),
        ("degrader A, agonist C", "aligned"),
        ("agonist A", "opposed"),
        ("inhibitor A, inhibitor B", "mixed"),
        ("modulator A", "unknown"),
        ("partial_agonist A", "unknown"),
        ("inhibitor C", "unknown"),
        ("", "unknown"),
    ],
)
def test_a_drug_is_set_against_the_approved_ones(mechanisms, call):
    drugs = {"asked": mechanisms, "blocker": "inhibitor A", "booster": "agonist B"}
    answer = MadeUp(drugs, approved={"blocker": "illness", "booster": "illness"}).ask("asked")
    assert (answer.tag, answer.direction.call) == ("silent", call)
    assert all(reason.summary for reason in answer.direction.reasons)
    assert answer.direction.reasons


def test_a_reason_names_the_gene_the_action_and_the_approved_subtype():
    graph = MadeUp(
        {"asked": "agonist A", "other": "inhibitor A"}, scores={"A": 0.9}, approved={"other": "mild illness"}
    )
    answer = graph.ask("asked")
    (reason,) = answer.direction.reasons
    assert (reason.gene, reason.action, reason.wanted, reason.kind) == ("A", "raises", "lowers", "approved_drugs")
    assert [(drug.name, drug.indication.name) for drug in reason.drugs] == [("other", "mild illness")]
    assert answer.tag == "supports"
    assert "acts against the direction that helps" in answer.summary


def test_trials_set_no_direction():
    assert MadeUp({"asked": "agonist A", "other": "agonist A"}, tried={"other": "illness"}).call("asked") == "unknown"


def test_no_drug_vouches_for_itself_its_forms_or_its_fellows():
    drugs = dict.fromkeys(["approved", "ester", "unrelated"], "agonist A")
    graph = MadeUp(drugs, approved={"approved": "illness"}, forms=[("approved", "ester")])
    assert [graph.call(drug) for drug in drugs] == ["unknown", "unknown", "aligned"]
    assert "cannot vouch for itself" in graph.ask("ester").direction.reasons[0].summary
    assert graph.call("unrelated", "approved") == graph.call(["unrelated", "ester"]) == "unknown"
    assert {member.direction.call for member in graph.ask(["unrelated", "approved"]).members} == {"unknown"}


@pytest.mark.parametrize(
    ("approved", "forms", "call"),
    [
        (["double"], [], "unknown"),
        (["double", "triple"], [], "aligned"),
        (["double", "triple"], [("double", "triple")], "unknown"),
        (["on a complex"], [], "aligned"),
    ],
)
def test_a_drug_with_several_mechanisms_sets_no_direction_alone(approved, forms, call):
    drugs = {
        "asked": "agonist A",
        "double": "agonist A, agonist B",
        "triple": "agonist A, agonist C, blocker D",
        "on a complex": "agonist A B C",
    }
    assert MadeUp(drugs, approved=dict.fromkeys(approved, "illness"), forms=forms).call("asked") == call


@pytest.mark.parametrize(
    ("loss_of_function", "raises_risk", "call"),
    [(True, True, "opposed"), (True, False, "aligned"), (False, True, "aligned"), (False, False, "opposed")],
)
def test_genetics(loss_of_function, raises_risk, call):
    row = GeneticDirection(loss_of_function, raises_risk, "gene_burden", 2, 0.8, named("illness"), ANY_EDGE)
    direction = MadeUp({"asked": "inhibitor A"}, genetic_directions={"illness": {"A": (row,)}}).ask("asked").direction
    assert (direction.call, direction.reasons[0].kind) == (call, "genetics")


def test_a_statement_sets_a_direction_and_no_tag_and_says_who_made_it():
    answer = MadeUp({"asked": "agonist A"}, **statement("A", drives=True, model_labelled=True)).ask("asked")
    (reason,) = answer.direction.reasons
    assert (answer.tag, answer.direction.call, reason.source) == ("silent", "opposed", "a review")
    assert all(words in reason.summary for words in ("feeds the lesions", "a review", "no citation", "model-labelled"))


def test_evidence_that_conflicts_is_mixed_and_shows_both_sides():
    drugs = {"asked": "agonist A", "other": "agonist A"}
    direction = MadeUp(drugs, approved={"other": "illness"}, **statement("A", drives=True)).ask("asked").direction
    assert (direction.call, [reason.call for reason in direction.reasons]) == ("mixed", ["opposed", "aligned"])


def test_a_combination_is_never_opposed_for_one_component_alone():
    drugs = {"bad": "agonist A", "worse": "activator A", "good": "blocker A", "unjudged": "agonist B", "bare": ""}
    graph = MadeUp(drugs, **statement("A", drives=True))
    assert {graph.call("bad", other) for other in ("good", "unjudged", "bare")} == {"mixed"}
    assert graph.call("bad", "worse") == graph.call(["bad", "unjudged"]) == "opposed"
    assert graph.call("good", "unjudged") == "aligned"
    assert graph.call(["good", "bad"]) == "mixed"


@pytest.mark.parametrize(
    ("drug", "mechanism", "effect"),
    [
        ("LEUPROLIDE", "agonist GNRHR", "lowers"),
        ("GONADORELIN", "agonist GNRHR", "other"),
        ("TAMOXIFEN", "antagonist ESR1", "other"),
        ("OSPEMIFENE", "agonist ESR2", "other"),
        ("ULIPRISTAL ACETATE", "antagonist PGR", "other"),
        ("MIFEPRISTONE", "antagonist NR3C1", "lowers"),
        ("FULVESTRANT", "antagonist ESR1", "lowers"),
    ],
)
def test_net_effects_overrule_a_label_that_misleads(drug, mechanism, effect):
    graph = MadeUp({drug: mechanism})
    assert graph.index.effect_of(drug, graph.biology.targets[drug][0]).effect == effect


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("raises: [agonist]\nlowers: [AGONIST]", "both raises and lowers"),
        ("raises: []\nlowers: []\nexceptions: [{genes: [A], effect: up, why: x}]", "entry 1 > effect"),
    ],
)
def test_a_faulty_table_of_net_effects_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        NetEffects(text)


MECHANISM = st.builds("{} {}".format, st.sampled_from(["agonist", "inhibitor", "modulator"]), st.sampled_from("ABC"))
DRUG = st.sampled_from("pqrstu")


@given(
    mechanisms=st.lists(st.lists(MECHANISM, max_size=2).map(", ".join), min_size=6, max_size=6),
    approved=st.sets(DRUG),
    forms=st.sets(DRUG, max_size=3),
    drives=st.booleans(),
)
def test_all_drugs_at_once_get_the_calls_of_each_alone(mechanisms, approved, forms, drives):
    drugs = dict(zip("pqrstu", mechanisms, strict=True))
    graph = MadeUp(drugs, approved=dict.fromkeys(approved, "illness"), forms=[forms], **statement("C", drives))
    at_once = {drug: call for call, ids in graph.index.directions("illness").of_all_drugs().items() for drug in ids}
    assert {drug: at_once.get(drug, "unknown") for drug in drugs} == {drug: graph.call(drug) for drug in drugs}
