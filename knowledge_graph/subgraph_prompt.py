"""A pair's subgraph as the text that a model sees: ranked facts with ids, within a token budget."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.biology import Named
from domain.errors import InputError
from domain.support import CAVEAT, DEFAULT_THRESHOLDS, NOT_INDEPENDENT, Basis, Level, Path, Support, Thresholds
from domain.wording import listed
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.wording import BASES

DEFAULT_TOKENS = 1500
MIN_TOKENS = 300
MAX_TOKENS = 100_000

# Prose runs to about four bytes a token, gene symbols and scores to fewer; three errs on the safe side.
_BYTES_PER_TOKEN = 3
_NAME_LENGTH = 100
_SILENCE = (
    "Silence is an absence of data in the graph. It is not evidence against the drug, and must not be used as such."
)
_CIRCULAR = "CIRCULAR: this link may come from the drug's own trials, so it is no independent support."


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
    facts = [f"[G{number}] {_one_line(fact)}" for number, fact in enumerate(_facts(graph, support, found.id), start=1)]
    lines = [*_header(support, found.name)]
    room = max_tokens * _BYTES_PER_TOKEN - sum(map(_size, lines)) - _size(_omission(len(facts)))
    kept = 0
    while kept < len(facts) and (room := room - _size(facts[kept])) >= 0:
        kept += 1
    omitted = len(facts) - kept
    text = "".join(f"{line}\n" for line in (*lines, *facts[:kept], *([_omission(omitted)] if omitted else [])))
    fact_ids = tuple(f"G{number}" for number in range(1, kept + 1))
    return RenderedPrompt(text, fact_ids, omitted, math.ceil(len(text.encode()) / _BYTES_PER_TOKEN))


def _header(support: Support, condition_name: str) -> Iterator[str]:
    yield f"Knowledge-graph facts on the drug {_quoted(support.drug.name)} and the condition {_quoted(condition_name)}."
    yield CAVEAT
    if support.level is None:
        yield _one_line(support.summary)
        yield _SILENCE
        return
    closeness = (
        "a shared target" if support.level is Level.TARGET else "a shared pathway, which is weaker than a target"
    )
    yield f"Graph supports, by {closeness}. It rests on {BASES[support.basis or Basis.NONE]}."
    yield f"{support.background_rate:.0%} of all drugs with a target are linked to this condition at least as closely."
    if support.circular:
        yield _CIRCULAR


def _facts(graph: ServedGraph, support: Support, condition_id: str) -> Iterator[str]:
    """From the most telling: paths, the drug's other mechanisms, its indications, proxies, adverse events."""
    groups: dict[tuple[object, ...], list[Path]] = {}
    for path in support.paths:
        groups.setdefault((path.drug, path.action_type, path.mechanism, path.pathway), []).append(path)
    yield from map(_path_fact, sorted(groups.values(), key=_rank))

    drugs = [graph.drugs[drug_id] for drug_id in support.drug.ids]
    on_paths = {(each.drug.id, each.action_type, each.mechanism) for each in support.mechanisms}
    for drug in drugs:
        for mechanism in drug.mechanisms:
            if mechanism.genes and (drug.id, mechanism.action_type, mechanism.description) not in on_paths:
                action = _action(drug.name, mechanism.action_type, mechanism.target_name, mechanism.genes)
                yield f"{action} This is not among the supporting paths."
    for drug in drugs:
        if indication := graph.biology.indications.get(condition_id, {}).get(drug.id):
            stage = indication.stage.replace("_", " ")
            status = (
                "is approved for" if indication.approved else f"has been studied ({stage}; result not recorded) for"
            )
            yield f"{drug.name} {status} the condition ({indication.provenance.source}). That is no graph support."
    for proxy in support.proxies:
        yield f"For {proxy.name}, a related term and not the condition itself: {proxy.summary.rstrip('.')}."
    for lead in support.leads:
        yield (
            f"{lead.event.name.capitalize()}, a symptom of the condition, is a reported adverse event of "
            f"{lead.drug.name} ({lead.provenance.source}). Reports are confounded by indication and are no support."
        )


def _path_fact(paths: Sequence[Path]) -> str:
    first, basis = paths[0], min((path.basis for path in paths), key=list(Basis).index)
    targets = sorted({path.target.name for path in paths})
    parts = [_action(first.drug.name, first.action_type, first.target_name, targets)]
    if first.pathway:
        parts.append(
            f"The target shares the pathway {first.pathway.name} ({first.pathway.gene_count} genes) with other genes."
        )
    scores = listed(list(dict.fromkeys(f"{path.gene.name} {path.score:.2f}" for path in paths)))
    parts.append(
        f"Association with the condition, from 0 to 1: {scores}. Rests on {BASES[basis]}{_others(paths, basis)}."
    )
    if basis in NOT_INDEPENDENT and any(path.circular for path in paths):
        parts.append(_CIRCULAR)
    sources = sorted({source for step in first.provenance for source in step.source.split("; ")})
    return f"{' '.join(parts)} Sources: {', '.join(sources)}."


def _others(paths: Sequence[Path], basis: Basis) -> str:
    others: set[Named] = {drug for path in paths for drug in path.other_drugs} if basis is Basis.OTHER_DRUGS else set()
    return f" ({listed(sorted(drug.name for drug in others))})" if others else ""


def _action(drug: str, action_type: str | None, target_name: str | None, genes: Sequence[str]) -> str:
    target = f"{target_name} ({listed(genes)})" if target_name else listed(genes)
    return f"{drug} acts on {target}; action: {(action_type or 'not stated').lower()}."


def _rank(paths: Sequence[Path]) -> tuple[int, bool, float]:
    best = min(list(Basis).index(path.basis) for path in paths)
    return best, all(path.circular for path in paths), -paths[0].score


def _quoted(name: str) -> str:
    """A name is the caller's text: it can neither begin a line nor pose as a fact."""
    plain = _one_line(name).replace("[", "(").replace("]", ")").encode(errors="replace")[:_NAME_LENGTH]
    return json.dumps(plain.decode(errors="ignore"), ensure_ascii=False)


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _omission(count: int) -> str:
    return f"Lower-ranked facts left out for length: {count}."


def _size(line: str) -> int:
    return len(line.encode()) + 1
