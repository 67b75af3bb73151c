import json

import pytest

from domain.signals import DIMENSIONS
from tests.harness import Whel

NEGATIVE = "Negative or null result: the trials report no benefit over placebo."
ANECDOTAL = "Community-reported only: every source is an anecdotal report."


def reading(arm="direct", aspect="efficacy", score=2, **more):
    dimensions = [{"key": name, "score": score} for name in DIMENSIONS]
    return {"arm": arm, "aspect": aspect, "dimensions": dimensions, "female": {"band": "F1"}, **more}


def candidate(key, drug, condition, quote="", **more):
    claims = [{"text": quote, "src": "PubMed · PMID 1", "href": "https://pubmed.ncbi.nlm.nih.gov/1/"}] if quote else []
    given = {"signalId": key, "drug": drug, "conditionId": condition, "arms": [reading()], "claims": claims}
    return given | {"curationClass": "drug", "direction": "supports"} | more


# An invented corpus in Whel's layout, about drugs of the example.
CANDIDATES = [
    candidate(
        "metformin",
        "metformin",
        "pcos",
        "The ovary responded.",
        arms=[reading(numContradictions=1), reading("community", numContradictions=1)],
        safetyArms=[reading(aspect="safety", numContradictions=1)],
        orangeBook={"supply": "generic", "products_sampled": [{"trade_name": "GLUCOPHAGE"}]},
        indication={"label_relationship": "off_label", "label_url": "javascript:alert(1)", "label_title": "A label"},
        trialStatus={"trial_count": 2, "activity": "active", "top_trials": [{"nctId": "NCT00000001"}]},
        drugClass="Biguanides",
    ),
    candidate("letrozole", "letrozole", "pcos", "It did better than metformin.", arms=[reading(score=1)]),
    candidate("letrozole-again", "Letrozole 2.5 mg", "pcos"),
    candidate("testosterone", "testosterone", "pcos", orangeBook="unreadable", curationClass="new kind"),
    candidate(
        "sertraline",
        "sertraline",
        "pmdd",
        sexPk=[{"parameter": "exposure", "magnitude": "Higher in women", "sourceUrl": "https://example.org/pk"}],
        cyclePhase=[{"cyclePhase": "luteal", "pattern": "luteal_dosing", "dosingNote": "Taken in the luteal phase."}],
        matrixPercentile="Top 5%",
        matrixDetail={"transformedScore": 3.5, "mondo": "MONDO:0004169"},
    ),
    candidate("ssris", "SSRIs", "pmdd", curationClass="class"),
    candidate("pill", "drospirenone + ethinylestradiol", "pmdd", curationClass="combination"),
    candidate("drospirenone", "drospirenone", "pmdd"),
    candidate("paroxetine", "paroxetine", "perimenopause-menopause", "Women had fewer hot flushes."),
    candidate("estradiol", "estradiol", "endometriosis"),
    candidate("gabapentin", "gabapentin", "vulvodynia", tier="exploratory", evidenceCaveat=NEGATIVE),
    candidate(
        "naproxen", "naproxen", "adenomyosis", arms=[reading("community")], tier="exploratory", evidenceCaveat=ANECDOTAL
    ),
    candidate("acupuncture", "acupuncture", "vulvodynia", curationClass="exclude", direction="silent"),
    candidate("unknown", "Herbal blend 7", "pcos", arms=[]),
]


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    (folder / "corpus.json").write_text(json.dumps({"candidates": CANDIDATES}))
    whel = Whel(folder / "home")
    whel.run("build", "--example", "--signals", folder / "corpus.json")
    return whel


@pytest.fixture(scope="module")
def client(published):
    with published.client() as client:
        yield client
