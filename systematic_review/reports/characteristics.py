"""What is known of each included trial, apart from its results."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from systematic_review.appraisal.risk_of_bias import RiskOfBias, StudyDesign
from systematic_review.contents.records import Record
from systematic_review.contents.trials import CanonicalTrial, LinkType
from systematic_review.reports.document import Table

_RANDOMISED = re.compile(r"\brandomi[sz]ed\b", re.IGNORECASE)
_NOT_RANDOMISED = re.compile(r"\b(?:non|not|quasi|pseudo)[- ]?randomi[sz]ed\b", re.IGNORECASE)


_DESIGNS = {
    StudyDesign.RCT: "randomised trial",
    StudyDesign.NONRANDOMIZED_TRIAL: "non-randomised trial",
    StudyDesign.OBSERVATIONAL: "observational study",
    None: "design not stated",
}


@dataclass(frozen=True, slots=True)
class Characteristics:
    """`reports` maps each record's id to its role. `sex_reporting` and `band` are the sex-equity rules' own terms."""

    trial: str
    label: str
    reports: dict[str, str]
    design: StudyDesign | None
    risk_of_bias: RiskOfBias | None
    participants: int | None
    arms: str | None
    outcomes: tuple[str, ...]
    sex_reporting: str
    female_percent: float | None
    analysed_by_sex: bool
    exclusions: tuple[str, ...]
    band: str

    @property
    def design_name(self) -> str:
        return _DESIGNS[self.design]

    @property
    def sex(self) -> str:
        share = f"{self.female_percent:.4g}% female" if self.female_percent is not None else None
        analysis = "analysed by sex" if self.analysed_by_sex else "no analysis by sex found"
        single_sex = self.female_percent in (0, 100)
        parts = (share, self.sex_reporting.replace("_", " "), None if single_sex else analysis, *self.exclusions)
        return "; ".join(filter(None, parts))


def design_of(records: Sequence[Record]) -> StudyDesign | None:
    """By the registry, else the index terms, else the title. An abstract may speak of other trials, and is not read."""
    for design in (record.trial.design for record in records if record.trial):
        if design.study_type == "observational":
            return StudyDesign.OBSERVATIONAL
        if design.allocation:
            return StudyDesign.RCT if design.allocation == "randomized" else StudyDesign.NONRANDOMIZED_TRIAL
    for paper in (record.publication for record in records if record.publication):
        if _NOT_RANDOMISED.search(paper.title):
            return StudyDesign.NONRANDOMIZED_TRIAL
        if "Observational Study" in paper.publication_types:
            return StudyDesign.OBSERVATIONAL
        if "Randomized Controlled Trial" in paper.publication_types or _RANDOMISED.search(paper.title):
            return StudyDesign.RCT
    return None


def roles(trial: CanonicalTrial, records: Sequence[Record]) -> dict[str, str]:
    """A paper with no link is its trial's primary report."""
    types = {report.record.id: (report.type or LinkType.PRIMARY).value for report in trial.reports}
    return {record.id: types.get(record.id, "registration") for record in records}


def share_of_women(trials: Sequence[Characteristics]) -> float | None:
    """A percentage, over the trials that give both a size and a share."""
    known = [
        (trial.participants, trial.female_percent)
        for trial in trials
        if trial.participants and trial.female_percent is not None
    ]
    return sum(size * share for size, share in known) / sum(size for size, _ in known) if known else None


def characteristics_table(trials: Sequence[Characteristics]) -> Table:
    rows = tuple(
        (
            trial.label,
            "\n".join(f"{record} ({role})" for record, role in trial.reports.items()),
            trial.design_name,
            "not found" if trial.participants is None else f"{trial.participants:,}",
            trial.arms or "not extracted",
            "; ".join(trial.outcomes) or "none",
            trial.sex,
            trial.band,
            (trial.risk_of_bias or "not assessed").replace("_", " "),
        )
        for trial in trials
    )
    return Table(
        "Characteristics of included studies",
        ("Study", "Reports", "Design", "Participants", "Arms", "Outcomes", "Sex reporting", "Band", "Risk of bias"),
        rows,
        "Sex reporting is read from the records by rule. Bands run from F1 (evidence from women) to F5 (from men).",
    )


def citations(label: str, records: Sequence[Record]) -> Iterator[str]:
    """From the records' own fields, never from a model."""
    for record in records:
        paper = record.publication
        if paper:
            ids = (
                paper.pmid and f"PMID:{paper.pmid}",
                paper.doi and f"doi:{paper.doi}",
                paper.retracted and "RETRACTED",
            )
            parts = (record.authors, paper.title, paper.container, paper.year, *ids)
            yield f"{label}: " + ". ".join(str(part).rstrip(".") for part in parts if part)
        else:
            yield f"{label}: {record.title.rstrip('.')}. ClinicalTrials.gov. {record.id}"
