import json
import math

import docx
import pytest

from tests.anthropic_server import anthropic_server
from tests.harness import loopback
from tests.systematic_review.synthesis.reviews import (
    ID,
    NCT,
    PAPERS,
    abstract,
    literature,
    read_faithfully,
)

INVENTED = "It cured 97% of women (PMID:11111111)."


def model(asked):
    if asked.output == "Screening":
        elements = ("population", "intervention", "comparator", "criteria")
        return dict.fromkeys(elements, {"note": "It fits.", "match": "yes", "confidence": 0.9})  # noqa: RUF024
    if asked.output == "ReadReport":
        return read_faithfully(asked)
    said = ("Pain recurred less often with danazol: the risk ratio was 0.62.", INVENTED)
    return {"paragraphs": [{"sentences": [{"text": text, "sources": ["S4"]} for text in said]}]}


def test_from_question_to_docx_and_graph_a_trial_with_two_reports_counts_once(example, tmp_path):
    services = literature()
    texts = []
    for pmid, (_, _, title, *_) in PAPERS.items():
        paper = docx.Document()
        paper.add_paragraph(f"{title}. {abstract(pmid)} " + "Both arms were seen at every visit. " * 20)
        paper.save(path := tmp_path / f"PMID{pmid}.docx")
        texts.append(path)

    with loopback(services.respond) as services.url, anthropic_server(model) as claude:
        whel = example.copy(tmp_path / "home").with_env(**services.env, **claude.env)
        whel.run("study", "new", "--drug", "danazol", "--condition", "endometriosis", "--comparator", "placebo")
        whel.run("study", "search", ID)
        whel.run("study", "screen", ID)
        whel.run("study", "upload", ID, *texts)
        whel.run("study", "outcome", ID, "pain recurrence", "--measure", "RR", "--better", "lower")
        whel.run("study", "extract", ID)
        [run] = whel.json("study", "pool", ID)["items"]
        report = whel.json("study", "draft", ID, "--audience", "clinical")

    flow, result = whel.json("study", "show", ID)["flow"], run["result"]
    assert (flow["included_reports"], flow["included_trials"]) == (5, 3)
    assert [each["study"] for each in result["studies"]] == ["Alder 2015", "Cedar 2016", "Damson 2019"]
    tables = [PAPERS[pmid][3:] for pmid in ("90000001", "90000003", "90000004")]
    weighted = [(math.log(a / n / (b / m)), 1 / (1 / a - 1 / n + 1 / b - 1 / m)) for a, n, b, m in tables]
    assert result["estimate"] == pytest.approx(sum(y * w for y, w in weighted) / sum(w for _, w in weighted))
    assert result["participants"] == 820

    whel.run("study", "export", ID, tmp_path / "report.docx")
    document = docx.Document(tmp_path / "report.docx")
    text = "\n".join(each.text for each in document.paragraphs)
    assert "the risk ratio was 0.62" in text and "97%" not in text and "97%" in report["blocked"][0]["sentence"]
    assert len(document.inline_shapes) == 2
    _, *studies = ([cell.text for cell in row.cells] for row in document.tables[-1].rows)
    assert len(studies) == 3 and "PMID90000002 (secondary)" in studies[0][1] and "100% female" in studies[0][6]

    reading = whel.json("study", "reading", ID, "--out", tmp_path / "signal")
    assert (reading["independent_trials"], reading["female_percent"], reading["tier"]) == (3, 100, "strong")
    built = whel.json("build", "--example", "--signals", tmp_path / "signal")
    assert (built["nodes"]["Trial"], built["edges"]["REPORTS_ON"], built["edges"]["HAS_TRIAL"]) == (3, 5, 3)
    query = f"MATCH (s:Signal)-[:HAS_TRIAL]->(:Trial {{id: 'WHEL.TRIAL:{NCT}'}}) RETURN s.tier"
    assert '"strong"' in json.dumps(whel.json("cypher", query))
    assert not [each for each in whel.json("audit", "scores")["items"] if each["drug"] == "danazol"]
