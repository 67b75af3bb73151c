"""The BioCypher adapter for signals and the evidence under them."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

from adapters.contract import Adapter, Scope, adverse_event_id
from domain.grades import GradedSignal, ScoredReading
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.identifiers import claim_curie, document_curie, signal_curie
from domain.signals import DIMENSIONS, AdverseEventReport, Claim, Document, Pipeline, ReviewedTrial, SignalSet
from domain.support import Ruling

_EVENT_SOURCES = {Pipeline.AEMS: ("openFDA", "CC0 1.0"), Pipeline.SIDER: ("SIDER", "CC BY-NC-SA 4.0")}
_NAME_LENGTH = 120


@dataclass(frozen=True)
class WhelAdapter(Adapter):
    """`drug_of` gives the one drug that a name resolves to, if it does. `rulings` goes by signal id."""

    evidence: SignalSet
    graded: Sequence[GradedSignal]
    origin: Origin
    drug_of: Callable[[str], str | None]
    rulings: Mapping[str, Ruling]

    @property
    def notes(self) -> Sequence[str]:
        return self.evidence.notes

    @property
    def drug_ids(self) -> set[str]:
        """The drugs that its edges bring into the graph."""
        named = {drug_id for graded in self.graded for drug_id in graded.resolution.ids}
        reported = {self.drug_of(report.drug) for report in self.evidence.adverse_events}
        return named | set(filter(None, reported))

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        origins = (self.origin,)
        for graded in self.graded:
            properties = _signal(graded) | _ruling(self.rulings[graded.signal.id])
            yield Node(signal_curie(graded.signal.id), Label.SIGNAL, properties, origins)
            for scored in graded.readings:
                yield Node(_reading_id(graded, scored), Label.ARM_READING, _reading(graded, scored), origins)
        for claim in self.evidence.claims:
            yield Node(claim_curie(claim.id), Label.CLAIM, _claim(claim), origins)
        for document in self.evidence.documents:
            yield Node(document_curie(document.id), Label.DOCUMENT, _document(document), origins)
        for trial in self.evidence.trials:
            yield Node(_trial_id(trial), Label.TRIAL, _trial(trial), origins)
        for report in self.evidence.adverse_events:
            event_id = adverse_event_id(report.event)
            if event_id in wanted:
                yield Node(event_id, Label.ADVERSE_EVENT, {"name": report.event.lower()}, (self._reporter(report),))

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        for graded in self.graded:
            yield from self._signal_edges(graded)
        for claim in self.evidence.claims:
            yield edge(Relation.QUOTED_FROM, claim_curie(claim.id), document_curie(claim.document_id), self.origin)
        for pair in self.evidence.contradictions:
            ends = claim_curie(pair.claim_a), claim_curie(pair.claim_b)
            yield edge(Relation.CONTRADICTS, *ends, self.origin, rationale=pair.rationale)
        for trial in self.evidence.trials:
            node = _trial_id(trial)
            yield edge(Relation.HAS_TRIAL, signal_curie(trial.signal_id), node, self.origin, pooled=trial.pooled)
            for document_id, role in trial.reports.items():
                yield edge(Relation.REPORTS_ON, document_curie(document_id), node, self.origin, role=role)
        for report in self.evidence.adverse_events:
            if drug_id := self.drug_of(report.drug):
                yield edge(
                    Relation.HAS_ADVERSE_EVENT,
                    drug_id,
                    adverse_event_id(report.event),
                    self._reporter(report),
                    female_report_count=report.count,
                    female_report_total=report.total_reports,
                    on_label=report.pipeline is Pipeline.SIDER or None,
                )
            else:
                scope.rejections.add("signals", "adverse event's drug is not one resolved drug", report.drug)

    def _signal_edges(self, graded: GradedSignal) -> Iterator[Edge]:
        signal = signal_curie(graded.signal.id)
        yield edge(Relation.ABOUT_CONDITION, signal, graded.condition.id, self.origin)
        for drug_id in graded.resolution.ids:
            yield edge(Relation.ABOUT_DRUG, signal, drug_id, self.origin, kind=graded.resolution.kind)
        for other in graded.related:
            if graded.signal.id < other:
                yield edge(Relation.RESOLVES_LIKE, signal, signal_curie(other), self.origin)
        for claim_id in graded.signal.claim_ids:
            yield edge(Relation.HAS_CLAIM, signal, claim_curie(claim_id), self.origin)
        for scored in graded.readings:
            reading = _reading_id(graded, scored)
            yield edge(Relation.HAS_READING, signal, reading, self.origin)
            for position, claim_id in enumerate(scored.reading.claim_ids, start=1):
                yield edge(Relation.RESTS_ON, reading, claim_curie(claim_id), self.origin, position=position)

    def _reporter(self, report: AdverseEventReport) -> Origin:
        source, licence = _EVENT_SOURCES[report.pipeline]
        return Origin(source, report.version or self.origin.version, licence, self.origin.dataset)


def _reading_id(graded: GradedSignal, scored: ScoredReading) -> str:
    return f"WHEL.READING:{graded.signal.id}.{scored.reading.arm}.{scored.reading.aspect}"


def _signal(graded: GradedSignal) -> dict[str, object]:
    signal = graded.signal
    headline = graded.headline
    cap = headline.cap
    return {
        "name": f"{signal.drug} for {graded.condition.slug}",
        "signal_id": signal.id,
        "alias": signal.alias,
        "drug": signal.drug,
        "condition": graded.condition.slug,
        "tier": headline.tier,
        "rubric_tier": headline.rubric_tier,
        "score": headline.score,
        "validation_status": headline.validation_status,
        "headline_aspect": graded.headline_aspect,
        "cap_rule": cap and cap.rule,
        "cap_reason": cap and cap.reason,
        "cap_attributed_to": cap and cap.attributed_to,
        "notices": list(graded.notices),
        "illustrative": signal.illustrative,
        "pipelines": list(signal.pipelines),
        "resolution_status": graded.resolution.status,
        "curation_class": signal.published and signal.published.curation_class,
        "published": signal.published and json.dumps(asdict(signal.published), sort_keys=True),
    }


def _ruling(ruling: Ruling) -> dict[str, object]:
    return {
        "tag": ruling.tag,
        "level": ruling.level,
        "silence_reason": ruling.reason,
        "basis": ruling.basis,
        "circular": ruling.circular,
        "direction": ruling.direction.call,
    }


def _reading(graded: GradedSignal, scored: ScoredReading) -> dict[str, object]:
    reading = scored.reading
    return {
        "name": f"{reading.arm} {reading.aspect}",
        "arm": reading.arm,
        "aspect": reading.aspect,
        **asdict(reading.dimensions),
        "strength": reading.dimensions.strength,
        "band": reading.band,
        "multiplier": scored.multiplier,
        "score": scored.score,
        "tier": scored.tier,
        "is_headline": reading is graded.headline.reading,
        "illustrative": graded.signal.illustrative,
        **{f"{name}_rationale": reading.rationales.get(name) for name in DIMENSIONS},
        "band_rationale": reading.band_rationale,
        "synthesis": reading.synthesis,
        "mechanism": reading.mechanism,
        "precision_note": reading.precision_note,
        "needs_fulltext": reading.needs_fulltext,
        "contradiction_count": reading.contradiction_count,
        "caps": list(reading.caps),
        "model": reading.model,
        "prompt_hash": reading.prompt_hash,
    }


def _trial_id(trial: ReviewedTrial) -> str:
    return f"WHEL.TRIAL:{trial.id}"


def _trial(trial: ReviewedTrial) -> dict[str, object]:
    return {
        "name": trial.name[:_NAME_LENGTH],
        "registry_ids": list(trial.registry_ids),
        "design": trial.design,
        "participants": trial.participants,
        "female_percent": trial.female_percent,
    }


def _claim(claim: Claim) -> dict[str, object]:
    return asdict(claim) | {"name": claim.text[:_NAME_LENGTH]}


def _document(document: Document) -> dict[str, object]:
    name = document.title or document.external_id or document.id
    return asdict(document) | {"name": name[:_NAME_LENGTH], "meta": json.dumps(document.meta, sort_keys=True)}
