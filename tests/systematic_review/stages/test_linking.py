"""Canonical trials, on recorded PubMed and registry records."""

import pytest

from tests.literature_server import LiteratureServer
from tests.systematic_review.stages.library import nbib, ris, take


@pytest.fixture
def recorded(catalogue, reference_data):
    real = LiteratureServer(reference_data)
    catalogue.articles |= real.articles
    catalogue.studies |= real.studies


def links(whel):
    trials = whel.json("study", "trials", "r")["items"]
    return {link["report_id"].removeprefix("PMID"): link["type"] for trial in trials for link in trial["links"]}


@pytest.mark.parametrize(("pmid", "nct_id"), [("29768149", "NCT02149199"), ("15968009", "NCT00000419")])
def test_a_paper_brings_the_trial_that_it_names(online, catalogue, recorded, pmid, nct_id):
    catalogue.hits = {"q": [pmid]}
    catalogue.add_study(nct_id, "The trial")
    online.run("study", "search", "r", "--source", "pubmed", "--pubmed-query", "q")
    online.run("study", "link", "r")
    [trial] = online.json("study", "trials", "r")["items"]
    assert trial["records"] == [f"PMID{pmid}", nct_id] and trial["links"][0]["type"] == "primary"


@pytest.mark.parametrize(
    ("nct_id", "expected"),
    [
        (
            "NCT02552212",
            {"30848558": "primary", "34715908": "secondary", "35296532": "secondary", "35733363": "secondary"},
        ),
        ("NCT03630471", {"32585185": "primary", "34582460": "secondary", "31533783": "protocol"}),
    ],
)
def test_a_trial_brings_its_papers_and_the_main_one_is_primary(online, catalogue, recorded, nct_id, expected):
    study = catalogue.studies[nct_id]
    for cited in study["protocolSection"]["referencesModule"]["references"]:
        if "pmid" in cited:
            _, title, *rest = cited["citation"].split(". ")
            year = next((part[:4] for part in rest if part[:4].isdigit()), "")
            catalogue.add_article(cited["pmid"], title, year=year)
    catalogue.pages = {None: {"totalCount": 1, "studies": [study]}}
    online.run("study", "search", "r", "--source", "clinicaltrials")
    online.run("study", "link", "r")
    assert links(online) == expected
    assert [taken["new"] for taken in online.json("study", "link", "r")["items"]] == [0, 0]
    assert len(online.json("study", "trials", "r")["items"]) == 1


def test_errata_and_reviews_are_no_reports_and_excluded_papers_are_not_followed(online, catalogue):
    for nct_id in ("NCT01111111", "NCT02222222"):
        catalogue.add_study(nct_id, "A trial")
    named = {"AB": "NCT01111111"}
    papers = nbib(1, "Correction of anaemia", **named) + nbib(2, "Iron: a systematic review", **named)
    notices = ris("Author Correction: Iron", PM=3, **named) + ris("Iron", PM=4, M3="Erratum", **named)
    take(online, papers + nbib(5, "Mice", AB="NCT02222222"), notices)
    online.run("study", "decide", "r", "exclude", "5")
    online.run("study", "link", "r")
    assert links(online) == {"1": "primary", "2": "other", "3": "other", "4": "other"}


def test_a_person_joins_and_parts_the_papers_of_an_unregistered_trial(blank):
    take(blank, nbib(1, "Main") + nbib(2, "Later"))
    assert blank.json("study", "relink", "r", "1", "2", "secondary")["records"] == ["PMID1", "PMID2"]
    assert blank.json("study", "relink", "r", "1", "2", "none")["records"] == ["PMID1"]
    assert "another paper" in blank.error("study", "relink", "r", "1", "1", "primary")
