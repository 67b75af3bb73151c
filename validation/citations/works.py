"""The papers and trials that a reference's ids lead to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from domain.cited_ids import PAPER_SCHEMES, Identifier, Scheme
from domain.errors import UnavailableError
from domain.publications import Publication, Trial
from domain.references import Reference
from validation.citations.lookups import Lookup
from validation.citations.papers import compare_paper, compare_title, same_work
from validation.citations.results import (
    CitedField,
    FieldCheck,
    Findings,
    Outcome,
    Work,
    compared,
    found,
    not_found,
    undecided,
)

_DESCRIBED = (CitedField.TITLE, CitedField.FIRST_AUTHOR, CitedField.CONTAINER, CitedField.YEAR)


@dataclass(frozen=True, slots=True)
class WorkChecker:
    papers: dict[Scheme, Lookup[Publication]]
    registered_dois: Lookup[bool]
    trials: Lookup[Trial]

    def load(self, references: Sequence[Reference]) -> None:
        for scheme, lookup in self.papers.items():
            lookup.load(cited.value for reference in references for cited in reference.ids(scheme))
        self.trials.load(cited.value for reference in references for cited in reference.ids(Scheme.NCT))

    def check(self, reference: Reference, findings: Findings) -> None:
        if reference.ids(*PAPER_SCHEMES):
            self._check_paper(reference, findings)
        for identifier in reference.ids(Scheme.NCT):
            self._check_trial(identifier, reference, findings)

    def _check_paper(self, reference: Reference, findings: Findings) -> None:
        looked_up = {cited: self._paper(cited, findings) for cited in reference.ids(*self.papers)}
        records = {identifier: record for identifier, record in looked_up.items() if record}
        papers = list(records.values())
        for (first, ours), (other, theirs) in combinations(records.items(), 2):
            findings.fields.append(_same_work(first, other, same_work(ours, theirs), ours.title, theirs.title))
        unread = [cited for cited in reference.ids(*PAPER_SCHEMES) if cited not in records]
        settled = {check.claimed for check in findings.fields if check.outcome is not Outcome.MATCH}
        for identifier in (cited for cited in unread if str(cited) not in settled):
            _check_unread(identifier, reference, records, findings)
        if not papers:
            return
        checks = list(compare_paper(reference, papers))
        findings.fields += checks
        findings.record = _work(papers)
        findings.retracted = any(paper.retracted for paper in papers)
        if any(paper.concern for paper in papers):
            findings.notes.append("The journal has published an expression of concern about this paper.")
        for name in _stated(reference):
            if name not in {check.field for check in checks}:
                findings.notes.append(f"The record cannot confirm the {name.replace('_', ' ')}.")

    def _paper(self, identifier: Identifier, findings: Findings) -> Publication | None:
        lookup = self.papers[identifier.scheme]
        record = None
        try:
            if record := lookup.get(identifier.value):
                check = found(identifier)
            elif identifier.scheme is not Scheme.DOI:
                check = not_found(identifier, lookup.service)
            elif self.registered_dois.get(identifier.value):
                check = found(identifier, "It is registered with an agency other than Crossref, such as DataCite.")
            else:
                check = not_found(identifier, "Crossref or doi.org")
        except UnavailableError as error:
            check = undecided(CitedField.IDENTIFIER, identifier, str(error), outage=True)
        findings.fields.append(check)
        return record

    def _check_trial(self, identifier: Identifier, reference: Reference, findings: Findings) -> None:
        try:
            trial = self.trials.get(identifier.value)
        except UnavailableError as error:
            return findings.fields.append(undecided(CitedField.IDENTIFIER, identifier, str(error), outage=True))
        if trial is None:
            return findings.fields.append(not_found(identifier, self.trials.service))
        if trial.nct_id != identifier.value:
            findings.canonical_id = trial.nct_id
            findings.notes.append(f"{identifier} is an alias of {trial.nct_id}.")
        findings.fields.append(found(identifier))
        if reference.ids(*PAPER_SCHEMES):  # the title is then the paper's
            return None
        findings.record = Work((trial.nct_id, *trial.aliases), trial.title)
        if reference.title:
            titles = [title for title in (trial.title, trial.official_title, trial.acronym) if title]
            findings.fields.append(compare_title(reference, titles))
        if reference.first_author or reference.year:
            findings.notes.append("A trial's record has no author or year of publication to compare.")
        return None


def _check_unread(
    identifier: Identifier, reference: Reference, records: dict[Identifier, Publication], findings: Findings
) -> None:
    """A PMCID, or another agency's DOI, has no record here. Only another id's record can vouch for what it is."""
    for other, record in records.items():
        if listed := (record.pmcid if identifier.scheme is Scheme.PMCID else record.doi):
            check = _same_work(other, identifier, listed == identifier.value, f"{record.title} ({listed})", None)
            return findings.fields.append(check)
    if identifier.scheme is Scheme.DOI and (records or _stated(reference)):
        why = f"{identifier} exists, but Crossref has no record of it to compare. Compare it by hand."
        findings.fields.append(undecided(CitedField.SAME_WORK if records else _stated(reference)[0], identifier, why))
    elif identifier.scheme is Scheme.DOI:
        findings.record = Work((str(identifier),), "")
    elif records:
        findings.notes.append(f"{identifier} is not confirmed: the record lists no PMCID.")
    elif len(reference.ids(*PAPER_SCHEMES)) == len(reference.ids(Scheme.PMCID)):
        findings.fields.append(undecided(CitedField.IDENTIFIER, identifier, "A PMCID needs its PMID beside it."))
    return None


def _same_work(one: Identifier, other: Identifier, agrees: bool, ours: str, theirs: str | None) -> FieldCheck:
    recorded = f"{one} is “{ours}”" + (f"; {other} is “{theirs}”" if theirs else "")
    note = None if agrees else f"{one} and {other} are different works: {recorded}."
    return compared(CitedField.SAME_WORK, agrees, f"{one} = {other}", recorded, note)


def _stated(reference: Reference) -> list[CitedField]:
    return [name for name in _DESCRIBED if getattr(reference, name)]


def _work(papers: Sequence[Publication]) -> Work:
    first = papers[0]
    alike = [paper for paper in papers if paper is first or same_work(first, paper)]
    return Work(
        identifiers=tuple(dict.fromkeys(str(cited) for paper in alike for cited in _identifiers(paper))),
        title=first.title,
        first_author=first.authors[0].family if first.authors else None,
        container=first.container,
        years=tuple(dict.fromkeys(year for paper in alike for year in paper.years)),
    )


def _identifiers(paper: Publication) -> list[Identifier]:
    values = (paper.pmid, paper.doi, paper.arxiv_id, paper.pmcid)
    return [Identifier(scheme, value) for scheme, value in zip(PAPER_SCHEMES, values, strict=True) if value]
