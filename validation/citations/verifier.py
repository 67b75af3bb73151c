"""Every check of a reference, brought to one outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from adapters.literature.arxiv import ARXIV_BATCH, Arxiv
from adapters.literature.clinicaltrials import TRIAL_BATCH, ClinicalTrials
from adapters.literature.crossref import Crossref, DoiResolver
from adapters.literature.drug_records import DRUG_BATCH, ChemblNames, DrugRecord, OpenTargetsDrugs
from adapters.literature.openfda import OpenFda
from adapters.literature.pubmed import PUBMED_BATCH, PubMed
from domain.cited_ids import Scheme
from domain.publications import Publication, Trial
from domain.references import Reference
from validation.citations.counts import CountChecker
from validation.citations.drugs import DrugChecker
from validation.citations.lookups import Lookup, RecordCache
from validation.citations.results import CitationCheck, CitedField, FieldCheck, Findings, Outcome, undecided
from validation.citations.works import WorkChecker

_NO_IDENTIFIER = "It has no PMID, DOI, arXiv, NCT or ChEMBL id to look up. Add one."


@dataclass(frozen=True, slots=True)
class Registries:
    pubmed: PubMed
    crossref: Crossref
    doi_resolver: DoiResolver
    arxiv: Arxiv
    clinicaltrials: ClinicalTrials
    openfda: OpenFda
    opentargets: OpenTargetsDrugs
    chembl: ChemblNames


def check_references(
    references: Sequence[Reference], registries: Registries, cache: RecordCache, local_id: Callable[[str], str | None]
) -> list[CitationCheck]:
    """A check for each reference, in order. `local_id` gives a drug name's ChEMBL id without the network, or None."""
    works = _work_checker(registries, cache)
    drugs = _drug_checker(registries, cache, local_id)
    counts = CountChecker.of(registries.openfda, cache, datetime.now(UTC).date())
    works.load(references)
    drugs.load(references)
    checks = []
    for reference in references:
        findings = Findings(notes=list(reference.unchecked))
        findings.fields += [
            FieldCheck(CitedField.IDENTIFIER, Outcome.MISMATCH, note=fault) for fault in reference.faults
        ]
        works.check(reference, findings)
        drugs.check(reference, findings)
        findings.fields += map(counts.check, reference.counts)
        if reference.unreadable or not findings.fields:
            findings.fields.append(undecided(CitedField.IDENTIFIER, None, reference.unreadable or _NO_IDENTIFIER))
        checks.append(_concluded(reference, findings))
    return checks


def _work_checker(ask: Registries, cache: RecordCache) -> WorkChecker:
    crossref = ask.crossref
    resolver = ask.doi_resolver
    papers = {
        Scheme.PMID: Lookup(Publication, ask.pubmed.http, ask.pubmed.fetch, PUBMED_BATCH, cache),
        Scheme.DOI: Lookup(Publication, crossref.http, lambda ids: {doi: crossref.work(doi) for doi in ids}, 1, cache),
        Scheme.ARXIV: Lookup(Publication, ask.arxiv.http, ask.arxiv.fetch, ARXIV_BATCH, cache),
    }
    dois = Lookup(bool, resolver.http, lambda ids: {doi: resolver.exists(doi) for doi in ids}, 1, cache)
    return WorkChecker(
        papers, dois, Lookup(Trial, ask.clinicaltrials.http, ask.clinicaltrials.fetch, TRIAL_BATCH, cache)
    )


def _drug_checker(ask: Registries, cache: RecordCache, local_id: Callable[[str], str | None]) -> DrugChecker:
    return DrugChecker(
        Lookup(DrugRecord, ask.opentargets.http, ask.opentargets.fetch, DRUG_BATCH, cache),
        Lookup(list[str], ask.opentargets.http, ask.opentargets.ids_named, DRUG_BATCH, cache),
        Lookup(str, ask.chembl.http, ask.chembl.fetch, DRUG_BATCH, cache),
        local_id,
    )


def _concluded(reference: Reference, findings: Findings) -> CitationCheck:
    fields = tuple(dict.fromkeys(findings.fields))
    gravest_first = sorted(fields, key=lambda check: list(Outcome).index(check.outcome))
    problems = [_problem(check) for check in gravest_first if check.outcome is not Outcome.MATCH]
    agreed = ", ".join(dict.fromkeys(_label(check) for check in fields))
    sentences = ["RETRACTED."] * findings.retracted + (problems or [f"Confirmed: {agreed}."])
    return CitationCheck(
        key=reference.key,
        identifiers=tuple(map(str, reference.identifiers)),
        outcome=gravest_first[0].outcome,
        mismatched=tuple(dict.fromkeys(check.field for check in fields if check.outcome is Outcome.MISMATCH)),
        retracted=findings.retracted,
        summary=" ".join(dict.fromkeys(sentences)),
        canonical_id=findings.canonical_id,
        record=findings.record,
        fields=fields,
        notes=tuple(dict.fromkeys(findings.notes)),
    )


def _label(check: FieldCheck) -> str:
    return check.field.replace("_", " ")


def _problem(check: FieldCheck) -> str:
    return check.note or f"The {_label(check)} is cited as “{check.claimed}”; the record has “{check.recorded}”."
