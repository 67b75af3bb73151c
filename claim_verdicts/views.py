"""Claims as every command, route and page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from claim_verdicts.gates import Gate, GateStatus, gate_result
from claim_verdicts.rules.history import standing
from claim_verdicts.storage import ClaimRecord, ledger_of
from claim_verdicts.subjects import built_graph, linked_signals
from claim_verdicts.vocabulary import Change, CitedPaper, ClaimStatus, Entry, EvidenceGrade, Risk, Utterance, Verdict
from domain.identifiers import fold
from domain.signals import Band, Tier
from knowledge_graph.service import Service

COLUMNS = (
    *("id", "text", "status", "verdict", "evidence_score", "evidence_grade", "risk_level", "band", "condition"),
    *("speakers", "checked_at", "detail"),
)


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
    """`failed_check` says why the latest check could not be made. Any verdict is then that of the check before."""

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
    """`condition` is a slug, and `signal` a signal's id."""

    verdict: Verdict | None = None
    status: ClaimStatus | None = None
    speaker: str | None = None
    condition: str | None = None
    signal: str | None = None

    def matches(self, claim: ClaimSummary) -> bool:
        wanted = (
            (self.verdict, [claim.verdict or ""]),
            (self.status, [claim.status]),
            (self.speaker, claim.speakers),
            (self.condition, [claim.condition or ""]),
            (self.signal, [signal.id for signal in claim.signals]),
        )
        return all(not value or fold(value) in map(fold, known) for value, known in wanted)


def list_claims(service: Service, wanted: ClaimFilter) -> list[ClaimSummary]:
    """The newest first."""
    return [claim for claim in _summaries(service, ledger_of(service).records()) if wanted.matches(claim)]


def show_claims(service: Service, claim_ids: Sequence[str]) -> list[ClaimDetail]:
    records, status = [ledger_of(service).record(one) for one in claim_ids], papers_status(service)
    details = []
    for record, summary in zip(records, _summaries(service, records), strict=True):
        history = tuple(as_shown(entry, status) for entry in record.history)
        now = standing(history)
        details.append(
            ClaimDetail(
                **vars(summary),
                papers_status=status,
                papers=now.papers,
                utterances=record.utterances,
                standing=now,
                history=history,
            )
        )
    return details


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
    summaries = []
    for record in records:
        now, last = standing(record.history), standing(record.history[-1:])
        signals = [
            LinkedSignal(one.signal.id, one.signal.drug, one.headline.tier, one.headline.score, one.notices)
            for one in linked_signals(graph, now)
        ]
        speakers = {fold(one.speaker): one.speaker for one in reversed(record.utterances) if one.speaker}
        summaries.append(
            ClaimSummary(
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
                failed_check=last.detail if last.status is ClaimStatus.COULD_NOT_CHECK else None,
                signals=tuple(signals),
            )
        )
    return summaries
