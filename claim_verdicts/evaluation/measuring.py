"""Measure the three gates on gold files. No claim is stored, and an outage records no result."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from adapters.literature.clients import LiteratureClients
from adapters.models.interface import Prompt, Reply
from claim_verdicts.evaluation.gold import (
    GoldClaim,
    distinct_papers,
    holds,
    paper_key,
    read_gold_claims,
    read_gold_segments,
    read_pool,
)
from claim_verdicts.extraction import extract_claims
from claim_verdicts.gates import Gate, GateResult, record_result
from claim_verdicts.graders import open_graders
from claim_verdicts.papers import MAX_PAPERS, PaperSearch
from claim_verdicts.prompts.grading import ClaimGrading, grading_prompt
from claim_verdicts.rules.agreement import MIN_PAPERS
from claim_verdicts.rules.ranking import Candidate, Question, Ranker
from claim_verdicts.subjects import subject_of
from claim_verdicts.vocabulary import EvidenceGrade, Risk
from domain.errors import InputError, UnavailableError
from domain.metrics import Proportion
from knowledge_graph.language_model import open_model
from knowledge_graph.service import Service

TOP = 3
MIN_POOL = 10

Progress = Callable[[str], None]


def evaluate_graders(service: Service, path: Path, progress: Progress) -> GateResult:
    """A claim on which a grader gives no valid answer counts as a disagreement."""
    gold = read_gold_claims(path, with_papers=False)
    cases = list(_gradable(service, gold, progress))
    if not cases:
        raise InputError(f"No claim of {path} has {MIN_PAPERS} papers, so none can be graded. Give their abstracts.")
    with open_graders(service, progress) as graders:
        first, second = graders.ask([prompt for _, prompt in cases])
    outage = first.outage or second.outage
    if outage:
        raise UnavailableError(outage)
    misses = []
    as_gold = []
    for (case, _), first_reply, second_reply in zip(cases, first.replies, second.replies, strict=True):
        grades = _grades(first_reply)
        other_grades = _grades(second_reply)
        if grades is None or grades != other_grades:
            misses.append(f"{case.claim.text} ({_in_words(grades)} against {_in_words(other_grades)})")
        elif case.evidence_grade:
            grade, risk = grades
            as_gold.append(grade is case.evidence_grade and case.risk_level in (None, risk))
    figures: dict[str, int | Proportion] = {
        "claims_with_too_few_papers": len(gold) - len(cases),
        "agreed_as_the_gold_file": Proportion.of(sum(as_gold), len(as_gold)),
    }
    agreement = Proportion.of(len(cases) - len(misses), len(cases))
    return record_result(service, Gate.GRADERS, gold=path.name, result=agreement, figures=figures, misses=misses)


def evaluate_extraction(service: Service, path: Path, progress: Progress) -> GateResult:
    """Marked words survive if a claim is found and every claim whose quote has them keeps them."""
    segments = read_gold_segments(path)
    extracted = extract_claims(
        [segment.cues for segment in segments], open_model(service, retry_failed=True, progress=progress)
    )
    survived: dict[str, list[bool]] = {"hedges": [], "negations": []}
    misses = []
    for segment, found in zip(segments, extracted, strict=True):
        for kind, phrases in (("hedges", segment.hedges), ("negations", segment.negations)):
            for phrase in phrases:
                kept = [holds(claim.statement, phrase) for claim, _ in found.claims if holds(claim.span.text, phrase)]
                survives = bool(kept) and all(kept)
                survived[kind].append(survives)
                if not survives:
                    misses.append(f"line {segment.line}: {phrase}")
    figures: dict[str, int | Proportion] = {
        kind: Proportion.of(sum(outcomes), len(outcomes)) for kind, outcomes in survived.items()
    }
    figures["claims_kept_verbatim"] = sum(claim.verbatim for found in extracted for claim, _ in found.claims)
    total = sum(map(len, survived.values()))
    survival = Proportion.of(total - len(misses), total)
    return record_result(service, Gate.EXTRACTION, gold=path.name, result=survival, figures=figures, misses=misses)


def evaluate_papers(service: Service, path: Path, pool_paths: Sequence[Path]) -> GateResult:
    """Each claim is ranked against the papers of all claims and of the pool. At most three of its own can count."""
    gold = read_gold_claims(path, with_papers=True)
    pool = distinct_papers([*(paper for case in gold for paper in case.papers), *read_pool(pool_paths)])
    if len(pool) < MIN_POOL:
        raise InputError(f"Among {len(pool)} papers, recall@{TOP} says nothing. Give {MIN_POOL} or more, with --pool.")
    # In the order of their keys, so that no tie goes to a paper for standing in the gold file.
    ranker = Ranker([Candidate(pool[key]) for key in sorted(pool)])
    hits = 0
    total = 0
    misses = []
    for case in gold:
        wanted = {paper_key(paper) for paper in case.papers}
        top = {paper_key(ranked.publication) for ranked in islice(ranker.rank(Question(case.claim.text)), TOP)}
        found = len(wanted & top)
        possible = min(TOP, len(wanted))
        hits += found
        total += possible
        if found < possible:
            misses.append(case.claim.text)
    figures = {"claims": len(gold), "pool_size": len(pool)}
    recall = Proportion.of(hits, total)
    return record_result(service, Gate.PAPERS, gold=path.name, result=recall, figures=figures, misses=misses)


def _grades(reply: Reply[ClaimGrading] | None) -> tuple[EvidenceGrade, Risk] | None:
    return (reply.value.evidence_grade, reply.value.risk_level) if reply and reply.value else None


def _in_words(grades: tuple[EvidenceGrade, Risk] | None) -> str:
    return "/".join(grades) if grades else "no answer"


def _gradable(
    service: Service, gold: Sequence[GoldClaim], progress: Progress
) -> Iterator[tuple[GoldClaim, Prompt[ClaimGrading]]]:
    """A claim is graded on the papers that the file gives it, however few, and else on those that a search finds."""
    with LiteratureClients(progress) as clients:
        search = PaperSearch(service, clients)
        for case in gold:
            subject = subject_of(service, case.claim)
            papers = case.papers[:MAX_PAPERS] or search.find(f"gold:{case.claim.id}", subject.question).papers
            if case.papers or len(papers) >= MIN_PAPERS:
                yield case, grading_prompt(case.claim.text, papers, subject.subgraph)
