"""Which drugs a shortlist leaves out, and why."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from domain.conditions import Condition
from domain.effect_direction import DirectionCall, TargetEffect
from domain.resolution import EntityKind
from knowledge_graph.hypotheses.choices import choice
from knowledge_graph.hypotheses.index import APPROVED, HypothesisIndex
from knowledge_graph.hypotheses.mechanisms import effect_of
from knowledge_graph.hypotheses.results import Finding
from knowledge_graph.hypotheses.shortlist.results import LeftOutReason
from knowledge_graph.support.forms import with_forms

ALL = "all"
# Each filter that applies unless it is lifted, worded to follow a drug's name.
DEFAULT_FILTERS = {
    LeftOutReason.NOT_APPROVED: "has no approval on record for any use",
    LeftOutReason.OPPOSED: "acts against the direction that helps",
    LeftOutReason.MIXED: "acts against the direction that helps on some target, or by some evidence",
    LeftOutReason.MODULATOR: "may act either way on a target that has a direction",
    LeftOutReason.WITHDRAWN: "is reported withdrawn",
    LeftOutReason.CANCER_ONLY: "is used only in cancer",
}
LEFT_OUT_WORDS = DEFAULT_FILTERS | {
    LeftOutReason.HAS_RECORD: "already has a record in this condition",
    LeftOutReason.STANDARD_CARE: "has only mechanisms that are standard care",
}
_CANCER_ATC_GROUPS = ("L01", "L02")  # antineoplastic agents, and endocrine therapy of cancer


@dataclass(frozen=True, slots=True)
class ShortlistFilter:
    """`include` lifts default filters: reasons such as `opposed`, perhaps joined by commas, or `all`.

    `no_record` keeps the drugs of which no form has a signal, trial or approval in the condition. `drug` and `gene`
    pick rows, and change no rank. A blank name filters nothing.
    """

    include: Iterable[str] = ()
    hide_standard_care: bool = False
    no_record: bool = False
    drug: str | None = None
    gene: str | None = None

    def applied(self) -> frozenset[LeftOutReason]:
        """The reasons for which a drug is left out."""
        given = [self.include] if isinstance(self.include, str) else self.include
        names = {name for text in given for name in str(text).lower().replace(",", " ").split()}
        lifted = {choice("include", name, LeftOutReason) for name in sorted(names - {ALL})}
        applied = set() if ALL in names else DEFAULT_FILTERS.keys() - lifted
        if self.no_record:
            applied.add(LeftOutReason.HAS_RECORD)
        if self.hide_standard_care:
            applied.add(LeftOutReason.STANDARD_CARE)
        return frozenset(applied)


class DrugFlags:
    """The filters that each drug fails in one condition. Direction is graph support's own call."""

    def __init__(self, index: HypothesisIndex, condition: Condition) -> None:
        self._index = index
        self._biology = index.biology
        self._condition = condition
        self._directions = index.support.directions(condition.id)
        self._calls = {
            drug_id: call for call, drug_ids in self._directions.of_all_drugs().items() for drug_id in drug_ids
        }
        self._flags: dict[str, tuple[LeftOutReason, ...]] = {}

    def of(self, drug_id: str) -> tuple[LeftOutReason, ...]:
        if drug_id not in self._flags:
            self._flags[drug_id] = tuple(self._failed(drug_id))
        return self._flags[drug_id]

    def direction(self, drug_id: str) -> DirectionCall:
        return self._calls.get(drug_id, DirectionCall.UNKNOWN)

    def _failed(self, drug_id: str) -> Iterator[LeftOutReason]:
        if self._index.max_phase(drug_id) != APPROVED:
            yield LeftOutReason.NOT_APPROVED
        if self.direction(drug_id) is DirectionCall.OPPOSED:
            yield LeftOutReason.OPPOSED
        if self.direction(drug_id) is DirectionCall.MIXED:
            yield LeftOutReason.MIXED
        if self._may_act_either_way(drug_id):
            yield LeftOutReason.MODULATOR
        if self._biology.is_withdrawn(drug_id):
            yield LeftOutReason.WITHDRAWN
        if self._is_cancer_only(drug_id):
            yield LeftOutReason.CANCER_ONLY
        if self._index.records.here(drug_id, self._condition.slug):
            yield LeftOutReason.HAS_RECORD

    def _may_act_either_way(self, drug_id: str) -> bool:
        """A modulator that is approved for the condition has shown which way it acts there."""
        undirected = (key for key in self._index.mechanisms.of_drug[drug_id] if effect_of(key) is TargetEffect.OTHER)
        if not any(self._directions.wanted.on(gene_id) for key in undirected for gene_id in key.genes):
            return False
        benefits = self._index.records.benefits(drug_id, self._condition.slug)
        return not any(record.finding is Finding.APPROVAL for record in benefits)

    def _is_cancer_only(self, drug_id: str) -> bool:
        """Its approvals decide. Where the graph holds none, its ATC codes do, or else its trials.

        A drug with an approval or a signal of its own in any listed condition is never such a drug.
        """
        cancers = self._biology.all_indications.cancers
        stages = self._index.stages_of.get(drug_id, {})
        approved_for = {disease for disease, stage in stages.items() if stage == "approval"}
        codes = self._index.registry[drug_id].atc_codes if drug_id in self._index.registry else ()
        if approved_for:
            only_in_cancer = approved_for <= cancers
        elif codes:
            only_in_cancer = all(code.startswith(_CANCER_ATC_GROUPS) for code in codes)
        else:
            only_in_cancer = bool(stages) and stages.keys() <= cancers
        return only_in_cancer and self._condition.id not in cancers and not self._used_in_our_conditions(drug_id)

    def _used_in_our_conditions(self, drug_id: str) -> bool:
        return any(
            record.finding is Finding.APPROVAL or (record.signal_id and record.named_kind is EntityKind.DRUG)
            for form_id in with_forms(self._biology, [drug_id])
            for records in self._index.records.own(form_id).values()
            for record in records
        )
