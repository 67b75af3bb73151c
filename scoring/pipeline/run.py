"""One run of the pipeline, real or dry."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.models.dry_run import DryRun, Plan
from adapters.models.interface import LanguageModel
from adapters.models.spending import Spending
from adapters.whel.substrate_writer import ScoredPair, check_destination, write_substrate_tables
from domain.errors import InputError
from domain.headline import headline
from domain.review_queue import Topic
from domain.signals import Aspect, Signal, Tier
from knowledge_graph.language_model import open_model
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from scoring.document_facts import source_name
from scoring.pipeline.bands import Bands
from scoring.pipeline.documents import Gathered, Skipped, fetch_into, parse_ids, substrate_documents, why_unread
from scoring.pipeline.ledger import Ledger
from scoring.pipeline.posts import read_posts
from scoring.pipeline.quoted_findings import extract, gate
from scoring.pipeline.readings import score_pairs
from scoring.pipeline.records import add_open_targets, add_openfda
from scoring.sex_equity.differences import SexDifferences
from stores.files import staged

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Inputs:
    """`open_targets` and `openfda` name drugs. No `conditions` means all that are listed."""

    ids: Sequence[str] = ()
    ids_file: Path | None = None
    substrate: Path | None = None
    posts: Path | None = None
    open_targets: Sequence[str] = ()
    openfda: Sequence[str] = ()
    conditions: Sequence[str] = ()
    sex_differences: Path | None = None


@dataclass(frozen=True, slots=True)
class ScoredSummary:
    id: str
    drug: str
    condition: str
    tier: Tier | None
    score: float | None
    headline_aspect: Aspect | None
    cap: str | None
    readings: int
    claims: int
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ReviewNote:
    id: str
    text: str
    reason: str
    detail: str | None


@dataclass(frozen=True, slots=True)
class ScoreReport:
    """`held_claims` counts, by reason, the claims that are kept in the folder but are part of no signal."""

    out: str
    documents: int
    skipped: tuple[Skipped, ...]
    signals: tuple[ScoredSummary, ...]
    held_claims: dict[str, int]
    review_items: tuple[ReviewNote, ...]
    spending: Spending


def score_documents(
    service: Service, inputs: Inputs, out: Path, *, batch: bool, retry_failed: bool, progress: Progress
) -> ScoreReport:
    model = open_model(service, batch=batch, retry_failed=retry_failed, progress=progress)
    graph = service.graph()
    check_destination(out)
    gathered, pairs, ledger = _run(service, graph, inputs, model, progress)
    documents = [document for _, document in sorted(gathered.documents.items())]

    check_destination(out)  # again, since someone may have saved a file there while the model worked
    with staged(out.resolve()) as draft:
        about = {"snapshot": graph.snapshot.id}
        write_substrate_tables(draft, documents=documents, pairs=pairs, held=ledger.held, about=about)

    # Failed answers are listed first, as they are the reason for missing signals.
    flags = sorted(ledger.flags.values(), key=lambda flag: (flag.topic is not Topic.MODEL_OUTPUT, flag.topic))
    service.workspace.review.raise_flags(f"score:{out.resolve()}", flags)
    return ScoreReport(
        out=str(out),
        documents=len(documents),
        skipped=tuple(gathered.skipped),
        signals=tuple(map(_summary, pairs)),
        held_claims=dict(Counter(held.reason for held in ledger.held).most_common()),
        review_items=tuple(ReviewNote(flag.id, flag.text, flag.reason, flag.detail) for flag in flags),
        spending=model.spending(),
    )


def plan_scoring(service: Service, inputs: Inputs, *, retry_failed: bool, progress: Progress) -> Plan:
    """A reading's prompt holds its claims, so it shows only once the documents' own replies are cached."""
    dry_run = DryRun(open_model(service, retry_failed=retry_failed))
    gathered, _, _ = _run(service, service.graph(), inputs, dry_run, progress)
    for skipped in gathered.skipped:
        progress(f"Skipped {skipped.name}: {skipped.reason}")
    return dry_run.plan()


def _run(
    service: Service, graph: ServedGraph, inputs: Inputs, model: LanguageModel, progress: Progress
) -> tuple[Gathered, list[ScoredPair], Ledger]:
    slugs = list(dict.fromkeys(graph.conditions.find(name).slug for name in inputs.conditions))
    slugs = slugs or [condition.slug for condition in graph.conditions]
    differences = SexDifferences(service, inputs.sex_differences)
    gathered = _gather(inputs, graph, slugs, progress)
    ledger = Ledger()
    readable = []
    for _, document in sorted(gathered.documents.items()):
        reason = why_unread(document)
        if reason:
            gathered.skipped.append(Skipped(source_name(document), reason))
        else:
            readable.append(document)
    if not readable:
        reasons = "".join(f" {skipped.name}: {skipped.reason}" for skipped in gathered.skipped[:5])
        raise InputError(f"There is no document to read.{reasons}")

    progress(f"Reading {len(readable):,} documents")
    read, named = extract(readable, model, ledger)
    gathered.add(read)
    passed = gate(named, graph.resolver, slugs, ledger)
    progress(f"Scoring the {len(passed):,} of {len(named):,} claims that passed the gate")
    bands = Bands(gathered.records, differences)
    pairs = score_pairs(passed, gathered.documents, graph=graph, model=model, bands=bands, ledger=ledger)
    return gathered, pairs, ledger


def _gather(inputs: Inputs, graph: ServedGraph, slugs: Sequence[str], progress: Progress) -> Gathered:
    """Files are read first, so that a mistake in one shows before any service is asked."""
    ids = parse_ids(inputs.ids, inputs.ids_file)
    gathered = Gathered()
    if not any((ids, inputs.substrate, inputs.posts, inputs.open_targets, inputs.openfda)):
        raise InputError("Give PubMed or NCT ids, or one of --ids, --substrate, --posts, --open-targets and --openfda.")
    if inputs.openfda and not inputs.conditions:
        raise InputError("--openfda counts the reports of a condition's symptoms. Name it with --condition.")
    gathered.add(substrate_documents(inputs.substrate) if inputs.substrate else ())
    gathered.add(read_posts(inputs.posts) if inputs.posts else ())
    conditions = [graph.conditions.find(slug) for slug in slugs]
    add_open_targets(gathered, inputs.open_targets, conditions, graph)
    add_openfda(gathered, inputs.openfda, conditions, graph, progress)
    if ids:
        fetch_into(gathered, ids, progress)
    return gathered


def _summary(pair: ScoredPair) -> ScoredSummary:
    signal = Signal("__".join(pair.ids), pair.drug, pair.condition, pair.readings)
    top = headline(signal, pair.claims)
    return ScoredSummary(
        id=signal.id,
        drug=pair.drug,
        condition=pair.condition,
        tier=top.tier,
        score=top.score,
        headline_aspect=top.reading.aspect if top.reading else None,
        cap=top.cap.rule if top.cap else None,
        readings=len(pair.readings),
        claims=len(pair.claims),
        rules=tuple(sorted({rule for reading in pair.readings for rule in reading.caps})),
    )
