"""An answer's paths, grouped so that a complex or a family of genes is one step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.effect_direction import DirectionCall, DirectionReason, combined_call
from domain.support import Level, Path
from graph_service.web.formats import drug_name, plain
from graph_service.web.words import WORDS
from knowledge_graph.support.basis import best_basis

_SYMBOLS_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Step:
    """One box of the diagram. `is_group` marks a complex or a family.

    A target has the `call` on what is done to it, so that drugs which act in opposite ways do not share a box.
    """

    key: str
    title: str
    detail: str | None = None
    is_group: bool = False
    call: DirectionCall = DirectionCall.UNKNOWN


@dataclass(frozen=True, slots=True)
class Chain:
    """The paths from one drug through the same `steps`: the drug, its target, and maybe a pathway and a gene."""

    steps: tuple[Step, ...]
    paths: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class Link:
    """What ties the last step to the condition. `warning` is set if any of its paths is circular."""

    score: str
    basis: str
    warning: str | None


def chains_of(paths: Sequence[Path], reasons: Sequence[DirectionReason] = ()) -> list[Chain]:
    """In the order of each chain's strongest path. `reasons` give each target its call."""
    symbols: dict[tuple[str, str | None], dict[str, None]] = {}
    for path in paths:
        symbols.setdefault((path.drug.id, path.target_name), {})[path.target.name] = None

    grouped: dict[tuple[Step, ...], list[Path]] = {}
    for path in paths:
        drug = Step(path.drug.id, drug_name(path.drug.name))
        target = _target_step(path, list(symbols[path.drug.id, path.target_name]), reasons)
        grouped.setdefault((drug, target, *_onward_steps(path)), []).append(path)
    return [Chain(steps, tuple(members)) for steps, members in grouped.items()]


def action_of(paths: Iterable[Path]) -> str:
    return " or ".join(sorted({plain(path.action_type or "acts on") for path in paths}))


def link_of(paths: Sequence[Path]) -> Link:
    bases = {path.basis for path in paths}
    basis = WORDS["basis"][best_basis(bases)].label.lower()
    return Link(
        score=_score_range([path.score for path in paths if path.has_score]),
        basis=f"at best {basis}" if len(bases) > 1 else basis,
        warning=_circularity(paths),
    )


def _score_range(scores: Sequence[float]) -> str:
    if not scores:
        return "no score"
    low = f"{min(scores):.2f}"
    high = f"{max(scores):.2f}"
    return f"score {low}" if low == high else f"scores {low} to {high}"


def _circularity(paths: Sequence[Path]) -> str | None:
    if all(path.circular for path in paths):
        return "circular"
    return "partly circular" if any(path.circular for path in paths) else None


def _target_step(path: Path, symbols: Sequence[str], all_reasons: Sequence[DirectionReason]) -> Step:
    """`symbols` are the genes that the drug reaches under this path's target name."""
    reasons = [reason for reason in all_reasons if path.drug in reason.acting_drugs]
    if not path.target_name or len(symbols) == 1:
        call = combined_call(reason.call for reason in reasons if reason.gene == path.target.name)
        return Step(path.target.id, path.target.name, path.target_name, call=call)

    call = combined_call(reason.call for reason in reasons if reason.gene in symbols)
    more = " …" if len(symbols) > _SYMBOLS_SHOWN else ""
    detail = f"{len(symbols)} genes: {', '.join(symbols[:_SYMBOLS_SHOWN])}{more}"
    return Step(path.target_name, path.target_name, detail, is_group=True, call=call)


def _onward_steps(path: Path) -> list[Step]:
    gene = Step(path.gene.id, path.gene.name)
    if path.pathway:
        return [Step(path.pathway.id, path.pathway.name, f"{path.pathway.gene_count:,} genes"), gene]
    return [gene] if path.level is Level.INTERACTION else []
