"""PubMed, through NCBI's E-utilities."""

import re
from collections.abc import Iterable

from adapters.http import HttpClient, HttpPolicy, RefusedError, Reply, TransientError
from adapters.literature.pubmed_xml import parse_pubmed_xml
from adapters.literature.replies import MISSING, batches, checked
from adapters.literature.safe_xml import parse_xml
from domain.publications import Publication

PUBMED_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
PUBMED_BATCH = 100

_PMID = re.compile(r"[1-9][0-9]{0,8}")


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

    def best_matches(self, term: str, limit: int) -> list[str]:
        """The PMIDs of the records that PubMed ranks as most relevant to a query."""
        params = self._params | {"term": term, "retmax": str(limit), "sort": "relevance"}
        return self.http.request("GET", "esearch.fcgi", checked(_listed), params=params, accept=MISSING)


def _listed(reply: Reply) -> list[str]:
    root = parse_xml(reply.content)
    if root.find("IdList") is None or root.find("ERROR") is not None:
        raise TransientError("its answer is not a search result")
    return [(each.text or "").strip() for each in root.iterfind("IdList/Id")]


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
