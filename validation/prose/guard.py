"""Enforce the three rules on any text, whoever wrote it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from domain.errors import InputError, TooLargeError
from domain.identifiers import fold
from validation.grounding.citation_marks import CitationMark, find_citation_marks, without_citations
from validation.grounding.numbers import Number, distinct_numbers, is_stated
from validation.grounding.results import SentenceCheck
from validation.prose.inputs import Inputs, VerifiedReference
from validation.prose.source_map import MappedSentence, mapped_sentences

MAX_PROSE_CHARACTERS = 100_000
MAX_PROSE_SENTENCES = 2_000

Ground = Callable[[Sequence[tuple[str, str]]], Sequence[Sequence[SentenceCheck]]]
"""Checks `(summary, source)` pairs."""

_Stated = dict[Decimal, list[tuple[str, Number]]]
"""The sources' numbers by their absolute value, each with the id of its source."""

_WORD = re.compile(r"[^\W_]")


class Rule(StrEnum):
    UNVERIFIED_REFERENCE = "unverified_reference"
    NUMBER_NOT_IN_INPUT = "number_not_in_input"
    NUMBER_NOT_IN_CITED_SOURCE = "number_not_in_cited_source"
    NO_SOURCE = "no_source"
    UNKNOWN_SOURCE = "unknown_source"
    NOT_GROUNDED = "not_grounded"


@dataclass(frozen=True, slots=True)
class Violation:
    """`found` is the offending reference, number or source id."""

    rule: Rule
    found: str | None
    detail: str


@dataclass(frozen=True, slots=True)
class GuardedSentence:
    """A line of the source map. `sentence` is the checked text's `[start:end]`."""

    sentence: str
    start: int
    end: int
    sources: tuple[str, ...]
    blocked: bool
    violations: tuple[Violation, ...]


@dataclass(frozen=True, slots=True)
class GuardReport:
    """`text` is what may be published: the checked text without its blocked sentences.

    A reference that is cited twice counts once. `grounded` says whether sentences were also compared in meaning with
    their sources.
    """

    passed: bool
    text: str
    references_blocked: int
    blocked_references: tuple[str, ...]
    numbers_blocked: int
    sentences_blocked: int
    grounded: bool
    items: tuple[GuardedSentence, ...]


def guard_prose(text: str, inputs: Inputs, ground: Ground | None = None) -> GuardReport:
    """A sentence that breaks a rule goes whole: without its citation alone, the claim would stand on nothing."""
    sentences = read_prose(text, inputs)
    numbers = _by_size(inputs)
    items = [_guarded(text, sentence, inputs, numbers) for sentence in sentences]
    if ground:
        items = _with_grounding(items, sentences, inputs, ground)
    violations = [violation for item in items for violation in item.violations]
    references = dict.fromkeys(v.found for v in violations if v.rule is Rule.UNVERIFIED_REFERENCE and v.found)
    return GuardReport(
        passed=not violations,
        text=_publishable(text, items),
        references_blocked=len(references),
        blocked_references=tuple(references),
        numbers_blocked=sum(v.rule in (Rule.NUMBER_NOT_IN_INPUT, Rule.NUMBER_NOT_IN_CITED_SOURCE) for v in violations),
        sentences_blocked=sum(item.blocked for item in items),
        grounded=ground is not None,
        items=tuple(items),
    )


def read_prose(text: str, inputs: Inputs) -> list[MappedSentence]:
    if len(text) > MAX_PROSE_CHARACTERS:
        raise TooLargeError(f"The text is over {MAX_PROSE_CHARACTERS:,} characters. Check it a section at a time.")
    if not _WORD.search(text):
        raise InputError("The text has no words. Give at least one sentence.")
    sentences = mapped_sentences(text, inputs.ids)
    if len(sentences) > MAX_PROSE_SENTENCES:
        raise TooLargeError(f"The text has over {MAX_PROSE_SENTENCES:,} sentences. Check it a section at a time.")
    return sentences


def _by_size(inputs: Inputs) -> _Stated:
    stated: _Stated = defaultdict(list)
    for source in inputs.sources:
        for number in distinct_numbers(without_citations(source.text)):
            stated[abs(number.value)].append((source.id, number))
    return stated


def _guarded(text: str, sentence: MappedSentence, inputs: Inputs, numbers: _Stated) -> GuardedSentence:
    violations = [
        Violation(Rule.UNKNOWN_SOURCE, source_id, f"There is no source {source_id}.")
        for source_id in sentence.source_ids
        if source_id not in inputs.ids
    ]
    sources = [source_id for source_id in sentence.source_ids if source_id in inputs.ids]
    marks = find_citation_marks(sentence.wording)
    identifiers = [mark.identifier for mark in marks] + [s.identifier for s in inputs.sources if s.id in sources]
    cited = [reference for identifier in identifiers if (reference := inputs.reference(identifier))]
    violations += [_unverified(str(s.identifier)) for s in inputs.sources if s.id in sources and not inputs.admits(s)]
    for mark in marks:
        if reference := _reference_of(mark, cited, inputs):
            sources += inputs.sources_of(reference)
        else:
            violations.append(_unverified(str(mark.identifier or " ".join(mark.text.split()))))
    if not sources and not sentence.source_ids and not sentence.is_heading and _WORD.search(sentence.wording):
        violations.append(Violation(Rule.NO_SOURCE, None, "It names no source. End it with the source's id in [ ]."))
    violations += _number_violations(sentence, sources, numbers)
    start = sentence.start
    end = sentence.end
    return GuardedSentence(
        sentence=text[start:end],
        start=start,
        end=end,
        sources=tuple(dict.fromkeys(sources)),
        blocked=bool(violations),
        violations=tuple(dict.fromkeys(violations)),
    )


def _unverified(name: str) -> Violation:
    return Violation(Rule.UNVERIFIED_REFERENCE, name, f"{name} has not passed `whel verify citations`.")


def _reference_of(mark: CitationMark, cited: list[VerifiedReference], inputs: Inputs) -> VerifiedReference | None:
    """An author must be that of a paper which the sentence cites, if it cites any."""
    if mark.author is None:
        return inputs.reference(mark.identifier)
    for reference in cited or inputs.references:
        if fold(mark.author) in fold(reference.first_author or "").split() and mark.year in (None, *reference.years):
            return reference
    return None


def _number_violations(sentence: MappedSentence, sources: list[str], numbers: _Stated) -> Iterator[Violation]:
    for number in distinct_numbers(without_citations(sentence.wording)):
        alike = numbers.get(abs(number.value), ())
        holders = list(dict.fromkeys(source_id for source_id, other in alike if is_stated(number, [other])))
        if not holders:
            yield Violation(Rule.NUMBER_NOT_IN_INPUT, number.text, f"No source states {number.text}.")
        elif sources and set(sources).isdisjoint(holders):
            detail = f"{number.text} is in {', '.join(holders[:5])}, which this sentence does not cite."
            yield Violation(Rule.NUMBER_NOT_IN_CITED_SOURCE, number.text, detail)


def _with_grounding(
    items: list[GuardedSentence], sentences: list[MappedSentence], inputs: Inputs, ground: Ground
) -> list[GuardedSentence]:
    texts = {source.id: source.text for source in inputs.sources}
    pairs = {
        index: (" ".join(sentence.wording.split()), "\n\n".join(texts[source_id] for source_id in item.sources))
        for index, (item, sentence) in enumerate(zip(items, sentences, strict=True))
        if item.sources and not item.blocked and _WORD.search(without_citations(sentence.wording))
    }
    grounded = list(items)
    for index, checks in zip(pairs, ground(list(pairs.values())), strict=True):
        if failed := tuple(Violation(Rule.NOT_GROUNDED, None, check.detail) for check in checks if not check.supported):
            grounded[index] = replace(items[index], blocked=True, violations=failed)
    return grounded


def _publishable(text: str, items: list[GuardedSentence]) -> str:
    """Of the gaps around a blocked sentence the widest stays, so that paragraphs keep apart."""
    kept = []
    gap = ""
    position = 0
    for item in items:
        gap = max(gap, text[position : item.start], key=lambda space: (space.count("\n"), len(space)))
        position = item.end
        if not item.blocked:
            kept += [gap, item.sentence]
            gap = ""
    return "".join(kept).strip()
