"""From a transcript's cues to claims, each pinned to who said it, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import wrap

from adapters.models.interface import LanguageModel
from adapters.transcripts.reading import Cue, parse_transcript
from claim_verdicts.prompts.spoken_claims import PinnedClaim, pin_spoken, spoken_claims_prompt
from claim_verdicts.vocabulary import Utterance
from validation.grounding.drug_names import named_drugs, no_registry

_PASSAGE_CHARS = 8000
_TURN_CHARS = 3000
_SENTENCE_ENDS = (".", "?", "!", '."', ".”")


@dataclass(frozen=True, slots=True)
class Missed:
    """A claim that could not be pinned, or a passage that could not be read. `line` is where the passage starts."""

    reason: str
    detail: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Extracted:
    claims: list[tuple[PinnedClaim, Utterance]]
    missed: list[Missed]


@dataclass(frozen=True, slots=True)
class _Turn:
    cues: list[Cue]

    @property
    def text(self) -> str:
        return " ".join(cue.text for cue in self.cues)

    def cue_at(self, offset: int) -> Cue:
        end = 0
        for cue in self.cues:
            end += len(cue.text) + 1
            if offset < end:
                return cue
        return self.cues[-1]


def cues_of(text: str, source: str) -> list[Cue]:
    """The registry is not asked which labels are drugs, since many brands are first names."""
    return parse_transcript(text, source, lambda label: bool(named_drugs(label, no_registry)))


def extract_claims(transcripts: Sequence[Sequence[Cue]], model: LanguageModel) -> list[Extracted]:
    passages = [(index, passage) for index, cues in enumerate(transcripts) for passage in _passages(cues)]
    replies = model.ask_all([spoken_claims_prompt([turn.text for turn in passage]) for _, passage in passages])
    results = [Extracted([], []) for _ in transcripts]
    for (index, passage), reply in zip(passages, replies, strict=True):
        result = results[index]
        line = passage[0].cues[0].line
        texts = [turn.text for turn in passage]
        if reply.value is None:
            result.missed.append(Missed("passage_not_read", f'{reply.detail} It starts: "{texts[0][:100]}"', line))
            continue
        for claim in reply.value.claims:
            pinned = pin_spoken(claim, texts)
            if pinned:
                cue = passage[pinned.turn].cue_at(pinned.span.start)
                said = Utterance(pinned.span.text, speaker=cue.speaker, line=cue.line, seconds=cue.seconds)
                result.claims.append((pinned, said))
            else:
                result.missed.append(Missed("quote_not_in_transcript", f'Nobody said: "{claim.quote[:500]}"', line))
    return results


def _passages(cues: Sequence[Cue]) -> Iterator[list[_Turn]]:
    passage: list[_Turn] = []
    size = 0
    for turn in _turns(cues):
        if passage and size + len(turn.text) > _PASSAGE_CHARS:
            yield passage
            passage = []
            size = 0
        passage.append(turn)
        size += len(turn.text)
    if passage:
        yield passage


def _turns(cues: Sequence[Cue]) -> Iterator[_Turn]:
    """A long speech is cut after a sentence if it has any, so that no claim is parted from its "not"."""
    held: list[Cue] = []
    size = 0
    for cue in (piece for whole in cues for piece in _pieces(whole)):
        full = size > _TURN_CHARS and (held[-1].text.endswith(_SENTENCE_ENDS) or size > 2 * _TURN_CHARS)
        if held and (full or cue.speaker != held[-1].speaker):
            yield _Turn(held)
            held = []
            size = 0
        held.append(cue)
        size += len(cue.text) + 1
    if held:
        yield _Turn(held)


def _pieces(cue: Cue) -> list[Cue]:
    if len(cue.text) <= _TURN_CHARS:
        return [cue]
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", cue.text)
    return [
        replace(cue, text=text)
        for sentence in sentences
        for text in wrap(sentence, _TURN_CHARS, break_on_hyphens=False)
    ]
