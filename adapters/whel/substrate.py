"""Whel's substrate: its PostgreSQL tables, as a folder of CSV files."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from adapters.tables import Row, Table, read_table
from adapters.whel.substrate_rows import LARGEST_INTEGER, adverse_event_of, array_in, claim_of, document_of, reading_of
from domain.errors import InputError
from domain.rejections import Rejections
from domain.signals import (
    DIMENSIONS,
    Contradiction,
    Document,
    Pipeline,
    Reading,
    ReviewedTrial,
    Signal,
    SignalSet,
)

T = TypeVar("T")

_PAIR = ["intervention_id", "condition_id"]
_MODEL = ["model_name", "prompt_hash"]
# Each table's required and optional columns.
_TABLES = {
    "entities": (["id", "label"], []),
    "substrate_signals": (
        [*_PAIR, "arm", "aspect", *(f"{name}_score" for name in DIMENSIONS), "female_applicability_band"],
        [
            *(f"{name}_rationale" for name in (*DIMENSIONS, "female_applicability")),
            *("synthesis_summary", "mechanism_hypothesis", "precision_note", "needs_fulltext", "num_contradictions"),
            *("caps", "claim_ids", "status", "updated_at", *_MODEL),
        ],
    ),
    "documents": (["id", "source"], ["external_id", "url", "title", "raw_text", "meta"]),
    "claims": (
        ["id", "document_id", "text", "exact_quote", *_PAIR],
        ["quote_start_char", "quote_end_char", "outcome", "aspect", "direction", "provenance_verified", *_MODEL],
    ),
    "contradictions": (["claim_a_id", "claim_b_id"], ["rationale"]),
    "trials": (["id", "name", *_PAIR, "pooled"], ["registry_ids", "design", "participants", "female_percent"]),
    "trial_reports": (["trial_id", "document_id", "role"], []),
}
_REQUIRED_TABLES = ("entities", "substrate_signals")


def substrate_files(folder: Path) -> list[Path]:
    return [path for name in _TABLES if (path := folder / f"{name}.csv").is_file()]


def read_substrate(folder: Path, rejections: Rejections) -> SignalSet:
    """A signal is a pair with an active reading. The stored scores are not read: the rubric computes them."""
    evidence = _with_every_document(read_substrate_evidence(folder), rejections)
    labels = read_entities(folder)
    claim_ids: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in _table(folder, "claims"):
        claim_ids[_pair(row)].append(row.text("id"))
    pipelines = {document.id: document.pipeline for document in evidence.documents}
    pipeline_of = {claim.id: pipelines[claim.document_id] for claim in evidence.claims}

    table = _table(folder, "substrate_signals")
    signals = []
    for pair, readings in _readings_by_pair(table, labels, rejections).items():
        drug_id, condition_id = pair
        under_readings = [claim_id for reading in readings for claim_id in reading.claim_ids]
        cited = tuple(dict.fromkeys([*claim_ids[pair], *under_readings]))
        seen_in = tuple(sorted({pipeline_of[claim] for claim in cited if claim in pipeline_of}))
        signals.append(
            Signal(
                id="__".join(pair),
                drug=labels[drug_id],
                condition=labels[condition_id],
                readings=tuple(readings),
                claim_ids=cited,
                pipelines=seen_in,
            )
        )
    if not signals:
        raise InputError(
            f"{table.source} has no active reading whose drug and condition are in entities.csv. Export both again."
        )
    if not evidence.claims and any(signal.claim_ids for signal in signals):
        raise InputError(
            f"{folder} has no claims, but its readings cite some and tiers depend on them. Export claims.csv."
        )
    release = max((row.optional_text("updated_at") or "" for row in table), default="")[:10]
    return replace(evidence, signals=tuple(signals), release=release or None, trials=_trials(folder))


def read_substrate_evidence(folder: Path) -> SignalSet:
    """The documents, claims and contradictions alone."""
    documents = _distinct(_table(folder, "documents"), document_of)
    contradictions = _table(folder, "contradictions").convert(
        lambda row: Contradiction(row.text("claim_a_id"), row.text("claim_b_id"), row.optional_text("rationale"))
    )
    return SignalSet(
        signals=(),
        claims=tuple(_distinct(_table(folder, "claims"), claim_of).values()),
        documents=tuple(documents.values()),
        contradictions=tuple(contradictions),
        adverse_events=tuple(event for document in documents.values() if (event := adverse_event_of(document))),
    )


def read_entities(folder: Path) -> dict[str, str]:
    return _distinct(_table(folder, "entities"), lambda row: row.text("label"))


def _trials(folder: Path) -> tuple[ReviewedTrial, ...]:
    reports: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in _table(folder, "trial_reports"):
        reports[row.text("trial_id")][row.text("document_id")] = row.text("role")

    def trial(row: Row) -> ReviewedTrial:
        return ReviewedTrial(
            id=row.text("id"),
            name=row.text("name"),
            signal_id="__".join(_pair(row)),
            pooled=row.boolean("pooled"),
            reports=reports[row.text("id")],
            registry_ids=array_in(row, "registry_ids"),
            design=row.optional_text("design"),
            participants=row.optional_integer("participants", 0, LARGEST_INTEGER),
            female_percent=row.optional_number("female_percent", 0, 100),
        )

    return tuple(_table(folder, "trials").convert(trial))


def _with_every_document(evidence: SignalSet, rejections: Rejections) -> SignalSet:
    """A claim whose document is missing still counts, since dropping it could lift a cap on its signal."""
    present = {document.id for document in evidence.documents}
    missing = sorted({claim.document_id for claim in evidence.claims} - present)
    for document_id in missing:
        rejections.add("signals", "claim's document is not in documents.csv; the claim is kept", document_id)
    return replace(evidence, documents=(*evidence.documents, *(Document(key, Pipeline.OTHER) for key in missing)))


def _table(folder: Path, name: str) -> Table:
    path = folder / f"{name}.csv"
    if path.is_file():
        return read_table(path, required=_TABLES[name][0], optional=_TABLES[name][1])
    if name in _REQUIRED_TABLES:
        raise InputError(f"{folder} has no {path.name}, so it is not a substrate. Export that table there as CSV.")
    return Table(str(path), (), ())


def _distinct(table: Table, read: Callable[[Row], T]) -> dict[str, T]:
    by_id: dict[str, T] = {}

    def add(row: Row) -> None:
        value = read(row)
        if by_id.setdefault(row.text("id"), value) != value:
            raise row.error("id", "an earlier, different row has this id. Keep one of them.")

    table.convert(add)
    return by_id


def _pair(row: Row) -> tuple[str, str]:
    return row.optional_text("intervention_id") or "", row.optional_text("condition_id") or ""


def _readings_by_pair(
    table: Table, labels: Mapping[str, str], rejections: Rejections
) -> dict[tuple[str, str], list[Reading]]:
    by_pair: defaultdict[tuple[str, str], list[Reading]] = defaultdict(list)

    def add(row: Row) -> None:
        pair = _pair(row)
        status = (row.optional_text("status") or "active").casefold()
        if status != "active":
            rejections.add("signals", f"reading's status is {status}", f"line {row.line}")
        elif not all(entity in labels for entity in pair):
            rejections.add("signals", "reading names an entity that entities.csv lacks", f"line {row.line}")
        else:
            reading = reading_of(row)
            if any((earlier.arm, earlier.aspect) == (reading.arm, reading.aspect) for earlier in by_pair[pair]):
                raise row.error("arm", "this pair already has an active reading of this arm and aspect. Keep one.")
            by_pair[pair].append(reading)

    table.convert(add)
    return by_pair
