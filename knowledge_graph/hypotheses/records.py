"""What each drug already has in each condition, and how far that shows that it works there."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from domain.biology import Biology, FiledIndication, FiledUnder
from domain.conditions import Condition
from domain.grades import ILLUSTRATIVE, SAFETY_ONLY, CapCause, GradedSignal
from domain.resolution import EntityKind
from domain.signals import Arm, Aspect, Direction, Document, Pipeline, StatedEffect, Tier
from knowledge_graph.hypotheses.results import Finding, Record

_COMMUNITY = "community reports only"
_MECHANISTIC = "no study of benefit behind it"
_UNDIRECTED = "the direction of its findings is not recorded"
_WEAKER_WORDS = {_COMMUNITY: "a community signal", _MECHANISTIC: "a mechanistic signal", _UNDIRECTED: "a signal"}
_WORDS = {
    Finding.POSITIVE_SIGNAL: "a positive signal",
    Finding.NO_BENEFIT: "a signal that shows no benefit",
    Finding.SAFETY_ONLY: f"{SAFETY_ONLY},",
    Finding.INCONCLUSIVE: "a signal with no positive finding",
    Finding.TRIAL: "a signal that only lists a trial or an indication",
}
_STATED_FINDINGS: Mapping[StatedEffect | None, Finding] = {
    StatedEffect.HARM: Finding.NO_BENEFIT,
    StatedEffect.NO_EFFECT: Finding.NO_BENEFIT,
    StatedEffect.UNCLEAR: Finding.INCONCLUSIVE,
}

# How much a positive signal counts beside an approval, which counts 1.
_TIER_STRENGTHS: Mapping[Tier | None, float] = {Tier.STRONG: 1.0, Tier.MODERATE: 0.5, Tier.EMERGING: 0.25}
_LEAST_STRENGTH = 0.1
_COMBINATION_SHARE = 0.5  # its signal does not say which component did the work


class DrugRecords:
    """The signals, trials and approvals of every drug. A class's or a combination's signal stands under each drug."""

    def __init__(
        self,
        biology: Biology,
        conditions: Iterable[Condition],
        signals: Iterable[GradedSignal],
        documents: Mapping[str, Document],
        drug_name: Callable[[str], str],
    ) -> None:
        self._biology = biology
        self._by_drug: dict[str, dict[str, list[Record]]] = {}
        self._signal_strengths: dict[str | None, float] = {}
        for condition in conditions:
            for drug_id, indications in biology.filed_indications.get(condition.id, {}).items():
                for indication in indications:
                    self._add(drug_id, _of_indication(drug_name(drug_id), condition, indication))
        for graded in signals:
            record = _of_signal(graded, documents)
            self._signal_strengths[graded.signal.id] = _strength(graded)
            for drug_id in graded.resolution.ids:
                self._add(drug_id, record)

    def own(self, drug_id: str) -> Mapping[str, Sequence[Record]]:
        """By the slug of the condition."""
        return self._by_drug.get(drug_id, {})

    def here(self, drug_id: str, slug: str) -> tuple[Record, ...]:
        """The drug's own records in the condition, and then those of its other forms, marked as theirs."""
        own = self.own(drug_id).get(slug, ())
        of_forms = [
            replace(record, summary=f"{record.summary}, as {form.name.lower()}", other_form=form)
            for form in self._biology.forms.get(drug_id, ())
            for record in self.own(form.id).get(slug, ())
            if record not in own  # a class's signal may hold both forms
        ]
        return (*own, *of_forms)

    def benefits(self, drug_id: str, slug: str) -> tuple[Record, ...]:
        """What shows that the drug works in the condition.

        The drug's own finding of no benefit outweighs a positive one of its class or of a combination.
        """
        records = self.own(drug_id).get(slug, ())
        failed = any(
            record.finding is Finding.NO_BENEFIT and record.named_kind is EntityKind.DRUG for record in records
        )
        return tuple(
            record
            for record in records
            if record.finding in (Finding.APPROVAL, Finding.POSITIVE_SIGNAL)
            and (record.named_kind is EntityKind.DRUG or not failed)
        )

    def benefits_elsewhere(self, drug_id: str, slug: str) -> dict[str, tuple[Record, ...]]:
        """By the slug of each other condition in which the drug works."""
        found = {other: self.benefits(drug_id, other) for other in sorted(self.own(drug_id)) if other != slug}
        return {other: records for other, records in found.items() if records}

    def best_benefits(self, slug: str) -> dict[str, Record]:
        """For each drug that works in the condition, the strongest record of that."""
        found = {drug_id: self.benefits(drug_id, slug) for drug_id in self._by_drug}
        return {drug_id: max(records, key=self.strength) for drug_id, records in found.items() if records}

    def strength(self, benefit: Record) -> float:
        return 1.0 if benefit.finding is Finding.APPROVAL else self._signal_strengths[benefit.signal_id]

    def _add(self, drug_id: str, record: Record) -> None:
        self._by_drug.setdefault(drug_id, {}).setdefault(record.condition, []).append(record)


def _of_indication(drug_name: str, condition: Condition, indication: FiledIndication) -> Record:
    said = "approved for" if indication.approved else f"studied ({indication.stage.replace('_', ' ')}) for"
    term = condition.name if indication.filed_under is FiledUnder.CONDITION else indication.term.name
    return Record(
        condition=condition.slug,
        finding=Finding.APPROVAL if indication.approved else Finding.TRIAL,
        summary=f"{said} {term}",
        named=drug_name,
        named_kind=EntityKind.DRUG,
        stage=indication.stage,
        provenance=indication.provenance,
    )


def _of_signal(graded: GradedSignal, documents: Mapping[str, Document]) -> Record:
    finding = _finding(graded, documents)
    kind = graded.resolution.kind
    caveats = tuple(_caveats(graded)) if finding is Finding.POSITIVE_SIGNAL else ()
    said = next((words for caveat, words in _WEAKER_WORDS.items() if caveat in caveats), _WORDS[finding])
    if graded.signal.stated_effect is StatedEffect.HARM:
        said = "a signal of harm"
    whose = "" if kind is EntityKind.DRUG else f", for the {kind} “{graded.signal.drug}”"
    return Record(
        condition=graded.condition.slug,
        finding=finding,
        summary=f"{said} in {graded.condition.name}{whose}",
        named=graded.signal.drug,
        named_kind=kind,
        caveats=caveats,
        signal_id=graded.signal.id,
        documents=tuple(sorted({claim.document_id for claim in graded.claims})),
    )


def _strength(graded: GradedSignal) -> float:
    """For each of the signal's drugs. One signal for a class of twenty is not twenty findings."""
    of_signal = _TIER_STRENGTHS.get(graded.headline.tier, _LEAST_STRENGTH)
    if graded.resolution.kind is EntityKind.COMBINATION:
        of_signal *= _COMBINATION_SHARE
    return of_signal / math.sqrt(max(len(graded.resolution.ids), 1))


def _finding(graded: GradedSignal, documents: Mapping[str, Document]) -> Finding:
    """A cap for any cause but community reports is taken as no benefit."""
    directions = _directions(graded, Aspect.EFFICACY)
    if graded.signal.stated_effect in _STATED_FINDINGS:
        return _STATED_FINDINGS[graded.signal.stated_effect]
    if graded.headline_aspect is Aspect.SAFETY:
        return Finding.SAFETY_ONLY
    if graded.cap_cause not in (None, CapCause.COMMUNITY_ONLY):
        return Finding.NO_BENEFIT
    if Direction.NULL in directions and Direction.POSITIVE not in directions:
        return Finding.NO_BENEFIT
    directions = directions or _directions(graded, Aspect.OTHER)
    if directions and Direction.POSITIVE not in directions:
        return Finding.INCONCLUSIVE
    return Finding.TRIAL if _only_lists_a_trial(graded, documents) else Finding.POSITIVE_SIGNAL


def _only_lists_a_trial(graded: GradedSignal, documents: Mapping[str, Document]) -> bool:
    """Whether the signal says that the drug was tried, and nothing of how it did.

    Open Targets' rows hold no result. A registry's record may, so it counts if a claim from it is positive or if the
    signal was graded Moderate or better. Reports of side effects say nothing of benefit either way.
    """
    pipelines = {documents[claim.document_id].pipeline for claim in graded.claims if claim.document_id in documents}
    pipelines -= {Pipeline.AEMS, Pipeline.SIDER}
    listings = {Pipeline.OPENTARGETS}
    well_graded = graded.headline.tier in (Tier.STRONG, Tier.MODERATE)
    if not well_graded and Direction.POSITIVE not in _directions(graded, Aspect.EFFICACY):
        listings.add(Pipeline.CLINICALTRIALS)
    return bool(pipelines) and pipelines <= listings


def _directions(graded: GradedSignal, aspect: Aspect) -> set[Direction]:
    claims = (claim for claim in graded.claims if claim.aspect is aspect and claim.verified is not False)
    return {claim.direction for claim in claims if claim.direction}


def _caveats(graded: GradedSignal) -> Iterator[str]:
    arms = {scored.reading.arm for scored in graded.readings if scored.reading.aspect is not Aspect.SAFETY}
    directions = _directions(graded, Aspect.EFFICACY)
    if graded.signal.illustrative:
        yield ILLUSTRATIVE
    if graded.resolution.kind is not EntityKind.DRUG:
        yield f"about a {graded.resolution.kind}, not this drug alone"
    if arms == {Arm.COMMUNITY}:
        yield _COMMUNITY
    elif arms and Arm.DIRECT not in arms:
        yield _MECHANISTIC
    elif graded.headline.tier in (None, Tier.EXPLORATORY):
        yield "thin or ungraded evidence"
    if graded.contradictions or directions & {Direction.NULL, Direction.NEGATIVE}:
        yield "mixed results"
    elif not directions and not _directions(graded, Aspect.OTHER) and not graded.signal.stated_effect:
        yield _UNDIRECTED
