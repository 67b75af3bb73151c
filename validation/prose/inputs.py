"""All that a piece of prose may draw on."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from domain.cited_ids import Identifier
from domain.errors import InputError, TooLargeError

SOURCE_ID = r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}"
MAX_SOURCES = 500
MAX_INPUT_CHARACTERS = 1_000_000


@dataclass(frozen=True, slots=True)
class VerifiedReference:
    """A record that its registry has confirmed. Without a `first_author`, it can be cited by identifier only."""

    identifiers: tuple[Identifier, ...]
    title: str | None = None
    first_author: str | None = None
    years: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class ProseSource:
    """A text that sentences point at with `[id]`. If it is a record's, they may cite its `identifier` instead."""

    id: str
    text: str
    identifier: Identifier | None = None
    title: str | None = None


@dataclass(frozen=True)
class Inputs:
    sources: tuple[ProseSource, ...]
    references: tuple[VerifiedReference, ...] = ()

    def __post_init__(self) -> None:
        if len(self.sources) > MAX_SOURCES or sum(len(source.text) for source in self.sources) > MAX_INPUT_CHARACTERS:
            raise TooLargeError(
                f"Prose can have at most {MAX_SOURCES} sources, of {MAX_INPUT_CHARACTERS:,} characters in all. "
                "Check it a section at a time."
            )
        if empty := [source.id for source in self.sources if not re.search(r"[^\W_]", source.text)]:
            raise InputError(f"The source {empty[0][:60]!r} has no words. Give its text, or leave it out.")
        for source_id, uses in Counter(source.id for source in self.sources).items():
            if not re.fullmatch(SOURCE_ID, source_id):
                raise InputError(f"{source_id[:60]!r} cannot name a source. Use up to 40 letters, digits, - and _.")
            if uses > 1:
                raise InputError(f"{uses} sources are named {source_id!r}. Give each an id of its own.")

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(source.id for source in self.sources)

    def reference(self, identifier: Identifier | None) -> VerifiedReference | None:
        return self._by_identifier.get(identifier) if identifier else None

    def admits(self, source: ProseSource) -> bool:
        """A paper's or a trial's text may be used only if that record is verified."""
        return source.identifier is None or source.identifier in self._by_identifier

    def sources_of(self, reference: VerifiedReference) -> list[str]:
        return [source.id for source in self.sources if source.identifier in reference.identifiers]

    @cached_property
    def _by_identifier(self) -> dict[Identifier, VerifiedReference]:
        return {
            identifier: reference for reference in reversed(self.references) for identifier in reference.identifiers
        }
