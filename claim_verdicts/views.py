"""Claims as every command, route and page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from claim_verdicts.gates import Gate, GateStatus, gate_result
from claim_verdicts.rules.history import as_published, standing
from claim_verdicts.running import being_checked
from claim_verdicts.saved import Follower, saved_claims
from claim_verdicts.storage import ClaimRecord, ledger_of
from claim_verdicts.subjects import built_graph, linked_signals
from claim_verdicts.vocabulary import Change, CitedPaper, ClaimStatus, Entry, EvidenceGrade, Risk, Utterance, Verdict
from domain.identifiers import fold
from domain.signals import Band, Tier
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service

COLUMNS = (
    *("id", "text", "status", "verdict", "evidence_score", "evidence_grade", "risk_level", "band", "condition"),
    *("speakers", "checked_at", "detail"),
)

_AWAITED = Entry(ClaimStatus.CHECKING, "Its papers are being found and graded.")


class PapersStatus(StrEnum):
    SHOWN = "shown"
    BEING_RESEARCHED = "being_researched"


@dataclass(frozen=True, slots=True)
class LinkedSignal:
    """The signal as the snapshot has it. No verdict changes it."""

    id: str
    drug: str
    tier: Tier | None
    score: float | None
    notices: tuple[str, ...]


@dataclass(frozen=True)
class ClaimSummary:
    """`failed_check` says why the latest check could not be made. Any verdict is then that of the check before.

    `being_checked` is true while a check runs. A claim that has an outcome already keeps it meanwhile.
    """

    id: str
    text: str
    status: ClaimStatus
    verdict: Verdict | None
    evidence_score: int | None
    evidence_grade: EvidenceGrade | None
    risk_level: Risk | None
    band: Band | None
    condition: str | None
    speakers: tuple[str, ...]
    checked_at: str | None
    detail: str
    failed_check: str | None
    signals: tuple[LinkedSignal, ...]
    not_understood: bool
    being_checked: bool


@dataclass(frozen=True)
class ClaimDetail(ClaimSummary):
    """`standing` is the entry of `history` that holds now, and `papers` are its papers."""

    papers_status: PapersStatus
    papers: tuple[CitedPaper, ...]
    utterances: tuple[Utterance, ...]
    standing: Entry
    history: tuple[Entry, ...]


@dataclass(frozen=True)
class ClaimFilter:
    """`condition` is a slug, and `signal` a signal's id. `saved` keeps only the follower's saved claims."""

    verdict: Verdict | None = None
    status: ClaimStatus | None = None
    speaker: str | None = None
    condition: str | None = None
    signal: str | None = None
    saved: bool = False

    def matches(self, claim: ClaimSummary) -> bool:
        wanted = (
            (self.verdict, [claim.verdict or ""]),
            (self.status, [claim.status]),
            (self.speaker, claim.speakers),
            (self.condition, [claim.condition or ""]),
            (self.signal, [signal.id for signal in claim.signals]),
        )
        return all(not value or fold(value) in map(fold, known) for value, known in wanted)


def list_claims(service: Service, wanted: ClaimFilter, follower: Follower) -> list[ClaimSummary]:
    """The newest first."""
    records = ledger_of(service).records()
    if wanted.saved:
        saved = saved_claims(service, follower)
        records = [record for record in records if record.claim.id in saved]
    return [claim for claim in _summaries(service, records) if wanted.matches(claim)]


def show_claims(service: Service, claim_ids: Sequence[str]) -> list[ClaimDetail]:
    records = [ledger_of(service).record(claim_id) for claim_id in claim_ids]
    status = papers_status(service)
    details = []
    for record, summary in zip(records, _summaries(service, records), strict=True):
        history = shown_history(record, status)
        now = _AWAITED if summary.status is ClaimStatus.CHECKING else standing(history)
        detail = ClaimDetail(
            **vars(summary),
            papers_status=status,
            papers=now.papers,
            utterances=record.utterances,
            standing=now,
            history=history,
        )
        details.append(detail)
    return details


def shown_history(record: ClaimRecord, status: PapersStatus) -> tuple[Entry, ...]:
    return tuple(as_shown(entry, status) for entry in as_published(record.history))


def papers_status(service: Service) -> PapersStatus:
    failed = gate_result(service, Gate.PAPERS).status is GateStatus.FAILED
    return PapersStatus.BEING_RESEARCHED if failed else PapersStatus.SHOWN


def as_shown(entry: Entry, status: PapersStatus) -> Entry:
    """While the recall gate fails, no paper is named: no citation is better than a wrong one."""
    if status is PapersStatus.SHOWN:
        return entry
    return replace(entry, papers=(), retracted_ids=(), change=entry.change and Change(entry.change.earlier))


def row_of(claim: ClaimSummary) -> list[object]:
    return [getattr(claim, column) for column in COLUMNS]


def _summaries(service: Service, records: Sequence[ClaimRecord]) -> list[ClaimSummary]:
    graph = built_graph(service) if records else None
    running = being_checked(service, records)
    return [_summary(record, graph, is_running=record.claim.id in running) for record in records]


def _summary(record: ClaimRecord, graph: ServedGraph | None, *, is_running: bool) -> ClaimSummary:
    history = as_published(record.history)
    now = standing(history)
    latest = standing(history[-1:])
    if is_running and now.status is ClaimStatus.COULD_NOT_CHECK:
        now = latest = _AWAITED
    signals = [
        LinkedSignal(
            id=graded.signal.id,
            drug=graded.signal.drug,
            tier=graded.headline.tier,
            score=graded.headline.score,
            notices=graded.notices,
        )
        for graded in linked_signals(graph, now)
    ]
    # Read backwards, so that a speaker's first spelling is the one that stays.
    speakers = {fold(said.speaker): said.speaker for said in reversed(record.utterances) if said.speaker}
    return ClaimSummary(
        id=record.claim.id,
        text=record.claim.text,
        status=now.status,
        verdict=now.verdict,
        evidence_score=now.evidence_score,
        evidence_grade=now.evidence_grade,
        risk_level=now.risk_level,
        band=now.band,
        condition=now.condition,
        speakers=tuple(sorted(speakers.values())),
        checked_at=now.recorded_at or None,
        detail=now.detail,
        failed_check=latest.detail if latest.status is ClaimStatus.COULD_NOT_CHECK else None,
        signals=tuple(signals),
        not_understood=now.not_understood,
        being_checked=is_running,
    )
