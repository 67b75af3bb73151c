import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pain fell by 2.5 points (P = .03).", "Nausea did not."],
        ["Smith et al. (2004) compared drug vs. Placebo, e.g. Sugar.", "It worked!", "Did it last?"],
        ["This follows Smith et al.", "We repeat it."],
        ["They took 5 mg b.i.d. for a week in the U.S. Army.", "12 withdrew."],
        ["It was given i.v.", "The dose is in Fig. 2 and trial no. 7."],
        ["E. coli grew in group A.", "mRNA levels rose.", "β-blockers did not help in CF.", "None died."],
        ['She said "it helped."', "Others agreed.[3]", "Some did not."],
    ],
)
def test_sentences_are_split_where_a_reader_would(sentences):
    assert [sentence.text for sentence in split_sentences(" ".join(sentences))] == sentences


def test_section_labels_are_named_and_left_out_of_the_text():
    found = split_sentences("BACKGROUND: Pain is common.Materials and methods: We asked. They told.\nRESULT(S): None.")
    assert [(sentence.section, sentence.text) for sentence in found] == [
        ("BACKGROUND", "Pain is common."),
        ("Materials and methods", "We asked."),
        ("Materials and methods", "They told."),
        ("RESULT(S)", "None."),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_line_breaks_split_lists_and_headings_but_not_wrapped_prose(newline):
    text = "Exclusions\n\n1. Pregnancy\n* Lactation\n\nWe enrolled all of the women who came to clinics in\nLeeds."
    found = [sentence.text.replace(newline, " ") for sentence in split_sentences(text.replace("\n", newline))]
    assert found == [
        "Exclusions",
        "1. Pregnancy",
        "* Lactation",
        "We enrolled all of the women who came to clinics in Leeds.",
    ]


@given(st.text(alphabet="aB1 .?)\n\r\t*é", max_size=60))
def test_offsets_point_at_the_text_and_only_white_space_is_lost(text):
    found = split_sentences(text)
    assert all(text[s.start : s.end] == s.text == s.text.strip() != "" for s in found)
    assert "".join("".join(s.text for s in found).split()) == "".join(text.split())


def test_sections_joined_by_a_semicolon_are_split():
    found = split_sentences("To test it (Jones et al.; Smith).; 40 women took part.")
    assert [sentence.text for sentence in found] == ["To test it (Jones et al.; Smith).", "40 women took part."]
