"""Retrieving open full texts: PubMed Central first, whose tables have cells, then the PDFs that Unpaywall knows."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

from pydantic import Field

from adapters.documents.archives import unzip
from adapters.documents.reading import SUFFIXES, read_document
from adapters.literature.clients import LiteratureClients, LiteratureSettings
from adapters.literature.jats import parse_jats
from adapters.literature.open_access import EUROPE_PMC_URL, UNPAYWALL_URL, EuropePmc, Location, Unpaywall
from domain.errors import InputError, NotFoundError, UnavailableError, WhelError
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.documents import Failure, Retrieval, Role
from systematic_review.contents.records import Record
from systematic_review.fulltext.matching import shows_title
from systematic_review.fulltext.uploads import describe, store
from systematic_review.requests import Progress, unreported
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import RETRIEVALS, load_review

_MAX_COPIES = 4
_MAX_SUPPLEMENTS = 20
# Which failure to record when the sources differ: an outage must never read as a paywall.
_PRECEDENCE = (Failure.COULD_NOT_CHECK, Failure.UNREADABLE, Failure.PAYWALLED, Failure.NOT_FOUND, Failure.NO_IDENTIFIER)


class RetrievalSettings(LiteratureSettings):
    unpaywall_url: str = Field(
        UNPAYWALL_URL, description="The address of Unpaywall, which finds open copies of papers."
    )
    europe_pmc_url: str = Field(EUROPE_PMC_URL, description="The address of Europe PMC, which gives supplements.")


def retrieve(service: Service, study_id: str, progress: Progress = unreported) -> list[Retrieval]:
    """Try each paper of a trial that passed screening, unless it has its full text and no supplements are pending."""
    review = load_review(service, study_id)
    settings = RetrievalSettings.load()
    with_text = review.texts.with_text
    pending = {key for key, tried in review.retrievals.items() if tried.supplements_pending}
    papers = [record for record in review.sought if record.publication]
    wanted = [paper for paper in papers if paper.id not in with_text or paper.id in pending]
    results = []
    with LiteratureClients(progress) as clients, ExitStack() as stack:
        policy = settings.http_policy(progress)
        europe = EuropePmc(settings.europe_pmc_url, policy)
        stack.enter_context(europe.http)
        unpaywall = None
        if settings.contact_email:
            unpaywall = Unpaywall(settings.unpaywall_url, policy, settings.contact_email)
            stack.enter_context(unpaywall.http)
        for done, record in enumerate(wanted):
            progress(f"Looking for {record.label}", done=done, total=len(wanted))
            attempt = _Attempt(service, review.id, record)
            found = record.id in with_text or attempt.get_text(clients, unpaywall)
            results.append(attempt.get_supplements(europe) if found else attempt.failed())
            with studies_of(service).open(review.id, write=True) as study:
                study.put(RETRIEVALS, results[-1], record.id)
    return results


class _Attempt:
    def __init__(self, service: Service, study_id: str, record: Record) -> None:
        self._service = service
        self._study_id = study_id
        self._record = record
        self._pmcid = record.publication.pmcid if record.publication else None
        self._doi = record.publication.doi if record.publication else None
        self._steps: list[str] = []
        self._failures = {Failure.NO_IDENTIFIER}

    def get_text(self, clients: LiteratureClients, unpaywall: Unpaywall | None) -> bool:
        return self._try("PMC", self._from_pmc, clients) or self._try("Unpaywall", self._from_unpaywall, unpaywall)

    def get_supplements(self, europe: EuropePmc) -> Retrieval:
        self._failures.clear()
        if self._pmcid:
            self._try("Supplements", self._supplements, europe, self._pmcid)
        pending = Failure.COULD_NOT_CHECK in self._failures
        return Retrieval(self._record.id, utc_now(), None, tuple(self._steps), pending)

    def failed(self) -> Retrieval:
        return Retrieval(self._record.id, utc_now(), min(self._failures, key=_PRECEDENCE.index), tuple(self._steps))

    def _try(self, source: str, step: Callable[..., bool], *arguments: object) -> bool:
        try:
            return step(*arguments)
        except NotFoundError as error:
            return self._fail(Failure.NOT_FOUND, f"{source}: {error}")
        except InputError as error:
            return self._fail(Failure.UNREADABLE, f"{source}: {error}")
        except WhelError as error:
            return self._fail(Failure.COULD_NOT_CHECK, f"{source}: {error}")

    def _fail(self, failure: Failure, step: str) -> bool:
        self._failures.add(failure)
        self._steps.append(step)
        return False

    def _from_pmc(self, clients: LiteratureClients) -> bool:
        if not self._pmcid:
            return self._fail(Failure.NO_IDENTIFIER, "PMC: the record has no PMCID.")
        data = clients.pubmed.pmc_xml(self._pmcid)
        try:
            articles = [article for article in parse_jats(data) if article.pmcid in (None, self._pmcid)]
        except InputError:
            raise UnavailableError("its answer is not JATS.") from None
        if not articles:
            return self._fail(Failure.NOT_FOUND, "PMC: no such article.")
        if not articles[0].paragraphs:
            return self._fail(Failure.PAYWALLED, "PMC: the publisher allows no download of the full text.")
        document = describe(self._record, articles[0], data, role=Role.MAIN, name=f"{self._pmcid}.xml", origin="pmc")
        licence = re.search(rb"https?://creativecommons\.org/[\w/.-]+\w", data.partition(b"</front>")[0])
        store(
            self._service,
            self._study_id,
            replace(document, licence=licence[0].decode() if licence else None),
            articles[0],
        )
        self._steps.append("PMC: retrieved.")
        return True

    def _from_unpaywall(self, unpaywall: Unpaywall | None) -> bool:
        if not self._doi:
            return self._fail(Failure.NO_IDENTIFIER, "Unpaywall: the record has no DOI.")
        if unpaywall is None:
            raise UnavailableError("it needs your address. Set WHEL_CONTACT_EMAIL.")
        found = unpaywall.find(self._doi)
        if found is None:
            return self._fail(Failure.NOT_FOUND, "Unpaywall: no such DOI.")
        if not found.is_oa:
            return self._fail(Failure.PAYWALLED, "Unpaywall: no open copy.")
        copies = [place for place in found.oa_locations if place.url_for_pdf]
        if not copies:
            pages = ", ".join(place.url for place in found.oa_locations if place.url)
            return self._fail(Failure.NOT_FOUND, f"Unpaywall: open, but with no link to a PDF. Look at {pages}")
        return any(self._try(f"{copy.url_for_pdf}", self._copy, unpaywall, copy) for copy in copies[:_MAX_COPIES])

    def _copy(self, unpaywall: Unpaywall, copy: Location) -> bool:
        data = unpaywall.download(copy.url_for_pdf or "")
        article, notes = read_document(data, "The copy")
        if not shows_title(article, self._record):
            notes += ("It does not open with the record's title. Check that it is the right paper.",)
        document = describe(
            self._record, article, data, role=Role.MAIN, name=f"{self._record.id}.pdf", origin="unpaywall"
        )
        document = replace(document, url=copy.url_for_pdf, licence=copy.license, notes=notes)
        store(self._service, self._study_id, document, article)
        self._steps.append("Unpaywall: retrieved.")
        return True

    def _supplements(self, europe: EuropePmc, pmcid: str) -> bool:
        archive = europe.supplements(pmcid)
        files = unzip(archive, "The archive", lambda name: not name.endswith("/")) if archive else {}
        readable = [name for name in files if name.lower().endswith(SUFFIXES)][:_MAX_SUPPLEMENTS]
        if skipped := [name for name in files if name not in readable]:
            self._steps.append(f"Supplements: skipped {', '.join(skipped[:50])}.")
        for name in readable:
            self._try("Supplements", self._supplement, name, files[name])
        return True

    def _supplement(self, name: str, data: bytes) -> bool:
        article, notes = read_document(data, name)
        document = describe(self._record, article, data, role=Role.SUPPLEMENT, name=name, origin="pmc")
        store(self._service, self._study_id, replace(document, notes=notes), article)
        self._steps.append(f"Supplements: retrieved {name}.")
        return True
