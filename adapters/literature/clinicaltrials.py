"""The ClinicalTrials.gov API, version 2."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from adapters.http import HttpClient, HttpPolicy, OutageError, Reply
from adapters.http.urllib_transport import UrllibTransport
from adapters.literature.replies import MISSING, batches, checked
from adapters.literature.trial_json import parse_trial
from domain.publications import Trial

CLINICALTRIALS_URL = "https://clinicaltrials.gov/api/v2"
TRIAL_BATCH = 20  # a study with results can run to megabytes

_MOST_EMPTY_PAGES = 20
_NCT_ID = re.compile(r"NCT(?!0{8})[0-9]{8}")


class _Page(BaseModel):
    studies: list[Any]
    total: int | None = Field(None, alias="totalCount")
    next_token: str | None = Field(None, alias="nextPageToken")


@dataclass(frozen=True, slots=True)
class StudyPage:
    """Each trial with its whole study as the registry gave it. Only the first page has a `total`."""

    studies: list[tuple[Trial, dict[str, Any]]]
    total: int | None
    next_token: str | None


class ClinicalTrials:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        # The registry's firewall is widely reported to answer 403 to httpx, and to accept urllib.
        transport = UrllibTransport()
        self.http = HttpClient("ClinicalTrials.gov", base_url, policy, requests_per_second=1, transport=transport)

    def fetch(self, nct_ids: Iterable[str]) -> dict[str, Trial]:
        """The trials by the id asked for, which may be an alias.

        An unknown id is left out; an outage raises `UnavailableError`.
        """
        found: dict[str, Trial] = {}
        for batch in batches(filter(_NCT_ID.fullmatch, nct_ids), TRIAL_BATCH):
            params = {"filter.ids": ",".join(batch), "pageSize": str(TRIAL_BATCH)}
            for trial in self.http.request("GET", "studies", checked(_trials), params=params, accept=MISSING):
                found |= {name: trial for name in (trial.nct_id, *trial.aliases) if name in batch}
        return found

    def search(self, query: str, limit: int) -> Iterator[StudyPage]:
        """The pages of a query in the registry's expert syntax, up to `limit` studies."""
        return self._pages({"query.term": query, "countTotal": "true"}, limit)

    def whole_studies(self, nct_ids: Iterable[str]) -> Iterator[StudyPage]:
        for batch in batches(filter(_NCT_ID.fullmatch, nct_ids), TRIAL_BATCH):
            yield from self._pages({"filter.ids": ",".join(batch)}, TRIAL_BATCH)

    def _pages(self, params: dict[str, str], limit: int) -> Iterator[StudyPage]:
        """A page may be empty and still not be the last."""
        params = params | {"pageSize": str(min(limit, TRIAL_BATCH))}
        empty = 0
        while limit > 0:
            page = self.http.request("GET", "studies", checked(_page), params=params, accept=MISSING)
            yield StudyPage(page.studies[:limit], page.total, page.next_token)
            if not page.next_token:
                return
            empty = 0 if page.studies else empty + 1
            if empty >= _MOST_EMPTY_PAGES:
                raise OutageError(f"ClinicalTrials.gov sent {empty} empty pages in a row. Try again later.")
            limit -= len(page.studies)
            params = params | {"pageToken": page.next_token}


def _page(reply: Reply) -> StudyPage:
    page = _Page.model_validate_json(reply.content)
    return StudyPage([(parse_trial(study), study) for study in page.studies], page.total, page.next_token)


def _trials(reply: Reply) -> list[Trial]:
    return [trial for trial, _ in _page(reply).studies]
