"""A substrate folder that is not whole."""

import pytest

SCORES = "corroboration_score,rigor_score,specificity_score,plausibility_score,consistency_score"
TABLES = {
    "entities": "id,label\nd,paroxetine\nc,menopause\n",
    "substrate_signals": (
        f"intervention_id,condition_id,arm,aspect,{SCORES},female_applicability_band,claim_ids\n"
        "d,c,direct,efficacy,2,2,2,1,1,F1,{k}\n"
    ),
    "documents": "id,source,raw_text\np,pubmed,No effect.\n",
    "claims": (
        "id,document_id,text,exact_quote,intervention_id,condition_id,aspect,direction\n"
        "k,p,It did nothing.,No effect.,d,c,efficacy,null\n"
    ),
}


def emptied(folder, name):
    for table, text in TABLES.items():
        (folder / f"{table}.csv").write_text(text.partition("\n")[0] if table == name else text)
    return folder


@pytest.mark.parametrize(
    ("name", "said"),
    [("entities", "no active reading"), ("substrate_signals", "no active reading"), ("claims", "Export claims.csv")],
)
def test_an_empty_table_that_would_change_grades_is_refused(whel, tmp_path, name, said):
    assert said in whel.error("build", "--example", "--signals", emptied(tmp_path, name))


def test_a_claim_without_its_document_still_caps_its_signal(whel, tmp_path):
    (rejected,) = whel.json("build", "--example", "--signals", emptied(tmp_path, "documents"))["rejected"]
    signal = whel.json("signals", "d__c")
    assert "not in documents.csv" in rejected["reason"]
    assert (signal["tier"], signal["rubric_tier"], signal["cap"]["rule"]) == ("exploratory", "strong", "no_benefit")
