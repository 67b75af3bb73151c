"""What the graph says of one drug and one condition."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from domain.biology import Binding, DrugWarning, Lead, Named, Pathway, Provenance, SuppliedBy
from domain.effect_direction import EffectDirection
from domain.errors import InputError
from domain.resolution import Candidate, EntityKind

CAVEAT = (
    "Support means shared biology, not benefit. Direction says whether the drug moves a target the way that helps, "
    "and is no evidence of benefit or harm in patients."
)
MAX_PATHS = 10_000


class Tag(StrEnum):
    SUPPORTS = "supports"
    SILENT = "silent"


class Level(StrEnum):
    """How a drug's target is tied to the condition, from the closest tie to the loosest."""

    TARGET = "target"
    INTERACTION = "interaction"
    PATHWAY = "pathway"


class SilenceReason(StrEnum):
    CONDITION_NOT_IN_SOURCE = "condition_not_in_source"
    UNRESOLVED = "unresolved"
    NOT_A_DRUG = "not_a_drug"
    DRUG_HAS_NO_KNOWN_TARGET = "drug_has_no_known_target"
    NO_PATH = "no_path"
    ASSOCIATIONS_BELOW_THRESHOLD = "associations_below_threshold"
    TOO_FEW_MEMBERS_LINKED = "too_few_members_linked"


class Basis(StrEnum):
    """What an association rests on; the first that holds is named. A category, not a grade."""

    GENETIC = "genetic"
    EXPERIMENTAL = "experimental"
    OTHER_DRUGS = "other_drugs"
    LITERATURE = "literature"
    SUPPLIED = "supplied"
    NONE = "none"


# Support on these bases alone may be a drug's own trials, read back.
NOT_INDEPENDENT = (Basis.LITERATURE, Basis.NONE)


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The parameters of the support rule. `max_paths` limits what is listed and never changes a tag.

    A gene with more than `max_partners` interaction partners is a hub, which would link nearly anything to anything.
    """

    min_score: float = 0.1
    pathway_min_score: float = 0.3
    max_pathway_size: int = 25
    levels: tuple[Level, ...] = (Level.TARGET, Level.PATHWAY)
    max_paths: int = 100
    interaction_min_score: float = 0.3
    max_partners: int = 50

    def __post_init__(self) -> None:
        for name in ("min_score", "pathway_min_score", "interaction_min_score"):
            if not 0 <= getattr(self, name) <= 1:
                raise InputError(f"{name} is {getattr(self, name)}. Give a score from 0 to 1.")
        for name in ("max_pathway_size", "max_partners"):
            if not 0 <= getattr(self, name) <= 10**9:
                raise InputError(f"{name} is {getattr(self, name)}. Give a number of genes, up to 10^9.")
        if not 0 <= self.max_paths <= MAX_PATHS:
            raise InputError(f"max_paths is {self.max_paths}. Give a number from 0 to {MAX_PATHS:,}.")
        if not self.levels:
            raise InputError("levels is empty. Give one or more of target, interaction and pathway.")

    def min_score_at(self, level: Level) -> float:
        """The least score of the associated gene at the end of a path."""
        if level is Level.TARGET:
            return self.min_score
        return self.interaction_min_score if level is Level.INTERACTION else self.pathway_min_score

    def admits(self, score: float | None, level: Level) -> bool:
        """Whether an association with this score can end a path. One with no score counts at target level only."""
        return level is Level.TARGET if score is None else score >= self.min_score_at(level)


DEFAULT_THRESHOLDS = Thresholds()


def parse_levels(text: str) -> tuple[Level, ...]:
    names = {name.lower() for name in text.replace(",", " ").split()}
    unknown = names - set(Level)
    if unknown:
        raise InputError(f"{min(unknown)[:50]!r} is no level. Give one or more of target, interaction and pathway.")
    return tuple(level for level in Level if level in names)


@dataclass(frozen=True, slots=True)
class Path:
    """drug -> target, and on to the condition directly, by an interaction with `gene`, or by `pathway` and `gene`.

    `gene` is the one that is associated with the condition; at target level that is the target itself. `supplied`
    lists the knowledge rows on the path. A row may give no score: `has_score` is then false, and `score` is 0.
    """

    level: Level
    drug: Named
    action_type: str | None
    mechanism: str | None
    target_name: str | None
    annotated_on: tuple[str, ...]
    target: Named
    pathway: Pathway | None
    gene: Named
    score: float
    datatypes: dict[str, float]
    basis: Basis
    circular: bool | None
    other_drugs: tuple[Named, ...]
    provenance: tuple[Provenance, ...]
    has_score: bool = True
    supplied: tuple[SuppliedBy, ...] = ()


@dataclass(frozen=True, slots=True)
class SupportingMechanism:
    """An action on a protein, complex or family, with the symbols of its genes that lie on a path."""

    drug: Named
    action_type: str | None
    mechanism: str | None
    target_name: str | None
    genes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Ruling:
    """What the rule decides. Every kind of answer inherits these fields, and they are its table columns in this order.

    `via` holds the symbols of the drug's targets that lie on a path. `circular` is set at target level only.
    `background_rate` is the share of all drugs with a target that are supported at least as closely.
    `supplied_by` names the sources of the knowledge rows that the tag rests on.
    """

    tag: Tag
    level: Level | None
    reason: SilenceReason | None
    via: tuple[str, ...]
    basis: Basis | None
    circular: bool | None
    background_rate: float
    summary: str
    direction: EffectDirection
    supplied_by: tuple[str, ...]


RULING_FIELDS = tuple(field.name for field in fields(Ruling))


def ruling_fields(ruling: Ruling) -> dict[str, Any]:
    """The fields by name, to make one kind of answer from another."""
    return {name: getattr(ruling, name) for name in RULING_FIELDS}


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome(Ruling):
    """The ruling on one member of a class or combination. Fellow members are no evidence for it."""

    id: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ProxyReading(Ruling):
    """The same question asked of a related term. It stands beside the tag, never in place of it."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class AskedDrug:
    """`name` is as it was given. `candidates` are guesses at a name that did not resolve.

    `note` says in words how the name was read, wherever that was not plain.
    """

    name: str
    kind: EntityKind | None
    ids: tuple[str, ...]
    generic_name: str | None
    method: str | None
    candidates: tuple[Candidate, ...]
    note: str | None


@dataclass(frozen=True, slots=True)
class BindingLead:
    """The drug binds potently, in an assay, to a gene that bears on the condition. `affinity` is in -log10 molar.

    Binding is no established mechanism, so it sets neither the tag nor the direction.
    """

    drug: Named
    gene: Named
    affinity: float
    measure: str | None
    action_type: str | None
    provenance: Provenance

    @classmethod
    def of(cls, drug: Named, binding: Binding) -> Self:
        return cls(
            drug=drug,
            gene=binding.gene,
            affinity=binding.affinity,
            measure=binding.measure,
            action_type=binding.action_type,
            provenance=binding.provenance,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Support(Ruling):
    """`paths` holds the best of `path_count` paths; `cypher` returns the same ones on either store.

    `warnings_summary` is always set, because an empty list of `warnings` does not mean that the drug is safe.
    `notes` say what this graph lacks for the question as it was asked.
    """

    drug: AskedDrug
    condition: str
    caveat: str
    notes: tuple[str, ...]
    warnings: tuple[DrugWarning, ...]
    warnings_summary: str
    mechanisms: tuple[SupportingMechanism, ...]
    members: tuple[Outcome, ...]
    path_count: int
    paths: tuple[Path, ...]
    cypher: str | None
    proxies: tuple[ProxyReading, ...]
    leads: tuple[Lead, ...]
    binding_leads: tuple[BindingLead, ...]
    snapshot: str
