"""The arXiv API."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from adapters.http import HttpClient, HttpPolicy, Reply, TransientError
from adapters.http.pacing import retry_after
from adapters.literature.replies import MISSING, batches, checked
from adapters.literature.safe_xml import flat_text, parse_xml
from domain.cited_ids import parse_identifier
from domain.publications import AbstractSection, Author, Publication
from domain.references import year_in

ARXIV_URL = "https://export.arxiv.org/api"
ARXIV_BATCH = 50

_THROTTLED = 406  # what arXiv answers, in place of 429, to an address that has asked too often
_ATOM = "{http://www.w3.org/2005/Atom}"
_ARXIV = "{http://arxiv.org/schemas/atom}"
_REFUSED_ID = re.compile(r"incorrect id format for ([^\s<]+)")
_GROUP = re.compile(r"\b(?:collaboration|consortium|group|team)\b", re.IGNORECASE)


class Arxiv:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("arXiv", base_url, policy, requests_per_second=1 / 3)

    def fetch(self, arxiv_ids: Iterable[str]) -> dict[str, Publication]:
        """The latest versions, by id without a version. An unknown id is left out; an outage raises."""
        found: dict[str, Publication] = {}
        for batch in batches(arxiv_ids, ARXIV_BATCH):
            found |= {entry.arxiv_id: entry for entry in self._entries(batch) if entry.arxiv_id in batch}
        return found

    def _entries(self, batch: list[str]) -> list[Publication]:
        def parse(reply: Reply) -> list[Publication] | str:
            if reply.status == _THROTTLED:
                pause = retry_after(reply.headers.get("Retry-After", ""))
                raise TransientError(f"HTTP {_THROTTLED}, its way of asking for fewer requests", pause)
            if reply.status == 400 and (refused := _REFUSED_ID.search(reply.text)) and refused[1] in batch:
                return refused[1]
            feed = parse_xml(reply.content)
            if reply.status != 200 or feed.tag != f"{_ATOM}feed":
                raise TransientError(f"HTTP {reply.status} without a list of papers")
            return [_publication(entry) for entry in feed.iterfind(f"{_ATOM}entry")]

        while batch:
            params = {"id_list": ",".join(batch), "max_results": str(len(batch))}
            answer = self.http.request(
                "GET", "query", checked(parse), params=params, accept=(400, _THROTTLED, *MISSING)
            )
            if not isinstance(answer, str):
                return answer
            # One malformed id fails the whole request, so ask again without it.
            batch = [other for other in batch if other != answer]
        return []


def _publication(entry: Element) -> Publication:
    def text(tag: str) -> str:
        return flat_text(entry.find(tag))

    if "/api/errors" in text(f"{_ATOM}id"):
        raise TransientError("it reports an error")
    identifier = parse_identifier(text(f"{_ATOM}id"))
    journal = text(f"{_ARXIV}journal_ref")
    years = (year_in(text(f"{_ATOM}published")), year_in(text(f"{_ATOM}updated")), year_in(journal))
    return Publication(
        title=text(f"{_ATOM}title"),
        doi=text(f"{_ARXIV}doi").lower().partition(" ")[0] or None,
        arxiv_id=identifier.value if identifier else None,
        sections=(AbstractSection(text(f"{_ATOM}summary")),),
        authors=tuple(_author(flat_text(name)) for name in entry.iterfind(f"{_ATOM}author/{_ATOM}name")),
        container="arXiv",
        years=tuple(dict.fromkeys(filter(None, years))),
        awaits_issue=not journal,
        publication_types=("Preprint",),
        retracted=bool(re.search(r"\b(?:has been|is|was|paper) withdrawn\b", text(f"{_ARXIV}comment"), re.IGNORECASE)),
    )


def _author(name: str) -> Author:
    if _GROUP.search(name):
        return Author(name, collective=True)
    given, _, family = name.rpartition(" ")
    return Author(family, given or None)
