"""Check claims: find papers, ask both graders, and add the outcome to each history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from adapters.literature.clients import LiteratureClients
from adapters.models.interface import Prompt
from claim_verdicts.disputes import record_entry
from claim_verdicts.graders import Answers, Graders
from claim_verdicts.papers import Found, PaperSearch
from claim_verdicts.prompts.grading import ClaimGrading, PaperReading, grading_prompt
from claim_verdicts.rules.agreement import MIN_PAPERS, Doubt, doubt_about, with_grades
from claim_verdicts.rules.evidence_score import cite, evidence_score, joint_reading
from claim_verdicts.subjects import Subject, built_graph, subject_of
from claim_verdicts.understanding import wording_fault
from claim_verdicts.vocabulary import CanonicalClaim, ClaimStatus, Entry, Grading, Stance, Verdict
from domain.errors import UnavailableError
from domain.signals import Band
from domain.wording import counted
from knowledge_graph.service import Service
from scoring.sex_equity import Composition, assess_record, assess_text, body_band
from scoring.sex_equity.differences import SexDifferences

_RATIONALE_CHARS = 2000


@dataclass(frozen=True, slots=True)
class _Case:
    claim: CanonicalClaim
    subject: Subject
    found: Found

    @property
    def prompt(self) -> Prompt[ClaimGrading]:
        return grading_prompt(self.claim.text, self.found.papers, self.subject.subgraph)


def check_claims(
    service: Service, claims: Sequence[CanonicalClaim], graders: Graders, progress: Callable[[str], None]
) -> None:
    """Every claim gains an entry. What could not be reached or understood is recorded as that, never as a verdict."""
    differences = SexDifferences(service)

    def record(case: _Case, entry: Entry, doubt: Doubt | None = None) -> None:
        outcome = _not_understood(service, case, entry) or _with_band(entry, case, differences)
        record_entry(service, case.claim, outcome, doubt)

    gradable = []
    with LiteratureClients(progress) as clients:
        search = PaperSearch(service, clients)
        for number, claim in enumerate(claims, start=1):
            progress(f"Finding papers for claim {number} of {len(claims)}.")
            subject = subject_of(service, claim)
            try:
                case = _Case(claim, subject, search.find(claim.id, subject.question))
            except UnavailableError as error:
                record_entry(service, claim, _entry(subject, ClaimStatus.COULD_NOT_CHECK, str(error)))
                continue
            if len(case.found.papers) < MIN_PAPERS:
                record(case, _too_few(case))
            else:
                gradable.append(case)
    if not gradable:
        return

    progress(f"Asking both graders about {counted(len(gradable), 'claim')}.")
    answers = graders.ask([case.prompt for case in gradable])
    # A job that was cancelled meanwhile stops here, with nothing published. The replies are in the cache.
    progress("Comparing the gradings.")
    for index, case in enumerate(gradable):
        faults = " ".join(filter(None, (_fault(grader, index) for grader in answers)))
        if faults:
            record_entry(service, case.claim, _entry(case.subject, ClaimStatus.COULD_NOT_CHECK, faults, case.found))
        else:
            entry, doubt = _graded(case, answers, index)
            record(case, entry, doubt)


def _fault(answers: Answers, index: int) -> str | None:
    reply = answers.replies[index]
    if reply and reply.value:
        return None
    return f"The grader '{answers.grader}' gave no grade. {reply.detail if reply else answers.outage}"


def _entry(subject: Subject, status: ClaimStatus, detail: str, found: Found | None = None) -> Entry:
    slug = subject.condition.slug if subject.condition else None
    entry = Entry(status, detail, drug_ids=subject.drug_ids, condition=slug)
    if found is None:
        return entry
    return replace(entry, papers=tuple(map(cite, found.papers)), retracted_ids=found.retracted_ids, search=found.search)


def _too_few(case: _Case) -> Entry:
    detail = f"Grading needs {MIN_PAPERS} papers, and the search gave {len(case.found.papers)}. It was not graded."
    return replace(_entry(case.subject, ClaimStatus.PUBLISHED, detail, case.found), verdict=Verdict.LIMITED_RESEARCH)


def _not_understood(service: Service, case: _Case, entry: Entry) -> Entry | None:
    """What stands in place of "Limited research" where the claim's wording may be why so little was found."""
    if entry.verdict is not Verdict.LIMITED_RESEARCH:
        return None
    fault = wording_fault(
        built_graph(service),
        case.subject,
        words_in_papers=case.found.words,
        has_bearing_paper=any(paper.stance not in (None, Stance.UNRELATED) for paper in entry.papers),
    )
    if fault is None:
        return None
    return replace(_entry(case.subject, ClaimStatus.COULD_NOT_CHECK, fault), not_understood=True)


def _graded(case: _Case, answers: Sequence[Answers], index: int) -> tuple[Entry, Doubt | None]:
    gradings = []
    readings: list[PaperReading] = []
    for grader in answers:
        reply = grader.replies[index]
        if reply and reply.value:
            grading = Grading(
                grader=grader.grader,
                model=reply.model,
                evidence_grade=reply.value.evidence_grade,
                risk_level=reply.value.risk_level,
                rationale=reply.value.rationale[:_RATIONALE_CHARS],
            )
            gradings.append(grading)
            readings += reply.value.papers
    first, second = gradings
    papers = tuple(
        joint_reading(paper, [reading for reading in readings if reading.paper == number])
        for number, paper in enumerate(case.found.papers, start=1)
    )
    entry = replace(
        _entry(case.subject, ClaimStatus.PUBLISHED, "Both graders agree on the evidence and on the risk.", case.found),
        papers=papers,
        gradings=(first, second),
        score_parts=evidence_score(papers),
        prompt_hash=case.prompt.hash,
    )
    doubt = doubt_about(first, second, papers)
    if doubt:
        return replace(entry, status=ClaimStatus.IN_REVIEW, detail=doubt.sentence), doubt
    return with_grades(entry, first.evidence_grade, first.risk_level), None


def _with_band(entry: Entry, case: _Case, differences: SexDifferences) -> Entry:
    """The band of the papers that bear on the claim; none where there are none."""
    subject = case.subject
    disadvantage = differences.disadvantage(subject.drug) if subject.drug else None
    if disadvantage:
        return replace(entry, band=Band.F6, band_reason=disadvantage.reason)
    pairs = zip(case.found.papers, entry.papers, strict=True)
    bearing = [paper for paper, cited in pairs if cited.stance is not Stance.UNRELATED]
    if not bearing:
        return entry
    female_specific = bool(
        subject.condition and assess_text(subject.condition.name, "").composition is Composition.FEMALE_ONLY
    )
    decision = body_band([assess_record(paper) for paper in bearing], female_specific=female_specific)
    return replace(entry, band=decision.band, band_reason=decision.reason)
