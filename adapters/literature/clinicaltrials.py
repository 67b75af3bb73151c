"""The ClinicalTrials.gov API, version 2."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from adapters.http import HttpClient, HttpPolicy, Reply
from adapters.literature.replies import MISSING, batches, checked
from adapters.literature.trial_json import parse_trial
from domain.publications import Trial

CLINICALTRIALS_URL = "https://clinicaltrials.gov/api/v2"
TRIAL_BATCH = 20  # a study with results can run to megabytes

_NCT_ID = re.compile(r"NCT(?!0{8})[0-9]{8}")


class _Page(BaseModel):
    studies: list[Any]


class ClinicalTrials:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("ClinicalTrials.gov", base_url, policy, requests_per_second=1)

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


def _trials(reply: Reply) -> list[Trial]:
    return [parse_trial(study) for study in _Page.model_validate_json(reply.content).studies]
