"""The rubric's rules, through POST /v1/score and `whel rubric`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.signals import DIMENSIONS, Arm, Aspect, Dimensions
from scoring.evidence import Design, Evidence, Source
from scoring.rubric import score_reading
from tests.harness import Whel

TOP = dict.fromkeys(DIMENSIONS, 2)
WORDING = [
    "Three months in and my cramps have almost gone away, which surprised me.",
    "My doctor started me on a low dose; the flares are rarer these days.",
    "After years of trying things I can finally get through a working week.",
    "It took six weeks to kick in for me, then the bleeding eased a lot.",
    "Honestly the best thing I have been prescribed since my diagnosis.",
]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Whel(tmp_path_factory.mktemp("home")).client() as client:
        yield client


def trial(name, **facts):
    return {"id": name, "design": "rct", "sample_size": 120, "has_confidence_interval": True} | facts


def posts(count, **each):
    made = [
        {"id": f"p{n}", "account": f"user{n}", "thread": f"t{n % 2}", "posted_at": f"2026-03-{n + 1:02}T10:00"}
        | {"text": WORDING[n]}
        for n in range(count)
    ]
    return [post | each for post in made]


def reading(sources, arm="direct", **rest):
    return {"arm": arm, "band": "F1", "dimensions": TOP, "sources": sources} | rest


def claim(name, source, direction="positive", **rest):
    return {"id": name, "source": source, "quote": f"Quote {name}.", "direction": direction} | rest


def scored(client, *readings):
    response = client.post("/v1/score", json={"readings": readings})
    assert response.status_code == 200, response.text
    return response.json()


def caps(answer):
    return {(cap["rule"], cap["dimension"], cap["allowed"]) for cap in answer["readings"][0]["caps"]}


NEUTRAL = ("single_study_neutral", "consistency", 1)
SINGLE = ("single_source", "corroboration", 1)
TOO_FEW = ("too_few_studies", "corroboration", 1)
SMALL = {("small_sample", "corroboration", 1), ("small_sample", "rigor", 1)}
BARE_P = {"sample_size": None, "has_confidence_interval": False, "has_p_value": True}
PIVOTAL = {"sample_size": 900, "low_risk_of_bias": True}


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([trial("a"), trial("b"), trial("c")], set()),
        ([trial("a")], {SINGLE, NEUTRAL}),
        ([trial("a", design="systematic_review", trial_ids=["x", "y", "z"], **PIVOTAL)], {SINGLE, NEUTRAL}),
        ([trial("a", **PIVOTAL)], {NEUTRAL}),
        ([trial("a", sample_size=900)], {SINGLE, NEUTRAL}),
        ([trial("a", events=299, **PIVOTAL)], {SINGLE, NEUTRAL, *SMALL}),
        ([trial("a"), trial("b")], {TOO_FEW}),
        ([trial("a"), trial("b"), trial("c", design="protocol")], {TOO_FEW}),
        ([trial("NCT00000001"), trial("b", trial_ids=["nct00000001"]), trial("c")], {TOO_FEW}),
        ([trial(name, trial_ids=["T"]) for name in "abc"], {SINGLE, NEUTRAL}),
        ([trial("pooled", trial_ids=list("ABC")), *(trial(name, trial_ids=[name]) for name in "ABC")], set()),
        ([trial(name, sample_size=29) for name in "abc"], SMALL),
        ([trial(name, sample_size=30, events=300) for name in "abc"], set()),
        ([trial("a", sample_size=12), trial("b", design="observational")], {TOO_FEW, ("small_sample", "rigor", 1)}),
        ([trial(name, design="observational") for name in "abc"], {("study_design", "rigor", 1)}),
        ([trial(name, design="case_report") for name in "abc"], {("study_design", "rigor", 0)}),
        ([trial("a"), trial("b"), trial("c", **BARE_P)], {("precision_unknown", "corroboration", 1)}),
        ([trial("a", **BARE_P)], {SINGLE, NEUTRAL, ("precision_unknown", "rigor", 1)}),
    ],
)
def test_the_direct_arm_names_each_cap(client, sources, expected):
    answer = scored(client, reading(sources))
    assert caps(answer) == expected
    for name in DIMENSIONS:
        lowest = min((allowed for _, dimension, allowed in expected if dimension == name), default=2)
        assert answer["readings"][0]["dimensions"][name] == lowest


@pytest.mark.parametrize(
    ("facts", "routed"),
    [(BARE_P, True), (BARE_P | {"sample_size": 80}, False), (BARE_P | {"has_p_value": False}, True)],
)
def test_unknown_precision_is_routed_to_the_full_text(client, facts, routed):
    assert scored(client, reading([trial("a", **facts)]))["readings"][0]["needs_fulltext"] is routed


def test_a_single_study_is_not_penalised_for_consistency_unless_it_conflicts(client):
    low = reading([trial("a")], dimensions=TOP | {"consistency": 0})
    assert scored(client, low)["readings"][0]["dimensions"]["consistency"] == 1
    mixed = low | {"claims": [claim("1", "a"), claim("2", "a", "null")]}
    assert scored(client, mixed)["readings"][0]["dimensions"]["consistency"] == 0


def test_a_contradiction_is_shown_with_both_quotes_and_caps_consistency(client):
    three = reading([trial(name) for name in "abc"], claims=[claim("1", "a"), claim("2", "b", "null")])
    assert caps(scored(client, three)) == {("mixed_directions", "consistency", 1)}
    answer = scored(client, three | {"contradictions": [{"claim_a": "1", "claim_b": "2"}]})
    assert caps(answer) == {("contradiction", "consistency", 1)}
    assert [c["quote"] for c in answer["readings"][0]["contradictions"][0]["claims"]] == ["Quote 1.", "Quote 2."]


@pytest.mark.parametrize(
    ("sources", "corroboration", "rule"),
    [
        (posts(1, votes=9000), 0, "distinct_accounts"),
        (posts(5, account="u/Same")[:3] + posts(5, account="same")[3:], 0, "distinct_accounts"),
        (posts(2), 1, "distinct_accounts"),
        (posts(4), 1, "distinct_accounts"),
        (posts(5), 2, None),
        (posts(5, text="It helped me too"), 2, None),
        (posts(5, thread="one"), 1, "distinct_accounts"),
        (posts(5, account="[deleted]"), 1, "unknown_accounts"),
        ([*posts(4), posts(5)[4] | {"text": WORDING[0].upper() + "!!"}], 1, "near_duplicates"),
        (posts(5, posted_at="2026-03-01T11:59+01:00")[1:3] + posts(5)[:1] + posts(5)[3:], 1, "burst"),
    ],
)
def test_community_corroboration_is_computed(client, sources, corroboration, rule):
    answer = scored(client, reading(sources, "community"))
    assert answer["readings"][0]["dimensions"]["corroboration"] == corroboration
    assert [name for name, dimension, _ in caps(answer) if dimension == "corroboration"] == ([rule] if rule else [])
    assert (answer["tier"], answer["cap"]["rule"]) == ("exploratory", "community_only")


def test_bands_discount_and_mechanism_is_never_female_generated(client):
    seven = {"dimensions": TOP | {"corroboration": 1, "consistency": 1, "plausibility": 1}}
    answer = scored(
        client,
        reading([trial("a")], band=None, **seven),
        reading([{"id": "r"}], "pathway", aspect="other", **seven),
        reading([{"id": "r"}], "pathway", aspect="safety", **seven),
        reading([{"id": "r"}], "Pathway", band="f5", **seven),
    )
    assert [(r["band"], r["score"]) for r in answer["readings"]] == [("F4", 5.3), ("F4", 5.3), ("F1", 7), ("F5", 4.2)]
    assert [cap["rule"] for cap in answer["readings"][1]["caps"]] == ["mechanistic_band"]
    assert (answer["score"], answer["headline_arm"], answer["validation_status"]) == (5.3, "direct", "clinical")


def test_off_topic_claims_are_kept_but_count_for_nothing(client):
    sources = [trial(name) for name in "abc"]
    answer = scored(client, reading(sources, claims=[claim("1", "a"), claim("2", "c", "null", off_topic=True)]))
    assert caps(answer) == {TOO_FEW}
    assert [c["id"] for c in answer["readings"][0]["off_topic"]] == ["2"]
    answer = scored(client, reading(sources[:1], claims=[claim("1", "a", off_topic=True)]))
    assert (answer["tier"], answer["readings"][0]["surfaced"]) == (None, False)


def test_no_benefit_and_safety_are_never_shown_as_benefit(client):
    null = scored(client, reading([trial("a")], claims=[claim("1", "a", "null")]))
    assert (null["tier"], null["rubric_tier"], null["cap"]["rule"]) == ("exploratory", "strong", "no_benefit")
    assert "not evidence of benefit" in scored(client, reading([trial("a")], aspect="safety"))["notice"]


@pytest.mark.parametrize(
    ("readings", "message"),
    [
        ([reading([trial("a")], dimensions=TOP | {"rigor": 3})], "rigor"),
        ([reading([trial("a")], dimensions=TOP | {"corroboration": None})], "only the community arm"),
        ([reading([trial("a", samplesize=5)])], "samplesize"),
        ([reading([])], "sources"),
        ([reading([trial("a"), trial("a")])], "listed twice"),
        ([reading([trial("a")])] * 2, "'direct efficacy' is listed twice"),
        ([reading([trial("a")], claims=[claim("1", "z")])], "'z'"),
        ([reading([trial("a")], contradictions=[{"claim_a": "1", "claim_b": "2"}])], "not two of the listed"),
    ],
)
def test_a_bad_request_is_refused_alike_by_route_and_command(client, whel, tmp_path, readings, message):
    response = client.post("/v1/score", json={"readings": readings})
    assert response.status_code == 422 and message in response.json()["detail"]
    (file := tmp_path / "body.json").write_text(json.dumps({"readings": readings}))
    assert message in whel.error("rubric", file)


def test_the_command_answers_the_documented_example_as_the_route_does(client, whel, tmp_path):
    content = client.get("/openapi.json").json()["paths"]["/v1/score"]["post"]["requestBody"]["content"]
    body = content["application/json"]["examples"]["one_trial"]["value"]
    (file := tmp_path / "body.json").write_text(json.dumps(body), encoding="utf-16")
    assert whel.json("rubric", file) == client.post("/v1/score", json=body).json()
    assert "2 reports of one trial" in whel.run("rubric", file).stdout


sources = st.builds(
    Source,
    id=st.uuids().map(str),
    design=st.none() | st.sampled_from(Design),
    trial_ids=st.lists(st.sampled_from("ABCD"), max_size=2).map(tuple),
    sample_size=st.none() | st.sampled_from([10, 100, 1000]),
    has_p_value=st.booleans(),
    low_risk_of_bias=st.booleans(),
    account=st.none() | st.sampled_from("abcdefg"),
    thread=st.none() | st.sampled_from("xy"),
)
dimensions = st.builds(Dimensions, *[st.integers(0, 2)] * 5)


@given(st.sampled_from(Arm), dimensions, st.lists(sources, min_size=1, max_size=7), st.randoms())
def test_every_change_is_named_and_the_result_is_stable(arm, proposed, given_sources, random):
    first = score_reading(Evidence(arm, Aspect.EFFICACY, proposed, tuple(given_sources)))
    changed = {name for name in DIMENSIONS if getattr(proposed, name) != getattr(first.dimensions, name)}
    assert changed <= {cap.dimension for cap in first.caps}
    random.shuffle(given_sources)
    again = score_reading(Evidence(arm, Aspect.EFFICACY, first.dimensions, tuple(given_sources)))
    assert again.dimensions == first.dimensions
