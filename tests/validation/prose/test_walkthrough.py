"""`whel write`, against loopback stand-ins for the model and for PubMed."""

import json
from types import SimpleNamespace

import pytest

from domain.signals import DIMENSIONS
from tests.anthropic_server import anthropic_server, refusal
from tests.harness import Whel
from tests.literature_server import literature_server

SIGNAL = "harms"
PMID = "11111111"
SAFETY = "safety evidence, not evidence of benefit"
AGAINST = "acts against the direction that helps"
QUOTE = "Approximately 50% to 75% of women have hot flashes."
DRAFT = [
    ("The signal is graded Strong, with a score of 10.", ["S1"]),
    (f"Approximately 50% to 75% of women have hot flashes (PMID:{PMID}).", ["S3"]),
    ("A later trial agreed (PMID:22222222).", ["S3"]),
    ("Symptoms fell by 93.7%.", ["S3"]),
    ("It is the best choice", []),
]


def graded_on_harms(key, drug, condition):
    """A made-up signal in Whel's layout, which rests on one paper."""
    dimensions = [{"key": name, "score": 2} for name in DIMENSIONS]
    reading = {"arm": "direct", "aspect": "safety", "dimensions": dimensions, "female": {"band": "F1"}}
    claim = {"text": QUOTE, "src": f"PubMed · PMID {PMID}", "href": f"https://pubmed.ncbi.nlm.nih.gov/{PMID}/"}
    return {"signalId": key, "drug": drug, "conditionId": condition, "arms": [reading], "claims": [claim]}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("walkthrough")
    signals = [
        graded_on_harms(SIGNAL, "estradiol", "menopause"),
        graded_on_harms("opposed", "estradiol", "endometriosis"),
        graded_on_harms("unknown", "gabapentin", "pcos"),
    ]
    (folder / "corpus.json").write_text(json.dumps({"candidates": signals}))
    whel = Whel(folder / "home")
    whel.run("build", "--example", "--signals", folder / "corpus.json")
    return whel


@pytest.fixture
def setup(built, tmp_path):
    draft = {"paragraphs": [{"sentences": [{"text": text, "sources": sources} for text, sources in DRAFT]}]}
    with anthropic_server(lambda _: draft) as model, literature_server() as registry:
        registry.add_article(PMID, "Symptoms of the menopause", "Okafor", "A Journal", 2023)
        whel = built.copy(tmp_path / "home").with_env(**model.env, **registry.env)
        yield SimpleNamespace(whel=whel, model=model, registry=registry)


def test_only_sound_sentences_are_published_under_the_notices(setup):
    with setup.whel.client() as client:
        written = client.post("/v1/prose/walkthrough", json={"signal": SIGNAL}).json()
        tally = client.get("/v1/prose/audit").json()
    notices, body = written["text"].split("\n\n")
    assert SAFETY in notices
    assert "shared biology, not benefit; by its mechanism, the drug acts in the direction that helps" in notices
    assert body == (
        "The signal is graded Strong, with a score of 10 [S1]. "
        f"Approximately 50% to 75% of women have hot flashes (PMID:{PMID}) [S3]."
    )
    assert written["guard"]["blocked_references"] == ["PMID:22222222"]
    assert (tally["references_blocked"], tally["numbers_blocked"], tally["sentences_blocked"]) == (1, 1, 3)
    [asked] = setup.model.asked
    assert SAFETY in asked.user
    assert f"PMID:{PMID} | Okafor | 2023" in asked.user


def test_an_edited_walkthrough_must_keep_its_notices(setup, tmp_path):
    written, saved = setup.whel.run("write", SIGNAL), tmp_path / "walkthrough.md"
    assert "References blocked: 1" in written.stderr
    assert "PMID:22222222" in setup.whel.run("audit", "prose").stdout
    saved.write_text(written.stdout)
    assert setup.whel.run("verify", "prose", saved, "--signal", SIGNAL, "--strict").code == 0
    saved.write_text(written.stdout.partition("\n\n")[2])
    report = setup.whel.json("verify", "prose", saved, "--signal", SIGNAL)
    assert (report["passed"], report["missing_notices"]) == (False, [SAFETY])


def test_prose_on_the_support_of_an_opposed_drug_must_say_that_it_is_opposed(setup, tmp_path):
    written = setup.whel.json("write", "opposed")
    assert AGAINST in written["notices"][-1]
    assert "model-labelled" in written["notices"][-1]
    assert AGAINST in setup.model.asked[0].user
    saved = tmp_path / "walkthrough.md"
    saved.write_text(f"This is {SAFETY} [S1]. Graph support means shared biology, here through ESR1 [S2].")
    assert setup.whel.json("verify", "prose", saved, "--signal", "opposed")["missing_notices"] == [AGAINST]


def test_with_no_direction_the_released_prompt_and_notice_still_hold(setup, tmp_path):
    released = "Notice: graph support means shared biology; whether the drug helps or harms is not assessed"
    assert "may ease the condition or worsen it" in setup.whel.json("write", "unknown")["text"]
    assert released in setup.model.asked[0].user
    saved = tmp_path / "walkthrough.md"
    saved.write_text(f"Notice: {SAFETY} [S1]. {released} [S2].")
    assert setup.whel.json("verify", "prose", saved, "--signal", "unknown")["passed"]


def test_a_paper_that_does_not_exist_is_kept_from_the_model_and_the_reader(setup):
    del setup.registry.articles[PMID]
    written = setup.whel.json("write", SIGNAL)
    assert "hot flashes" not in setup.model.asked[0].user + written["text"]
    assert [source["id"] for source in written["sources"] if source["withheld"]] == ["S3"]
    assert "failed its citation check" in written["text"]


def test_an_outage_stops_the_job_before_the_model_is_paid(setup):
    setup.registry.failures["pubmed"] = (503, "Down")
    assert "could not be verified" in setup.whel.error("write", SIGNAL)
    assert setup.model.asked == []


def test_a_refusal_or_a_draft_with_nothing_sound_is_an_error(setup):
    setup.model.answer = lambda _: refusal()
    assert "refusal" in setup.whel.error("write", SIGNAL)
    setup.model.answer = lambda _: {"paragraphs": [{"sentences": [{"text": "It cures 99%.", "sources": ["S3"]}]}]}
    assert "blocked every sentence" in setup.whel.error("write", SIGNAL)
