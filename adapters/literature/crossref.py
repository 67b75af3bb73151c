"""Crossref's records of DOIs, and doi.org for the DOIs that other agencies issue."""

from typing import Annotated
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, ConfigDict, Field

from adapters.http import HttpClient, HttpPolicy, Reply, TransientError
from adapters.literature.replies import MISSING, checked
from domain.markup import plain_text
from domain.publications import Author, Publication

CROSSREF_URL = "https://api.crossref.org"
DOI_URL = "https://doi.org"

_RETRACTIONS = {"retraction", "partial_retraction", "withdrawal", "removal"}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))


class _Date(_Part):
    year: Annotated[int | None, Field(validation_alias=AliasPath("date-parts", 0, 0))] = None


class _Named(_Part):
    name: str | None = None
    family: str | None = None
    given: str | None = None


class _Update(_Part):
    type: str = ""


class _Work(_Part):
    doi: str = Field(validation_alias="DOI")
    type: str | None = None
    title: list[str] = []
    subtitle: list[str] = []
    original_title: list[str] = []
    author: list[_Named] = []
    container_title: list[str] = []
    short_container_title: list[str] = []
    institution: list[_Named] | _Named = []
    issued: _Date = _Date()
    created: _Date = _Date()
    published_print: _Date = _Date()
    published_online: _Date = _Date()
    issue_in_print: _Date = Field(_Date(), validation_alias=AliasPath("journal-issue", "published-print"))
    issue_online: _Date = Field(_Date(), validation_alias=AliasPath("journal-issue", "published-online"))
    article_number: str | int | None = None
    updated_by: list[_Update] = []


class _Answer(BaseModel):
    message: _Work


class _Handle(BaseModel):
    code: int = Field(validation_alias="responseCode")


class Crossref:
    def __init__(self, base_url: str, policy: HttpPolicy, contact: str | None = None) -> None:
        self.http = HttpClient("Crossref", base_url, policy, requests_per_second=10 if contact else 5)
        self._params = {"mailto": contact} if contact else {}

    def work(self, doi: str) -> Publication | None:
        """None if Crossref does not have the DOI, which may still exist: ask `DoiResolver`."""
        path = f"works/{quote(doi, safe='', errors='replace')}"
        return self.http.request("GET", path, checked(_work), params=self._params, accept=MISSING)


class DoiResolver:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("doi.org", base_url, policy, requests_per_second=5)

    def exists(self, doi: str) -> bool:
        path = f"api/handles/{quote(doi, safe='', errors='replace')}"
        return self.http.request("GET", path, checked(_exists), accept=MISSING)


def _exists(reply: Reply) -> bool:
    code = _Handle.model_validate_json(reply.content).code
    if code not in (1, 100, 200):  # found; no such handle; a handle with no values
        raise TransientError(f"its response code is {code}")
    return code != 100


def _work(reply: Reply) -> Publication | None:
    return None if reply.status in MISSING else _publication(_Answer.model_validate_json(reply.content).message)


def _publication(work: _Work) -> Publication:
    titles = [plain_text(title) for title in (*work.title, *work.original_title)] or [""]
    if work.subtitle and (subtitle := plain_text(work.subtitle[0])) and subtitle not in titles[0]:
        titles[0] += f": {subtitle}"
    # A preprint has no container; its server is named as its institution.
    hosts = work.institution if isinstance(work.institution, list) else [work.institution]
    names = (*work.container_title, *work.short_container_title, *(host.name or "" for host in hosts))
    containers = tuple(dict.fromkeys(plain_text(name) for name in names if name))
    updates = {update.type.lower().replace("-", "_") for update in work.updated_by}
    return Publication(
        title=titles[0],
        doi=work.doi.lower(),
        other_titles=tuple(titles[1:]),
        authors=tuple(
            Author(plain_text(name), author.given, collective=not author.family)
            for author in work.author
            if (name := author.family or author.name)
        ),
        container=containers[0] if containers else None,
        other_container_names=containers[1:],
        years=_years(work),
        awaits_issue=_awaits_issue(work),
        publication_types=(work.type,) if work.type else (),
        retracted=bool(updates & _RETRACTIONS) or titles[0].startswith(("RETRACTED", "WITHDRAWN")),
        concern="expression_of_concern" in updates,
    )


def _awaits_issue(work: _Work) -> bool:
    """An online-only journal has no print date, but dates its issues or numbers its articles."""
    is_placed = work.published_print.year or work.issue_in_print.year or work.issue_online.year or work.article_number
    return work.type in (None, "journal-article") and not is_placed


def _years(work: _Work) -> tuple[int, ...]:
    dates = (work.published_print, work.issue_in_print, work.issue_online, work.published_online, work.issued)
    years = [date.year for date in dates if date.year]
    # Many publishers give no online date. The DOI's creation stands for it, unless it is a back file's.
    if years and work.created.year and not work.published_online.year and work.created.year == years[0] - 1:
        years.append(work.created.year)
    return tuple(dict.fromkeys(years))
