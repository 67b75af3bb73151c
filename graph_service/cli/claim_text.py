"""Claims and gates as the command line prints them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graph_service.cli.output import print_table, say

if TYPE_CHECKING:
    from claim_verdicts.gates import GateResult
    from claim_verdicts.views import ClaimDetail, ClaimSummary
    from claim_verdicts.vocabulary import Entry


def print_claims(claims: "Sequence[ClaimSummary]") -> None:
    rows = [(c.id, c.text, _words(c.verdict or c.status), c.evidence_score, c.risk_level, c.band) for c in claims]
    print_table(("id", "claim", "verdict", "score", "risk", "band"), rows)


def print_claim(claim: "ClaimDetail") -> None:
    now = claim.standing
    signals = [" ".join([f"{s.id} ({s.drug}: {s.tier or 'ungraded'})", *s.notices]) for s in claim.signals]
    facts = {
        "id": claim.id,
        "verdict": f"{_words(claim.verdict or claim.status)}. {claim.detail}",
        "evidence": claim.evidence_grade,
        "risk": claim.risk_level,
        "score": None if claim.evidence_score is None else f"{claim.evidence_score} of 100",
        "band": claim.band and f"{claim.band}. {now.band_reason}",
        "signal": "; ".join(signals),
        "search": now.search,
        "review item": now.review_item,
    }
    print_table(("", ""), [fact for fact in facts.items() if fact[1]], claim.text)
    if now.gradings:
        rows = [(g.grader, g.model, g.evidence_grade, g.risk_level, g.rationale) for g in now.gradings]
        print_table(("grader", "model", "evidence", "risk", "why"), rows)
    if claim.papers:
        papers = [(n, p.id, p.title, p.stance, p.design, p.sample_size) for n, p in enumerate(claim.papers, start=1)]
        print_table(("", "paper", "title", "stance", "design", "people"), papers)
    elif claim.papers_status == "being_researched":
        say("Papers: being researched. The recall gate is failing; see `whel eval claim-gates`.")
    said = [(u.speaker, u.source, u.line, u.seconds and f"{u.seconds:.0f}", u.quote) for u in claim.utterances]
    print_table(("speaker", "source", "line", "second", "quote"), said)
    steps = [
        (e.recorded_at, _words(e.verdict or e.status), e.evidence_score, e.reviewer, _cause(e)) for e in claim.history
    ]
    print_table(("when", "verdict", "score", "reviewer", "why"), steps)


def print_gates(results: "Sequence[GateResult]") -> None:
    rows = [(r.gate, r.measure, f"{r.target:.0%}", _words(r.status), r.result, r.gold, r.prompt_hash) for r in results]
    print_table(("gate", "measure", "target", "status", "result", "gold file", "prompt hash"), rows)


def _cause(entry: "Entry") -> str:
    if not (change := entry.change):
        return entry.detail
    papers = {"Added": change.papers_added, "Left out": change.papers_removed, "Retracted": change.papers_retracted}
    return " ".join(
        [entry.detail, *(f"{how}: {', '.join(p.id for p in each)}." for how, each in papers.items() if each)]
    )


def _words(code: str) -> str:
    return code.replace("_", " ").capitalize()
