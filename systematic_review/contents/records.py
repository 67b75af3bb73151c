"""The papers and registry entries that a review has found, and the searches that found them."""

from dataclasses import dataclass
from enum import StrEnum

from domain.publications import Publication, Trial


class RecordKind(StrEnum):
    PUBLICATION = "publication"
    TRIAL = "trial"


@dataclass(frozen=True, slots=True)
class Record:
    """Either a `publication` or a `trial`. The id (`NCT00763412`, `PMID25954003`, `REF1a2b3c4d`) never changes.

    `sources` names each database or file that gave it.
    """

    id: str
    publication: Publication | None = None
    trial: Trial | None = None
    sources: tuple[str, ...] = ()

    @property
    def kind(self) -> RecordKind:
        return RecordKind.TRIAL if self.trial else RecordKind.PUBLICATION

    @property
    def title(self) -> str:
        described = self.trial or self.publication
        return described.title if described else ""

    @property
    def year(self) -> int | None:
        return self.publication.year if self.publication else self.trial.start_year if self.trial else None

    @property
    def label(self) -> str:
        """Such as "Smith 2019", or else the id."""
        if self.publication and self.publication.authors:
            return f"{self.publication.authors[0].family} {self.year or ''}".strip()
        return self.id

    @property
    def abstract(self) -> str:
        """For a registry entry, the fields that do an abstract's job."""
        if self.trial is None:
            return self.publication.abstract if self.publication else ""
        trial, design = self.trial, self.trial.design
        lines = {
            "Summary": trial.summary,
            "Design": ", ".join(filter(None, (design.study_type, design.allocation, design.masking))),
            "Conditions": "; ".join(trial.conditions),
            "Interventions": "; ".join(name for each in trial.interventions for name in (each.name, *each.other_names)),
            "Primary outcomes": "; ".join(trial.primary_outcomes),
            "Eligibility": trial.eligibility,
        }
        return "\n".join(f"{label}: {value}" for label, value in lines.items() if value)


class SourceKind(StrEnum):
    DATABASE = "database"
    REGISTER = "register"
    FILE = "file"
    LINK = "link"


@dataclass(frozen=True, slots=True)
class Search:
    """One query, imported file or round of linking. Running it again replaces its entry.

    `found` is what the source says that it has; `record_ids` has an entry for each hit taken, so duplicates repeat.
    `problem` says why fewer were taken than found.
    """

    kind: SourceKind
    source: str
    query: str
    searched_at: str
    found: int
    record_ids: tuple[str, ...] = ()
    problem: str | None = None
