"""Full texts, attempts to retrieve them, and people's overrides of the eligibility rules."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    MAIN = "main"
    SUPPLEMENT = "supplement"


@dataclass(frozen=True, slots=True)
class Document:
    """A parsed file. Its text is an `Article`, stored apart under the same id; in a PDF the heading is the page.

    `origin` is `pmc`, `unpaywall` or `upload`. `matched_by` says how an upload was matched to its record.
    """

    id: str
    record_id: str
    role: Role
    name: str
    origin: str
    sha256: str
    added_at: str
    characters: int
    tables: int
    url: str | None = None
    licence: str | None = None
    matched_by: str | None = None
    notes: tuple[str, ...] = ()


class Failure(StrEnum):
    NO_IDENTIFIER = "no_identifier"
    NOT_FOUND = "not_found"
    PAYWALLED = "paywalled"
    UNREADABLE = "unreadable"
    COULD_NOT_CHECK = "could_not_check"


@dataclass(frozen=True, slots=True)
class Retrieval:
    """The latest attempt for a record. `steps` says what each source answered, supplements included.

    `supplements_pending` says that their source was down, and that the next retrieval asks it again.
    """

    record_id: str
    tried_at: str
    failure: Failure | None
    steps: tuple[str, ...] = ()
    supplements_pending: bool = False


class OverrideAction(StrEnum):
    EXTRACT = "extract"  # eligible, whatever the rules say
    EXCLUDE = "exclude"  # excluded on its full text
    NO_POOLING = "no_pooling"  # described and extracted, and left out of pooled effects
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Override:
    record_id: str
    action: OverrideAction
    by: str
    decided_at: str
    reason: str
