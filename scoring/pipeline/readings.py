"""From gated claims to scored signals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from adapters.models.interface import LanguageModel, Reply
from adapters.whel.substrate_writer import HeldClaim, ScoredPair
from domain.conditions import Condition
from domain.identifiers import fold
from domain.review_queue import Flag, Topic
from domain.signals import Arm, Aspect, Claim, Document
from knowledge_graph.served import ServedGraph
from scoring.document_facts import arm_of
from scoring.pipeline.bands import Bands
from scoring.pipeline.judging import Judged, graph_facts, judge, off_topic_claims
from scoring.pipeline.ledger import Ledger
from scoring.pipeline.quoted_findings import NamedClaim
from scoring.prompts.assessment import Assessment, Case, GraphFacts, assessment_prompt


@dataclass(frozen=True, slots=True)
class _Pair:
    drug: str
    condition: Condition
    facts: GraphFacts
    cases: tuple[Case, ...]

    def key(self, case: Case) -> str:
        return f"{fold(self.drug)}:{self.condition.slug}:{case.arm}:{case.aspect}"

    def title(self, case: Case) -> str:
        return f"{self.drug} for {self.condition.slug}: {case.arm} {case.aspect} reading"

    def held(self, claim: Claim, reason: str, detail: str) -> HeldClaim:
        return HeldClaim(claim, self.drug, self.condition.slug, reason, detail)


def score_pairs(
    named: Sequence[NamedClaim],
    documents: Mapping[str, Document],
    graph: ServedGraph,
    model: LanguageModel,
    bands: Bands,
    ledger: Ledger,
) -> list[ScoredPair]:
    pairs = list(_pairs(named, documents, graph))
    replies = iter(model.ask_all([assessment_prompt(case, pair.facts) for pair in pairs for case in pair.cases]))
    scored = [_scored(pair, [next(replies) for _ in pair.cases], bands, ledger) for pair in pairs]
    return [pair for pair in scored if pair]


def _pairs(named: Sequence[NamedClaim], documents: Mapping[str, Document], graph: ServedGraph) -> Iterator[_Pair]:
    """All is in a fixed order, so that the same claims give the same prompts and find their cached replies."""
    groups: defaultdict[tuple[str, str], list[NamedClaim]] = defaultdict(list)
    for member in sorted(named, key=_place_in_documents):
        groups[member.condition, fold(member.drug)].append(member)
    for (slug, _), group in sorted(groups.items()):
        drug = max(member.drug for member in group)  # one of its spellings, and always the same one
        condition = graph.conditions.find(slug)
        cases = []
        for arm in Arm:
            in_arm = [member.claim for member in group if arm_of(documents[member.claim.document_id]) is arm]
            for aspect in Aspect:
                claims = [claim for claim in in_arm if claim.aspect is aspect]
                if claims:
                    quoted = {claim.document_id: documents[claim.document_id] for claim in claims}
                    cases.append(
                        Case(
                            drug=drug, condition=condition.name, arm=arm, aspect=aspect, claims=claims, documents=quoted
                        )
                    )
        yield _Pair(drug, condition, graph_facts(graph, drug, slug), tuple(cases))


def _place_in_documents(named: NamedClaim) -> tuple[str, int | None, str]:
    return named.claim.document_id, named.claim.quote_start, named.claim.id


def _scored(pair: _Pair, replies: Sequence[Reply[Assessment]], bands: Bands, ledger: Ledger) -> ScoredPair | None:
    """One failed reading holds back the whole signal: it may be the one that shows no benefit, or a harm."""
    claims = [claim for case in pair.cases for claim in case.claims]
    judged = [_judged(pair, case, reply, bands, ledger) for case, reply in zip(pair.cases, replies, strict=True)]
    answered = [answer for answer in judged if answer]
    if len(answered) < len(judged):
        detail = "The model gave no usable answer for one of this signal's readings."
        ledger.held += [pair.held(claim, "reading_failed", detail) for claim in claims]
        return None
    off_topic = {claim_id: reason for answer in answered for claim_id, reason in answer.off_topic.items()}
    ledger.held += [pair.held(claim, "off_topic", off_topic[claim.id]) for claim in claims if claim.id in off_topic]
    readings = tuple(answer.reading for answer in answered if answer.reading)
    if not readings:
        return None
    kept = tuple(claim for claim in claims if claim.id not in off_topic)
    contradictions = tuple(contradiction for answer in answered for contradiction in answer.contradictions)
    return ScoredPair(
        drug=pair.drug,
        condition=pair.condition.slug,
        readings=readings,
        claims=kept,
        contradictions=contradictions,
        subgraph=pair.facts.text,
    )


def _judged(pair: _Pair, case: Case, reply: Reply[Assessment], bands: Bands, ledger: Ledger) -> Judged | None:
    pipelines = tuple(document.pipeline for document in case.documents.values())
    slugs = (pair.condition.slug,)
    if reply.value is None:
        ledger.flag_reply(reply, f"reading:{pair.key(case)}", pair.title(case), pipelines, slugs)
        return None
    off_topic = off_topic_claims(case, reply.value)
    on_topic = {claim.document_id for claim in case.claims if claim.id not in off_topic}
    band = bands.of(pair.drug, pair.condition, case.arm, [case.documents[key] for key in sorted(on_topic)])
    judged = judge(case, reply.value, reply, band.band, band.reason)
    if judged.reading and judged.reading.needs_fulltext:
        key = f"fulltext:{pair.key(case)}"
        note = judged.reading.precision_note
        ledger.flag(
            Flag(
                topic=Topic.EVIDENCE,
                key=key,
                text=pair.title(case),
                reason="precision_unknown",
                detail=note,
                pipelines=pipelines,
                conditions=slugs,
            )
        )
    return judged
