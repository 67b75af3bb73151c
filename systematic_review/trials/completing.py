"""Completing canonical trials from both sides, and correcting their links."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from adapters.literature.clients import LiteratureClients
from adapters.literature.replies import batches
from domain.errors import InputError
from knowledge_graph.decisions.deciding import checked_note
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.records import Record, SourceKind
from systematic_review.contents.screening_decisions import Status
from systematic_review.contents.state import Review
from systematic_review.contents.trials import CanonicalTrial, Link, LinkType
from systematic_review.requests import Progress, Signed, unreported
from systematic_review.search.intake import Intake, Taken
from systematic_review.search.searching import fetch_papers, take_pages
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import LINKS, load_review, read_review
from systematic_review.trials.linking import is_trial_report, named_trials

TRIAL_COLUMNS = ("id", "label", "screened_in", "records", "links")
_SOURCE = "Trial links"
_UNKNOWN = "The source does not know their ids."


class LinkRequest(Signed):
    trial: Annotated[str, Field(description="A registry entry, or the main paper of an unregistered trial.")]
    report: str
    type: Annotated[LinkType | None, Field(description="null says that the two are unrelated.")]
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class TrialView:
    """`records` are in order of preference; `related` papers mention the trial and are no part of it."""

    id: str
    label: str
    screened_in: bool
    records: tuple[str, ...]
    related: tuple[str, ...]
    links: tuple[Link, ...]


def follow_links(service: Service, study_id: str, progress: Progress = unreported) -> list[Taken]:
    """Fetch the trials that papers name, then those trials' other papers. Excluded records are not followed."""
    review = load_review(service, study_id)
    with LiteratureClients(progress) as clients:
        trials = Intake(service, review.id, SourceKind.LINK, _SOURCE, "trials that papers name")
        trials_taken = take_pages(trials, _named_trials(clients, trials, review), progress, _UNKNOWN)
        papers = Intake(service, review.id, SourceKind.LINK, _SOURCE, "papers of registered trials")
        papers_taken = take_pages(papers, _papers(clients, papers, load_review(service, study_id)), progress, _UNKNOWN)
    return [trials_taken, papers_taken]


def set_link(service: Service, study_id: str, asked: LinkRequest) -> TrialView:
    basis = checked_note(asked.reason) or "set by a person"
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        trial = review.find(asked.trial)
        report = review.find(asked.report)
        if report.trial or report is trial:
            raise InputError("A link goes from a trial to a paper that reports it. Give another paper as the report.")
        study.append(LINKS, Link(trial.id, report.id, asked.type, basis, by=asked.by, decided_at=utc_now()))
        review = read_review(study)
    return _views(review, [review.trial_of[trial.id]])[0]


def list_trials(service: Service, study_id: str) -> list[TrialView]:
    """Those that passed screening come first."""
    review = load_review(service, study_id)
    return sorted(_views(review, review.trials), key=lambda view: (not view.screened_in, -len(view.records)))


def trial_row(view: TrialView) -> tuple[object, ...]:
    links = "; ".join(f"{link.report_id} {link.type}" for link in view.links)
    return view.id, view.label, view.screened_in, len(view.records), links


def _views(review: Review, trials: Sequence[CanonicalTrial]) -> list[TrialView]:
    links: dict[str, list[Link]] = {}
    for link in review.links:
        links.setdefault(review.trial_of[link.trial_id].id, []).append(link)
    passed = {trial.id for trial in review.screened_in}
    return [
        TrialView(
            id=trial.id,
            label=trial.label,
            screened_in=trial.id in passed,
            records=tuple(record.id for record in trial.records),
            related=tuple(record.id for record in trial.related),
            links=tuple(links.get(trial.id, ())),
        )
        for trial in trials
    ]


def _followed(review: Review) -> list[Record]:
    return [record for record in review.records.values() if review.status(record.id) is not Status.EXCLUDED]


def _named_trials(clients: LiteratureClients, intake: Intake, review: Review) -> Iterator[list[Record]]:
    trials = [record.trial for record in review.records.values() if record.trial]
    held = {name for trial in trials for name in (trial.nct_id, *trial.aliases)}
    papers = [record.publication for record in _followed(review) if record.publication]
    wanted = sorted({nct_id for paper in papers if is_trial_report(paper) for nct_id in named_trials(paper)} - held)
    for page in clients.clinicaltrials.whole_studies(wanted):
        yield intake.add(len(wanted), trials=page.studies)


def _papers(clients: LiteratureClients, intake: Intake, review: Review) -> Iterator[list[Record]]:
    trials = [record.trial for record in _followed(review) if record.trial]
    references = (reference for trial in trials for reference in trial.references)
    pmids = {reference.pmid for reference in references if reference.pmid and reference.kind != "background"}
    for batch in batches((trial.nct_id for trial in trials), 100):
        pmids.update(clients.pubmed.search(" OR ".join(f"{nct_id}[si]" for nct_id in batch), 5000).pmids)
    pmids -= {record.publication.pmid for record in review.records.values() if record.publication}
    yield from fetch_papers(clients, intake, sorted(pmids), len(pmids))
