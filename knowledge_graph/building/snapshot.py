"""Writing one snapshot's files."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from adapters.biocypher_writer import write_graph
from adapters.configuration import BIOCYPHER, CONDITIONS, SCHEMA, parse_biocypher_config, parse_conditions, parse_schema
from adapters.whel.adapter import WhelAdapter
from domain.errors import InputError
from domain.grades import GradedSignal
from domain.graph import Origin, TypeSchema
from domain.manifest import FORMAT, Input, Manifest, TypeCount
from domain.rejections import Rejections
from domain.resolution import EntityKind
from domain.review_queue import Flag
from knowledge_graph.building.assembly import CONFIGURED, Assembly
from knowledge_graph.building.fetch.coverage import require_fetched
from knowledge_graph.building.signals import SignalInput, grade_signals, read_signals, review_flags
from knowledge_graph.building.sources import open_sources
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver
from stores import snapshots
from stores.files import file_sha256
from stores.parquet import apply_declared_types


@dataclass
class SnapshotWriter:
    """`flags` holds what needs review, once `write` has run."""

    source_folder: Path
    signal_paths: Sequence[Path]
    configuration: dict[str, str]
    decisions: dict[str, Any]
    progress: Callable[[str], None]
    all_diseases: bool = False
    flags: list[Flag] = field(default_factory=list)

    def write(self, folder: Path) -> Manifest:
        conditions = parse_conditions(self.configuration[CONDITIONS])
        schema = parse_schema(self.configuration[SCHEMA])
        parse_biocypher_config(self.configuration[BIOCYPHER])
        if missing := [path for path in self.signal_paths if not path.exists()]:
            raise InputError(f"There is no {missing[0]}. Give --signals a corpus file, a substrate folder or a table.")
        rejections = Rejections()
        sources = open_sources(self.source_folder, rejections)
        require_fetched(self.source_folder, conditions, self.all_diseases)

        self.progress("Reading drugs and genes")
        registry = sources.registry()
        self.progress("Reading Mondo")
        terms = sources.terms()
        drugs = list(registry.drugs.values())
        resolver = Resolver(drugs, list(terms.values()), conditions, self.configuration, self.decisions)

        self.progress("Resolving and grading signals")
        listed = ListedConditions(conditions, resolver.condition)
        inputs = read_signals(self.signal_paths, listed, rejections)
        graded = grade_signals(inputs, resolver, listed, rejections)
        self.flags = list(review_flags(inputs, graded, resolver))

        self.progress("Scanning associations")
        adapters = [_adapter(each, graded, resolver, rejections) for each in inputs]
        assembly = Assembly(sources, registry, terms, conditions, adapters, rejections, self.all_diseases)

        self.progress("Writing the graph through BioCypher")
        graph_folder = folder / snapshots.GRAPH_FOLDER
        nodes = list(assembly.nodes())
        write_graph(graph_folder, self.configuration[SCHEMA], self.configuration[BIOCYPHER], nodes, assembly.edges())
        apply_declared_types(graph_folder, schema)
        snapshots.DRUGS.write(folder, drugs)
        snapshots.TERMS.write(folder, list(terms.values()))
        snapshots.CONFIGURATION.write(folder, self.configuration)
        snapshots.DECISIONS.write(folder, self.decisions)
        snapshots.RESOLUTIONS.write(folder, {each.signal.id: each.resolution for each in graded})

        files = sources.opentargets.inputs | sources.chembl.inputs | sources.mondo.inputs
        described = self._describe(files | {each.origin: each.files for each in inputs})
        return Manifest(
            format=FORMAT,
            inputs=tuple(described.values()),
            settings={
                "associations": sources.opentargets.associations.kind,
                "diseases": "all" if self.all_diseases else "listed",
            },
            schema=schema,
            nodes=tuple(_type_count(kind, assembly, described) for kind in schema.nodes),
            edges=tuple(_type_count(kind, assembly, described) for kind in schema.edges),
            rejected=rejections.summary(),
            notes=(*sources.opentargets.notes, *sources.chembl.notes, *assembly.notes()),
            files=snapshots.digests(folder),
        )

    def _describe(self, files: Mapping[Origin, Collection[Path]]) -> dict[str, Input]:
        digests = {origin: sorted(map(file_sha256, paths)) for origin, paths in files.items()}
        digests[CONFIGURED] = [_text_sha256(self.configuration[CONDITIONS])]
        return {
            origin.dataset: Input(
                origin.dataset,
                origin.source,
                origin.version,
                origin.licence,
                parts[0] if len(parts) == 1 else _text_sha256("".join(f"{part}\n" for part in parts)),
                len(parts),
            )
            for origin, parts in sorted(digests.items())
        }


def _adapter(
    each: SignalInput, graded: Sequence[GradedSignal], resolver: Resolver, rejections: Rejections
) -> WhelAdapter:
    def drug_of(name: str) -> str | None:
        resolution = resolver.drug(name)
        return resolution.ids[0] if resolution.kind is EntityKind.DRUG and resolution.ids else None

    own = {signal.id for signal in each.evidence.signals}
    return WhelAdapter(each.evidence, [g for g in graded if g.signal.id in own], each.origin, drug_of, rejections)


def _type_count(kind: TypeSchema, assembly: Assembly, inputs: Mapping[str, Input]) -> TypeCount:
    datasets = sorted({origin.dataset for origins in assembly.origins[kind.name] for origin in origins})
    return TypeCount(kind.name, assembly.counts[kind.name], tuple(inputs[dataset] for dataset in datasets))


def _text_sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
