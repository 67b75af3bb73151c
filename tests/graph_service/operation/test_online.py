"""`whel doctor --online`, against loopback servers alone."""

import json

from tests.harness import loopback
from tests.knowledge_graph.building.fetch.rows import example_rows
from tests.knowledge_graph.building.fetch.upstream import DRKG, Upstream
from tests.literature_server import literature_server
from tests.loopback_services import all_sent_to, outside_services

SOURCES = {"Open Targets", "Open Targets' download site", "ChEMBL", "Mondo", "DrugCentral"}
REGISTRIES = {"Open Targets drugs", "openFDA", "Crossref", "doi.org", "arXiv"}
SEARCHES = {"PubMed", "ClinicalTrials.gov", "Semantic Scholar", "Europe PMC"}
DOI = "10.1038/nature14539"


def examine(whel, env):
    result = whel.with_env(**env).run("doctor", "--online", "--json", check=False)
    findings = {found["check"]: found for found in json.loads(result.stdout)["items"]}
    return result, findings


def not_ok(findings, services):
    return {service: findings[service]["detail"] for service in services if findings[service]["result"] != "ok"}


def test_sound_services_pass_and_nothing_is_stored(whel, tmp_path):
    upstream = Upstream(example_rows(tmp_path), drugcentral=DRKG)
    with outside_services() as services, loopback(upstream) as url:
        _, findings = examine(whel, services.env | upstream.environment(url))
    assert not_ok(findings, SOURCES | SEARCHES | {"Claude"}) == {}
    # This grader answers every question with a grading.
    assert "did not answer in the JSON that was asked for" in findings["second grader"]["detail"]
    assert findings["Open Targets"]["detail"] == "Release 26.09."
    assert len(services.asked_claude) == 1
    assert not whel.home.exists()


def test_a_registry_that_finds_nothing_for_a_known_record_fails(whel):
    with outside_services() as services, literature_server() as server:
        env = services.env | server.env
        assert not_ok(examine(whel, env)[1], REGISTRIES).keys() == REGISTRIES
        server.add_work(DOI, "A title", "Author", "A journal", 2015)
        server.other_dois.add(DOI)
        server.add_preprint("1706.03762", "A title", "An Author", 2017)
        server.reports["metformin"] = {None: 12}
        server.add_drug("CHEMBL1431", "METFORMIN")
        assert not_ok(examine(whel, env)[1], REGISTRIES) == {}


def test_a_web_page_in_place_of_each_service_is_reported_by_service(whel):
    with loopback(lambda request: request.reply("<html>Please sign in</html>")) as url:
        result, findings = examine(whel, all_sent_to(url))
    assert result.code == 1
    assert {findings[service]["result"] for service in {*SOURCES, *REGISTRIES, *SEARCHES, "second grader"}} == {
        "failed"
    }
    assert {findings[service]["result"] for service in ("Claude", "Unpaywall")} == {"note"}
    assert "ANTHROPIC_API_KEY is not set" in findings["Claude"]["detail"]
