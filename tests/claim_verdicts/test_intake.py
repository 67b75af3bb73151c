import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claim_verdicts.rules.canonical import claim_id
from tests.claim_servers import CLAIM
from tests.harness import unavailable

SRT = """1
00:00:01,000 --> 00:00:03,000
Host: What about PCOS?

2
00:01:04,500 --> 00:01:06,000
<i>Dr. Lee: Metformin might</i>

3
00:01:06,000 --> 00:01:08,000
improve ovulation in PCOS.
"""
VTT = """WEBVTT

NOTE made by hand

00:01.000 --> 00:03.000 align:start
<v Host>What about PCOS?</v>

answer
01:04.500 --> 01:06.000
<v.loud Dr. Lee>Metformin <01:05.000><c>might</c>

01:06.000 --> 01:08.000
Metformin might
improve ovulation&nbsp;in PCOS.
"""
TEXT = "Host: What about PCOS?\n\n[01:04.5] Dr. Lee: Metformin might\nimprove ovulation in PCOS.\n"
HEDGED = "Metformin might improve ovulation in PCOS."


def add(whel, tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "episode").write_bytes(text.encode(encoding))
    return whel.json("claims", "add", path)


@pytest.mark.parametrize(
    ("text", "encoding", "line"), [(SRT.replace("\n", "\r\n"), "utf-16", 7), (VTT, "utf-8-sig", 10), (TEXT, "utf-8", 3)]
)
def test_a_claim_is_pinned_to_its_quote_speaker_and_time(whel, world, tmp_path, text, encoding, line):
    world.extracts(HEDGED, turn=1)
    [claim] = add(whel, tmp_path, text, encoding)["items"]
    said = {"quote": HEDGED, "speaker": "Dr. Lee", "source": "episode", "line": line, "seconds": 64.5}
    assert (claim["text"], claim["utterances"], claim["verdict"]) == (HEDGED, [said], "well_supported")
    again = add(whel, tmp_path, text, encoding)
    assert again["merged"] == [claim["id"]] and again["items"] == [claim]


@pytest.mark.parametrize(
    ("said", "quote", "statement"),
    [
        (HEDGED, HEDGED, CLAIM),
        ("Metformin doesn't improve ovulation in PCOS.", None, CLAIM),
        ("It is a myth that metformin improves ovulation in PCOS.", "metformin improves ovulation in PCOS", CLAIM),
        ("Metformin rarely improves ovulation in PCOS.", None, CLAIM),
        (CLAIM, None, "Metformin does not improve ovulation in PCOS."),
        (CLAIM, None, "Metformin worsens ovulation in PCOS."),
        ("Metformin 500 mg helps in PCOS.", None, "Metformin helps in PCOS."),
        ("Metformin is useless in PCOS.", None, "Metformin helps in PCOS."),
        ("Letrozole beats metformin in PCOS.", None, "Metformin beats letrozole in PCOS."),
        ("Does metformin cure PCOS?", None, "Metformin cures PCOS."),
        ("Metformin: it never helped my PCOS.", None, "Metformin helped PCOS."),
        ("Myth: Metformin cures PCOS.", "Metformin cures PCOS.", "Metformin cures PCOS."),
    ],
)
def test_a_statement_that_departs_from_its_quote_gives_way_to_it(whel, world, tmp_path, said, quote, statement):
    world.papers = []
    world.extracts(quote or said, statement)
    assert [claim["text"] for claim in add(whel, tmp_path, said)["items"]] == [said]


def test_a_pronoun_is_resolved_or_else_labelled(whel, world, tmp_path):
    world.papers = []
    world.extracts("It might help.", "Metformin might help in PCOS.", turn=2)
    world.extracts("It never cures.", "Metformin cures PCOS.", turn=2)
    found = add(whel, tmp_path, "Ann: Metformin for PCOS?\nSpeaker 2: It might help. It never cures.")["items"]
    assert [c["text"] for c in found] == ["Metformin might help in PCOS.", "It never cures. [about metformin, PCOS]"]
    assert found[0]["speakers"] == ["Speaker 2 (episode)"]


def test_transcribe_prints_text_that_reads_back_alike(whel, tmp_path):
    def read():
        return [(cue["speaker"], cue["text"]) for cue in whel.json("claims", "transcribe", path)["items"]]

    path = tmp_path / "talk"
    path.write_text(
        "\x1b[32mLe\u0301a (00:05): It helps.\x1b[0m\n>> It does not.\n[Bo] Here is the thing: no.", "utf-8"
    )
    said = [("Léa", "It helps."), (None, "It does not."), ("Bo", "Here is the thing: no.")]
    assert read() == said
    path.write_text(whel.run("claims", "transcribe", path).stdout, "utf-8")
    assert read() == said


def test_a_quote_that_nobody_said_goes_to_review_ungraded(whel, world, tmp_path):
    world.extracts("Metformin cures everything.")
    result = add(whel, tmp_path, TEXT)
    assert (result["items"], [one["reason"] for one in result["missed"]]) == ([], ["quote_not_in_transcript"])
    assert "cures everything" in whel.json("review", "list")["items"][0]["detail"]


def test_a_long_transcript_is_read_whole_in_passages(whel, world, tmp_path):
    sentences = [f"This is sentence {number} of the talk." for number in range(800)]
    add(whel, tmp_path, " ".join(sentences))
    sent = "".join(asked.user for asked in world.asked_claude)
    assert len(world.asked_claude) > 2 and all(sent.count(sentence) == 1 for sentence in sentences)


def test_repeats_merge_and_are_graded_once(whel, world):
    for text in ("Metformin doesn't help with PCOS.", "metformin does not help PCOS", "METFORMIN DOESN’T HELP PCOS!"):
        [claim] = whel.json("claims", "check", text)["items"]
    assert len(claim["utterances"]) == 3 and len(claim["history"]) == 1


def test_claims_that_differ_in_meaning_never_merge():
    texts = [
        *("Metformin is effective", "Metformin is ineffective", "Metformin isn't effective", "Metformin is effective?"),
        *("Metformin may be effective", "Metformin beats letrozole", "Letrozole beats metformin", "Vitamin A helps"),
        *(
            "Vitamin helps",
            "Take 2.5 mg",
            "Take 25 mg",
            "Take .25 mg",
            "Take <25 mg",
            "Risk moves -5%",
            "Risk moves 5%",
        ),
    ]
    assert len(set(map(claim_id, texts))) == len(texts)


@given(
    st.lists(st.sampled_from(["metformin", "does", "the", "helps", "with", "PCOS", "is", "can"]), min_size=1),
    st.sampled_from(["not", "never", "no", "doesn't", "cannot", "won't", "without", "non-"]),
    st.integers(0, 8),
)
def test_a_negation_anywhere_makes_another_claim(words, negation, place):
    assert claim_id(" ".join(words)) != claim_id(" ".join([*words[:place], negation, *words[place:]]))


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"claim": "It does not."}, 422),
        ({"claim": CLAIM, "transcript": TEXT}, 422),
        ({"claim": "metformin\x00"}, 422),
        ({"claim": "word " * 300}, 413),
        ({"claim": CLAIM, "speaker": "x" * 201}, 413),
        ({"transcript": "WEBVTT\n\n"}, 422),
        ({"transcript": "WEBVTT\n\n1 --> 2\nHello"}, 422),
    ],
)
def test_bad_submissions_are_refused_before_anything_is_asked(whel, world, body, status):
    with whel.client() as client:
        assert client.post("/v1/claims", json=body).status_code == status
        assert client.get("/v1/claims/unknown").status_code == 404
    assert not world.requests and not world.asked_claude


def test_generated_speech_is_transcribed_and_graded(whel, world, tmp_path):
    pytest.importorskip("soundfile")
    if not shutil.which("espeak-ng"):
        unavailable("generating speech needs espeak-ng")
    recording = tmp_path / "talk.wav"
    subprocess.run(
        ["espeak-ng", "-s", "140", "-w", recording, "It may help, but it does not cure the disease."], check=True
    )
    for paper in world.papers:
        paper.finding += " It was no cure for the disease."
    world.extracts("does not cure the disease", drug=None, condition=None)
    listening = whel.with_env(WHEL_WHISPER_MODEL="openai/whisper-tiny")
    [claim] = listening.json("claims", "add", recording, "--speaker", "Ann")["items"]
    assert "may help" in claim["text"] and "does not cure the disease" in claim["text"]
    assert (claim["speakers"], claim["utterances"][0]["seconds"]) == (["Ann"], 0)
    assert "WHEL_WHISPER_MODEL" in whel.with_env(WHEL_WHISPER_MODEL=tmp_path).error("claims", "add", recording)
    recording.write_bytes(b"\0\0\0\x20ftypM4A " + bytes(100))
    assert "ffmpeg" in listening.error("claims", "add", recording)
