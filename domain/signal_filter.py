"""Which signals are wanted. The route, the page, the command, the MCP tool and Python all take these parameters."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self, get_args, get_origin

from domain.effect_direction import DirectionCall
from domain.errors import InputError
from domain.grades import CapCause
from domain.published import CurationClass, LabelRelationship, PublishedDirection
from domain.resolution import ResolutionStatus
from domain.signals import Aspect, Tier, ValidationStatus
from domain.support import Basis, Level, SilenceReason, Tag

MAX_SEARCH_CHARACTERS = 300
# Every drug and condition is looked up by name, which takes far longer than to compare a code or an id.
MAX_NAMES = 50


class SignalOrder(StrEnum):
    """Tiers and scores go from the best down, and names from A to Z."""

    TIER = "tier"
    SCORE = "score"
    DRUG = "drug"
    CONDITION = "condition"


def _many(description: str) -> Any:
    return field(default=(), metadata={"description": description})


def _one(description: str) -> Any:
    return field(default=None, metadata={"description": description})


@dataclass(frozen=True, slots=True, kw_only=True)
class SignalFilter:
    """A signal must pass every field that is set. Several values of one field mean any of them."""

    condition: tuple[str, ...] = _many("A slug, a name or an id.")
    drug: tuple[str, ...] = _many("Also finds its classes, combinations, members and ingredients, marked in `match`.")
    gene: tuple[str, ...] = _many("The symbol or Ensembl id of a gene that the drug, or one of its members, acts on.")
    q: str | None = _one("Names of drugs, conditions and genes, and whole words of the evidence.")
    id: tuple[str, ...] = _many("A signal's id or alias.")

    tier: tuple[Tier, ...] = _many("The tier that is shown, after any cap.")
    graded: bool | None = _one("Whether the signal has a tier.")
    cap: tuple[CapCause, ...] = _many("Why the tier is capped.")
    validation_status: tuple[ValidationStatus, ...] = _many("What kind of evidence leads the grade.")
    headline_aspect: tuple[Aspect, ...] = _many("What the leading evidence is about.")

    resolution: tuple[ResolutionStatus, ...] = _many("Whether the signal's name was tied to a drug.")
    assessed: bool | None = _one("Whether the graph was asked about a known drug.")
    tag: tuple[Tag, ...] = _many("Whether the drug and the condition share biology.")
    direction: tuple[DirectionCall, ...] = _many("Whether the drug moves its targets the way that helps.")
    level: tuple[Level, ...] = _many("How close the link is.")
    reason: tuple[SilenceReason, ...] = _many("Why the graph is silent.")
    basis: tuple[Basis, ...] = _many("What the link rests on.")
    circular: bool | None = _one("Whether the support may be the drug's own trials, read back.")
    has_warning: bool | None = _one("Whether a warning is on record. Having none does not mean safe.")

    curation_class: tuple[CurationClass, ...] = _many("Whel's curation. `exclude` is listed unless you ask for others.")
    published_direction: tuple[PublishedDirection, ...] = _many("Whel's reading of its own evidence.")
    label_relationship: tuple[LabelRelationship, ...] = _many("Whether the FDA label names the condition, by Whel.")
    orange_book_supply: tuple[str, ...] = _many("Whel's Orange Book supply, such as generic or brand_patented.")
    trial_activity: tuple[str, ...] = _many("Whel's trial activity, such as active, completed or halted.")
    drug_class: tuple[str, ...] = _many("Whel's drug class, in full.")
    has_matrix: bool | None = _one("Whether Whel gives a MATRIX score.")
    has_sex_pk: bool | None = _one("Whether Whel notes sex-specific pharmacokinetics.")
    has_cycle_phase: bool | None = _one("Whether Whel notes dosing by cycle phase.")

    distinct: bool | None = _one("Keep the best signal of each intervention and condition, as coverage counts them.")
    sort: SignalOrder | None = _one("The order. By default, from the best tier down.")  # noqa: RUF009
    reverse: bool | None = _one("Turn the order round.")

    @classmethod
    def of(cls, **given: object) -> Self:
        """From values as people write them: one or several, in any case. An empty value sets no filter."""
        for name in given.keys() - FILTER_PARAMETERS.keys():
            raise InputError(f"There is no filter {name!r}. Use {', '.join(FILTER_PARAMETERS)}.", fields=(name,))
        return cls(**{name: FILTER_PARAMETERS[name].read(value) for name, value in given.items()})

    def __post_init__(self) -> None:
        if self.q and len(self.q) > MAX_SEARCH_CHARACTERS:
            raise InputError(f"q is too long. Search for up to {MAX_SEARCH_CHARACTERS} characters.", fields=("q",))
        for name in ("condition", "drug", "gene"):
            if len(getattr(self, name)) > MAX_NAMES:
                raise InputError(f"{name} has too many values. Give up to {MAX_NAMES} at a time.", fields=(name,))

    def as_query(self) -> dict[str, list[str]]:
        """The fields that are set, as the parameters of an address."""
        query = {}
        for name in FILTER_PARAMETERS:
            texts = [
                str(value).lower() if isinstance(value, bool) else str(value) for value in _each(getattr(self, name))
            ]
            if texts:
                query[name] = texts
        return query


@dataclass(frozen=True, slots=True)
class FilterParameter:
    """A field of `SignalFilter`, from which each interface declares its own parameter."""

    name: str
    value_type: type
    repeats: bool
    description: str

    def read(self, given: object) -> Any:
        values = _each(given)
        if self.repeats and self.value_type is not str:
            values = [part for value in values for part in str(value).split(",")]
        distinct = tuple(dict.fromkeys(self._value(value) for value in values if str(value).strip()))
        if self.repeats:
            return distinct
        if len(distinct) > 1:
            raise InputError(f"{self.name} has several values. Give one.", fields=(self.name,))
        return distinct[0] if distinct else None

    def _value(self, given: object) -> object:
        text = str(given).strip()
        if self.value_type is str:
            return text
        choices = (
            {choice.value: choice for choice in self.value_type} if issubclass(self.value_type, StrEnum) else _FLAGS
        )
        if text.lower() not in choices:
            wanted = "true or false" if choices is _FLAGS else f"one of {', '.join(choices)}"
            raise InputError(f"{self.name} is {text[:50]!r}. Give {wanted}.", fields=(self.name,))
        return choices[text.lower()]


def _each(given: object) -> list[object]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


_FLAGS: dict[str, Any] = {"true": True, "false": False}

FILTER_PARAMETERS = {
    declared.name: FilterParameter(
        name=declared.name,
        value_type=get_args(declared.type)[0],
        repeats=get_origin(declared.type) is tuple,
        description=declared.metadata["description"],
    )
    for declared in fields(SignalFilter)
}
