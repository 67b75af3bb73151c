"""One row of a substrate table as a reading, a claim or a document."""

import json
from typing import Any

from adapters.tables import Row
from domain.signals import (
    DIMENSIONS,
    AdverseEventReport,
    Arm,
    Aspect,
    Band,
    Claim,
    Dimensions,
    Direction,
    Document,
    Pipeline,
    Reading,
)

LARGEST_INTEGER = 10**12


def reading_of(row: Row) -> Reading:
    return Reading(
        arm=row.choice("arm", Arm),
        aspect=row.choice("aspect", Aspect),
        dimensions=Dimensions(*(row.integer(f"{name}_score", 0, 2) for name in DIMENSIONS)),
        band=row.choice("female_applicability_band", Band),
        rationales={name: text for name in DIMENSIONS if (text := row.optional_text(f"{name}_rationale"))},
        band_rationale=row.optional_text("female_applicability_rationale"),
        synthesis=row.optional_text("synthesis_summary"),
        mechanism=row.optional_text("mechanism_hypothesis"),
        precision_note=row.optional_text("precision_note"),
        needs_fulltext=bool(row.optional_boolean("needs_fulltext")),
        contradiction_count=row.optional_integer("num_contradictions", 0, LARGEST_INTEGER) or 0,
        caps=array_in(row, "caps"),
        claim_ids=array_in(row, "claim_ids"),
        model=row.optional_text("model_name"),
        prompt_hash=row.optional_text("prompt_hash"),
    )


def array_in(row: Row, column: str) -> tuple[str, ...]:
    items = (row.optional_text(column) or "").strip("{}[]").split(",")
    return tuple(dict.fromkeys(text for item in items if (text := item.strip("\"' "))))


def claim_of(row: Row) -> Claim:
    return Claim(
        id=row.text("id"),
        document_id=row.text("document_id"),
        text=row.text("text"),
        quote=row.raw("exact_quote"),
        quote_start=row.optional_integer("quote_start_char", maximum=LARGEST_INTEGER, minimum=-1),
        quote_end=row.optional_integer("quote_end_char", maximum=LARGEST_INTEGER, minimum=-1),
        outcome=row.optional_text("outcome"),
        aspect=row.optional_choice("aspect", Aspect),
        direction=row.optional_choice("direction", Direction),
        verified=row.optional_boolean("provenance_verified"),
        model=row.optional_text("model_name"),
        prompt_hash=row.optional_text("prompt_hash"),
    )


def document_of(row: Row) -> Document:
    try:
        meta = json.loads(row.optional_text("meta") or "{}")
    except (json.JSONDecodeError, RecursionError):
        meta = None
    if not isinstance(meta, dict):
        raise row.error("meta", "this is not a JSON object. Export the table again, or empty the cell.")
    source = row.text("source").casefold()
    return Document(
        id=row.text("id"),
        pipeline=Pipeline(source) if source in tuple(Pipeline) else Pipeline.OTHER,
        external_id=row.optional_text("external_id"),
        title=row.optional_text("title"),
        url=row.optional_text("url"),
        text=row.raw("raw_text") or None,
        meta=meta,
    )


def adverse_event_of(document: Document) -> AdverseEventReport | None:
    record: Any = document.meta.get("record")
    if document.pipeline not in (Pipeline.AEMS, Pipeline.SIDER) or not isinstance(record, dict):
        return None
    drug = record.get("drug")
    event = record.get("event") or record.get("side_effect")
    if not (isinstance(drug, str) and isinstance(event, str)):
        return None
    version = record.get("retrieved") or record.get("source_version")
    return AdverseEventReport(
        drug=drug,
        event=event,
        pipeline=document.pipeline,
        count=_count(record.get("report_count")),
        total_reports=_count(record.get("total_female_reports")),
        version=str(version) if version else None,
    )


def _count(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value <= LARGEST_INTEGER else None
