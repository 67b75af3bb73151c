"""Claims and gates as the command line prints them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graph_service.cli.output import print_table, say

if TYPE_CHECKING:
    from claim_verdicts.gates import GateResult
    from claim_verdicts.views import ClaimDetail, ClaimSummary
    from claim_verdicts.vocabulary import Entry


def print_claims(claims: "Sequence[ClaimSummary]") -> None:
    rows = [
        (claim.id, claim.text, _outcome(claim), claim.evidence_score, claim.risk_level, claim.band) for claim in claims
    ]
    print_table(("id", "claim", "verdict", "score", "risk", "band"), rows)


def print_claim(claim: "ClaimDetail") -> None:
    now = claim.standing
    signals = [
        " ".join([f"{signal.id} ({signal.drug}: {signal.tier or 'ungraded'})", *signal.notices])
        for signal in claim.signals
    ]
    facts = {
        "id": claim.id,
        "verdict": f"{_outcome(claim)}. {claim.detail}",
        "evidence": claim.evidence_grade,
        "risk": claim.risk_level,
        "score": None if claim.evidence_score is None else f"{claim.evidence_score} of 100",
        "band": claim.band and f"{claim.band}. {now.band_reason}",
        "signal": "; ".join(signals),
        "search": now.search,
        "queue item": now.review_item,
    }
    print_table(("", ""), [fact for fact in facts.items() if fact[1]], claim.text)
    if now.gradings:
        rows = [
            (grading.grader, grading.model, grading.evidence_grade, grading.risk_level, grading.rationale)
            for grading in now.gradings
        ]
        print_table(("grader", "model", "evidence", "risk", "why"), rows)
    if claim.papers:
        papers = [
            (number, paper.id, paper.title, paper.stance, paper.design, paper.sample_size)
            for number, paper in enumerate(claim.papers, start=1)
        ]
        print_table(("", "paper", "title", "stance", "design", "people"), papers)
    elif claim.papers_status == "being_researched":
        say("Papers: being researched. The recall gate is failing; see `whel eval claim-gates`.")
    quotes = [
        (said.speaker, said.source, said.line, said.seconds and f"{said.seconds:.0f}", said.quote)
        for said in claim.utterances
    ]
    print_table(("speaker", "source", "line", "second", "quote"), quotes)
    steps = [
        (entry.recorded_at, _outcome(entry), entry.evidence_score, entry.reviewer, _cause(entry))
        for entry in claim.history
    ]
    print_table(("when", "verdict", "score", "reviewer", "why"), steps)


def print_gates(results: "Sequence[GateResult]") -> None:
    rows = [
        (gate.gate, gate.measure, f"{gate.target:.0%}", _words(gate.status), gate.result, gate.gold, gate.prompt_hash)
        for gate in results
    ]
    print_table(("gate", "measure", "target", "status", "result", "gold file", "prompt hash"), rows)


def _cause(entry: "Entry") -> str:
    change = entry.change
    if change is None:
        return entry.detail
    moves = {"Added": change.papers_added, "Left out": change.papers_removed, "Retracted": change.papers_retracted}
    sentences = [f"{move}: {', '.join(paper.id for paper in papers)}." for move, papers in moves.items() if papers]
    return " ".join([entry.detail, *sentences])


def _outcome(checked: "ClaimSummary | Entry") -> str:
    return "Not understood" if checked.not_understood else _words(checked.verdict or checked.status)


def _words(code: str) -> str:
    return code.replace("_", " ").capitalize()
