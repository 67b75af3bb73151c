"""`whel write`, against loopback stand-ins for the model and for PubMed."""

from types import SimpleNamespace

import pytest

from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from tests.anthropic_server import anthropic_server, refusal
from tests.literature_server import literature_server

# Conjugated equine estrogen in menopause: graded Moderate on its harms alone, from one review.
SIGNAL = "d9814255-d60c-481a-95b6-50e67b646316__e3758034-fa92-40a3-af17-80fbbdecb0d6"
PMID = "36749328"
SAFETY = "safety evidence, not evidence of benefit"
DRAFT = [
    ("The signal is graded Moderate, with a score of 7.", ["S1"]),
    (f"Approximately 50% to 75% of women have hot flashes (PMID:{PMID}).", ["S3"]),
    ("A later trial agreed (PMID:22222222).", ["S3"]),
    ("Symptoms fell by 93.7%.", ["S3"]),
    ("It is the best choice", []),
]


@pytest.fixture(scope="module")
def graph(substrate):
    return Service(Settings(home=substrate.home)).graph()


@pytest.fixture
def setup(graph, reference_data, whel, monkeypatch):
    """Each test has a workspace of its own, but the graph is read only once: that takes seconds."""
    monkeypatch.setattr(Service, "graph", lambda _: graph)
    draft = {"paragraphs": [{"sentences": [{"text": text, "sources": sources} for text, sources in DRAFT]}]}
    with anthropic_server(lambda _: draft) as model, literature_server(reference_data) as registry:
        registry.add_article(PMID, "Management of Menopausal Symptoms: A Review.", "Crandall", "JAMA", 2023)
        yield SimpleNamespace(whel=whel.with_env(**model.env, **registry.env), model=model, registry=registry)


def test_only_sound_sentences_are_published_under_the_notices(setup):
    with setup.whel.client() as client:
        written = client.post("/v1/prose/walkthrough", json={"signal": SIGNAL}).json()
        tally = client.get("/v1/prose/audit").json()
    notices, body = written["text"].split("\n\n")
    assert SAFETY in notices
    assert "helps or harms is not assessed" in notices
    assert body == (
        "The signal is graded Moderate, with a score of 7 [S1]. "
        f"Approximately 50% to 75% of women have hot flashes (PMID:{PMID}) [S3]."
    )
    assert written["guard"]["blocked_references"] == ["PMID:22222222"]
    assert (tally["references_blocked"], tally["numbers_blocked"], tally["sentences_blocked"]) == (1, 1, 3)
    [asked] = setup.model.asked
    assert SAFETY in asked.user
    assert f"PMID:{PMID} | Crandall | 2023" in asked.user


def test_an_edited_walkthrough_must_keep_its_notices(setup, tmp_path):
    written, saved = setup.whel.run("write", SIGNAL), tmp_path / "walkthrough.md"
    assert "References blocked: 1" in written.stderr
    assert "PMID:22222222" in setup.whel.run("audit", "prose").stdout
    saved.write_text(written.stdout)
    assert setup.whel.run("verify", "prose", saved, "--signal", SIGNAL, "--strict").code == 0
    saved.write_text(written.stdout.partition("\n\n")[2])
    report = setup.whel.json("verify", "prose", saved, "--signal", SIGNAL)
    assert (report["passed"], report["missing_notices"]) == (False, [SAFETY])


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
