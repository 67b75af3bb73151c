"""Check claims: find papers, ask both graders, and add the outcome to each history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from adapters.literature.clients import LiteratureClients
from adapters.models.interface import Prompt, Reply
from claim_verdicts.disputes import record_entry
from claim_verdicts.graders import Answers, Graders
from claim_verdicts.papers import Found, PaperSearch
from claim_verdicts.prompts.grading import ClaimGrading, grading_prompt
from claim_verdicts.rules.agreement import MIN_PAPERS, Doubt, doubt_about, verdict_of
from claim_verdicts.rules.evidence_score import cite, evidence_score, joint_reading
from claim_verdicts.subjects import Subject, subject_of
from claim_verdicts.vocabulary import CanonicalClaim, ClaimStatus, Entry, Grading, Stance, Verdict
from domain.errors import UnavailableError
from domain.signals import Band
from knowledge_graph.service import Service
from scoring.sex_equity import Composition, assess_record, assess_text, body_band
from scoring.sex_equity.differences import SexDifferences

_RATIONALE_CHARS = 2000
_DOUBTS = {
    Doubt.GRADE: "The graders differ on the evidence grade.",
    Doubt.RISK: "The graders agree on the evidence grade and differ on the risk level.",
    Doubt.BOTH: "The graders differ on the evidence grade and on the risk level.",
    Doubt.NOT_BORNE_OUT: "The graders agree on a grade that their reading of the papers does not bear out.",
}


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
    """Every claim gains an entry. What could not be reached is recorded as that, and never as a verdict."""
    differences, gradable = SexDifferences(service), []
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
                record_entry(service, claim, _with_band(_too_few(case), case, differences))
            else:
                gradable.append(case)
    answers = graders.ask([case.prompt for case in gradable])
    for index, case in enumerate(gradable):
        if faults := [fault for one in answers if (fault := _fault(one, one.replies[index]))]:
            entry = _entry(case.subject, ClaimStatus.COULD_NOT_CHECK, " ".join(faults), case.found)
            record_entry(service, case.claim, entry)
        else:
            entry, doubt = _graded(case, answers, index)
            record_entry(service, case.claim, _with_band(entry, case, differences), doubt)


def _fault(answers: Answers, reply: Reply[ClaimGrading] | None) -> str | None:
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


def _graded(case: _Case, answers: Sequence[Answers], index: int) -> tuple[Entry, Doubt | None]:
    given = [(one.grader, r.model, r.value) for one in answers if (r := one.replies[index]) and r.value]
    first, second = (
        Grading(grader, model, value.evidence_grade, value.risk_level, value.rationale[:_RATIONALE_CHARS])
        for grader, model, value in given
    )
    papers = tuple(
        joint_reading(paper, [reading for *_, value in given for reading in value.papers if reading.paper == number])
        for number, paper in enumerate(case.found.papers, start=1)
    )
    entry = replace(
        _entry(case.subject, ClaimStatus.PUBLISHED, "Both graders agree on the evidence and on the risk.", case.found),
        papers=papers,
        gradings=(first, second),
        score_parts=evidence_score(papers),
        prompt_hash=case.prompt.hash,
    )
    if doubt := doubt_about(first, second, papers):
        return replace(entry, status=ClaimStatus.IN_REVIEW, detail=_DOUBTS[doubt]), doubt
    grade, risk = first.evidence_grade, first.risk_level
    return replace(entry, verdict=verdict_of(grade, risk), evidence_grade=grade, risk_level=risk), None


def _with_band(entry: Entry, case: _Case, differences: SexDifferences) -> Entry:
    """The band of the papers that bear on the claim; none where there are none."""
    pairs = zip(case.found.papers, entry.papers, strict=True)
    bearing = [paper for paper, cited in pairs if cited.stance is not Stance.UNRELATED]
    subject = case.subject
    if subject.drug and (disadvantage := differences.disadvantage(subject.drug)):
        return replace(entry, band=Band.F6, band_reason=disadvantage.reason)
    if not bearing:
        return entry
    specific = bool(
        subject.condition and assess_text(subject.condition.name, "").composition is Composition.FEMALE_ONLY
    )
    decision = body_band([assess_record(paper) for paper in bearing], female_specific=specific)
    return replace(entry, band=decision.band, band_reason=decision.reason)
