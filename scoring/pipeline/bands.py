"""A reading's female-applicability band. No model has a say in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from domain.conditions import Condition
from domain.publications import Publication, Trial
from domain.signals import Arm, Band, Document
from scoring.document_facts import meta_part, source_of
from scoring.evidence import Source
from scoring.prompts.extraction import is_plan
from scoring.sex_equity import BandDecision, Composition, assess_record, assess_text, body_band
from scoring.sex_equity.differences import SexDifferences


@dataclass(frozen=True, slots=True)
class Bands:
    """`records` has the registry's own record of a document, which says more than its text."""

    records: Mapping[str, Publication | Trial]
    differences: SexDifferences

    def of(self, drug: str, condition: Condition, arm: Arm, documents: Sequence[Document]) -> BandDecision:
        disadvantage = self.differences.disadvantage(drug)
        if disadvantage:
            return BandDecision(Band.F6, disadvantage.reason)
        return _of_evidence(arm, documents, condition, self.records)


def _of_evidence(
    arm: Arm, documents: Sequence[Document], condition: Condition, records: Mapping[str, Publication | Trial]
) -> BandDecision:
    if arm is Arm.PATHWAY:
        if all(meta_part(document, "record").get("total_female_reports") for document in documents):
            return BandDecision(Band.F1, "Only reports about female patients were counted.")
        return BandDecision(Band.F4, "Mechanistic records and drug labels were not generated in women.")
    female_specific = assess_text(condition.name, "").composition is Composition.FEMALE_ONLY
    if arm is Arm.COMMUNITY:
        if female_specific:
            return BandDecision(Band.F1, "Patients' own reports of a condition that is specific to females.")
        return BandDecision(Band.F4, "The sex of those who wrote is not known.")
    studies = [
        assess_record(records[document.id]) if document.id in records else assess_text("", document.text or "")
        for document in _one_for_each_trial(documents)
    ]
    return body_band(studies, female_specific=female_specific)


def _one_for_each_trial(documents: Sequence[Document]) -> Iterator[Document]:
    """The largest report stands for a trial, and any report before its plan."""
    seen: set[str] = set()
    sources = {document.id: source_of(document) for document in documents}
    for document in sorted(documents, key=lambda document: _precedence(document, sources[document.id])):
        trial_ids = sources[document.id].trial_ids
        if seen.isdisjoint(trial_ids):
            yield document
        seen.update(trial_ids)


def _precedence(document: Document, source: Source) -> tuple[int, bool, int, str]:
    """A review of several trials comes after the reports of single ones, so that it cannot stand in for them."""
    return len(source.trial_ids), is_plan(document), -(source.sample_size or 0), document.id
