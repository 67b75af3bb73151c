"""One small real request to each service, through the client and the parser that the product itself uses."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from pydantic import BaseModel

from adapters.fetch.settings import FetchSettings
from adapters.http import HttpPolicy
from adapters.literature.clients import LiteratureClients
from adapters.literature.open_access import EuropePmc, Unpaywall
from adapters.models.interface import Prompt
from adapters.models.provider import Provider
from claim_verdicts.graders import configured_second_provider
from domain.errors import UnavailableError
from graph_service.operation.findings import Finding, Notice, run_check
from knowledge_graph.building.fetch.probes import probes as source_probes
from knowledge_graph.language_model import configured_provider
from systematic_review.fulltext.retrieval import RetrievalSettings

# Things that each service has held for years. If it finds nothing for one, we have misread its answer.
_DRUG = "metformin"
_CHEMBL_ID = "CHEMBL1431"
_DOI = "10.1038/nature14539"
_ARXIV_ID = "1706.03762"

_TIMEOUT_SECONDS = 20
_OUTPUT_TOKENS = 2_000  # a model may think before it answers


class Sum(BaseModel):
    total: int


def examine_online() -> list[Finding]:
    """Nothing is retried for long, cached or stored. A model is asked only if its key is set."""
    retrieval = RetrievalSettings.load()
    policy = _impatient(retrieval.http_policy())
    with LiteratureClients(policy=policy) as clients:
        probes: dict[str, Callable[[], str]] = {
            **source_probes(FetchSettings.load(), policy),
            "Open Targets drugs": partial(_opentargets_drugs, clients),
            "PubMed": partial(_pubmed, clients),
            "ClinicalTrials.gov": partial(_clinicaltrials, clients),
            "openFDA": partial(_openfda, clients),
            "Crossref": partial(_crossref, clients),
            "doi.org": partial(_doi_resolver, clients),
            "arXiv": partial(_arxiv, clients),
            "Semantic Scholar": partial(_semantic_scholar, clients),
            "Europe PMC": partial(_europe_pmc, retrieval, policy),
            "Unpaywall": partial(_unpaywall, retrieval, policy),
            "Claude": partial(_model, configured_provider, key_name="ANTHROPIC_API_KEY"),
            "second grader": partial(_model, configured_second_provider, key_name="OPENAI_API_KEY"),
        }
        with ThreadPoolExecutor(max_workers=len(probes)) as pool:
            return list(pool.map(run_check, probes, probes.values()))


def _impatient(policy: HttpPolicy) -> HttpPolicy:
    return replace(
        policy,
        timeout_seconds=min(policy.timeout_seconds, _TIMEOUT_SECONDS),
        attempts=min(policy.attempts, 2),
        max_wait_seconds=min(policy.max_wait_seconds, _TIMEOUT_SECONDS),
    )


def _expect(found: object, what: str) -> str:
    if not found:
        raise UnavailableError(
            f"It answered, but we could not find {what} in its answer. Its format may have changed: "
            "upgrade Whel Graph, and do not rely on a 'not found' from this service until then."
        )
    return f"It gave {what}."


def _opentargets_drugs(clients: LiteratureClients) -> str:
    by_name = clients.opentargets.ids_named([_DRUG])
    by_id = clients.opentargets.fetch([_CHEMBL_ID])
    return _expect(by_name.get(_DRUG) and by_id, f"the record of {_DRUG}")


def _pubmed(clients: LiteratureClients) -> str:
    hits = clients.pubmed.search(_DRUG, limit=1)
    papers = clients.pubmed.fetch(hits.pmids[:1])
    return _expect(any(paper.title for paper in papers.values()), f"a paper on {_DRUG}")


def _clinicaltrials(clients: LiteratureClients) -> str:
    first_page = next(clients.clinicaltrials.search(_DRUG, limit=1), None)
    return _expect(first_page and first_page.studies, f"a trial of {_DRUG}")


def _openfda(clients: LiteratureClients) -> str:
    return _expect(clients.openfda.total(_DRUG).count, f"a count of the reports on {_DRUG}")


def _crossref(clients: LiteratureClients) -> str:
    paper = clients.crossref.work(_DOI)
    return _expect(paper and paper.title, f"the title of {_DOI}")


def _doi_resolver(clients: LiteratureClients) -> str:
    return _expect(clients.doi_resolver.exists(_DOI), f"the handle of {_DOI}")


def _arxiv(clients: LiteratureClients) -> str:
    return _expect(clients.arxiv.fetch([_ARXIV_ID]), f"the record of {_ARXIV_ID}")


def _semantic_scholar(clients: LiteratureClients) -> str:
    return _expect(clients.semantic_scholar.search([_DRUG], limit=1), f"a paper on {_DRUG}")


def _europe_pmc(settings: RetrievalSettings, policy: HttpPolicy) -> str:
    """We only take supplements from it, which are too large to ask for here, so a search stands in."""
    with EuropePmc(settings.europe_pmc_url, policy).http as http:
        reply = http.get("search", {"query": _DRUG, "format": "json", "pageSize": "1"})
    return _expect(b'"resultList"' in reply.content, "a list of search results")


def _unpaywall(settings: RetrievalSettings, policy: HttpPolicy) -> str:
    if settings.contact_email is None:
        raise Notice("It was not tried, since it needs WHEL_CONTACT_EMAIL.")
    unpaywall = Unpaywall(settings.unpaywall_url, policy, settings.contact_email)
    with unpaywall.http:
        return _expect(unpaywall.find(_DOI), f"the open-access status of {_DOI}")


def _model(configured: Callable[[], Provider | None], *, key_name: str) -> str:
    provider = configured()
    if provider is None:
        raise Notice(f"It was not tried, since {key_name} is not set.")
    completion = provider.complete(Prompt("Add the numbers.", "2 and 3", Sum), _OUTPUT_TOKENS)
    if completion.failure:
        raise UnavailableError(f"{completion.model} gave no answer ({completion.failure}). {completion.detail or ''}")
    try:
        Sum.model_validate_json(completion.text)
    except ValueError:
        raise UnavailableError(
            f"{completion.model} did not answer in the JSON that was asked for. Choose a model with structured output."
        ) from None
    return f"{completion.model} answered in the asked form, for {completion.usage.total:,} tokens."
