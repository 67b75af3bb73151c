"""One snapshot, read into memory and ready to answer. It never changes, so one request sees one graph."""

from collections.abc import Mapping
from functools import cached_property

from adapters.configuration import CONDITIONS, parse_conditions
from domain.biology import Named
from domain.drugs import Drug
from domain.errors import InputError, NotFoundError
from domain.grades import GradedSignal
from domain.resolution import Resolution
from domain.support import DEFAULT_THRESHOLDS, Support, Thresholds
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver
from knowledge_graph.resolution.stored import resolver_of
from knowledge_graph.support.answers import Answers
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.net_effects import NetEffects
from knowledge_graph.support.subgraph import Subgraph, subgraph_of
from stores import snapshots
from stores.biology_reads import read_biology
from stores.evidence_reads import read_evidence
from stores.snapshots import Snapshot


class ServedGraph:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._configuration = snapshot.read(snapshots.CONFIGURATION)
        listed = parse_conditions(self._configuration[CONDITIONS])
        self.biology = read_biology(snapshot, listed)
        evidence = read_evidence(snapshot, listed, snapshot.read(snapshots.RESOLUTIONS))
        self.signals, self.documents = evidence.signals, evidence.documents
        self.conditions = ListedConditions(listed, lambda name: self.resolver.identify_condition(name))
        self.drugs: Mapping[str, Drug] = {drug.id: drug for drug in snapshot.read(snapshots.DRUGS)}
        self.index = SupportIndex(self.biology, NetEffects.of_configuration(self._configuration))
        self._answers = Answers(self.index, self.drugs, lambda found: self.resolver.components(found), snapshot.id)
        aliased = {each.signal.alias.casefold(): each for each in self.signals if each.signal.alias}
        self._signals = aliased | {each.signal.id.casefold(): each for each in self.signals}
        self._default_supports: dict[str, Support] = {}

    @cached_property
    def resolver(self) -> Resolver:
        return resolver_of(self.snapshot, list(self.drugs.values()))

    def warm_up(self) -> None:
        """Build the indexes that the first request would otherwise wait for."""
        self.resolver.drug("no such drug")
        self.resolver.condition("no such condition")
        for condition in self.conditions:
            self.index.reach(condition.id, DEFAULT_THRESHOLDS)

    def signal(self, key: str) -> GradedSignal:
        """By Whel's signalId, its WHEL-C alias, or the id of its node."""
        folded = key.strip().casefold()
        if found := self._signals.get(folded) or self._signals.get(folded.removeprefix("whel.signal:")):
            return found
        raise NotFoundError(f"There is no signal {key[:200]!r}. `whel signals` and GET /v1/signals list them.")

    def support(self, drug: str, condition: str, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Support:
        return self._answers.support(self._resolve(drug), self.conditions.find(condition), thresholds)

    def support_of(self, graded: GradedSignal, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Support:
        if thresholds != DEFAULT_THRESHOLDS:
            return self._answers.support(graded.resolution, graded.condition, thresholds)
        if (support := self._default_supports.get(graded.signal.id)) is None:
            support = self._answers.support(graded.resolution, graded.condition, thresholds)
            self._default_supports[graded.signal.id] = support
        return support

    def subgraph(self, drug: str, condition: str, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Subgraph:
        support = self.support(drug, condition, thresholds)
        drugs = [Named(drug_id, self.drugs[drug_id].name) for drug_id in support.drug.ids]
        return subgraph_of(self.biology, support, self.conditions.find(condition), drugs)

    def _resolve(self, drug: str) -> Resolution:
        if not drug.strip():
            raise InputError("The drug is empty. Give a name or an id, such as metformin or CHEMBL1431.")
        return self.resolver.drug(drug)
