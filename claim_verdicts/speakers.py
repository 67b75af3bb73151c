"""Track records."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from claim_verdicts.rules.history import as_published, standing
from claim_verdicts.storage import ledger_of
from domain.identifiers import fold
from knowledge_graph.service import Service

SPEAKER_COLUMNS = ("speaker", "evidence_score", "scored_claims", "claims")


@dataclass(frozen=True, slots=True)
class TrackRecord:
    """`evidence_score` is the mean of the present scores of the speaker's distinct claims, and nothing else."""

    speaker: str
    evidence_score: float | None
    scored_claims: int
    claims: int


def track_records(service: Service) -> list[TrackRecord]:
    """By name. A claim without a published score is counted, and is no zero."""
    names: dict[str, str] = {}
    scores: defaultdict[str, dict[str, int | None]] = defaultdict(dict)
    for record in reversed(ledger_of(service).records()):
        score = standing(as_published(record.history)).evidence_score
        for speaker in filter(None, (utterance.speaker for utterance in record.utterances)):
            names.setdefault(fold(speaker), speaker)
            scores[fold(speaker)][record.claim.id] = score
    records = []
    for key, name in sorted(names.items()):
        scored = [score for score in scores[key].values() if score is not None]
        mean = round(fmean(scored), 1) if scored else None
        records.append(TrackRecord(name, evidence_score=mean, scored_claims=len(scored), claims=len(scores[key])))
    return records


def speaker_row(record: TrackRecord) -> list[object]:
    return [getattr(record, column) for column in SPEAKER_COLUMNS]
