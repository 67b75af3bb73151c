"""One reading: the model proposes its scores, and the rubric's rules have the last word."""

from dataclasses import dataclass, replace

from adapters.models.interface import Reply
from domain.signals import Band, Contradiction, Reading
from knowledge_graph.served import ServedGraph
from knowledge_graph.subgraph_prompt import render_prompt
from scoring.document_facts import evidence_of
from scoring.prompts.assessment import Assessment, Case, GraphFacts, Judgement, label_of
from scoring.rubric import ScoredReading, score_reading


@dataclass(frozen=True, slots=True)
class Judged:
    """`off_topic` gives the model's reason, by claim id. `reading` is None where that is every claim."""

    reading: Reading | None
    contradictions: tuple[Contradiction, ...]
    off_topic: dict[str, str]


def graph_facts(graph: ServedGraph, drug: str, slug: str) -> GraphFacts:
    rendered = render_prompt(graph, drug, slug)
    return GraphFacts(rendered.text, frozenset(rendered.fact_ids))


def off_topic_claims(case: Case, answer: Assessment) -> dict[str, str]:
    reasons = {entry.claim: entry.reason for entry in answer.off_topic}
    return {claim.id: reasons[label_of(claim)] for claim in case.claims if label_of(claim) in reasons}


def judge(case: Case, answer: Assessment, reply: Reply[Assessment], band: Band, band_reason: str | None) -> Judged:
    off_topic = off_topic_claims(case, answer)
    ids = {label_of(claim): claim.id for claim in case.claims if claim.id not in off_topic}
    # Keyed by the two claims, so that a pair that is given twice, in either order, counts once.
    pairs = {
        frozenset((pair.claim_a, pair.claim_b)): Contradiction(ids[pair.claim_a], ids[pair.claim_b], pair.rationale)
        for pair in answer.contradictions
        if pair.claim_a in ids and pair.claim_b in ids
    }
    contradictions = tuple(pairs.values())
    evidence = evidence_of(
        arm=case.arm,
        aspect=case.aspect,
        proposed=answer.dimensions,
        band=band,
        claims=case.claims,
        documents=case.documents,
        contradictions=contradictions,
        off_topic=off_topic,
    )
    scored = score_reading(evidence)
    reading = replace(
        scored.as_reading(),
        rationales={name: _rationale(name, judgement, scored) for name, judgement in answer.judgements.items()},
        band_rationale=band_reason,
        synthesis=answer.synthesis,
        mechanism=answer.mechanism,
        claim_ids=tuple(ids.values()),
        model=reply.model,
        prompt_hash=reply.prompt_hash,
    )
    return Judged(reading if scored.surfaced else None, contradictions, off_topic)


def _rationale(name: str, judgement: Judgement, scored: ScoredReading) -> str:
    """The model argued for its own score, so a rule that overruled it has to be said beside it."""
    cites = [f"[{', '.join(dict.fromkeys(judgement.cites))}]"] if judgement.cites else []
    caps = [
        f"Rule {cap.rule} made {cap.proposed} into {cap.allowed}: {cap.reason}"
        for cap in scored.caps
        if cap.dimension == name
    ]
    return " ".join([judgement.rationale, *cites, *caps])
