"""The papers and registry entries that a review has found, and the searches that found them."""

from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote

from domain.identifiers import content_id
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
        if self.trial:
            return self.trial.start_year
        return self.publication.year if self.publication else None

    @property
    def label(self) -> str:
        """Such as "Smith 2019", or else the id."""
        if self.publication and self.publication.authors:
            return f"{self.publication.authors[0].family} {self.year or ''}".strip()
        return self.id

    @property
    def byline(self) -> str:
        """Who wrote or ran it, where and when."""
        parts: tuple[object, ...]
        if self.trial:
            parts = ("ClinicalTrials.gov", self.trial.sponsor, (self.trial.status or "").replace("_", " "), self.year)
        elif self.publication:
            types = ", ".join(name for name in self.publication.publication_types[:4] if name != "Journal Article")
            parts = (self.authors, self.publication.container, self.year, types)
        else:
            return ""
        return " · ".join(str(part) for part in parts if part)

    @property
    def authors(self) -> str:
        names = [author.family for author in self.publication.authors] if self.publication else []
        return ", ".join(names[:3]) + (", et al" if len(names) > 3 else "")

    @property
    def url(self) -> str | None:
        paper = self.publication
        if paper is None:
            return f"https://clinicaltrials.gov/study/{self.id}"
        if paper.pmid:
            return f"https://pubmed.ncbi.nlm.nih.gov/{quote(paper.pmid)}/"
        return f"https://doi.org/{quote(paper.doi)}" if paper.doi else None

    @property
    def abstract(self) -> str:
        """For a registry entry, the fields that do an abstract's job."""
        if self.trial is None:
            return self.publication.abstract if self.publication else ""
        trial = self.trial
        design = trial.design
        treatments = (name for treatment in trial.interventions for name in (treatment.name, *treatment.other_names))
        lines = {
            "Summary": trial.summary,
            "Design": ", ".join(filter(None, (design.study_type, design.allocation, design.masking))),
            "Conditions": "; ".join(trial.conditions),
            "Interventions": "; ".join(treatments),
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

    @property
    def id(self) -> str:
        return content_id(self.source, self.query)


@dataclass(frozen=True, slots=True)
class WithdrawnSearch:
    """A search or an import that a person took back. `records_removed` had come from it alone."""

    source: str
    query: str
    records_removed: int
    by: str
    withdrawn_at: str
