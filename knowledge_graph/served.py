"""One snapshot, ready to answer. It never changes, so one request sees one graph.

Each part is read when it is first used, so that a command pays only for what it asks. A server calls `warm_up`.
"""

from collections.abc import Mapping
from functools import cached_property

from adapters.configuration import CONDITIONS, parse_conditions
from domain.biology import Biology, Named
from domain.drugs import Drug
from domain.errors import InputError, NotFoundError
from domain.grades import GradedSignal
from domain.resolution import Resolution
from domain.signals import Document
from domain.support import DEFAULT_THRESHOLDS, Support, Thresholds
from knowledge_graph.editable_files import shipped_text
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver
from knowledge_graph.resolution.stored import resolver_of
from knowledge_graph.support.answers import Answers
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.subgraph import Subgraph, subgraph_of
from stores import snapshots
from stores.biology_reads import read_biology
from stores.evidence_reads import Evidence, read_evidence
from stores.snapshots import Snapshot

_TEXTBOOK = "textbook_knowledge.csv"


class ServedGraph:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._configuration = snapshot.read(snapshots.CONFIGURATION)
        self._listed = parse_conditions(self._configuration[CONDITIONS])
        self.conditions = ListedConditions(self._listed, lambda name: self.resolver.identify_condition(name))
        self._default_supports: dict[str, Support] = {}

    def support(self, drug: str, condition: str, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Support:
        """Whether shared biology links a drug to a condition, both given by any name or id."""
        return self._answers.support(self._resolve(drug), self.conditions.find(condition), thresholds)

    def support_of(self, graded: GradedSignal, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Support:
        """The same, for a signal's drug and condition. Lists ask again and again, so the usual answer is kept."""
        if thresholds != DEFAULT_THRESHOLDS:
            return self._answers.support(graded.resolution, graded.condition, thresholds)
        signal_id = graded.signal.id
        if signal_id not in self._default_supports:
            self._default_supports[signal_id] = self._answers.support(graded.resolution, graded.condition, thresholds)
        return self._default_supports[signal_id]

    def subgraph(self, drug: str, condition: str, thresholds: Thresholds = DEFAULT_THRESHOLDS) -> Subgraph:
        support = self.support(drug, condition, thresholds)
        drugs = [Named(drug_id, self.drugs[drug_id].name) for drug_id in support.drug.ids]
        return subgraph_of(self.biology, support, self.conditions.find(condition), drugs)

    def signal(self, key: str) -> GradedSignal:
        """By Whel's signalId, its WHEL-C alias, or the id of its node."""
        folded = key.strip().casefold()
        found = self._signals_by_key.get(folded) or self._signals_by_key.get(folded.removeprefix("whel.signal:"))
        if found is None:
            message = f"There is no signal {key[:200]!r}. `whel signals` and GET /v1/signals list them."
            raise NotFoundError(message, code="unknown_signal", fields=("id",))
        return found

    def warm_up(self) -> None:
        """Read the parts, and build the indexes, that the first request would otherwise wait for."""
        self.resolver.drug("no such drug")
        self.resolver.condition("no such condition")
        for condition in self.conditions:
            self.index.drug_levels(condition.id, DEFAULT_THRESHOLDS).background_rate(None)
            self.index.directions(condition.id)
        for graded in self.signals[:1]:
            self.support_of(graded)

    @cached_property
    def biology(self) -> Biology:
        biology = read_biology(self.snapshot, self._listed)
        if _TEXTBOOK in self._configuration:
            return biology
        from adapters.knowledge_textbook import with_textbook  # slow to import, and only older snapshots need it

        return with_textbook(biology, self._listed, shipped_text(_TEXTBOOK))

    @cached_property
    def drugs(self) -> Mapping[str, Drug]:
        """The whole registry, which also holds the drugs that have no edge in the graph."""
        return {drug.id: drug for drug in self.snapshot.read(snapshots.DRUGS)}

    @cached_property
    def resolver(self) -> Resolver:
        return resolver_of(self.snapshot, list(self.drugs.values()))

    @property
    def index(self) -> SupportIndex:
        return self._answers.index

    @property
    def signals(self) -> tuple[GradedSignal, ...]:
        return self._evidence.signals

    @property
    def documents(self) -> Mapping[str, Document]:
        return self._evidence.documents

    @cached_property
    def _answers(self) -> Answers:
        return Answers.of(
            biology=self.biology,
            registry=self.drugs,
            configuration=self._configuration,
            components_of=lambda resolution: self.resolver.components(resolution),
            snapshot_id=self.snapshot.id,
        )

    @cached_property
    def _evidence(self) -> Evidence:
        return read_evidence(self.snapshot, self._listed, self.snapshot.read(snapshots.RESOLUTIONS))

    @cached_property
    def _signals_by_key(self) -> dict[str, GradedSignal]:
        by_alias = {graded.signal.alias.casefold(): graded for graded in self.signals if graded.signal.alias}
        by_id = {graded.signal.id.casefold(): graded for graded in self.signals}
        return by_alias | by_id

    def _resolve(self, drug: str) -> Resolution:
        if not drug.strip():
            raise InputError(
                "The drug is empty. Give a name or an id, such as metformin or CHEMBL1431.", fields=("drug",)
            )
        return self.resolver.identify_drug(drug)
