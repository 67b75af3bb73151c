"""Plain text, SRT and WebVTT as speakers' turns. The format is told by content."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from domain.errors import InputError, TooLargeError

MAX_TRANSCRIPT_BYTES = 2 * 2**20

# 1:02:03.500 or 02:03, with a group each for hours, minutes, seconds and their fraction.
_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d\d)(?:[.,:](\d{1,3}))?"
# A caption's times: 00:01.000 --> 00:03.000
_TIMING = re.compile(rf"\s*{_TIME}\s*-{{1,2}}>\s*\d[\d:.,]+")
# A time in plain text: [01:04] or (01:04)
_STAMP = re.compile(rf"[\[(]{_TIME}[\])]\s*")
# WebVTT's speaker: <v Name> or <v.loud Name>
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})?[ \t]+([^<>]{1,200})>")
# What captions hold besides speech: tags such as <i>, the times of single words, and positions such as {\an8}.
_MARKUP = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)(?:[. ][^<>]{0,200})?>|<[\d:.]{7,14}>|\{\\[^{}]{0,80}\}", re.I)
# WebVTT's blocks that hold no captions.
_OTHER_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
# The colour codes of text that was copied from a terminal.
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
# A change to a speaker who is not named: ">> ", and in captions also "- ".
_NEW_VOICE = re.compile(r">>+\s*|-\s+")
# Up to five words, the first of which starts with a letter.
_NAME = r"[^\W\d_][\w.'’-]{0,30}(?:,? [\w.'’-]{1,30}){0,4}"
# "[Name]" (group 1), or "Name:", "**Name:**" and "Name (01:04):" (group 2, and then the time's groups).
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
    seconds = None
    last = None
    for _, numbered in groupby(enumerate(lines, start=1), key=lambda numbered_line: bool(numbered_line[1].strip())):
        block = list(numbered)
        timings = [_TIMING.match(line) for _, line in block]
        if not any(timings) and _OTHER_BLOCK.match(block[0][1].strip()):
            continue
        for index, ((number, line), timing) in enumerate(zip(block, timings, strict=True)):
            names_next_cue = any(timings[index + 1 : index + 2]) and (index == 0 or line.strip().isdigit())
            bare = _MARKUP.sub("", line).strip()
            if timing:
                seconds = _seconds(*timing.groups())
            elif "-->" in line:
                raise InputError(f"{source}, line {number}: write a cue's times as 00:01:02.500 --> 00:01:04.000.")
            elif seconds is not None and not names_next_cue and bare:
                # Automatic captions roll: each cue says the last one's line again.
                if bare != last or _VOICE.search(line):
                    yield Cue(line, line=number, seconds=seconds)
                last = bare


def _with_speakers(cues: Iterator[Cue], timed: bool, is_subject: Callable[[str], bool]) -> Iterator[Cue]:
    speaker = None
    seconds = None
    for cue in cues:
        parts = _VOICE.split(cue.text)
        for voice, part in zip([None, *parts[1::2]], parts[::2], strict=True):
            said = " ".join((html.unescape(_MARKUP.sub("", part)) if timed else part).split())
            mark = _NEW_VOICE.match(said)
            if mark and (timed or said.startswith(">")):
                speaker = None
                said = said[mark.end() :]
            stamp = _STAMP.match(said)
            if stamp:
                seconds = _seconds(*stamp.groups())
                said = said[stamp.end() :]
            label = _LABEL.match(said)
            name = (label[1] or label[2]) if label else ""
            if voice:
                speaker = " ".join(html.unescape(voice).split())
            elif label and _is_name(name) and not is_subject(name):
                speaker = name
                said = said[label.end() :]
                if label[5]:
                    seconds = _seconds(*label.groups()[2:])
            if said:
                yield Cue(said, speaker, cue.line, cue.seconds if timed else seconds)


def _is_name(label: str) -> bool:
    """Both "Dr. Lee" and "SPEAKER_01" are names; "Myth" and "Here is the thing" are part of what was said."""
    words = [word for word in label.split() if word not in _PARTICLES]
    return bool(words) and words[0].casefold() not in _NOT_SPEAKERS and not any(word[0].islower() for word in words)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")
