"""Plain text, SRT and WebVTT as speakers' turns. The format is told by content."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from domain.errors import InputError, TooLargeError

MAX_TRANSCRIPT_BYTES = 2 * 2**20

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d\d)(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-{{1,2}}>\s*\d[\d:.,]+")
_STAMP = re.compile(rf"[\[(]{_TIME}[\])]\s*")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})?[ \t]+([^<>]{1,200})>")
_MARKUP = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)(?:[. ][^<>]{0,200})?>|<[\d:.]{7,14}>|\{\\[^{}]{0,80}\}", re.I)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_NEW_VOICE = re.compile(r">>+\s*|-\s+")
_NAME = r"[^\W\d_][\w.'’-]{0,30}(?:,? [\w.'’-]{1,30}){0,4}"
_LABEL = re.compile(rf"(?:\[({_NAME})\]:?|\**({_NAME})\**(?: ?[\[(]{_TIME}[\])])?:\**)(?:\s+|$)")
_PARTICLES = frozenset({"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"})
_NOT_SPEAKERS = frozenset(
    {"applause", "background", "conclusion", "conclusions", "crosstalk", "disclaimer", "edit", "fact", "false"}
    | {"inaudible", "laughs", "laughter", "methods", "misconception", "music", "myth", "note", "results", "source"}
    | {"tip", "title", "true", "update", "warning", "wrong"}
)


@dataclass(frozen=True, slots=True)
class Cue:
    """A line of speech. `line` counts from 1 in the file; `seconds` is its time in the recording."""

    text: str
    speaker: str | None = None
    line: int | None = None
    seconds: float | None = None


def parse_transcript(text: str, source: str, is_subject: Callable[[str], bool]) -> list[Cue]:
    """A speaker is named by `<v Name>`, `Name:` or `[Name]`, and speaks until another is named or `>>` marks one.

    `is_subject` tells a label that is part of what was said, as in "Metformin: it did nothing".
    """
    if len(text) > MAX_TRANSCRIPT_BYTES:
        raise TooLargeError(f"{source} has more than {MAX_TRANSCRIPT_BYTES:,} characters. Split it.")
    lines = re.split(r"\r\n|[\r\n]", _COLOUR.sub("", unicodedata.normalize("NFC", text)).lstrip("\ufeff"))
    timed = lines[0].startswith("WEBVTT") or any(map(_TIMING.match, lines))
    spoken = _captions(lines, source) if timed else (Cue(line, line=n) for n, line in enumerate(lines, start=1))
    cues = list(_with_speakers(spoken, timed, is_subject))
    if not cues:
        raise InputError(f"{source} holds no speech. Give plain text, SRT or WebVTT.")
    return cues


def _captions(lines: list[str], source: str) -> Iterator[Cue]:
    seconds, last = None, None
    for _, numbered in groupby(enumerate(lines, start=1), key=lambda each: bool(each[1].strip())):
        block = list(numbered)
        timings = [_TIMING.match(line) for _, line in block]
        if not any(timings) and re.match(r"(?:WEBVTT|NOTE|STYLE|REGION)\b", block[0][1].strip()):
            continue
        for index, ((number, line), timing) in enumerate(zip(block, timings, strict=True)):
            names_next_cue = any(timings[index + 1 : index + 2]) and (index == 0 or line.strip().isdigit())
            if timing:
                seconds = _seconds(*timing.groups())
            elif "-->" in line:
                raise InputError(f"{source}, line {number}: write a cue's times as 00:01:02.500 --> 00:01:04.000.")
            # Automatic captions roll: each cue says the last one's line again.
            elif seconds is not None and not names_next_cue and (bare := _MARKUP.sub("", line).strip()):
                if bare != last or _VOICE.search(line):
                    yield Cue(line, line=number, seconds=seconds)
                last = bare


def _with_speakers(cues: Iterator[Cue], timed: bool, is_subject: Callable[[str], bool]) -> Iterator[Cue]:
    speaker, seconds = None, None
    for cue in cues:
        parts = _VOICE.split(cue.text)
        for voice, part in zip([None, *parts[1::2]], parts[::2], strict=True):
            said = " ".join((html.unescape(_MARKUP.sub("", part)) if timed else part).split())
            if (mark := _NEW_VOICE.match(said)) and (timed or said.startswith(">")):
                speaker, said = None, said[mark.end() :]
            if stamp := _STAMP.match(said):
                seconds, said = _seconds(*stamp.groups()), said[stamp.end() :]
            if voice:
                speaker = " ".join(html.unescape(voice).split())
            elif (label := _LABEL.match(said)) and _is_name(name := label[1] or label[2]) and not is_subject(name):
                speaker, said = name, said[label.end() :]
                seconds = _seconds(*label.groups()[2:]) if label[5] else seconds
            if said:
                yield Cue(said, speaker, cue.line, cue.seconds if timed else seconds)


def _is_name(label: str) -> bool:
    """Both "Dr. Lee" and "SPEAKER_01" are names; "Myth" and "Here is the thing" are part of what was said."""
    words = [word for word in label.split() if word not in _PARTICLES]
    return bool(words) and words[0].casefold() not in _NOT_SPEAKERS and not any(word[0].islower() for word in words)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")
