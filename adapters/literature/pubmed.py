"""PubMed, through NCBI's E-utilities."""

import re
from collections.abc import Iterable

from pydantic import AliasPath, BaseModel, Field

from adapters.http import HttpClient, HttpPolicy, RefusedError, Reply, TransientError
from adapters.literature.pubmed_xml import parse_pubmed_xml
from adapters.literature.replies import MISSING, batches, checked
from domain.publications import Publication

PUBMED_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
PUBMED_BATCH = 100
MAX_HITS = 10_000  # PubMed gives no more for one query

_PMID = re.compile(r"[1-9][0-9]{0,8}")


class Hits(BaseModel):
    """`count` is of all that match, however many `pmids` were asked for."""

    count: int = Field(validation_alias=AliasPath("esearchresult", "count"))
    pmids: list[str] = Field(validation_alias=AliasPath("esearchresult", "idlist"))


class PubMed:
    def __init__(
        self, base_url: str, policy: HttpPolicy, api_key: str | None = None, contact: str | None = None
    ) -> None:
        self.http = HttpClient(
            "PubMed",
            base_url,
            policy,
            requests_per_second=10 if api_key else 3,
            secret_params={"api_key": api_key} if api_key else None,
        )
        self._params = {"db": "pubmed", "retmode": "xml", "tool": "whel-graph"} | (
            {"email": contact} if contact else {}
        )

    def fetch(self, pmids: Iterable[str]) -> dict[str, Publication]:
        """The records by PMID (digits alone). An unknown id is left out; an outage raises `UnavailableError`."""
        found: dict[str, Publication] = {}
        for batch in batches(filter(_PMID.fullmatch, pmids), PUBMED_BATCH):
            params = self._params | {"id": ",".join(batch)}
            records = self.http.request("GET", "efetch.fcgi", checked(_records), params=params, accept=(400, *MISSING))
            found |= {record.pmid: record for record in records if record.pmid and record.pmid in batch}
        return found

    def search(self, query: str, limit: int) -> Hits:
        """The best matches first. It is a POST, since a query with many synonyms outgrows a URL."""
        form = self._params | {"retmode": "json", "term": query, "retmax": str(limit), "sort": "relevance"}
        return self.http.request("POST", "esearch.fcgi", checked(_hits), form=form, accept=(400, *MISSING))

    def pmc_xml(self, pmcid: str) -> bytes:
        """JATS from PubMed Central. A closed article has its front matter alone."""
        params = self._params | {"db": "pmc", "id": pmcid.removeprefix("PMC")}
        return self.http.get("efetch.fcgi", params).content


def _hits(reply: Reply) -> Hits:
    if reply.status == 400:
        raise RefusedError("PubMed refused the search. Check the query and WHEL_NCBI_API_KEY.", reply.status)
    return Hits.model_validate_json(reply.content)


def _records(reply: Reply) -> list[Publication]:
    # efetch answers 400 for a list with no usable id, for a bad key, and for failures of its own back end.
    # Its error bodies can echo the caller's address, so they are not quoted.
    if reply.status == 400 and "ID list is empty" in reply.text:
        return []
    if reply.status == 400 and "API key invalid" in reply.text:
        raise RefusedError("PubMed refused the key. Check WHEL_NCBI_API_KEY.", reply.status)
    if reply.content.startswith(b"{") and "rate limit" in reply.text:
        raise TransientError("its rate limit was reached")
    return parse_pubmed_xml(reply.content)
