"""Writing one snapshot's files, in three layers: the sources, the knowledge tables, and the signals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from adapters.configuration import CONDITIONS, parse_conditions
from adapters.contract import Adapter, Scope
from adapters.knowledge_tables import read_knowledge
from adapters.knowledge_textbook import TEXTBOOK, TEXTBOOK_ORIGIN, parse_textbook
from adapters.opentargets.adverse_events import AdverseEventsAdapter
from adapters.whel.adapter import WhelAdapter
from domain.conditions import Condition
from domain.errors import InputError
from domain.grades import GradedSignal
from domain.graph import TypeSchema
from domain.manifest import FORMAT, Input, Manifest, TypeCount
from domain.rejections import Rejections
from domain.resolution import EntityKind
from domain.review_queue import Flag, Topic
from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.building.assembly import Assembly
from knowledge_graph.building.gene_names import GeneNames
from knowledge_graph.building.inputs import describe_files, describe_text
from knowledge_graph.building.knowledge import KnowledgeAdapter, Names, knowledge_origin
from knowledge_graph.building.signals import SignalInput, grade_signals, read_signals, review_flags
from knowledge_graph.building.source_layer import SourceLayer, copy_source_layer, write_source_layer
from knowledge_graph.building.sources import Sources
from knowledge_graph.building.textbook import TextbookAdapter
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver
from knowledge_graph.support.answers import Answers
from stores import snapshots
from stores.biology_reads import read_biology
from stores.snapshots import Snapshot, SnapshotFiles


@dataclass
class SnapshotWriter:
    """`earlier` is a snapshot whose source layer can be copied. `flags` holds what needs review, after `write`."""

    sources: Sources
    configuration: dict[str, str]
    decisions: dict[str, Any]
    progress: Callable[[str], None]
    signal_paths: Sequence[Path] = ()
    knowledge_paths: Sequence[Path] = ()
    all_diseases: bool = False
    earlier: Snapshot | None = None
    flags: list[Flag] = field(default_factory=list, init=False)
    _inputs: list[Input] = field(default_factory=list, init=False)
    _notes: list[str] = field(default_factory=list, init=False)

    def write(self, folder: Path) -> Manifest:
        # Users' own files are checked before the long read of the sources.
        if missing := [path for path in self.signal_paths if not path.exists()]:
            raise InputError(f"There is no {missing[0]}. Give --signals a corpus file, a substrate folder or a table.")
        textbook = parse_textbook(self.configuration[TEXTBOOK])
        tables = [read_knowledge(path) for path in self.knowledge_paths]

        layer, assembly = self._source_layer(folder)
        scope = assembly.registry.scope(self.sources.opentargets.genes, Rejections())
        names = self._names(SnapshotFiles(folder), assembly, scope)

        self.progress("Adding the knowledge tables")
        knowledge: list[KnowledgeAdapter] = [TextbookAdapter(textbook, names, self.decisions.get(Topic.TEXTBOOK, {}))]
        self._inputs.append(describe_text(TEXTBOOK_ORIGIN, self.configuration[TEXTBOOK]))
        for number, (path, table) in enumerate(zip(self.knowledge_paths, tables, strict=True), start=1):
            knowledge.append(KnowledgeAdapter(table, knowledge_origin(number), names))
            self._inputs.append(describe_files(knowledge_origin(number), [path]))
        self._add_layer(knowledge, assembly, scope)
        self.flags += [flag for adapter in knowledge for flag in adapter.flags]

        self.progress("Resolving and grading signals")
        self._add_signals(SnapshotFiles(folder), assembly, scope, names)

        snapshots.CONFIGURATION.write(folder, self.configuration)
        snapshots.DECISIONS.write(folder, self.decisions)
        self.flags = _merged(self.flags)
        return self._manifest(folder, layer, assembly, scope)

    def _source_layer(self, folder: Path) -> tuple[SourceLayer, Assembly]:
        if self.earlier:
            self.progress("The sources have not changed, so their part of the graph is copied")
            return copy_source_layer(folder, self.earlier, self.configuration)
        return write_source_layer(
            folder, self.sources, self.configuration, self.progress, all_diseases=self.all_diseases
        )

    def _names(self, draft: SnapshotFiles, assembly: Assembly, scope: Scope) -> Names:
        conditions = parse_conditions(self.configuration[CONDITIONS])
        resolver = Resolver(
            drugs=list(scope.drugs.values()),
            terms=lambda: draft.read(snapshots.TERMS),
            conditions=conditions,
            files=self.configuration,
            decisions=self.decisions,
        )
        return Names(
            resolver=resolver,
            conditions=ListedConditions(conditions, resolver.identify_condition),
            genes=GeneNames(scope.genes, self.decisions.get(Topic.GENE_NAME, {}), assembly.node_ids),
        )

    def _add_signals(self, draft: SnapshotFiles, assembly: Assembly, scope: Scope, names: Names) -> None:
        """The earlier layers hold all the biology, so each signal's ruling can be put on its node."""
        resolver = names.resolver
        inputs = read_signals(self.signal_paths, names.conditions, scope.rejections)
        graded = grade_signals(inputs, resolver, names.conditions, scope.rejections)
        self.flags += review_flags(inputs, graded, resolver)
        self._inputs += [describe_files(signals.origin, signals.files) for signals in inputs]
        snapshots.RESOLUTIONS.write(draft.folder, {signal.signal.id: signal.resolution for signal in graded})

        biology = read_biology(draft, list(names.conditions))
        answers = Answers.of(biology, scope.drugs, self.configuration, components_of=resolver.components)
        self._notes += (note for condition in names.conditions for note in _condition_notes(condition, answers))

        adapters = [_signals_adapter(signals, graded, resolver, answers) for signals in inputs]
        events = self.sources.opentargets.adverse_events
        if events is None:
            self._add_layer(adapters, assembly, scope)
        else:
            drug_ids = assembly.node_ids.union(*(adapter.drug_ids for adapter in adapters))
            self._add_layer([AdverseEventsAdapter(events, drug_ids), *adapters], assembly, scope)

    def _add_layer(self, adapters: Sequence[Adapter], assembly: Assembly, scope: Scope) -> None:
        assembly.add_layer(adapters, scope)
        self._notes += (note for adapter in adapters for note in adapter.notes)

    def _manifest(self, folder: Path, layer: SourceLayer, assembly: Assembly, scope: Scope) -> Manifest:
        inputs = {entry.dataset: entry for entry in (*layer.inputs, *self._inputs)}

        def counted(kind: TypeSchema) -> TypeCount:
            sources = tuple(inputs[dataset] for dataset in sorted(assembly.tally.datasets[kind.name]))
            return TypeCount(kind.name, assembly.tally.counts[kind.name], sources)

        schema = assembly.writer.schema
        rejected = (*layer.rejected, *scope.rejections.summary())
        return Manifest(
            format=FORMAT,
            inputs=tuple(sorted(inputs.values(), key=lambda entry: (entry.source, entry.release, entry.dataset))),
            settings=layer.settings,
            schema=schema,
            nodes=tuple(map(counted, schema.nodes)),
            edges=tuple(map(counted, schema.edges)),
            rejected=tuple(sorted(rejected, key=lambda entry: (entry.dataset, entry.reason))),
            notes=(*layer.notes, *self._notes),
            files=snapshots.digests(folder),
        )


def _signals_adapter(
    signals: SignalInput, graded: Sequence[GradedSignal], resolver: Resolver, answers: Answers
) -> WhelAdapter:
    def drug_of(name: str) -> str | None:
        resolution = resolver.drug(name)
        return resolution.ids[0] if resolution.kind is EntityKind.DRUG and resolution.ids else None

    signal_ids = {signal.id for signal in signals.evidence.signals}
    own = [signal for signal in graded if signal.signal.id in signal_ids]
    rulings = {
        signal.signal.id: answers.support(signal.resolution, signal.condition, DEFAULT_THRESHOLDS) for signal in own
    }
    return WhelAdapter(evidence=signals.evidence, graded=own, origin=signals.origin, drug_of=drug_of, rulings=rulings)


def _condition_notes(condition: Condition, answers: Answers) -> Iterator[str]:
    """Where the condition itself, and not a drug, is why its answers will be silent."""
    biology = answers.index.biology
    named = f"{condition.slug} ({condition.id})"
    if not biology.associations.get(condition.id) and not biology.supplied_associations.get(condition.id):
        yield f"Open Targets has no association for {named}, so it is always silent."
    elif answers.index.linked_genes(condition.id, DEFAULT_THRESHOLDS).all_below_threshold:
        yield (
            f"Every association of {named} scores under the threshold of {DEFAULT_THRESHOLDS.min_score}, so it is "
            "always silent. Ask with a lower --min-score, or supply its genes with --knowledge."
        )


def _merged(flags: Sequence[Flag]) -> list[Flag]:
    """A name may be in doubt in several inputs, and is one item."""
    merged: dict[str, Flag] = {}
    for flag in flags:
        first = merged.get(flag.id)
        if first is None:
            merged[flag.id] = flag
        else:
            pipelines = tuple(sorted({*first.pipelines, *flag.pipelines}))
            conditions = tuple(sorted({*first.conditions, *flag.conditions}))
            merged[flag.id] = replace(first, pipelines=pipelines, conditions=conditions)
    return list(merged.values())
