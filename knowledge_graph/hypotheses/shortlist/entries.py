"""One row of a shortlist in full. Only the rows on the page that is asked for are ever spelled out."""

from collections.abc import Sequence

from domain.effect_direction import DirectionCall, DirectionReason, EffectDirection, TargetEffect, combined_call
from domain.resolution import EntityKind
from domain.wording import listed
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.mechanisms import MechanismName
from knowledge_graph.hypotheses.ranking.lines import shares_of
from knowledge_graph.hypotheses.ranking.paths import PathTracer
from knowledge_graph.hypotheses.ranking.ranker import total
from knowledge_graph.hypotheses.results import LABEL, Finding
from knowledge_graph.hypotheses.shortlist.arguments import Arguments, Case
from knowledge_graph.hypotheses.shortlist.chains import NAMES_SHOWN, ChainWriter, cited
from knowledge_graph.hypotheses.shortlist.filters import DEFAULT_FILTERS
from knowledge_graph.hypotheses.shortlist.results import NO_RECORD, EvidenceChain, ShortlistDrug, ShortlistMechanism
from knowledge_graph.hypotheses.shortlist.selection import RankedMechanism, Selection
from knowledge_graph.support.direction import unknown_direction

_DIRECTED = (DirectionCall.ALIGNED, DirectionCall.OPPOSED)


class EntryWriter:
    def __init__(self, index: HypothesisIndex, selection: Selection) -> None:
        self._index = index
        self._selection = selection
        self._condition = selection.condition
        self._points = index.points(self._condition)
        self._drug_scores = total(self._points.drugs)[:, 0]
        self._tracer = PathTracer(index.ranker, self._condition.id)
        self.chains = ChainWriter(index, self._condition)
        self._arguments = Arguments(index, self._condition, self.chains)

    def entry(self, row: RankedMechanism, max_chains: int | None) -> ShortlistMechanism:
        name = self._index.mechanisms.name(row.key, row.drug_ids)
        position = self._index.ranker.mechanisms.position[row.key]
        shares = shares_of({line: float(points[position, 0]) for line, points in self._points.mechanisms.items()})
        drugs = sorted(map(self._drug, row.drug_ids), key=self._place)
        case = Case(
            key=row.key,
            direction=self._direction(name, drugs),
            drugs=drugs,
            shares=shares,
            paths=self._tracer.of(row.key),
        )
        chains = tuple(self.chains.chain(row.key, paths) for paths in case.paths[:max_chains])
        return ShortlistMechanism(
            label=LABEL,
            rank=row.rank,
            id=name.id,
            mechanism=name.name,
            genes=name.symbols,
            action=name.effect,
            direction=case.direction,
            standard_care=row.key in self._selection.standard_care,
            score=sum(share.points for share in shares),
            shares=shares,
            reasons=self._arguments.reasons(case),
            against=self._arguments.against(case),
            missing=self._arguments.missing(case),
            drugs=tuple(drugs),
            chain_count=len(case.paths),
            chains=chains,
            sources=self._sources(case, chains),
        )

    def _sources(self, case: Case, chains: Sequence[EvidenceChain]) -> tuple[str, ...]:
        targetings = self._index.mechanisms.drugs_with[case.key]
        edges = [targetings[drug.id].provenance for drug in case.drugs]
        edges += [warning.provenance for drug in case.drugs for warning in drug.warnings]
        edges += [record.provenance for drug in case.drugs for record in drug.tested if record.provenance]
        sources = {source for edge in edges for source in cited(edge)}
        sources.update(source for chain in chains for source in chain.sources)
        return tuple(sorted(sources))

    def _drug(self, drug_id: str) -> ShortlistDrug:
        index = self._index
        flags = self._selection.flags
        warnings = index.biology.warnings_of(drug_id)
        tested = index.records.here(drug_id, self._condition.slug)
        return ShortlistDrug(
            id=drug_id,
            name=index.drug_name(drug_id),
            max_phase=index.max_phase(drug_id),
            routes=index.registry[drug_id].routes if drug_id in index.registry else (),
            direction=flags.direction(drug_id),
            warnings=warnings,
            pregnancy_warning=any(warning.concerns_pregnancy for warning in warnings),
            tested=tested,
            tested_summary="; ".join(dict.fromkeys(record.summary for record in tested)) or NO_RECORD,
            flags=tuple(flag for flag in flags.of(drug_id) if flag in DEFAULT_FILTERS),
        )

    def _place(self, drug: ShortlistDrug) -> tuple[bool, bool, float, bool, int, float, str]:
        """Drugs that pass every filter come first. Then those that are approved, work or were tried here, and then
        the most selective, which test the mechanism best."""
        records = self._index.records
        benefits = records.benefits(drug.id, self._condition.slug)
        approved = any(record.finding is Finding.APPROVAL for record in benefits)
        strength = max(map(records.strength, benefits), default=0)
        score = round(float(self._drug_scores[self._index.ranker.drugs.position[drug.id]]), 9)
        tried_itself = any(record.named_kind is EntityKind.DRUG for record in drug.tested)
        mechanism_count = len(self._index.mechanisms.of_drug[drug.id])
        return bool(drug.flags), not approved, -strength, not tried_itself, mechanism_count, -score, drug.name

    def _direction(self, name: MechanismName, drugs: Sequence[ShortlistDrug]) -> EffectDirection:
        """Graph support's reasons for the row's drugs, as far as they concern this mechanism. Each is given once."""
        target = listed(name.symbols, NAMES_SHOWN)
        if name.effect is TargetEffect.OTHER:
            return unknown_direction(f"This action neither raises nor lowers {target}, so it has no direction.")
        directions = self._index.support.directions(self._condition.id)
        reasons: dict[object, DirectionReason] = {}
        for drug in drugs:
            if drug.direction is DirectionCall.UNKNOWN:
                continue
            for reason in directions.of_drug(drug.id).reasons:
                if reason.call in _DIRECTED and reason.gene in name.symbols and reason.action is name.effect:
                    reasons.setdefault((reason.gene, reason.call, reason.kind, reason.source), reason)
        if not reasons:
            return unknown_direction(f"Nothing independent of these drugs shows which way {target} should be moved.")
        opposed_first = sorted(reasons.values(), key=lambda reason: reason.call is not DirectionCall.OPPOSED)
        return EffectDirection(combined_call(reason.call for reason in opposed_first), tuple(opposed_first))
