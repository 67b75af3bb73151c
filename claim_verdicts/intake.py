"""Take in one claim or a transcript, merge repeats, and check what is new."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.settings import EnvironmentSettings
from adapters.tables import read_text
from adapters.transcripts.reading import MAX_TRANSCRIPT_BYTES, Cue
from claim_verdicts.checking import check_claims
from claim_verdicts.extraction import Missed, cues_of, extract_claims
from claim_verdicts.graders import Graders, open_graders
from claim_verdicts.names import checked_name, checked_text
from claim_verdicts.rules.canonical import claim_id
from claim_verdicts.rules.history import standing
from claim_verdicts.rules.terms import terms
from claim_verdicts.storage import ledger_of
from claim_verdicts.subjects import standing_alone
from claim_verdicts.views import ClaimDetail, show_claims
from claim_verdicts.vocabulary import MAX_CLAIM_LENGTH, CanonicalClaim, ClaimStatus, Utterance
from domain.errors import InputError, TooLargeError
from domain.identifiers import content_id
from domain.review_queue import Flag, Topic
from knowledge_graph.service import Service

Progress = Callable[[str], None]

# These name another person in each recording, so they must not share a track record.
_ROLE = re.compile(
    r"(?:speaker|spk|host|guest|interviewer|interviewee|narrator|caller|unknown)?[ _-]?(?:\d*|[a-z])", re.I
)


class AudioSettings(EnvironmentSettings):
    whisper_model: str = "openai/whisper-small"


@dataclass(frozen=True, slots=True)
class Intake:
    """`merged` has the ids of the claims that were known already."""

    items: list[ClaimDetail]
    merged: list[str]
    missed: list[Missed]

    @property
    def complete(self) -> bool:
        unread = any(one.reason == "passage_not_read" for one in self.missed)
        return not unread and all(item.failed_check is None for item in self.items)


@dataclass(frozen=True, slots=True)
class Origin:
    """`speaker` stands for whoever the transcript does not name."""

    speaker: str | None = None
    source: str | None = None

    def checked(self) -> "Origin":
        return Origin(checked_name(self.speaker, "speaker"), checked_name(self.source, "source"))


def add_claim(
    service: Service, text: str, origin: Origin, drug: str | None, condition: str | None, progress: Progress
) -> Intake:
    """The claim is taken word for word: no model rewrites it."""
    origin, drug, condition = origin.checked(), checked_name(drug, "drug"), checked_name(condition, "condition")
    if len(text := checked_text(text, "claim")) > MAX_CLAIM_LENGTH:
        raise TooLargeError(f"A claim may have {MAX_CLAIM_LENGTH:,} characters. Give a longer text as a transcript.")
    if not terms(text):
        raise InputError('The claim names nothing to search for. Write a sentence such as "Metformin helps in PCOS".')
    said = [(_canonical(service, text, drug, condition), Utterance(text, origin.speaker, origin.source))]
    with open_graders(service, progress) as graders:
        return _take(service, said, [], graders, progress)


def add_transcript(service: Service, cues: Sequence[Cue], origin: Origin, progress: Progress) -> Intake:
    origin, digest = origin.checked(), content_id(*(cue.text for cue in cues))
    source = origin.source or f"transcript {digest[:8]}"
    with open_graders(service, progress) as graders:
        [found] = extract_claims([cues], graders.claude)
        said = [
            (
                _canonical(service, claim.statement, claim.drug, claim.condition),
                replace(utterance, speaker=_speaker(utterance.speaker, origin, source), source=source),
            )
            for claim, utterance in found.claims
        ]
        service.workspace.review.raise_flags(
            f"transcript:{digest}",
            [
                Flag(Topic.MODEL_OUTPUT, content_id(digest, one.detail), f"Claim in {source}", one.reason, one.detail)
                for one in found.missed
            ],
        )
        return _take(service, said, found.missed, graders, progress)


def regrade(service: Service, claim_ids: Sequence[str], progress: Progress) -> Intake:
    """Search and grade again. With the same papers and prompt, the graders' replies come from the cache."""
    claims = list(dict.fromkeys(ledger_of(service).record(one).claim for one in claim_ids))
    with open_graders(service, progress) as graders:
        check_claims(service, claims, graders, progress)
    return Intake(show_claims(service, [claim.id for claim in claims]), [], [])


def read_cues(path: Path, progress: Progress) -> list[Cue]:
    """Text, SRT, WebVTT or audio, told by content."""
    from adapters.transcripts.audio import is_recording, transcribe

    if path.is_file():
        with path.open("rb") as file:
            if is_recording(file.read(12)):
                return transcribe(path, AudioSettings.load().whisper_model, progress)
    return cues_of(read_text(path, MAX_TRANSCRIPT_BYTES), str(path))


def _canonical(service: Service, text: str, drug: str | None, condition: str | None) -> CanonicalClaim:
    text = standing_alone(service, text, drug, condition) if drug or condition else text
    return CanonicalClaim(claim_id(text), text, drug, condition)


def _speaker(named: str | None, origin: Origin, source: str) -> str | None:
    return f"{named} ({source})" if named and _ROLE.fullmatch(named) else named or origin.speaker


def _take(
    service: Service,
    said: Sequence[tuple[CanonicalClaim, Utterance]],
    missed: list[Missed],
    graders: Graders,
    progress: Progress,
) -> Intake:
    ledger, ids = ledger_of(service), list(dict.fromkeys(claim.id for claim, _ in said))
    new = ledger.add(said)
    records = [ledger.record(one) for one in ids]
    unchecked = [one.claim for one in records if standing(one.history).status is ClaimStatus.COULD_NOT_CHECK]
    check_claims(service, unchecked, graders, progress)
    return Intake(show_claims(service, ids), [one for one in ids if one not in new], missed)
