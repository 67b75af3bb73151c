"""What a citation check finds."""

from dataclasses import dataclass, field
from enum import StrEnum

from domain.cited_ids import Identifier


class Outcome(StrEnum):
    """From the gravest down: a reference with several findings takes the first."""

    NOT_FOUND = "not_found"
    MISMATCH = "mismatch"
    COULD_NOT_CHECK = "could_not_check"
    MATCH = "match"


class CitedField(StrEnum):
    IDENTIFIER = "identifier"
    SAME_WORK = "same_work"
    TITLE = "title"
    FIRST_AUTHOR = "first_author"
    CONTAINER = "container"
    YEAR = "year"
    DRUG = "drug"
    TARGET = "target"
    REPORT_COUNT = "report_count"


@dataclass(frozen=True, slots=True)
class FieldCheck:
    """One claim beside what the registry holds. `outage` says that asking again may settle it."""

    field: CitedField
    outcome: Outcome
    claimed: str | None = None
    recorded: str | None = None
    note: str | None = None
    outage: bool = False


def compared(field: CitedField, agrees: bool, claimed: object, recorded: object, note: str | None = None) -> FieldCheck:
    return FieldCheck(field, Outcome.MATCH if agrees else Outcome.MISMATCH, str(claimed), str(recorded), note)


def undecided(field: CitedField, claimed: object, why: str, *, outage: bool = False) -> FieldCheck:
    return FieldCheck(
        field=field,
        outcome=Outcome.COULD_NOT_CHECK,
        claimed=None if claimed is None else str(claimed),
        recorded=None,
        note=why,
        outage=outage,
    )


def not_found(identifier: Identifier, registry: str) -> FieldCheck:
    return FieldCheck(
        CitedField.IDENTIFIER, Outcome.NOT_FOUND, str(identifier), None, f"{identifier} is not in {registry}."
    )


def found(identifier: Identifier, note: str | None = None) -> FieldCheck:
    return compared(CitedField.IDENTIFIER, True, identifier, identifier, note)


@dataclass(frozen=True, slots=True)
class Work:
    """What a reference's ids lead to, as the registry describes it. `identifiers` are all that it has.

    `first_author` is a surname or a group's name. `years` has the issue's year first, then any other, such as online.
    """

    identifiers: tuple[str, ...]
    title: str
    first_author: str | None = None
    container: str | None = None
    years: tuple[int, ...] = ()


@dataclass(slots=True)
class Findings:
    """What the checks of one reference have gathered so far."""

    fields: list[FieldCheck] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    record: Work | None = None
    canonical_id: str | None = None
    retracted: bool = False


@dataclass(frozen=True, slots=True)
class CitationCheck:
    """The findings on one reference.

    `mismatched` names the fields that differ. `canonical_id` is the id to store in place of a shorthand or an alias.
    `notes` say what was not compared, and warn of an expression of concern.
    """

    key: str
    identifiers: tuple[str, ...]
    outcome: Outcome
    mismatched: tuple[CitedField, ...]
    retracted: bool
    summary: str
    canonical_id: str | None
    record: Work | None
    fields: tuple[FieldCheck, ...]
    notes: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return self.outcome is Outcome.MATCH and not self.retracted

    @property
    def only_outage(self) -> bool:
        """Nothing is known against it, and asking again may settle it."""
        failed = [check for check in self.fields if check.outcome is not Outcome.MATCH]
        return not self.retracted and bool(failed) and all(check.outage for check in failed)
