"""The prose guard, by command and by route."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.harness import Whel
from tests.literature_server import literature_server
from validation.prose.guard import guard_prose
from validation.prose.inputs import Inputs, ProseSource

SOURCES = [
    {"id": "S1", "text": "We enrolled 120 women for 24 weeks. Pain fell by 32.4%.", "identifier": "PMID:11111111"},
    {"id": "S2", "text": "Nausea affected 9 women."},
    {"id": "S3", "text": "Everyone was cured.", "identifier": "99999999"},
]
SOUND = "The trial enrolled 120 women [S1]."


@pytest.fixture(scope="module")
def verified(tmp_path_factory):
    """A workspace where one paper has passed its citation check and another has failed it."""
    folder = tmp_path_factory.mktemp("prose")
    (folder / "cited.txt").write_text("See PMID:11111111.\n\nSee PMID:99999999.")
    whel = Whel(folder / "home")
    with literature_server() as server:
        server.add_article("11111111", "Dienogest for pain", "Okafor", "A Journal", 2020, "10.1000/pain")
        whel.with_env(**server.env).run("verify", "citations", folder / "cited.txt")
    return whel


@pytest.fixture(scope="module")
def client(verified):
    with verified.client() as client:
        yield client


def guard(client, text, **body):
    return client.post("/v1/prose/verify", json={"text": text, "sources": SOURCES} | body)


@pytest.mark.parametrize(
    ("sentence", "sources"),
    [
        ("Pain fell by 32.4 percent over twenty-four weeks [S1].", ["S1"]),
        ("Pain fell by 32.4% (PMID: 11111111).", ["S1"]),
        ("Pain fell (https://doi.org/10.1000/pain).", ["S1"]),
        ("Okafor et al. (2020) enrolled 120 women.", ["S1"]),
        ("Of 120 women, 9 had nausea. [S1, S2]", ["S1", "S2"]),
    ],
)
def test_a_sound_sentence_passes_with_its_sources(client, sentence, sources):
    report = guard(client, sentence).json()
    assert (report["passed"], report["text"]) == (True, sentence)
    assert [item["sources"] for item in report["items"]] == [sources]


@pytest.mark.parametrize(
    ("sentence", "rule", "found"),
    [
        ("Pain fell (PMID:22222222) [S1].", "unverified_reference", "PMID:22222222"),
        ("Pain fell (doi:10.1000/invented) [S1].", "unverified_reference", "doi:10.1000/invented"),
        ("Pain fell (Smith et al., 2019) [S1].", "unverified_reference", "Smith et al., 2019"),
        ("Pain fell (Okafor et al., 2011) [S1].", "unverified_reference", "Okafor et al., 2011"),
        ("Pain fell [12] [S1].", "unverified_reference", "[12]"),
        ("See https://example.org/PMID:11111111 [S1].", "unverified_reference", "https://example.org/PMID:11111111"),
        ("Everyone was cured [S3].", "unverified_reference", "PMID:99999999"),
        ("Pain fell by 32% [S1].", "number_not_in_input", "32%"),
        ("Pain was halved [S1].", "number_not_in_input", "halved"),
        ("The trial ran for 24 months [S1].", "number_not_in_input", "24 months"),
        ("Pain vanished in 9 women [S1].", "number_not_in_cited_source", "9 women"),
        ("It is a cure.", "no_source", None),
        ("Pain fell [S7].", "unknown_source", "S7"),
    ],
)
def test_a_sentence_that_breaks_a_rule_goes_whole(client, sentence, rule, found):
    report = guard(client, f"{SOUND} {sentence} {SOUND}").json()
    assert (report["passed"], report["text"]) == (False, f"{SOUND} {SOUND}")
    assert [(one["rule"], one["found"]) for one in report["items"][1]["violations"]] == [(rule, found)]


def test_each_blocked_reference_counts_once(client):
    text = "Pain fell (PMID:22222222) [S1]. It fell again (PMID 22222222; NCT01234567) [S1]."
    report = guard(client, text).json()
    assert (report["references_blocked"], report["blocked_references"]) == (2, ["PMID:22222222", "NCT01234567"])


def test_headings_and_paragraphs_survive(client):
    report = guard(client, f"# Findings\n\n{SOUND} It is a cure.\n\n## A 90% cure\n\n{SOUND}").json()
    assert report["text"] == f"# Findings\n\n{SOUND}\n\n{SOUND}"


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"text": " "}, 422, "no words"),
        ({"text": "x" * 100_001}, 413, "100,000"),
        ({"sources": []}, 422, "either"),
        ({"signal": "WHEL-C-001"}, 422, "either"),
        ({"sources": SOURCES * 2}, 422, "id of its own"),
        ({"sources": [{"id": "a b", "text": "It helped."}]}, 422, "cannot name a source"),
        ({"sources": [{"id": "S1", "text": ""}]}, 422, "has no words"),
        ({"sources": [{"id": "S1", "text": "It helped.", "identifier": "the Lancet"}]}, 422, "not one PMID"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(client, body, status, said):
    answer = guard(client, **{"text": SOUND} | body)
    assert (answer.status_code, said in answer.json()["detail"]) == (status, True)


def test_the_command_reads_files_and_can_block_a_release(verified, tmp_path):
    (tmp_path / "sources.csv").write_text("ID;Text;PMID\r\nS1;We enrolled 120 women.;11111111\r\n", "utf-8-sig")
    draft = tmp_path / "draft.md"
    command = ("verify", "prose", draft, "--sources", tmp_path / "sources.csv")
    draft.write_text(SOUND)
    assert verified.run(*command, "--strict").code == 0
    draft.write_text(f"{SOUND} Others agree (Smith, 2019) [S1].")
    assert "References blocked: 1" in verified.run(*command).stdout
    assert "not fit to publish" in verified.error(*command, "--strict")


PIECES = ["Pain fell", "in 120 women", "by 77%", "[S1]", "[S9]", "(PMID:22222222)", ".", ".", "\n\n", "# ", "It helped"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join))
def test_nothing_unsound_is_ever_let_through(text):
    report = guard_prose(f"{SOUND} {text}", Inputs((ProseSource("S1", "We enrolled 120 women."),)))
    assert not any(piece in report.text for piece in ("77%", "22222222", "[S9]"))
    assert "".join(f"{SOUND} {text}".split()) == "".join("".join(item.sentence.split()) for item in report.items)
