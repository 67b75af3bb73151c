"""The first layer of a snapshot: all that follows from the source folder and the conditions.

It is most of a build's work. Signals, knowledge tables and decisions do not change it, so a later build can copy it.
"""

import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from adapters.biocypher_writer import BioCypherWriter
from adapters.configuration import BIOCYPHER, CONDITIONS, SCHEMA, parse_conditions
from adapters.contract import UNSTATED_LICENCE, Adapter, Scope
from domain.biology import Named
from domain.conditions import Condition, Term
from domain.drugs import Drug
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.hierarchy import reachable
from domain.manifest import Input
from domain.rejections import Rejection
from knowledge_graph.building.assembly import Assembly, Tally
from knowledge_graph.building.disease_ids import all_ids, listed_ids
from knowledge_graph.building.forms import FORMS, find_forms, parse_forms
from knowledge_graph.building.indications import Indications
from knowledge_graph.building.inputs import describe_files, describe_text
from knowledge_graph.building.registry import Registry
from knowledge_graph.building.sources import Sources
from stores import snapshots
from stores.reads import EdgeRead, NodeRead
from stores.snapshots import Part, Snapshot, SnapshotFiles

CONFIGURED = Origin(CONDITIONS, "as edited", UNSTATED_LICENCE, CONDITIONS)
# The editable files that shape this layer.
SHAPING_FILES = (BIOCYPHER, CONDITIONS, FORMS, SCHEMA)


@dataclass(frozen=True)
class SourceLayer:
    """What the rest of a build needs to know of this layer. `drug_origins` groups the drugs by their sources."""

    files: list[str]
    inputs: list[Input]
    settings: dict[str, str]
    counts: dict[str, int]
    datasets: dict[str, list[str]]
    rejected: tuple[Rejection, ...]
    notes: list[str]
    drug_origins: list[tuple[tuple[Origin, ...], list[str]]]


_RECORD = Part("source_layer.json.gz", SourceLayer)


@dataclass(frozen=True)
class _ConditionsAdapter(Adapter):
    conditions: Sequence[Condition]

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        for condition in self.conditions:
            for proxy in condition.proxies:
                yield edge(Relation.HAS_PROXY, condition.id, proxy, CONFIGURED)

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for condition in self.conditions:
            yield Node(condition.id, Label.CONDITION, {"name": condition.name, "slug": condition.slug}, (CONFIGURED,))
        for proxy in (proxy for condition in self.conditions for proxy in condition.proxies):
            yield Node(proxy, Label.CONDITION, {"name": proxy}, (CONFIGURED,))


def write_source_layer(
    folder: Path,
    sources: Sources,
    configuration: Mapping[str, str],
    progress: Callable[[str], None],
    *,
    all_diseases: bool,
) -> tuple[SourceLayer, Assembly]:
    conditions = parse_conditions(configuration[CONDITIONS])
    opentargets = sources.opentargets

    progress("Reading drugs and genes")
    registry = sources.registry()
    registry = registry.with_forms(find_forms(registry, parse_forms(configuration[FORMS])))

    progress("Reading Mondo")
    terms = sources.terms()
    listed = listed_ids(conditions, terms, opentargets.diseases)
    associated = opentargets.associations.disease_ids() if all_diseases else ()
    disease_ids = all_ids(listed, associated, terms, opentargets.diseases)
    subtypes = reachable(listed.values(), sources.mondo.children)
    scope = registry.scope(
        opentargets.genes,
        sources.rejections,
        conditions=disease_ids if all_diseases else listed,
        subtypes={other_id: node_id for other_id, node_id in disease_ids.items() if node_id in subtypes},
    )

    progress("Reading indications")
    records = chain(sources.chembl.indications(), opentargets.indications())
    indications = Indications(records, scope, disease_ids=disease_ids, terms=terms, diseases=opentargets.diseases)
    genes = opentargets.associations.best_genes(indications.approved_disease_ids(conditions))
    snapshots.ALL_INDICATIONS.write(folder, indications.everywhere(conditions, genes))
    snapshots.FILED_INDICATIONS.write(folder, indications.filed(conditions))

    progress("Writing the graph through BioCypher")
    assembly = Assembly(BioCypherWriter(folder / snapshots.GRAPH_FOLDER, configuration), registry)
    edges = assembly.add_layer([*sources.adapters, indications, _ConditionsAdapter(conditions)], scope)
    assembly.registry = registry.with_mechanisms(edges, opentargets.genes.symbols)
    snapshots.DRUGS.write(folder, list(assembly.registry.drugs.values()))
    snapshots.FORMS.write(folder, _named_forms(registry.drugs))
    snapshots.TERMS.write(folder, list(terms.values()))

    files = {origin: paths for adapter in sources.adapters for origin, paths in adapter.inputs.items()}
    inputs = [describe_files(origin, paths) for origin, paths in files.items()]
    tally = assembly.tally
    layer = SourceLayer(
        files=sorted(path.relative_to(folder).as_posix() for path in snapshots.data_files(folder)),
        inputs=[*inputs, describe_text(CONFIGURED, configuration[CONDITIONS])],
        settings={"associations": opentargets.associations.kind, "diseases": "all" if all_diseases else "listed"},
        counts=dict(sorted(tally.counts.items())),
        datasets={type_name: sorted(datasets) for type_name, datasets in sorted(tally.datasets.items())},
        rejected=sources.rejections.summary(),
        notes=[*sources.notes, *_unknown_terms(conditions, terms, sources, folder)],
        drug_origins=_grouped(registry.origins),
    )
    _RECORD.write(folder, layer)
    return layer, assembly


def copy_source_layer(
    folder: Path, earlier: Snapshot, configuration: Mapping[str, str]
) -> tuple[SourceLayer, Assembly]:
    """As `write_source_layer`, from a snapshot whose layer was written from the same files."""
    layer = earlier.read(_RECORD)
    (folder / snapshots.GRAPH_FOLDER).mkdir()
    for name in (*layer.files, _RECORD.name):
        shutil.copyfile(earlier.folder / name, folder / name)
    copied = SnapshotFiles(folder)
    registry = Registry(
        drugs={drug.id: drug for drug in copied.read(snapshots.DRUGS)},
        origins={drug_id: origins for origins, drug_ids in layer.drug_origins for drug_id in drug_ids},
    )
    writer = BioCypherWriter(copied.graph_folder, configuration)
    datasets = {type_name: set(names) for type_name, names in layer.datasets.items()}
    return layer, Assembly(
        writer=writer,
        registry=registry,
        tally=Tally(Counter(layer.counts), defaultdict(set, datasets)),
        node_ids={row["id"] for kind in writer.schema.nodes for row in NodeRead(kind.name, ()).rows(copied)},
    )


def _named_forms(drugs: Mapping[str, Drug]) -> dict[str, tuple[Named, ...]]:
    with_forms = (drug for drug in drugs.values() if drug.forms)
    return {drug.id: tuple(Named(form_id, drugs[form_id].name) for form_id in drug.forms) for drug in with_forms}


def _grouped(origins: Mapping[str, tuple[Origin, ...]]) -> list[tuple[tuple[Origin, ...], list[str]]]:
    groups: defaultdict[tuple[Origin, ...], list[str]] = defaultdict(list)
    for drug_id in sorted(origins):
        groups[origins[drug_id]].append(drug_id)
    return sorted(groups.items())


def _unknown_terms(
    conditions: Sequence[Condition], terms: Mapping[str, Term], sources: Sources, folder: Path
) -> Iterator[str]:
    known = {*terms, *(disease_id.upper() for disease_id in sources.opentargets.diseases)}
    associations = EdgeRead(Relation.ASSOCIATED_WITH)
    for condition in conditions:
        for term_id in (condition.id, *condition.proxies):
            if term_id not in known and not any(associations.rows(SnapshotFiles(folder), ending_in=[term_id])):
                yield f"Neither Mondo nor Open Targets knows {term_id}. Check {condition.slug} in conditions.yaml."
