"""The audits of imported scores and quotes, on invented signals."""

import json

import pytest

from domain.signals import DIMENSIONS

ABSTRACT = "In this randomised trial of 80 women, paroxetine reduced hot flushes. Nausea  was rare."
SCORE_COLUMNS = ",".join(f"{dimension}_score" for dimension in DIMENSIONS)
TABLES = {
    "entities": "id,label\nd,paroxetine\nc,menopause\n",
    "substrate_signals": (
        f"intervention_id,condition_id,arm,aspect,{SCORE_COLUMNS},female_applicability_band,claim_ids\n"
        "d,c,direct,efficacy,2,1,2,1,2,F1,{verbatim}\n"
    ),
    "documents": f'id,source,external_id,raw_text\np,pubmed,90000001,"{ABSTRACT}"\n',
    "claims": (
        "id,document_id,text,exact_quote,intervention_id,condition_id,aspect,direction,provenance_verified\n"
        "verbatim,p,It helped.,paroxetine reduced hot flushes,d,c,efficacy,positive,true\n"
        "respaced,p,Nausea was rare.,Nausea was rare.,d,c,safety,positive,true\n"
        "invented,p,It cured.,paroxetine abolished hot flushes,d,c,efficacy,positive,true\n"
    ),
}


@pytest.fixture
def substrate_folder(tmp_path):
    folder = tmp_path / "substrate"
    folder.mkdir()
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text)
    return folder


def test_a_quote_that_its_document_lacks_is_rejected_whatever_its_label(whel, substrate_folder):
    check = whel.json("eval", "quotes", substrate_folder)
    assert (check["claims"], check["verbatim"], check["white_space_differs"]) == (3, 1, 1)
    assert [(quote["claim_id"], quote["document"]) for quote in check["rejected"]] == [("invented", "PMID 90000001")]
    assert check["against_labels"] == ["invented"]


def test_one_study_cannot_bear_full_corroboration_and_consistency(whel, substrate_folder):
    whel.run("build", "--example", "--signals", substrate_folder)
    items = whel.json("audit", "scores")["items"]
    assert {item["dimension"] for item in items} == {"corroboration", "consistency"}
    assert all(item["by_rules"] < item["imported"] for item in items)
    assert whel.json("signals", "d__c")["score"] == items[0]["score"]


def test_a_no_benefit_cap_is_listed_only_where_the_signal_states_a_benefit(whel, tmp_path):
    def capped(drug, synthesis):
        reading = {
            "arm": "direct",
            "aspect": "efficacy",
            "dimensions": [{"key": dimension, "score": 2} for dimension in DIMENSIONS],
            "female": {"band": "F1"},
            "synthesis": synthesis,
        }
        cap = {"tier": "exploratory", "evidenceCaveat": "Trials found no benefit."}
        return {"signalId": drug, "drug": drug, "conditionId": "menopause", "arms": [reading], **cap}

    signals = [
        capped("paroxetine", "Paroxetine reduced hot flushes."),
        capped("metformin", "Metformin did not reduce hot flushes."),
    ]
    corpus = tmp_path / "corpus.json"
    corpus.write_text(json.dumps({"candidates": signals}))
    whel.run("build", "--example", "--signals", corpus)
    (item,) = whel.json("audit", "scores")["items"]
    assert (item["drug"], item["rule"]) == ("paroxetine", "cap_against_evidence")
    assert item["quotes"] == ["Paroxetine reduced hot flushes."]
