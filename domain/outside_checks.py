"""What a check of one signal against one source answers."""

from dataclasses import dataclass

from domain.effect_direction import DirectionCall
from domain.outside_graphs import Absence, Edge, Outcome, Precision, Score, Source
from domain.signals import Tier


@dataclass(frozen=True, slots=True)
class Step:
    """One equivalence, and who asserts it."""

    start: str
    end: str
    origin: str
    precision: Precision = Precision.EXACT


@dataclass(frozen=True, slots=True)
class NodeMapping:
    """How one of our ids reached a node of the source. No `steps` means that the source uses the very same id.

    `grouped_with` counts the other diseases that the source has folded into this node.
    """

    id: str
    name: str
    node: str
    node_name: str | None
    precision: Precision
    steps: tuple[Step, ...]
    grouped_with: int = 0


@dataclass(frozen=True, slots=True)
class SharedGene:
    """`human` is null until a gene table is loaded. `in_our_support` says that our own tag rests on this gene too."""

    id: str
    symbol: str | None
    symbol_origin: str | None
    human: bool | None
    in_our_support: bool


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the source says of one drug: of a combination or a class, `drug` is the member.

    `path` holds the source's own edges. `precision` is that of the weakest mapping that led to them.
    """

    outcome: Outcome
    drug: str
    drug_id: str
    disease: str
    precision: Precision
    path: tuple[Edge, ...]
    gene: SharedGene | None = None
    score: Score | None = None


@dataclass(frozen=True, slots=True)
class MemberCheck:
    id: str
    name: str
    outcome: Outcome
    reason: Absence | None
    detail: str | None


@dataclass(frozen=True, slots=True)
class Check:
    """A signal as one outside source sees it. It never changes the signal's tag or score.

    `contraindicated` is false only where a complete source that records contraindications knows the condition and
    every member; it is null where nobody can tell. `proxy_findings` are about a related term and set no outcome.
    `tag`, `direction`, `tier` and the tier's `notices` are our own, repeated for comparison.
    """

    signal_id: str
    alias: str | None
    drug: str
    condition: str
    source: Source
    contraindicated: bool | None
    outcome: Outcome
    reason: Absence | None
    summary: str
    complete: bool
    tag: str
    tier: Tier | None
    notices: tuple[str, ...]
    kind: str | None
    findings: tuple[Finding, ...] = ()
    members: tuple[MemberCheck, ...] = ()
    proxy_findings: tuple[Finding, ...] = ()
    mappings: tuple[NodeMapping, ...] = ()
    direction: DirectionCall = DirectionCall.UNKNOWN
