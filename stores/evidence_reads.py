"""Signals and the evidence under them, read back as they were graded at build time."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from domain.conditions import Condition
from domain.grades import Cap, CapRule, GradedSignal, Headline, ScoredReading
from domain.graph import Label, Relation
from domain.identifiers import local_id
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
_READINGS = NodeRead(
    Label.ARM_READING,
    (*_SCORES, *_RATIONALES.values(), *_READING_TEXTS, "needs_fulltext", "contradiction_count", "caps"),
)
_CLAIMS = NodeRead(Label.CLAIM, tuple(f.name for f in fields(Claim) if f.name not in ("id", "document_id")))
_DOCUMENTS = NodeRead(Label.DOCUMENT, ("pipeline", "external_id", "title", "url", "text", "meta"))
_RESTS_ON = EdgeRead(Relation.RESTS_ON, ("position",))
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
    readings = {
        key: (_reading(row, rests_on[key]), row["is_headline"]) for key, row in _nodes(snapshot, _READINGS).items()
    }
    has_reading, has_claim = (
        _links(snapshot, EdgeRead(Relation.HAS_READING)),
        _links(snapshot, EdgeRead(Relation.HAS_CLAIM)),
    )
    alike = _links(snapshot, EdgeRead(Relation.RESOLVES_LIKE))
    for key, other in [(key, other) for key, others in alike.items() for other in others]:
        alike[other].append(key)
    contradictions = _contradictions(snapshot)

    signals = []
    for key, row in _nodes(snapshot, _SIGNALS).items():
        scored = tuple(sorted((readings[reading][0] for reading in has_reading[key]), key=_reading_order))
        lead = next((readings[reading][0].reading for reading in has_reading[key] if readings[reading][1]), None)
        headline = _headline(row, lead)
        signals.append(
            GradedSignal(
                signal=_signal(key, row, scored, has_claim[key], headline),
                condition=by_slug[row["condition"]],
                resolution=resolutions[key],
                headline=headline,
                readings=scored,
                claims=tuple(claims[claim] for claim in has_claim[key]),
                contradictions=tuple(dict.fromkeys(c for claim in has_claim[key] for c in contradictions[claim])),
                related=tuple(sorted(alike[key])),
            )
        )
    documents = {key: _document(key, row) for key, row in _nodes(snapshot, _DOCUMENTS).items()}
    return Evidence(tuple(sorted(signals, key=_signal_order)), documents)


def _nodes(snapshot: Snapshot, query: NodeRead) -> dict[str, Row]:
    """By local id. Empty text reads as null, as it does after a bulk import."""
    rows = sorted(query.rows(snapshot), key=lambda row: row["id"])
    return {local_id(row.pop("id")): {name: None if v == "" else v for name, v in row.items()} for row in rows}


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


def _signal(key: str, row: Row, scored: Sequence[ScoredReading], claims: list[str], headline: Headline) -> Signal:
    cap, tier = headline.cap, headline.tier
    return Signal(
        id=key,
        drug=row["drug"],
        condition=row["condition"],
        readings=tuple(each.reading for each in scored),
        claim_ids=tuple(claims),
        pipelines=tuple(map(Pipeline, row["pipelines"] or ())),
        alias=row["alias"],
        stated_tier=None if scored else tier,
        published_cap=PublishedCap(tier, cap.reason) if tier and cap and cap.rule is CapRule.PUBLISHED else None,
        illustrative=bool(row["illustrative"]),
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
