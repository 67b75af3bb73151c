"""The user's table of sex differences: the only way to band F6."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from adapters.settings import EnvironmentSettings
from adapters.tables import Row, read_table
from adapters.tables.columns import key
from domain.resolution import EntityKind, Resolution
from knowledge_graph.service import Service

MAX_TABLE_BYTES = 8 * 2**20

_COLUMNS = ("drug", "worse_in_women", "finding", "citation")
_ALIASES = {"drug": ["substance", "intervention"], "citation": ["reference", "source"], "finding": ["difference"]}
_NO_CITATION = frozenset({"", "na", "none", "null", "nan", "tbd", "todo", "unknown"})


class SexEquitySettings(EnvironmentSettings):
    sex_differences: Path | None = Field(
        None, description="Your table of the drugs that behave worse in women, which get band F6."
    )


@dataclass(frozen=True, slots=True)
class Disadvantage:
    """A row of the table, as the user wrote it. The citation is not checked against any registry."""

    drug: str
    finding: str
    citation: str

    @property
    def reason(self) -> str:
        return f"{self.drug} behaves worse in women: {self.finding.rstrip('.')} ({self.citation})."


class SexDifferences:
    """The drugs that the table says behave worse in women.

    A name matches in any case and spacing. Once a graph is built, so do brands, salts and combinations that hold the
    drug, and the members of a class that the table names.
    """

    def __init__(self, service: Service, path: Path | None = None) -> None:
        path = path or SexEquitySettings.load().sex_differences
        self._service = service
        self._entries = _read(path) if path else []

    def disadvantage(self, drug: str) -> Disadvantage | None:
        named = next((entry for entry in self._entries if key(entry.drug) == key(drug)), None)
        if named or not self._entries or self._service.workspace.snapshots.current_id() is None:
            return named
        resolve = self._service.resolver().drug
        asked = resolve(drug)
        return next((entry for entry in self._entries if _covers(resolve(entry.drug), asked)), None)


def _covers(entry: Resolution, asked: Resolution) -> bool:
    """What is known of one member is not said of its class, nor what is known of a combination of one part."""
    if not entry.ids or not asked.ids:
        return False
    if entry.kind is EntityKind.COMBINATION or asked.kind is EntityKind.CLASS:
        return entry.kind is asked.kind and set(entry.ids) == set(asked.ids)
    drugs = [part for part in asked.components or (asked,) if part.kind is EntityKind.DRUG]
    return any(set(part.ids) <= set(entry.ids) for part in drugs)


def _read(path: Path) -> list[Disadvantage]:
    table = read_table(path, _COLUMNS, aliases=_ALIASES, max_bytes=MAX_TABLE_BYTES)
    return [entry for entry in table.convert(_entry) if entry]


def _entry(row: Row) -> Disadvantage | None:
    if not row.boolean("worse_in_women"):
        return None
    citation = row.optional_text("citation") or ""
    if key(citation) in _NO_CITATION:
        raise row.error("citation", "band F6 needs a source. Write a DOI, a PubMed id, a URL or a reference.")
    return Disadvantage(row.text("drug"), row.text("finding"), citation)
