"""Names and ids of conditions, on a small ontology with invented ids and the shipped conditions."""

import pytest

from adapters.configuration import CONDITIONS, parse_conditions
from domain.conditions import Term
from domain.resolution import ReviewReason
from knowledge_graph.editable_files import with_shipped
from knowledge_graph.resolution.resolver import Resolver

FIBROID = "MONDO:9000011"
MIGRAINE = "MONDO:9000012"
PCOS = "MONDO:0008487"
TERMS = [
    Term(id="MONDO:9000010", name="uterine disorder"),
    Term(
        id=FIBROID,
        name="uterine fibroid",
        synonyms=("uterine leiomyoma", "pelvic mass"),
        xrefs=("MESH:D900011",),
        parents=("MONDO:9000010",),
    ),
    Term(id=MIGRAINE, name="menstrual migraine"),
    Term(id="MONDO:9000013", name="ovarian cyst", synonyms=("pelvic mass",)),
    Term(id="MONDO:9000014", name="obsolete myoma", obsolete=True, replaced_by=(FIBROID,)),
    Term(id="MONDO:9000015", name="obsolete period pain", obsolete=True, consider=(FIBROID, MIGRAINE)),
]
SHIPPED = with_shipped({})
RESOLVER = Resolver(
    drugs=[], terms=TERMS, conditions=parse_conditions(SHIPPED[CONDITIONS]), files=SHIPPED, decisions={}
)


@pytest.mark.parametrize(
    ("name", "term_id", "method"),
    [
        ("Uterine Leiomyoma", FIBROID, "synonym"),
        ("migraine, menstrual", MIGRAINE, "name"),
        ("uterine fibroid (uterine leiomyoma)", FIBROID, "name"),
        ("uterine fibroid / uterine leiomyoma", FIBROID, "name"),
        ("Polycystic ovary syndrome (PCOS)", PCOS, "name"),
        ("MONDO_9000011", FIBROID, "id"),
        ("mesh:D900011", FIBROID, "xref"),
        ("MONDO:9000014", FIBROID, "replaced_by"),
    ],
)
def test_a_name_or_id_of_one_term_is_resolved(name, term_id, method):
    found = RESOLVER.condition(name)
    assert (found.ids, found.method) == ((term_id,), method)


@pytest.mark.parametrize(
    ("name", "reason", "candidates"),
    [
        ("pelvic mass", ReviewReason.AMBIGUOUS, {FIBROID, "MONDO:9000013"}),
        ("uterine fibroid (PCOS)", ReviewReason.AMBIGUOUS, {FIBROID, PCOS}),
        ("MONDO:9000015", ReviewReason.DEPRECATED, {FIBROID, MIGRAINE}),
        ("MONDO:9000099", ReviewReason.NO_MATCH, set()),
        ("uterine fibriod", ReviewReason.NO_MATCH, {FIBROID}),
    ],
)
def test_a_doubtful_name_goes_to_review_with_its_candidates(name, reason, candidates):
    found = RESOLVER.condition(name)
    assert (found.ids, found.reason) == ((), reason)
    assert {candidate.id for candidate in found.candidates} == candidates


def test_two_conditions_are_not_taken_for_the_first():
    assert not RESOLVER.condition("uterine fibroid and menstrual migraine").ids


def test_a_term_comes_with_its_ancestors():
    assert RESOLVER.condition("uterine fibroid").enrichment.lineage == ("MONDO:9000010",)
