import json

import pytest

TRUE = {
    "pmid": "111111",
    "doi": "10.1000/ESTRIOL",
    "title": "Oestriol and <i>urinary</i> infections in women",
    "first_author": "Mueller K",
    "container": "Fertil Steril",
    "year": 2011,
}
CITED = {
    "pubmed": {"pmid": "111111"},
    "crossref": {"doi": "10.1000/estriol"},
    "doi": {"doi": "10.7275/jyj1-4868"},
    "arxiv": {"arxiv": "1707.08567v2"},
    "clinicaltrials": {"nct": "NCT00872469"},
    "opentargets": {"chembl": "CHEMBL1444"},
    "chembl": {"chembl": "CHEMBL7"},
}


def test_harmless_differences_match(check):
    found = check(**TRUE)
    assert (found["outcome"], found["blocked"], found["review_id"]) == ("match", False, None)
    assert {each["field"] for each in found["fields"]} == {"identifier", "same_work", *TRUE} - {"pmid", "doi"}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"title": "Estriol and urinary infections in men"}, "title"),
        ({"first_author": "Nawathe"}, "first_author"),
        ({"container": "Hum Reprod"}, "container"),
        ({"year": 2013}, "year"),
        ({"doi": "10.1000/let"}, "same_work"),
        ({"url": "https://pubmed.ncbi.nlm.nih.gov/222222/"}, "identifier"),
        ({"pmid": "11x"}, "identifier"),
    ],
)
def test_a_mismatch_names_its_field(check, change, field):
    found = check(**TRUE | change)
    assert (found["outcome"], found["mismatched"], found["blocked"]) == ("mismatch", [field], True)


@pytest.mark.parametrize(
    "row",
    [
        {"pmid": "99999999"},
        {"doi": "10.1371/notarealdoi"},
        {"arxiv": "0808.05394"},
        {"arxiv": "2113.00001"},
        {"nct": "NCT99999999"},
        {"chembl": "CHEMBL99999999"},
        {"external_id": "OT-NOSUCHDRUG"},
    ],
)
def test_an_unknown_id_is_not_found(check, row):
    assert check(**row)["outcome"] == "not_found"


@pytest.mark.parametrize("service", CITED)
def test_an_outage_is_neither_not_found_nor_kept(server, check, service):
    server.add_drug("CHEMBL1444", "LETROZOLE")
    server.molecules["CHEMBL7"] = None
    server.failures[service] = (503, "")
    failed = check(**CITED[service])
    assert (failed["outcome"], failed["blocked"], failed["review_id"]) == ("could_not_check", True, None)
    del server.failures[service]
    assert check(**CITED[service])["outcome"] == "match"
    server.failures[service] = (503, "")
    assert check(**CITED[service])["outcome"] == "match"


def test_a_missing_record_is_asked_for_again(server, check):
    assert check(pmid="333333")["outcome"] == "not_found"
    server.add_article("333333", "Indexed today")
    assert check(pmid="333333")["outcome"] == "match"


def test_a_service_that_is_down_is_left_alone(server, verify):
    server.failures["crossref"] = (500, "")
    audit = verify(json.dumps([*({"doi": f"10.1000/{n}"} for n in range(30)), {"pmid": 111111}]))
    assert audit["summary"]["outcomes"] == {"match": 1, "could_not_check": 30, "mismatch": 0, "not_found": 0}
    assert len(server.asked("crossref")) == 4


def test_another_agencys_doi_exists_but_vouches_for_no_title(check):
    assert check(doi="10.7275/jyj1-4868")["outcome"] == "match"
    assert check(doi="10.7275/jyj1-4868", title="Anything")["outcome"] == "could_not_check"
    assert check(doi="10.7275/jyj1-4868", pmid="111111")["mismatched"] == ["same_work"]


def test_a_doi_with_brackets_reaches_crossref_whole(server, verify):
    doi = "10.1002/(sici)1097-0258(19980430)17:8<857::aid-sim777>3.0.co;2-e"
    server.add_work(doi, "Two-sided intervals", "Newcombe", "Statistics in Medicine", 1998)
    [found] = verify(f"Newcombe et al. 1998 (doi:{doi.upper()}).")["items"]
    assert (found["outcome"], found["identifiers"]) == ("match", [f"doi:{doi}"])


def test_online_and_print_years_both_match(server, check):
    server.add_article("333333", "Early", year=2017, extra="<ArticleDate><Year>2016</Year></ArticleDate>")
    assert [check(pmid="333333", year=year)["mismatched"] for year in (2016, 2017, 2018)] == [[], [], ["year"]]
    server.works["10.1000/let"]["article-number"] = "e12"
    assert check(doi="10.1000/let", year=2015)["mismatched"] == ["year"]


def test_a_group_can_be_the_first_author(server, check):
    group = "<AuthorList><Author><CollectiveName>Example Pain Research Network</CollectiveName></Author></AuthorList>"
    server.add_article("333333", "By many", "Lee", extra=group)
    assert check(pmid="333333", first_author="Example Pain Research Network")["outcome"] == "match"
    assert check(pmid="333333", first_author="European Menopause Network")["mismatched"] == ["first_author"]


def test_a_pmcid_is_checked_against_its_pmid(server, check):
    pmcid = '<ArticleId IdType="pmc">PMC5442267</ArticleId></ArticleIdList>'
    server.articles["111111"] = server.articles["111111"].replace("</ArticleIdList>", pmcid)
    assert check(pmid="111111", pmcid="PMC5442267")["outcome"] == "match"
    assert check(pmid="111111", pmcid="PMC3141646")["mismatched"] == ["same_work"]
    assert check(pmcid="PMC5442267")["outcome"] == "could_not_check"


def test_a_trial_is_compared_by_title_and_found_by_alias(server, check):
    server.add_study("NCT00000002", "Sertraline in PMDD", nctIdAliases=["NCT00000001"])
    row = {"external_id": "NCT00000001", "journal": "ClinicalTrials.gov", "publication_date": "2026-04-15"}
    found = check(**row, title="NCT00000001: Sertraline in PMDD")
    assert (found["outcome"], found["canonical_id"]) == ("match", "NCT00000002")
    assert check(**row, title="NCT00000001: Fluoxetine in PMDD")["mismatched"] == ["title"]


@pytest.mark.parametrize("row", [{"pmid": "333333"}, {"doi": "10.1000/LET"}])
def test_a_retracted_paper_matches_and_is_blocked(server, check, row):
    types = "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    server.add_article("333333", "Too good", extra=types)
    server.works["10.1000/let"]["updated-by"] = [{"type": "retraction"}]
    found = check(**row)
    assert (found["outcome"], found["retracted"], found["blocked"]) == ("match", True, True)


def test_a_reference_without_an_id_cannot_pass(check):
    found = check(title="A paper that may not exist", year=2020)
    assert (found["outcome"], found["blocked"]) == ("could_not_check", True)
    assert found["review_id"]


def test_whels_references_pass_strict_against_their_recorded_metadata(server, whel, reference_data):
    folder = reference_data / "whel" / "citations"
    for result in json.loads((folder / "citation-audit-snapshot.json").read_bytes())["results"]:
        title, author, journal, year, _ = result["canonical"].values()
        identifier = result["identifier_value"]
        if result["identifier_type"] == "arxiv_id":
            server.add_preprint(identifier, title, author, year)
        elif result["identifier_type"] == "pmid":
            server.add_article(identifier, title, author or "", journal, year)
        else:
            server.add_work(identifier, title, author, journal, year)
        if identifier == "10.7759/cureus.39238":
            server.add_article("37337480", title, author, journal, year, identifier)
    printed = whel.run("verify", "citations", folder / "whel-citations.json", "--strict").stdout
    assert "22 match" in printed
    assert "Blocked from publication: 0 of 22" in printed
