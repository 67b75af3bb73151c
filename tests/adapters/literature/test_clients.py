from datetime import date

import pytest
from graphql import build_schema, parse, validate

from adapters.literature.clients import LiteratureClients
from domain.errors import UnavailableError
from domain.publications import Author, BaselineSex, EligibleSex

CALLS = {
    "pubmed": lambda clients: clients.pubmed.fetch(["9997"]),
    "clinicaltrials": lambda clients: clients.clinicaltrials.fetch(["NCT00872469"]),
    "openfda": lambda clients: clients.openfda.total("pembrolizumab"),
    "arxiv": lambda clients: clients.arxiv.fetch(["1605.08386"]),
    "doi": lambda clients: clients.doi_resolver.exists("10.7275/jyj1-4868"),
}


def test_pubmed_leaves_out_unknown_ids_and_batches_the_rest(server, clients, reference_data):
    found = clients.pubmed.fetch([*server.articles, "999999999", "0", "1&db=pmc"])
    assert found.keys() == server.articles.keys()
    assert len(server.asked("pubmed")) == 2
    assert {pmid for pmid, paper in found.items() if paper.retracted} == {"993", "8655018", "8863847", "11543891"}


def test_pubmed_records_are_plain_text_with_their_own_ids(clients, reference_data):
    found = clients.pubmed.fetch(["27797938", "29768149", "20301577", "30108519", "29963580", "10188493"])
    assert (found["27797938"].years, found["27797938"].doi) == ((2017, 2016), "10.1136/gutjnl-2016-312510")
    assert found["27797938"].abstract.startswith("OBJECTIVE: Telomere")
    assert "Female" in found["29768149"].mesh_terms
    assert found["29768149"].nct_ids == ("NCT02149199",)
    assert (found["20301577"].title, found["20301577"].authors[0].family) == ("CACNA1C-Related Disorders", "Napolitano")
    assert "LEmin" in found["30108519"].abstract and "V.O2" in found["30108519"].abstract
    assert found["29963580"].authors[-1].collective
    assert found["10188493"].years == (1998, 1999)


def test_pubmed_is_asked_again_after_a_throttle_under_http_200(server, clients):
    server.failures["pubmed"] = [(200, {"error": "API rate limit exceeded", "count": "4", "limit": "3"})]
    server.add_article("9997", "A paper")
    assert list(clients.pubmed.fetch(["9997"])) == ["9997"]


def test_pubmed_400_is_no_record_only_when_it_says_so(server, clients):
    server.failures["pubmed"] = (400, "<eFetchResult><ERROR>ID list is empty!</ERROR></eFetchResult>")
    assert clients.pubmed.fetch(["5"]) == {}
    server.failures["pubmed"] = (400, "<eFetchResult><ERROR>proxy_stream() failed</ERROR></eFetchResult>")
    with pytest.raises(UnavailableError):
        clients.pubmed.fetch(["5"])


def test_keys_and_contact_are_sent_but_never_shown(server, monkeypatch):
    monkeypatch.setenv("WHEL_NCBI_API_KEY", "s3cret")
    monkeypatch.setenv("WHEL_CONTACT_EMAIL", "team@example.org")
    server.failures["pubmed"] = (400, {"error": "API key invalid", "api-key": "s3cret"})
    with LiteratureClients() as clients, pytest.raises(UnavailableError, match="WHEL_NCBI_API_KEY") as refusal:
        clients.pubmed.fetch(["9997"])
    assert "s3cret" not in str(refusal.value)
    assert server.asked("pubmed")[0].items() >= {"api_key": "s3cret", "email": "team@example.org"}.items()


@pytest.mark.parametrize("service", CALLS)
@pytest.mark.parametrize("failure", [(503, ""), (429, ""), (200, "<html>Sign in</html>"), (200, {}), (404, "No page")])
def test_a_failure_is_never_an_empty_answer(server, clients, service, failure):
    server.failures[service] = failure
    with pytest.raises(UnavailableError):
        CALLS[service](clients)


def test_trials_come_with_the_total_column_and_by_alias(server, clients, reference_data):
    server.add_study("NCT00000002", "Renumbered", nctIdAliases=["NCT00000001"])
    found = clients.clinicaltrials.fetch(["NCT02552212", "NCT00872469", "NCT00000001", "NCT99999999", "NCT1"])
    assert found.keys() == {"NCT02552212", "NCT00872469", "NCT00000001"}
    assert found["NCT02552212"].baseline_sex == BaselineSex("Sex: Female, Male", 163, 154)
    assert (found["NCT00872469"].eligible_sex, found["NCT00872469"].enrolment) == (EligibleSex.FEMALE, 20060)
    assert found["NCT00000001"].nct_id == "NCT00000002"


def test_openfda_counts_and_keeps_a_name_inside_its_phrase(server, clients):
    counted = clients.openfda.reactions("pembrolizumab")
    assert (counted.counts, counted.last_updated) == ({"MALIGNANT NEOPLASM PROGRESSION": 12016}, "2026-07-30")
    assert clients.openfda.total('x" OR a:"b\\', "Hot flush", received_by=date(2026, 4, 15)).count == 0
    assert server.asked("openfda")[-1]["search"] == (
        'patient.drug.openfda.generic_name.exact:"X OR A: B" AND patient.patientsex:2 AND '
        'patient.reaction.reactionmeddrapt.exact:"HOT FLUSH" AND receivedate:[19000101 TO 20260415]'
    )


def test_crossref_tells_a_retraction_from_a_correction(clients, reference_data):
    assert clients.crossref.work("10.1016/s0140-6736(97)11096-0").retracted
    assert not clients.crossref.work("10.1371/journal.pone.0033693").retracted
    assert clients.crossref.work("10.3892/ijo_00000353").authors == (Author("Stravopodis"),)
    assert clients.crossref.work("10.1371/notarealdoi") is None


def test_one_malformed_arxiv_id_does_not_fail_its_batch(server, clients):
    for arxiv_id in ("1707.08567", "astro-ph/0601001"):
        server.add_preprint(arxiv_id, "A preprint", "Ann Lee", 2017)
    found = clients.arxiv.fetch(["2113.00001", "0808.05394", "1707.08567", "astro-ph/0601001"])
    assert found.keys() == {"1707.08567", "astro-ph/0601001"}


def test_the_drug_queries_fit_open_targets_schema(server, clients, reference_data):
    schema = build_schema((reference_data / "upstream_samples/opentargets/schema/schema_26.03.graphql").read_text())
    clients.opentargets.fetch(["CHEMBL25"])
    clients.opentargets.ids_named(["aspirin"])
    assert [validate(schema, parse(asked["query"])) for asked in server.asked("opentargets")] == [[], []]


@pytest.mark.parametrize("api", ["present", "next"])
def test_drugs_are_found_on_either_api_and_the_dialect_is_remembered(server, clients, api):
    server.opentargets_api = api
    ids = [server.add_drug(f"CHEMBL{number}", f"DRUG{number}", ["ESR1"])["id"] for number in range(1, 26)]
    found = clients.opentargets.fetch([*ids[:-1], "CHEMBL999"])
    assert list(found) == ids[:-1]  # more than the next API's default page of ten
    assert list(found["CHEMBL1"].targets) == ["ESR1"]
    assert clients.opentargets.ids_named(["Drug2", "nothing"]) == {"drug2": ["CHEMBL2"]}
    assert len(server.asked("opentargets")) == (2 if api == "present" else 3)


@pytest.mark.parametrize(
    "rejection",
    [
        (400, {"errors": [{"message": "Cannot query field 'drugs' on type 'Query'."}]}),
        (200, {"data": None, "errors": [{"message": 'Unknown field "id" on type "DrugPage".'}]}),
        (200, {"data": None, "errors": [{"message": "Other words.", "locations": [{"line": 1, "column": 3}]}]}),
        (400, "Bad request"),
    ],
)
def test_a_rejected_query_is_not_an_outage(server, clients, rejection):
    server.failures["opentargets"] = rejection
    with pytest.raises(UnavailableError, match=r"refused the query.*update Whel Graph") as refusal:
        clients.opentargets.fetch(["CHEMBL25"])
    assert "again" not in str(refusal.value)
    assert len(server.asked("opentargets")) == 2


def test_openfda_counts_a_drugs_salts_and_combinations_but_not_a_longer_name(server, clients):
    products = {
        "estradiol": 100,
        "estradiol hemihydrate": 20,
        "relugolix, estradiol and norethindrone acetate": 3,
        "ethinyl estradiol": 5000,
        "norgestimate and ethinyl estradiol": 7000,
    }
    server.reports = {name: {None: count, "NAUSEA": 1} for name, count in products.items()}
    server.generic_names = [name.upper() for name in (*products, "ibuprofen")]
    assert clients.openfda.total("Estradiol").count == 123
    assert clients.openfda.total("ethinyl estradiol").count == 12_000
    assert clients.openfda.reactions("estradiol", limit=1000).counts == {"NAUSEA": 3}


def test_arxiv_is_asked_again_after_its_406(server, clients):
    server.add_preprint("1707.08567", "A preprint", "Ann Lee", 2017)
    server.failures["arxiv"] = [(406, "")]
    assert list(clients.arxiv.fetch(["1707.08567"])) == ["1707.08567"]
    server.failures["arxiv"] = (406, "")
    with pytest.raises(UnavailableError, match=r"fewer requests.*Try again later"):
        clients.arxiv.fetch(["1707.08567"])


def test_clinicaltrials_is_not_asked_through_httpx_and_no_key_is_blamed(server, clients, monkeypatch):
    monkeypatch.delattr("httpx2.HTTPTransport.handle_request")
    server.add_study("NCT00000002", "A trial")
    assert list(clients.clinicaltrials.fetch(["NCT00000002"])) == ["NCT00000002"]
    server.failures["clinicaltrials"] = (403, "")
    with pytest.raises(UnavailableError, match=r"HTTP 403.*firewall") as refusal:
        clients.clinicaltrials.fetch(["NCT00000002"])
    assert "key" not in str(refusal.value)
