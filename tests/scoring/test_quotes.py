"""The quote checker, and what is kept of a model's claim."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.signals import Document, Pipeline
from scoring.prompts.extraction import ExtractedClaim, Extraction, pin, study_facts
from scoring.quotes import find_quote

TEXT = (
    "Pain fell by 15% (P\u2009=\u20090.02).\nThe gel was ineffective at 2.5 mg, and effective at 5 mg. It didn't sting."
)


@pytest.mark.parametrize(
    ("quote", "expected"),
    [
        ("(P = 0.02). The  gel", "(P\u2009=\u20090.02).\nThe gel"),
        (" Pain fell\n", "Pain fell"),
        ("pain fell", None),
        ("Pain fell by 5%", None),
        ("5% (P", None),
        ("(P=0.02)", None),
        ("P = 0.0", None),
        ("effective at 2.5 mg", None),
        ("5 mg, and", None),
        ("ineffective at 2", None),
        ("It didn", None),
        ("It didn’t sting", None),
        ("Pain fell ... 15%", None),
        (" ", None),
    ],
)
def test_only_white_space_may_differ(quote, expected):
    span = find_quote(quote, TEXT)
    assert (span and span.text) == expected


def test_a_match_inside_a_word_gives_way_to_a_later_whole_one():
    assert find_quote("effective at", TEXT).start == TEXT.index(" effective") + 1


@given(st.lists(st.text("abé𝛽(.*\\5", min_size=1, max_size=4), min_size=1, max_size=12), st.data())
def test_offsets_cut_the_quote_out_of_the_document(words, data):
    document = "".join(word + data.draw(st.text(" \n\t\u00a0\u202f", min_size=1, max_size=2)) for word in words)
    quoted = words[data.draw(st.integers(0, len(words) - 1)) :]
    span = find_quote(" ".join(quoted), document)
    assert document[span.start : span.end].split() == quoted
    assert find_quote(" ".join(quoted) + "z", document) is None


@pytest.mark.parametrize(
    ("sentence", "quote", "statement", "fault"),
    [
        ("In adults, X reduced pain.", "X reduced pain", "X reduces pain.", None),
        ("These data suggest that X reduced pain.", "X reduced pain", None, None),
        ("X may reduce pain.", "X may reduce pain.", None, None),
        ("X reduced pain but did not improve sleep.", "X reduced pain", None, None),
        ("X with or without Y reduced pain.", "reduced pain", "X reduces pain.", None),
        ("We found no evidence that X reduced pain.", "X reduced pain", None, "negation_dropped"),
        ("X reduced pain no more than placebo did.", "X reduced pain", None, "negation_dropped"),
        ("X did not reduce pain or improve sleep.", "improve sleep", None, "negation_dropped"),
    ],
)
def test_hedges_and_negations_are_kept(sentence, quote, statement, fault):
    claim = ExtractedClaim(
        quote=quote,
        statement="X reduces pain.",
        intervention="X",
        condition="c",
        outcome="pain",
        aspect="efficacy",
        direction="positive",
    )
    pinned = pin(claim, f"Nothing is known. {sentence} It may not last.")
    assert (pinned.statement, pinned.fault) == (statement or sentence, fault)
    assert pinned.span.text == (quote if statement else sentence)


@pytest.mark.parametrize(
    ("count", "quote", "believed"),
    [
        (1204, "1,204 women", 1204),
        (1204, "600 to X and 604 to placebo", 1204),
        (20, "Twenty left", 20),
        (9000, "1,204 women", None),
        (9000, "9000 women", None),
        (95, "95% CI", None),
    ],
)
def test_a_sample_size_must_be_borne_out_by_its_quote(count, quote, believed):
    text = "We gave 1,204 women, 600 to X and 604 to placebo. Twenty left. Pain fell (95% CI 1 to 3; p<.05)."
    answer = Extraction(
        claims=[],
        design="rct",
        sample_size={"count": count, "quote": quote},
        events=None,
        low_risk_of_bias_quote="double-blind",
    )
    facts = study_facts(answer, Document("d", Pipeline.PUBMED, text=text))
    assert (facts["sample_size"], facts["low_risk_of_bias"]) == (believed, False)
    assert facts["has_confidence_interval"] and facts["has_p_value"]
