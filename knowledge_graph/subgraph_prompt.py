"""A pair's subgraph as the text that a model sees: ranked facts with ids, within a token budget."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.errors import InputError
from domain.support import CAVEAT, DEFAULT_THRESHOLDS, Level, Support, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.facts import CIRCULAR, ranked_facts
from knowledge_graph.support.wording import BASES, CALLS

DEFAULT_TOKENS = 1500
MIN_TOKENS = 300
MAX_TOKENS = 100_000

# Prose runs to about four bytes a token, gene symbols and scores to fewer; three errs on the safe side.
_BYTES_PER_TOKEN = 3
_NAME_BYTES = 100
_SILENCE = (
    "Silence is an absence of data in the graph. It is not evidence against the drug, and must not be used as such."
)
_LINKS = {
    Level.TARGET: "a shared target",
    Level.INTERACTION: "an interacting protein, which is weaker than a target",
    Level.PATHWAY: "a shared pathway, which is weaker than a target",
}


@dataclass(frozen=True, slots=True)
class RenderedPrompt:
    """`omitted` counts the lower-ranked facts that did not fit."""

    text: str
    fact_ids: tuple[str, ...]
    omitted: int
    estimated_tokens: int


def render_prompt(
    graph: ServedGraph,
    drug: str,
    condition: str,
    max_tokens: int = DEFAULT_TOKENS,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
) -> RenderedPrompt:
    """A smaller budget gives a prefix of the same facts, under the same ids."""
    if not MIN_TOKENS <= max_tokens <= MAX_TOKENS:
        raise InputError(f"max_tokens is {max_tokens}. Give a budget from {MIN_TOKENS} to {MAX_TOKENS:,}.")
    support = graph.support(drug, condition, thresholds)
    found = graph.conditions.find(condition)

    header = list(_header(support, found.name))
    facts = ranked_facts(graph.biology, graph.drugs, support, found.id)
    fact_lines = [f"[G{number}] {_plain(fact)}" for number, fact in enumerate(facts, start=1)]

    room = max_tokens * _BYTES_PER_TOKEN - _size([*header, _omission(len(fact_lines))])
    kept = _that_fit(fact_lines, room)
    omitted = len(fact_lines) - len(kept)
    lines = [*header, *kept]
    if omitted:
        lines.append(_omission(omitted))
    return RenderedPrompt(
        text="".join(f"{line}\n" for line in lines),
        fact_ids=tuple(f"G{number}" for number in range(1, len(kept) + 1)),
        omitted=omitted,
        estimated_tokens=math.ceil(_size(lines) / _BYTES_PER_TOKEN),
    )


def _header(support: Support, condition_name: str) -> Iterator[str]:
    """What no budget may cut: the tag, the direction, and the limits of both."""
    yield f"Knowledge-graph facts on the drug {_quoted(support.drug.name)} and the condition {_quoted(condition_name)}."
    yield CAVEAT
    if support.level and support.basis:
        yield f"Graph supports, by {_LINKS[support.level]}. It rests on {BASES[support.basis]}."
        share = f"{support.background_rate:.0%}"
        yield f"{share} of all drugs with a target are linked to this condition at least as closely."
    else:
        yield _plain(support.summary)
        yield _SILENCE
    if support.circular:
        yield CIRCULAR

    call = support.direction.call
    yield f"Direction {call.upper()}: it {CALLS[call]}."


def _that_fit(lines: Sequence[str], room: int) -> Sequence[str]:
    for count, line in enumerate(lines):
        room -= _size([line])
        if room < 0:
            return lines[:count]
    return lines


def _quoted(name: str) -> str:
    shortened = _plain(name).encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore")
    return json.dumps(shortened, ensure_ascii=False)


def _plain(text: str) -> str:
    """Names and knowledge rows are users' text, which must neither begin a line nor pose as a fact's id."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(printable.split()).replace("[", "(").replace("]", ")")


def _omission(count: int) -> str:
    return f"Lower-ranked facts left out for length: {count}."


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)
