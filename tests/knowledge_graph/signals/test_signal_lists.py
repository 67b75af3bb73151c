"""Filters, search, and whose signal each one is."""

import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whel
from domain.signal_filter import FILTER_PARAMETERS


def found(client, query):
    """Each signal's id, with its relation to what was asked for."""
    items = client.get(f"/v1/signal-cards?{query}").raise_for_status().json()["items"]
    return {card["id"]: card["match"] and card["match"]["relation"] for card in items}


@pytest.mark.parametrize(
    ("drug", "expected"),
    [
        ("sertraline", {"sertraline": "same", "ssris": "class"}),
        ("fluoxetine", {"ssris": "class"}),
        ("SSRIs", {"ssris": "same", "sertraline": "member", "paroxetine": "member"}),
        ("aromatase inhibitors", {"letrozole": "member", "letrozole-again": "member"}),
        ("Yaz", {"pill": "same", "drospirenone": "ingredient"}),
        ("combined oral contraceptives", {"pill": "member", "drospirenone": "ingredient", "estradiol": "ingredient"}),
        ("drospirenone", {"drospirenone": "same", "pill": "combination"}),
        ("herbal BLEND 7", {"unknown": "same"}),
        ("no such drug", {}),
    ],
)
def test_a_drug_finds_its_relatives_signals_marked_as_theirs(client, drug, expected):
    assert found(client, f"drug={drug}") == expected
    page = client.get("/lookup", params={"drug": drug}).text
    assert set(re.findall(r'id="signals-(\w+)"', page)) == set(expected.values())
    assert ("no signal of its own" in page) == (bool(expected) and "same" not in expected.values())


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("metformin", {"metformin": "same", "letrozole": "text"}),
        ("Glucophage", {"metformin": "same", "letrozole": "text"}),
        ("CHEMBL1431", {"metformin": "same", "letrozole": "text"}),
        ("AR", {"testosterone": "target"}),
        ("slc6a4", {"sertraline": "target", "ssris": "target", "paroxetine": "target"}),
        ("perimenopause", {"paroxetine": "same"}),
        ("hot flashes", {"paroxetine": "text"}),
        ("SSRIs for vasomotor symptoms", {"paroxetine": "text"}),
        ("ovaries responded", {"metformin": "text"}),
        ("Zoloft for premenstrual dysphoric disorder", {"sertraline": "same", "ssris": "class"}),
        ("aromatase inhibitors in PCOS", {"letrozole": "member", "letrozole-again": "member"}),
        ("ova", {}),
        ("!!!", {}),
    ],
)
def test_search_resolves_names_and_reads_whole_words_of_the_evidence(client, words, expected):
    assert found(client, f"q={words}") == expected


def test_a_mere_mention_comes_last_unless_an_order_is_asked_for(client):
    assert list(found(client, "q=metformin")) == ["metformin", "letrozole"]
    assert list(found(client, "q=metformin&sort=drug")) == ["letrozole", "metformin"]
    assert list(found(client, "condition=pcos&sort=score"))[-2:] == ["letrozole", "unknown"]
    assert next(iter(found(client, "sort=drug&reverse=true"))) == "testosterone"


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("tier=emerging&tier=Exploratory", {"letrozole", "gabapentin", "naproxen"}),
        ("tier=emerging,exploratory&tag=", {"letrozole", "gabapentin", "naproxen"}),
        ("condition=adenomyosis&condition=endometriosis", {"naproxen", "estradiol"}),
        ("drug=naproxen&drug=CHEMBL940", {"naproxen", "gabapentin"}),
        ("direction=opposed&condition=endometriosis", {"estradiol"}),
        ("gene=CYP19A1&distinct=true", {"letrozole-again"}),
        ("cap=no_benefit", {"gabapentin"}),
        ("cap=community_only", {"naproxen"}),
        ("graded=false", {"unknown"}),
        ("curation_class=exclude", {"acupuncture"}),
        ("published_direction=silent", {"acupuncture"}),
        ("label_relationship=off_label&orange_book_supply=Generic&trial_activity=active", {"metformin"}),
        ("drug_class=biguanides", {"metformin"}),
        ("has_sex_pk=true&has_cycle_phase=1&has_matrix=yes", {"sertraline"}),
    ],
)
def test_filters(client, query, ids):
    assert set(found(client, query)) == ids


CHOICES = {
    name: [choice.value for choice in parameter.value_type]
    for name, parameter in FILTER_PARAMETERS.items()
    if parameter.repeats and parameter.value_type is not str
}


@settings(max_examples=40)
@given(data=st.data(), name=st.sampled_from(sorted(CHOICES)))
def test_several_values_find_what_each_finds(client, data, name):
    values = data.draw(st.lists(st.sampled_from(CHOICES[name]), min_size=2, max_size=3))
    together = found(client, "&".join(f"{name}={value}" for value in values))
    assert set(together) == {key for value in values for key in found(client, f"{name}={value}")}


def test_every_interface_takes_every_filter(client, published):
    flags = {name: True for name, parameter in FILTER_PARAMETERS.items() if parameter.value_type is bool}
    asked = flags | CHOICES | {"sort": "drug", "condition": "pcos", "drug": "metformin", "gene": "AR", "q": "ovary"}
    asked |= {"id": "metformin", "orange_book_supply": "x", "trial_activity": "x", "drug_class": "x"}
    assert asked.keys() == FILTER_PARAMETERS.keys()
    with whel.Graph(published.home) as graph:
        for name, value in asked.items():
            served = client.get("/v1/signals", params={name: value}).json()["items"]
            assert whel.as_json(graph.signals(**{name: value})) == served
            page = client.get("/signals", params={name: value}).text
            assert re.search(r"<strong>(\d+) signal", page)[1] == str(len(served))
            assert f'name="{name}"' in page, "the form would drop this filter"
        with pytest.raises(whel.InputError, match="no filter 'teir'"):
            graph.signals(teir="strong")


def test_a_published_cap_says_which_kind_it_is(client):
    notices = {card["id"]: card["notices"] for card in client.get("/v1/signal-cards").json()["items"]}
    assert notices["gabapentin"] == ["no benefit shown", "tier capped by Whel"]
    assert notices["naproxen"] == ["community reports only", "tier capped by Whel"]
    assert notices["acupuncture"] == ["excluded by Whel's curators"]


def test_a_contradiction_that_each_reading_repeats_counts_once(client):
    assert client.get("/v1/signals/metformin").json()["contradiction_count"] == 1
    assert set(re.findall(r"\d+ contradictions?", client.get("/signals/metformin").text)) == {"1 contradiction"}


def test_the_publishers_fields_are_kept_typed_and_shown(client):
    published = client.get("/v1/signals/sertraline").json()["published"]
    assert published["attributed_to"] == "Whel"
    assert published["sex_pk"][0]["source_url"] == "https://example.org/pk"
    assert (published["matrix"]["percentile"], published["matrix"]["transformed_score"]) == ("Top 5%", 3.5)
    page = client.get("/signals/sertraline").text
    assert all(words in page for words in ("Higher in women", "Taken in the luteal phase.", "As published by Whel"))
    page = client.get("/signals/metformin").text
    assert all(words in page for words in ("Glucophage", "NCT00000001", "Off label", "Biguanides"))
    assert "javascript:" not in page
    assert "PubMed · PMID 1</a></h3>" in page


def test_a_published_field_of_an_unknown_form_is_counted_and_stops_no_build(client):
    published = client.get("/v1/signals/testosterone").json()["published"]
    assert (published["orange_book"], published["curation_class"], published["direction"]) == (None, None, "supports")
    reasons = [rows["reason"] for rows in client.get("/v1/graph/stats").json()["rejected"]]
    assert len([reason for reason in reasons if reason.startswith("published")]) == 2


def assert_figures_open_what_they_count(client, path):
    figures = set(re.findall(r'data-count="(\d+)" href="([^"]+)"', client.get(path).text))
    assert len(figures) > 3
    for number, address in figures:
        listed = re.search(r'id="count">\s*<strong>([\d,]+)', client.get(unescape(address)).text)[1]
        assert listed.replace(",", "") == number, address


@pytest.mark.parametrize("path", ["/", "/conditions", "/conditions/pcos"])
def test_every_figure_opens_exactly_what_it_counts(client, path):
    assert_figures_open_what_they_count(client, path)


def test_lists_of_the_real_corpus(corpus):
    with corpus.client() as client:
        assert_figures_open_what_they_count(client, "/")
        assert len(found(client, "curation_class=exclude")) == 28
        assert (len(found(client, "cap=no_benefit")), len(found(client, "cap=community_only"))) == (10, 9)
        signals = client.get("/v1/signals?max_paths=0").json()["items"]
        via_esr1 = {signal["id"] for signal in signals if "ESR1" in signal["graph_support"]["via"]}
        assert via_esr1 and via_esr1 <= set(found(client, "q=ESR1"))
        strong = found(client, "drug=antidepressants&condition=menopause&tier=strong")
        assert list(strong.values()) == ["member"] * 5
