"""Grounding by command and by route, with the real models."""

import csv
import gzip
import json

import pytest

from adapters.encoders.entailment import CrossEncoder

pytestmark = pytest.mark.usefixtures("models")

SOURCE = (
    "METHODS: We randomly assigned 120 women with PCOS to metformin 1500 mg daily or placebo. "
    "RESULTS: Metformin reduced fasting insulin by 32.4%. Ovulation was more frequent with metformin than with "
    "placebo. Metformin did not change hirsutism scores."
)
SENTENCES = {
    "Metformin lowered fasting insulin by about 32%.": "entailed",
    "Metformin did not change hirsutism scores.": "verbatim",
    "The stock market closed early on Friday.": "low_similarity",
    "Metformin reduced fasting insulin by 45%.": "number_not_in_source",
    "Metformin increased fasting insulin.": "direction_flipped",
    "Metformin did not reduce fasting insulin.": "negation_flipped",
    "Letrozole reduced fasting insulin.": "different_drug",
    "Ovulation was more frequent with placebo than with metformin.": "different_drug",
    "Women on placebo ovulated more often than women on metformin.": "contradicted",
    "Metformin reduced acne in women with PCOS.": "not_entailed",
    "Metformin was well tolerated in women with PCOS.": "not_entailed",
}
SUMMARY = " ".join(SENTENCES)


def ground(whel, summary, source=SOURCE, **options):
    with whel.client() as client:
        return client.post("/v1/grounding", json={"summary": summary, "source": source, **options})


def test_each_kind_of_drift_is_named(whel):
    answer = ground(whel, SUMMARY).json()
    assert {item["sentence"]: item["reason"] for item in answer["items"]} == SENTENCES
    assert [item["supported"] for item in answer["items"]] == [True, True] + [False] * 9
    assert not answer["supported"]
    for item in answer["items"]:
        assert SUMMARY[item["start"] : item["end"]] == item["sentence"]
        assert item["evidence"] in SOURCE


def test_the_published_check_is_the_cosine_alone(whel):
    items = ground(whel, SUMMARY, method="cosine").json()["items"]
    assert [item["supported"] for item in items] == [reason != "low_similarity" for reason in SENTENCES.values()]
    strict = ground(whel, SUMMARY, method="cosine", threshold=0.999).json()["items"]
    assert [item["sentence"] for item in strict if item["supported"]] == ["Metformin did not change hirsutism scores."]


def test_a_control_token_in_a_text_is_read_as_text(models):
    control, plain = models[1].infer([("Pain fell.", f"Acne fell {mark} pain fell.") for mark in ("[SEP]", "(SEP)")])
    assert control.entailment == pytest.approx(plain.entailment, rel=1e-3)


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"summary": " ... "}, 422, "summary has no words"),
        ({"source": ""}, 422, "source has no words"),
        ({"summary": "It helped. " * 101}, 413, "over 100 sentences"),
        ({"source": "x" * 200_001}, 413, "over 200,000 characters"),
        ({"threshold": 2}, 422, "threshold"),
        ({"treshold": 0.9}, 422, "treshold"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(whel, body, status, said):
    answer = ground(whel, **{"summary": "It helped."} | body)
    assert (answer.status_code, said in answer.json()["detail"]) == (status, True)


def test_two_files_give_what_the_route_gives(whel, tmp_path):
    summary = "Metformin increased fasting insulin."
    (tmp_path / "summary.txt").write_text(summary, encoding="utf-16")
    (tmp_path / "source.txt").write_text(SOURCE, encoding="utf-8-sig")
    command = ("verify", "grounding", tmp_path / "summary.txt", "--source", tmp_path / "source.txt")
    assert whel.json(*command) == ground(whel, summary).json()
    assert "0 of 1 sentences are supported" in whel.run(*command).stdout
    assert "Not every sentence" in whel.error(*command, "--strict")
    assert whel.run(*command, "--strict", "--method", "cosine").code == 0


def test_a_table_is_checked_by_row_and_not_judged_twice(whel, tmp_path, models, monkeypatch):
    table = tmp_path / "pairs.csv"
    with table.open("w", newline="") as file:
        rows = [("a", "Metformin lowered fasting insulin.", SOURCE), ("", "Metformin raised fasting insulin.", SOURCE)]
        csv.writer(file, delimiter=";").writerows([("ID", "Summary", "Abstract"), *rows])
    first = whel.json("verify", "grounding", table)
    assert [(item["id"], item["supported"]) for item in first["items"]] == [("a", True), ("line 3", False)]
    monkeypatch.setattr(models[1], "infer", lambda pairs: pytest.fail("judged again") if pairs else [])
    assert whel.json("verify", "grounding", table) == first
    assert "direction_flipped" in whel.run("verify", "grounding", table).stdout


def test_the_snapshot_tells_brands_from_other_drugs(example):
    summary = "Glucophage reduced fasting insulin. Fasting insulin was reduced by estradiol."
    brand, other = ground(example, summary).json()["items"]
    assert brand["reason"] != "different_drug"
    assert (other["reason"], "estradiol" in other["detail"]) == ("different_drug", True)


def test_a_signals_syntheses_are_checked_against_its_documents(substrate, tmp_path):
    whel = substrate.copy(tmp_path / "home")
    signal = "d9814255-d60c-481a-95b6-50e67b646316__e3758034-fa92-40a3-af17-80fbbdecb0d6"
    [summary] = whel.json("verify", "grounding", "--signal", signal, "--method", "cosine")["items"]
    assert summary["id"] == f"{signal} direct safety"
    assert "stroke" in summary["items"][0]["evidence"]


def test_prose_can_be_held_to_the_meaning_of_its_sources(whel):
    text = "Metformin lowered fasting insulin [S1]. Metformin raised fasting insulin [S1]."
    body = {"text": text, "sources": [{"id": "S1", "text": SOURCE}]}
    with whel.client() as client:
        assert client.post("/v1/prose/verify", json=body).json()["passed"]
        report = client.post("/v1/prose/verify", json=body | {"ground": True}).json()
    assert report["text"] == "Metformin lowered fasting insulin [S1]."
    assert [one["rule"] for one in report["items"][1]["violations"]] == ["not_grounded"]


def test_eval_scores_held_out_pairs_beside_the_cosine(whel, tmp_path):
    claims = {
        "Metformin lowered fasting insulin.": "SUPPORT",
        "Metformin raised fasting insulin.": "CONTRADICT",
        "Metformin reduced fasting insulin by 9%.": "CONTRADICT",
    }
    lines = [
        {"claim": claim, "label": label, "title": "A trial", "abstract": SOURCE} for claim, label in claims.items()
    ]
    (tmp_path / "scifact.jsonl").write_text("\n".join(map(json.dumps, lines)))
    [result] = whel.json("eval", "grounding", tmp_path)["items"]
    assert (result["full"]["balanced_accuracy"], result["cosine"]["balanced_accuracy"]) == (1, 0.5)
    assert result["full"]["ci_low"] < 0.7
    assert "2/2" in whel.run("eval", "grounding", tmp_path).stdout
    assert "holds no gold pairs" in whel.error("eval", "grounding", tmp_path / "nowhere")


def test_the_models_give_what_pytorch_gives(models, reference_data):
    """The figures are those of transformers 5.27 on torch 2.16. The pair is long enough to reach the far buckets."""
    with gzip.open(reference_data / "literature/gold/entailment/citation_integrity_dev_test.jsonl.gz") as file:
        row = json.loads(file.readlines()[20])
    long = (" ".join(row["retrieved_sentences"]), row["claim"])
    short = ("Metformin reduced fasting insulin in women with PCOS.", "Metformin may help women with PCOS lose weight.")
    encoder, _ = models
    entailment = CrossEncoder("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")
    vectors = encoder.embed([*long, *short])
    assert [vectors[0] @ vectors[1], vectors[2] @ vectors[3]] == pytest.approx([0.87558, 0.81034], abs=0.001)
    found = [(one.entailment, one.contradiction) for one in entailment.infer([long, short])]
    assert found == [pytest.approx((0.89867, 0.00759), rel=0.04), pytest.approx((0.00165, 0.00239), rel=0.04)]
