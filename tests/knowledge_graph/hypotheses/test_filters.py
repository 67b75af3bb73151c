"""Which drugs the shortlist leaves out, on made-up facts."""

import pytest

from domain.biology import AllIndications, DrugWarning, WarningKind
from domain.drugs import Drug
from domain.graph import Relation
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.shortlist.filters import DrugFlags
from tests.knowledge_graph.support.made_up import CONDITION, MadeUp, named, stated


def flags(mechanisms="inhibitor B", *, stages=None, atc_codes=(), withdrawn=None, **facts):
    """Those of `drug`, in a condition for which an inhibitor of A is approved. `stages` are its other indications."""
    elsewhere = AllIndications(
        stages={disease: {"drug": stage} for disease, stage in (stages or {}).items()}, cancers=frozenset(["cancer"])
    )
    withdrawal = DrugWarning(
        kind=WarningKind.WITHDRAWN,
        summary="",
        concerns_pregnancy=False,
        drug=named("drug"),
        reported_for=named(withdrawn),
        toxicity_class=None,
        text=None,
        provenance=stated(Relation.HAS_WARNING),
    )
    graph = MadeUp(
        {"drug": mechanisms, "standard": "inhibitor A", "ester": mechanisms},
        **{"approved": {"standard": "illness"}} | facts,
        warnings={"drug": (withdrawal,)} if withdrawn else {},
        read_all_indications=lambda: elsewhere,
    )
    index = HypothesisIndex(graph.index, {"drug": Drug("drug", "drug", atc_codes=atc_codes, max_phase=4)}, [CONDITION])
    return list(DrugFlags(index, CONDITION).of("drug"))


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({}, []),
        ({"mechanisms": "agonist A"}, ["opposed"]),
        ({"mechanisms": "inhibitor B, agonist A"}, ["opposed"]),
        ({"mechanisms": "modulator A"}, ["modulator"]),
        ({"mechanisms": "modulator B"}, []),
        ({"mechanisms": "modulator A", "approved": {"standard": "illness", "drug": "illness"}}, ["has_record"]),
        ({"withdrawn": "drug"}, ["withdrawn"]),
        ({"withdrawn": "one of its salts"}, []),
        ({"stages": {"cancer": "approval", "arthritis": "phase_3"}}, ["cancer_only"]),
        ({"stages": {"cancer": "approval", "arthritis": "approval"}, "atc_codes": ("L01BA01",)}, []),
        ({"stages": {"cancer": "approval"}, "approved": {"drug": "illness"}}, ["has_record"]),
        ({"stages": {"cancer": "approval"}, "tried": {"drug": "illness"}}, ["cancer_only", "has_record"]),
        ({"atc_codes": ("L02BG03",)}, ["cancer_only"]),
        ({"stages": {"cancer": "phase_2"}}, ["cancer_only"]),
        ({"tried": {"ester": "subtype"}, "forms": [("drug", "ester")]}, ["has_record"]),
    ],
)
def test_a_drug_fails_the_filters_that_its_facts_call_for(facts, expected):
    assert flags(**facts) == expected
