"""Signals and the evidence under them, read back as they were graded at build time."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from pydantic import TypeAdapter

from domain.conditions import Condition
from domain.grades import Cap, CapRule, GradedSignal, Headline, ScoredReading
from domain.graph import Label, Relation
from domain.identifiers import local_id
from domain.published import Published
from domain.resolution import Resolution
from domain.signals import (
    DIMENSIONS,
    Arm,
    Aspect,
    Band,
    Claim,
    Contradiction,
    Dimensions,
    Direction,
    Document,
    Pipeline,
    PublishedCap,
    Reading,
    Signal,
    Tier,
    ValidationStatus,
)
from stores.reads import EdgeRead, NodeRead
from stores.snapshots import Snapshot
from stores.store import Row

_RATIONALES = {name: f"{name}_rationale" for name in DIMENSIONS}
_READING_TEXTS = ("band_rationale", "synthesis", "mechanism", "precision_note", "model", "prompt_hash")
_HEADLINE = ("tier", "rubric_tier", "score", "validation_status", "cap_rule", "cap_reason", "cap_attributed_to")
_SCORES = ("arm", "aspect", *DIMENSIONS, "band", "multiplier", "score", "tier", "is_headline")

_SIGNALS = NodeRead(Label.SIGNAL, ("alias", "drug", "condition", "illustrative", "pipelines", *_HEADLINE))
# A schema may leave this out, as that of the first release did.
_SIGNALS_AS_PUBLISHED = NodeRead(Label.SIGNAL, (*_SIGNALS.properties, "published"))
_READINGS = NodeRead(
    Label.ARM_READING,
    (*_SCORES, *_RATIONALES.values(), *_READING_TEXTS, "needs_fulltext", "contradiction_count", "caps"),
)
_CLAIMS = NodeRead(Label.CLAIM, tuple(field.name for field in fields(Claim) if field.name not in ("id", "document_id")))
_DOCUMENTS = NodeRead(Label.DOCUMENT, ("pipeline", "external_id", "title", "url", "text", "meta"))
_RESTS_ON = EdgeRead(Relation.RESTS_ON, ("position",))
_PUBLISHED = TypeAdapter(Published)
_CONTRADICTS = EdgeRead(Relation.CONTRADICTS, ("rationale",))

READS: tuple[NodeRead | EdgeRead, ...] = (_SIGNALS, _READINGS, _CLAIMS, _DOCUMENTS, _RESTS_ON, _CONTRADICTS)


@dataclass(frozen=True, slots=True)
class Evidence:
    """`signals` go from the best tier and score down."""

    signals: tuple[GradedSignal, ...]
    documents: Mapping[str, Document]


def read_evidence(
    snapshot: Snapshot, conditions: Sequence[Condition], resolutions: Mapping[str, Resolution]
) -> Evidence:
    by_slug = {condition.slug: condition for condition in conditions}
    quoted_from = _links(snapshot, EdgeRead(Relation.QUOTED_FROM))
    claims = {key: _claim(key, row, quoted_from[key][0]) for key, row in _nodes(snapshot, _CLAIMS).items()}
    rests_on = _links(snapshot, _RESTS_ON)
    reading_rows = _nodes(snapshot, _READINGS)
    readings = {key: _reading(row, rests_on[key]) for key, row in reading_rows.items()}
    has_reading = _links(snapshot, EdgeRead(Relation.HAS_READING))
    has_claim = _links(snapshot, EdgeRead(Relation.HAS_CLAIM))
    alike = _both_ways(_links(snapshot, EdgeRead(Relation.RESOLVES_LIKE)))
    contradictions = _contradictions(snapshot)

    signals = []
    for key, row in _nodes(snapshot, _SIGNALS_AS_PUBLISHED).items():
        reading_ids = has_reading[key]
        claim_ids = has_claim[key]
        scored = tuple(sorted((readings[reading_id] for reading_id in reading_ids), key=_reading_order))
        leading = (readings[reading_id] for reading_id in reading_ids if reading_rows[reading_id]["is_headline"])
        headline = _headline(row, lead=next((lead.reading for lead in leading), None))
        disputes = (pair for claim_id in claim_ids for pair in contradictions[claim_id])
        signals.append(
            GradedSignal(
                signal=_signal(key, row, scored=scored, claim_ids=claim_ids, headline=headline),
                condition=by_slug[row["condition"]],
                resolution=resolutions[key],
                headline=headline,
                readings=scored,
                claims=tuple(claims[claim_id] for claim_id in claim_ids),
                contradictions=tuple(dict.fromkeys(disputes)),
                related=tuple(sorted(alike[key])),
            )
        )
    documents = {key: _document(key, row) for key, row in _nodes(snapshot, _DOCUMENTS).items()}
    return Evidence(tuple(sorted(signals, key=_signal_order)), documents)


def _both_ways(links: Mapping[str, list[str]]) -> defaultdict[str, list[str]]:
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for start, ends in links.items():
        for end in ends:
            neighbours[start].append(end)
            neighbours[end].append(start)
    return neighbours


def _nodes(snapshot: Snapshot, query: NodeRead) -> dict[str, Row]:
    """By local id. Empty text reads as null, as it does after a bulk import."""
    rows = sorted(query.rows(snapshot), key=lambda row: row["id"])
    return {
        local_id(row.pop("id")): {name: None if value == "" else value for name, value in row.items()} for row in rows
    }


def _links(snapshot: Snapshot, query: EdgeRead) -> defaultdict[str, list[str]]:
    links: defaultdict[str, list[str]] = defaultdict(list)
    for row in sorted(query.rows(snapshot), key=lambda row: (row.get("position"), row["to_id"])):
        links[local_id(row["from_id"])].append(local_id(row["to_id"]))
    return links


def _contradictions(snapshot: Snapshot) -> defaultdict[str, list[Contradiction]]:
    by_claim: defaultdict[str, list[Contradiction]] = defaultdict(list)
    for row in sorted(_CONTRADICTS.rows(snapshot), key=lambda row: (row["from_id"], row["to_id"])):
        pair = Contradiction(local_id(row["from_id"]), local_id(row["to_id"]), row["rationale"] or None)
        by_claim[pair.claim_a].append(pair)
        by_claim[pair.claim_b].append(pair)
    return by_claim


def _signal(key: str, row: Row, *, scored: Sequence[ScoredReading], claim_ids: list[str], headline: Headline) -> Signal:
    cap = headline.cap
    tier = headline.tier
    return Signal(
        id=key,
        drug=row["drug"],
        condition=row["condition"],
        readings=tuple(scored_reading.reading for scored_reading in scored),
        claim_ids=tuple(claim_ids),
        pipelines=tuple(map(Pipeline, row["pipelines"] or ())),
        alias=row["alias"],
        stated_tier=None if scored else headline.rubric_tier or tier,
        published_cap=PublishedCap(tier, cap.reason) if tier and cap and cap.rule is CapRule.PUBLISHED else None,
        illustrative=bool(row["illustrative"]),
        published=_PUBLISHED.validate_json(row["published"]) if row["published"] else None,
    )


def _headline(row: Row, lead: Reading | None) -> Headline:
    return Headline(
        tier=row["tier"] and Tier(row["tier"]),
        rubric_tier=row["rubric_tier"] and Tier(row["rubric_tier"]),
        score=row["score"],
        validation_status=row["validation_status"] and ValidationStatus(row["validation_status"]),
        reading=lead,
        cap=row["cap_rule"] and Cap(CapRule(row["cap_rule"]), row["cap_reason"], row["cap_attributed_to"]),
    )


def _reading(row: Row, claim_ids: list[str]) -> ScoredReading:
    reading = Reading(
        arm=Arm(row["arm"]),
        aspect=Aspect(row["aspect"]),
        dimensions=Dimensions(*(row[name] for name in DIMENSIONS)),
        band=Band(row["band"]),
        rationales={name: row[column] for name, column in _RATIONALES.items() if row[column]},
        needs_fulltext=bool(row["needs_fulltext"]),
        contradiction_count=row["contradiction_count"],
        caps=tuple(row["caps"] or ()),
        claim_ids=tuple(claim_ids),
        **{name: row[name] for name in _READING_TEXTS},
    )
    return ScoredReading(reading, row["multiplier"], row["score"], Tier(row["tier"]))


def _claim(key: str, row: Row, document_id: str) -> Claim:
    typed: dict[str, Any] = {
        "text": row["text"] or "",
        "quote": row["quote"] or "",
        "aspect": row["aspect"] and Aspect(row["aspect"]),
        "direction": row["direction"] and Direction(row["direction"]),
    }
    return Claim(key, document_id, **(row | typed))


def _document(key: str, row: Row) -> Document:
    typed: dict[str, Any] = {"pipeline": Pipeline(row["pipeline"]), "meta": json.loads(row["meta"] or "{}")}
    return Document(key, **(row | typed))


def _reading_order(scored: ScoredReading) -> tuple[int, int]:
    return list(Arm).index(scored.reading.arm), list(Aspect).index(scored.reading.aspect)


def _signal_order(graded: GradedSignal) -> tuple[int, float, str, str]:
    rank = [*Tier, None].index(graded.headline.tier)
    return rank, -(graded.headline.score or 0), graded.signal.drug.casefold(), graded.signal.id
