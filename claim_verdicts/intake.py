"""Take in one claim or a transcript, merge repeats, and check what is new."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from adapters.settings import EnvironmentSettings
from adapters.tables import read_text
from adapters.transcripts.reading import MAX_TRANSCRIPT_BYTES, Cue
from claim_verdicts.checking import check_claims
from claim_verdicts.extraction import Missed, cues_of, extract_claims
from claim_verdicts.graders import Graders, open_graders
from claim_verdicts.names import checked_name, checked_text
from claim_verdicts.rules.canonical import claim_id as id_of_claim
from claim_verdicts.rules.history import standing
from claim_verdicts.rules.terms import terms
from claim_verdicts.running import marked_as_running
from claim_verdicts.storage import ledger_of
from claim_verdicts.subjects import standing_alone
from claim_verdicts.views import ClaimDetail, show_claims
from claim_verdicts.vocabulary import MAX_CLAIM_LENGTH, CanonicalClaim, ClaimStatus, Utterance
from domain.errors import InputError, TooLargeError
from domain.identifiers import content_id
from domain.review_queue import Flag, Topic
from knowledge_graph.service import Service

Progress = Callable[[str], None]

MAX_TRANSCRIPT_CHARS = 200_000

# These name another person in each recording, so they must not share a track record.
_ROLE = re.compile(
    r"(?:speaker|spk|host|guest|interviewer|interviewee|narrator|caller|unknown)?[ _-]?(?:\d*|[a-z])", re.I
)


class AudioSettings(EnvironmentSettings):
    whisper_model: str = Field(
        default="openai/whisper-small", description="The model that transcribes audio: a Hugging Face name or a folder."
    )


@dataclass(frozen=True, slots=True)
class Intake:
    """`merged` has the ids of the claims that were known already."""

    items: list[ClaimDetail]
    merged: list[str]
    missed: list[Missed]

    @property
    def complete(self) -> bool:
        has_unread_passage = any(missed.reason == "passage_not_read" for missed in self.missed)
        unchecked = [claim for claim in self.items if claim.failed_check or claim.status is ClaimStatus.CHECKING]
        return not has_unread_passage and not unchecked


@dataclass(frozen=True, slots=True)
class Origin:
    """`speaker` stands for whoever the transcript does not name."""

    speaker: str | None = None
    source: str | None = None

    def checked(self) -> "Origin":
        return Origin(checked_name(self.speaker, "speaker"), checked_name(self.source, "source"))


class Submission(BaseModel):
    """One claim, or a transcript whose claims are all to be graded."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"claim": "Metformin may restore ovulation in PCOS."}]}
    )

    claim: str | None = Field(default=None, description="One claim, taken word for word.")
    transcript: str | None = Field(default=None, description="Or plain text, SRT or WebVTT.")
    speaker: str | None = Field(default=None, description="Who speaks, where the transcript does not say.")
    source: str | None = Field(default=None, description="The episode or the post.")
    drug: str | None = Field(default=None, description="With `claim`: its drug, if its text does not show it.")
    condition: str | None = Field(default=None, description="With `claim`: its condition, likewise.")

    def check(self) -> None:
        """Raises InputError for what cannot be graded, before anything is asked or stored."""
        self.origin()
        if self.claim is not None and self.transcript is None:
            self.stated_claim()
        else:
            self.cues()

    def origin(self) -> Origin:
        return Origin(self.speaker, self.source).checked()

    def stated_claim(self) -> tuple[str, str | None, str | None]:
        """The claim's text, its drug and its condition, each on one line."""
        text = checked_text(self.claim or "", "claim")
        if len(text) > MAX_CLAIM_LENGTH:
            raise TooLargeError(
                f"A claim may have {MAX_CLAIM_LENGTH:,} characters. Give a longer text as a transcript."
            )
        if not terms(text):
            raise InputError(
                'The claim names nothing to search for. Write a sentence such as "Metformin helps in PCOS".'
            )
        return text, checked_name(self.drug, "drug"), checked_name(self.condition, "condition")

    def cues(self) -> list[Cue]:
        if self.transcript is None or self.claim is not None or self.drug or self.condition:
            raise InputError("Give either `claim`, with any of `drug` and `condition`, or `transcript`.")
        if len(self.transcript) > MAX_TRANSCRIPT_CHARS:
            raise TooLargeError(
                f"A transcript may have {MAX_TRANSCRIPT_CHARS:,} characters here. Use `whel claims add`."
            )
        checked_text(self.transcript, "transcript")
        return cues_of(self.transcript, "The transcript")


def submit(service: Service, submission: Submission, progress: Progress) -> Intake:
    """A single claim is taken word for word: no model rewrites it."""
    origin = submission.origin()
    if submission.claim is None or submission.transcript is not None:
        return add_transcript(service, submission.cues(), origin, progress)
    text, drug, condition = submission.stated_claim()
    said = [(_canonical(service, text, drug, condition), Utterance(text, origin.speaker, origin.source))]
    with open_graders(service, progress) as graders:
        return _take(service, said, missed=[], graders=graders, progress=progress)


def add_transcript(service: Service, cues: Sequence[Cue], origin: Origin, progress: Progress) -> Intake:
    origin = origin.checked()
    digest = content_id(*(cue.text for cue in cues))
    source = origin.source or f"transcript {digest[:8]}"
    with open_graders(service, progress) as graders:
        progress("Finding the claims in the transcript.")
        [found] = extract_claims([cues], graders.claude)
        said = [
            (
                _canonical(service, claim.statement, claim.drug, claim.condition),
                replace(utterance, speaker=_speaker(utterance.speaker, origin, source), source=source),
            )
            for claim, utterance in found.claims
        ]
        flags = [
            Flag(
                topic=Topic.MODEL_OUTPUT,
                key=content_id(digest, missed.detail),
                text=f"Claim in {source}",
                reason=missed.reason,
                detail=missed.detail,
            )
            for missed in found.missed
        ]
        service.workspace.review.raise_flags(f"transcript:{digest}", flags)
        return _take(service, said, missed=found.missed, graders=graders, progress=progress)


def regrade(service: Service, claim_ids: Sequence[str], progress: Progress) -> Intake:
    """Search and grade again. With the same papers and prompt, the graders' replies come from the cache."""
    ledger = ledger_of(service)
    records = {record.claim.id: record for record in map(ledger.record, claim_ids)}
    with open_graders(service, progress) as graders, marked_as_running(service, records.values()):
        check_claims(service, [record.claim for record in records.values()], graders, progress)
    return Intake(show_claims(service, list(records)), merged=[], missed=[])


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
    return CanonicalClaim(id_of_claim(text), text, drug, condition)


def _speaker(named: str | None, origin: Origin, source: str) -> str | None:
    return f"{named} ({source})" if named and _ROLE.fullmatch(named) else named or origin.speaker


def _take(
    service: Service,
    said: Sequence[tuple[CanonicalClaim, Utterance]],
    *,
    missed: list[Missed],
    graders: Graders,
    progress: Progress,
) -> Intake:
    ledger = ledger_of(service)
    claim_ids = list(dict.fromkeys(claim.id for claim, _ in said))
    new_ids = ledger.add(said)
    records = [ledger.record(claim_id) for claim_id in claim_ids]
    unchecked = [record for record in records if standing(record.history).status is ClaimStatus.COULD_NOT_CHECK]
    with marked_as_running(service, unchecked):
        check_claims(service, [record.claim for record in unchecked], graders, progress)
    merged = [claim_id for claim_id in claim_ids if claim_id not in new_ids]
    return Intake(show_claims(service, claim_ids), merged=merged, missed=missed)
