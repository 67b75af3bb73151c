"""The rules of grounding, which need no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from validation.grounding.drug_names import named_drugs, no_registry
from validation.grounding.evaluation.gold_sets import read_gold_sets
from validation.grounding.numbers import find_numbers, is_derivable, is_stated
from validation.grounding.polarity import find_flip
from validation.grounding.rules import RULES, Comparison


@pytest.mark.parametrize(
    ("said", "source", "stated", "derivable"),
    [
        ("1,500 mg", "1500mg", True, True),
        ("twenty-four weeks", "24 wk", True, True),
        ("45 percent", "45.0%", True, True),
        ("p = .03", "P=0·03", True, True),
        ("10 mg", "10 to 20 mg", True, True),
        ("32%", "32.4%", False, True),
        ("1.5 g", "1500 mg", False, True),
        ("33%", "32.4%", False, False),
        ("12 months", "12 weeks", False, False),
        ("45%", "45 women", False, False),
        ("50 mg", "500 mg", False, False),
        ("6 cycles", "IL-6 fell", False, False),
    ],
)
def test_a_number_is_compared_by_value_and_unit(said, source, stated, derivable):
    [number], known = find_numbers(said), find_numbers(source)
    assert (is_stated(number, known), is_derivable(number, known)) == (stated, derivable)


def test_digits_in_names_are_no_numbers():
    assert find_numbers("ESR1, HbA1c, IL-6, 5-HT and 17β-estradiol in one of the COVID-19 patients") == []


@given(st.integers(0, 10**9), st.integers(0, 10**9))
def test_only_the_same_count_is_stated(said, source):
    [number] = find_numbers(f"In all, {said:,} women took part.")
    assert is_stated(number, find_numbers(f"We enrolled {source} patients.")) == (said == source)


@pytest.mark.parametrize(
    ("sentence", "source", "negation"),
    [
        ("Dienogest increased pelvic pain.", "Dienogest reduced pelvic pain.", False),
        ("Pain was higher with dienogest.", "Pain was lower with dienogest.", False),
        ("Sertraline worsened mood.", "Sertraline significantly improved mood.", False),
        ("Lidocaine reduced vulvar pain.", "Lidocaine did not reduce vulvar pain.", True),
        ("Lidocaine was effective for vulvar pain.", "Lidocaine was ineffective for vulvar pain.", True),
    ],
)
def test_a_finding_turned_round_is_caught(sentence, source, negation):
    assert find_flip(sentence, [source]).negation is negation


@pytest.mark.parametrize(
    ("sentence", "source"),
    [
        ("Dienogest lowered pelvic pain.", "Dienogest reduced pelvic pain."),
        ("Metformin raised SHBG.", "Metformin reduced insulin and increased SHBG."),
        ("Pain was higher with placebo than with dienogest.", "Pain was lower with dienogest than with placebo."),
        ("Metformin did not increase weight.", "Metformin reduced weight."),
        ("Estrogen increased bone density.", "Estrogen deficiency reduced bone density."),
    ],
)
def test_the_same_finding_in_other_words_is_no_flip(sentence, source):
    assert find_flip(sentence, [source]) is None


TRIAL = (
    "Metformin improved ovulation in the longest trial.",
    "Pregnancy occurred in 27% of women given letrozole and 19% of those given clomiphene.",
    "Nausea was more frequent with metformin than with placebo.",
    "Women with a low body weight ovulated earlier.",
)


def objection_to(sentence):
    source = " ".join(TRIAL)
    texts = Comparison(
        statement=sentence,
        statement_drugs=named_drugs(sentence, no_registry),
        source=source,
        source_drugs=named_drugs(source, no_registry),
        source_numbers=find_numbers(source),
        closest=TRIAL,
    )
    return next((objection.reason for rule in RULES if (objection := rule(texts))), None)


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Ovulation improved with sertraline.", "different_drug"),
        ("Inositol helped.", "different_drug"),
        ("Vitexin improved ovulation.", "different_drug"),
        ("Nausea was more frequent with vitexin than with placebo.", "different_drug"),
        ("Nausea was more frequent with metformin than with vitexin.", "different_drug"),
        ("Nausea was more frequent with placebo than with metformin.", "different_drug"),
        ("Letrozole improved ovulation in the longest trial.", "different_drug"),
        ("Pregnancy occurred in 27% of women given clomiphene and 19% of those given letrozole.", "different_drug"),
        (
            "Pregnancy occurred in 19% of women given letrozole and 27% of those given clomiphene.",
            "number_not_in_source",
        ),
        ("Nausea was less frequent with metformin than with placebo.", "direction_flipped"),
        ("Women with a high body weight ovulated earlier.", "direction_flipped"),
        ("Treatment improved ovulation.", None),
        ("Biguanides improved ovulation.", None),
        ("The results suggest that metformin helps.", None),
        ("Nausea was less frequent with placebo than with metformin.", None),
        ("Pregnancy occurred in 19% of women given clomiphene and 27% of those given letrozole.", None),
    ],
)
def test_an_exchanged_drug_number_or_direction_is_caught_in_any_position(sentence, reason):
    assert objection_to(sentence) == reason


def test_two_names_of_one_drug_are_no_swap():
    [american] = named_drugs("Acetaminophen eased pain.", no_registry).values()
    [international] = named_drugs("Paracetamol eased pain.", no_registry).values()
    assert american == international


def test_calibration_sees_no_scifact_and_no_held_out_pair(reference_data):
    folder = reference_data / "literature" / "gold" / "entailment"
    calibration, held_out = (read_gold_sets(folder, held_out=part) for part in (False, True))
    assert set(held_out) - set(calibration) == {"SciFact"}
    for name, pairs in calibration.items():
        assert {(p.claim, p.source) for p in pairs}.isdisjoint((p.claim, p.source) for p in held_out[name])
