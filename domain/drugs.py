"""The drug registry: ChEMBL parent molecules, with all that their salts brought along."""

from dataclasses import dataclass
from enum import StrEnum


class NameKind(StrEnum):
    PREFERRED = "preferred"
    SALT = "salt"  # the preferred name of a salt or hydrate
    SYNONYM = "synonym"  # includes trade names, and so the brands of combinations
    MINED = "mined"  # mined from trial records; too loose to resolve by


class DrugRoute(StrEnum):
    ORAL = "oral"
    PARENTERAL = "parenteral"
    TOPICAL = "topical"


@dataclass(frozen=True, slots=True)
class DrugName:
    text: str
    kind: NameKind


@dataclass(frozen=True, slots=True)
class Mechanism:
    """One action on a protein, a complex or a family. `genes` holds symbols, and is empty for a non-human target."""

    action_type: str | None
    description: str | None
    target_name: str | None
    genes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Drug:
    """A parent molecule. `other_ids` are the CURIEs of its salts and its DrugBank entries.

    `routes` is empty and `prodrug` is None where no source says. `forms` holds the ids of its esters, prodrugs and
    active forms, which are distinct drugs but no independent evidence for each other.
    """

    id: str
    name: str
    names: tuple[DrugName, ...] = ()
    other_ids: tuple[str, ...] = ()
    atc_codes: tuple[str, ...] = ()
    mechanisms: tuple[Mechanism, ...] = ()
    max_phase: float | None = None
    routes: tuple[DrugRoute, ...] = ()
    prodrug: bool | None = None
    forms: tuple[str, ...] = ()
