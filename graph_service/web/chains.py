"""An answer's paths, grouped so that a complex or a family of genes is one step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.support import Basis, Path
from graph_service.web.formats import drug_name, plain
from graph_service.web.words import WORDS

_SYMBOLS = 4


@dataclass(frozen=True, slots=True)
class Step:
    """One box of the diagram. `is_group` marks a complex or a family."""

    key: str
    title: str
    detail: str | None = None
    is_group: bool = False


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


def chains_of(paths: Sequence[Path]) -> list[Chain]:
    """In the order of each chain's strongest path."""
    genes: defaultdict[tuple[str, str | None], dict[str, None]] = defaultdict(dict)
    for path in paths:
        genes[path.drug.id, path.target_name][path.target.name] = None
    grouped: defaultdict[tuple[Step, ...], list[Path]] = defaultdict(list)
    for path in paths:
        steps = [Step(path.drug.id, drug_name(path.drug.name)), _target(path, [*genes[path.drug.id, path.target_name]])]
        if pathway := path.pathway:
            steps += [
                Step(pathway.id, pathway.name, f"{pathway.gene_count:,} genes"),
                Step(path.gene.id, path.gene.name),
            ]
        grouped[tuple(steps)].append(path)
    return [Chain(steps, tuple(members)) for steps, members in grouped.items()]


def action_of(paths: Iterable[Path]) -> str:
    return " or ".join(sorted({plain(path.action_type or "acts on") for path in paths}))


def link_of(paths: Sequence[Path]) -> Link:
    low, high = (f"{pick(path.score for path in paths):.2f}" for pick in (min, max))
    bases = [basis for basis in Basis if any(path.basis is basis for path in paths)]
    circular = sum(bool(path.circular) for path in paths)
    return Link(
        score=f"score {low}" if low == high else f"scores {low} to {high}",
        basis=("at best " if len(bases) > 1 else "") + WORDS["basis"][bases[0]].label.lower(),
        warning=None if not circular else "circular" if circular == len(paths) else "partly circular",
    )


def _target(path: Path, symbols: Sequence[str]) -> Step:
    if not path.target_name or len(symbols) == 1:
        return Step(path.target.id, path.target.name, path.target_name)
    more = " …" if len(symbols) > _SYMBOLS else ""
    detail = f"{len(symbols)} genes: {', '.join(symbols[:_SYMBOLS])}{more}"
    return Step(path.target_name, path.target_name, detail, is_group=True)
