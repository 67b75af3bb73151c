"""The clients of the literature services, set up from the environment."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from typing import Protocol, Self, TypeVar

from pydantic import Field, SecretStr

from adapters.fetch.settings import FetchSettings
from adapters.http import HttpClient, HttpPolicy
from adapters.http.settings import WebSettings
from adapters.literature.arxiv import ARXIV_URL, Arxiv
from adapters.literature.clinicaltrials import CLINICALTRIALS_URL, ClinicalTrials
from adapters.literature.crossref import CROSSREF_URL, DOI_URL, Crossref, DoiResolver
from adapters.literature.drug_records import ChemblNames, OpenTargetsDrugs
from adapters.literature.openfda import OPENFDA_URL, OpenFda
from adapters.literature.pubmed import PUBMED_URL, PubMed
from adapters.literature.semantic_scholar import SEMANTIC_SCHOLAR_URL, SemanticScholar


class _Client(Protocol):
    http: HttpClient


Client = TypeVar("Client", bound=_Client)


class LiteratureSettings(WebSettings):
    pubmed_url: str = Field(default=PUBMED_URL, description="The address of NCBI's E-utilities.")
    clinicaltrials_url: str = Field(default=CLINICALTRIALS_URL, description="The address of ClinicalTrials.gov's API.")
    openfda_url: str = Field(default=OPENFDA_URL, description="The address of openFDA's API.")
    crossref_url: str = Field(default=CROSSREF_URL, description="The address of Crossref's API.")
    doi_url: str = Field(default=DOI_URL, description="The resolver that is asked for a DOI that Crossref lacks.")
    arxiv_url: str = Field(default=ARXIV_URL, description="The address of arXiv's API.")
    semantic_scholar_url: str = Field(
        default=SEMANTIC_SCHOLAR_URL, description="The address of Semantic Scholar's API."
    )
    semantic_scholar_api_key: SecretStr | None = Field(
        default=None, description="Raises Semantic Scholar's rate limit."
    )
    ncbi_api_key: SecretStr | None = Field(default=None, description="Raises PubMed's rate limit.")
    openfda_api_key: SecretStr | None = Field(default=None, description="Raises openFDA's daily limit.")
    contact_email: str | None = Field(
        default=None,
        pattern=r"^[^@\s]+@[^@\s]+$",
        max_length=254,
        description="Your e-mail address, which is sent to NCBI and Crossref as they ask.",
    )


class LiteratureClients:
    """Each client is opened when it is first used, and closed at the end of the `with` block.

    `notify` hears of each retry. Rate limits hold across all the instances in a process.
    """

    def __init__(self, notify: Callable[[str], None] | None = None, *, policy: HttpPolicy | None = None) -> None:
        self.settings = LiteratureSettings.load()
        self._policy = policy or self.settings.http_policy(notify)
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @cached_property
    def pubmed(self) -> PubMed:
        key = _reveal(self.settings.ncbi_api_key)
        return self._keep(PubMed(self.settings.pubmed_url, self._policy, key, self.settings.contact_email))

    @cached_property
    def semantic_scholar(self) -> SemanticScholar:
        """It gives up sooner than the others, since it throttles often and PubMed can stand in."""
        policy = replace(self._policy, attempts=min(self._policy.attempts, 3))
        key = _reveal(self.settings.semantic_scholar_api_key)
        return self._keep(SemanticScholar(self.settings.semantic_scholar_url, policy, key))

    @cached_property
    def clinicaltrials(self) -> ClinicalTrials:
        return self._keep(ClinicalTrials(self.settings.clinicaltrials_url, self._policy))

    @cached_property
    def openfda(self) -> OpenFda:
        return self._keep(OpenFda(self.settings.openfda_url, self._policy, _reveal(self.settings.openfda_api_key)))

    @cached_property
    def crossref(self) -> Crossref:
        return self._keep(Crossref(self.settings.crossref_url, self._policy, self.settings.contact_email))

    @cached_property
    def doi_resolver(self) -> DoiResolver:
        return self._keep(DoiResolver(self.settings.doi_url, self._policy))

    @cached_property
    def arxiv(self) -> Arxiv:
        return self._keep(Arxiv(self.settings.arxiv_url, self._policy))

    @cached_property
    def opentargets(self) -> OpenTargetsDrugs:
        return self._keep(OpenTargetsDrugs(FetchSettings.load().opentargets_api_url, self._policy))

    @cached_property
    def chembl(self) -> ChemblNames:
        return self._keep(ChemblNames(FetchSettings.load().chembl_url, self._policy))

    def _keep(self, client: Client) -> Client:
        self._opened.enter_context(client.http)
        return client


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value().strip() if secret else None
