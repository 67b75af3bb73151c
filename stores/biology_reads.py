"""Reading a snapshot's biology: the facts that support, direction and hypotheses are decided on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from sys import intern
from typing import TypeVar

from domain.biology import (
    LEAD_COUNTS,
    AllIndications,
    Association,
    Binding,
    Biology,
    FiledIndication,
    FiledUnder,
    GeneticDirection,
    Indication,
    Lead,
    Named,
    Pathway,
    Provenance,
    SuppliedAssociation,
    SuppliedDirection,
    Targeting,
    Targets,
)
from domain.cancers import cancers_among
from domain.conditions import Condition
from domain.graph import DATATYPES, Label, Relation
from domain.hierarchy import children_of, reachable
from domain.identifiers import fold
from stores import interaction_reads, snapshots, warning_reads
from stores.lazy_mapping import LazyMapping
from stores.provenance_reads import PROVENANCE, SUPPLIED, by_id, provenance_of, supplied_by
from stores.reads import EdgeRead, NodeRead, Row
from stores.snapshots import SnapshotFiles

T = TypeVar("T")
Names = Mapping[str, Named]

_NAMES = {label: NodeRead(label, ("name",)) for label in (Label.DRUG, Label.GENE, Label.CONDITION, Label.ADVERSE_EVENT)}
_PATHWAYS = NodeRead(Label.PATHWAY, ("name", "gene_count"))
_TARGETS = EdgeRead(
    Relation.TARGETS, (*PROVENANCE, *SUPPLIED, "action_type", "mechanism", "target_name", "annotated_on")
)
_ASSOCIATIONS = EdgeRead(Relation.ASSOCIATED_WITH, (*PROVENANCE, *SUPPLIED, "score", *DATATYPES))
_MEMBERSHIPS = EdgeRead(Relation.IN_PATHWAY, PROVENANCE)
_INDICATIONS = [EdgeRead(relation, (*PROVENANCE, "stage")) for relation in (Relation.STUDIED_FOR, Relation.TREATS)]
_EVENTS = EdgeRead(Relation.HAS_ADVERSE_EVENT, (*PROVENANCE, *LEAD_COUNTS))
_BINDINGS = EdgeRead(Relation.BINDS, (*PROVENANCE, "affinity", "measure", "action_type"))
_DIRECTIONS = [
    EdgeRead(relation, (*PROVENANCE, *SUPPLIED, "why", "model_labelled"))
    for relation in (Relation.DRIVES, Relation.PROTECTS_AGAINST)
]
_GENETICS = EdgeRead(
    Relation.AFFECTS_RISK_OF,
    (*PROVENANCE, "direction_on_target", "direction_on_trait", "datasource", "evidence_count", "score"),
)

# An edited schema must keep what these read.
READS: tuple[NodeRead | EdgeRead, ...] = (
    *_NAMES.values(),
    _PATHWAYS,
    _TARGETS,
    _ASSOCIATIONS,
    _MEMBERSHIPS,
    *_INDICATIONS,
    _EVENTS,
    _BINDINGS,
    *_DIRECTIONS,
    _GENETICS,
    *warning_reads.READS,
    *interaction_reads.READS,
)


def read_biology(snapshot: SnapshotFiles, conditions: Sequence[Condition]) -> Biology:
    """What concerns a condition is read for the listed conditions and their proxies alone."""
    condition_ids = sorted({term_id for condition in conditions for term_id in (condition.id, *condition.proxies)})
    drugs = _names(snapshot, Label.DRUG)
    genes = _names(snapshot, Label.GENE)
    terms = _names(snapshot, Label.CONDITION)
    association_rows = list(_ASSOCIATIONS.rows(snapshot, ending_in=condition_ids))
    indications = _indications(snapshot, condition_ids)
    warnings = warning_reads.read_warnings(snapshot, drugs)
    return Biology(
        drugs=drugs,
        genes=genes,
        conditions=terms,
        pathways=LazyMapping(partial(_pathways, snapshot)),
        targets=_targets(snapshot),
        associations=_associations(row for row in association_rows if not row["supplied"]),
        memberships=LazyMapping(partial(_memberships, snapshot)),
        indications=indications,
        symptom_reports=_symptom_reports(snapshot, conditions, drugs),
        filed_indications=_filed_indications(snapshot, indications, terms),
        supplied_associations=_by_end((row for row in association_rows if row["supplied"]), _supplied_association),
        supplied_directions=_supplied_directions(snapshot, condition_ids),
        genetic_directions=_genetic_directions(snapshot, condition_ids, terms),
        forms=snapshot.read(snapshots.FORMS) if snapshot.has(snapshots.FORMS) else {},
        bindings=LazyMapping(partial(_bindings, snapshot, genes)),
        warnings=warnings,
        warning_sources=warning_reads.sources_of(warnings),
        read_interactions=cache(partial(interaction_reads.read_interactions, snapshot)),
        read_all_indications=cache(partial(_all_indications, snapshot)),
    )


def _names(snapshot: SnapshotFiles, label: Label) -> dict[str, Named]:
    return {row["id"]: Named(row["id"], row["name"]) for row in _NAMES[label].rows(snapshot)}


def _pathways(snapshot: SnapshotFiles) -> dict[str, Pathway]:
    return {row["id"]: Pathway(row["id"], row["name"], row["gene_count"]) for row in _PATHWAYS.rows(snapshot)}


def _by_start(rows: Iterable[Row], convert: Callable[[Row], T]) -> dict[str, tuple[T, ...]]:
    found: defaultdict[str, list[T]] = defaultdict(list)
    for row in by_id(rows):
        found[row["from_id"]].append(convert(row))
    return {start: tuple(values) for start, values in found.items()}


def _by_end(rows: Iterable[Row], convert: Callable[[Row], T]) -> dict[str, dict[str, tuple[T, ...]]]:
    """By the edge's end, and then by its start."""
    found: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        found[row["to_id"]].append(row)
    return {end: _by_start(rows_of_end, convert) for end, rows_of_end in found.items()}


def _targets(snapshot: SnapshotFiles) -> Targets:
    columns = _TARGETS.columns(snapshot)
    edge_ids = columns["id"]
    positions: defaultdict[str, list[int]] = defaultdict(list)
    gene_ids: defaultdict[str, list[str]] = defaultdict(list)
    for position in sorted(range(len(edge_ids)), key=edge_ids.__getitem__):
        drug_id = columns["from_id"][position]
        positions[drug_id].append(position)
        gene_ids[drug_id].append(columns["to_id"][position])

    def read(drug_id: str) -> tuple[Targeting, ...]:
        rows = ({name: values[position] for name, values in columns.items()} for position in positions[drug_id])
        return tuple(map(_targeting, rows))

    return Targets(dict(gene_ids), read)


def _targeting(row: Row) -> Targeting:
    return Targeting(
        gene_id=intern(row["to_id"]),
        action_type=row["action_type"] or None,
        mechanism=row["mechanism"] or None,
        target_name=row["target_name"] or None,
        annotated_on=tuple(row["annotated_on"] or ()),
        provenance=provenance_of(Relation.TARGETS, row),
        supplied=supplied_by(row) if row["supplied"] else None,
    )


def _associations(rows: Iterable[Row]) -> dict[str, dict[str, Association]]:
    associations: defaultdict[str, dict[str, Association]] = defaultdict(dict)
    for row in rows:
        associations[row["to_id"]][intern(row["from_id"])] = Association(
            score=row["score"],
            datatypes={name: row[name] for name in DATATYPES if row[name] is not None},
            provenance=provenance_of(Relation.ASSOCIATED_WITH, row),
        )
    return dict(associations)


def _supplied_association(row: Row) -> SuppliedAssociation:
    return SuppliedAssociation(row["score"], supplied_by(row), provenance_of(Relation.ASSOCIATED_WITH, row))


def _memberships(snapshot: SnapshotFiles) -> dict[str, dict[str, Provenance]]:
    memberships: defaultdict[str, dict[str, Provenance]] = defaultdict(dict)
    for row in _MEMBERSHIPS.rows(snapshot):
        memberships[intern(row["from_id"])][intern(row["to_id"])] = provenance_of(Relation.IN_PATHWAY, row)
    return dict(memberships)


def _indications(snapshot: SnapshotFiles, condition_ids: Sequence[str]) -> dict[str, dict[str, Indication]]:
    indications: defaultdict[str, dict[str, Indication]] = defaultdict(dict)
    for read in _INDICATIONS:
        for row in read.rows(snapshot, ending_in=condition_ids):
            indications[row["to_id"]][row["from_id"]] = Indication(row["stage"], provenance_of(read.type, row))
    return dict(indications)


def _filed_indications(
    snapshot: SnapshotFiles, own: Mapping[str, Mapping[str, Indication]], terms: Names
) -> dict[str, dict[str, tuple[FiledIndication, ...]]]:
    """A snapshot from before subtypes were kept has only those under the condition itself."""
    if snapshot.has(snapshots.FILED_INDICATIONS):
        return snapshot.read(snapshots.FILED_INDICATIONS)
    return {
        condition_id: {
            drug_id: (
                FiledIndication(indication.stage, terms[condition_id], FiledUnder.CONDITION, indication.provenance),
            )
            for drug_id, indication in drugs.items()
        }
        for condition_id, drugs in own.items()
    }


def _all_indications(snapshot: SnapshotFiles) -> AllIndications:
    if not snapshot.has(snapshots.ALL_INDICATIONS):
        return AllIndications()
    stored = snapshot.read(snapshots.ALL_INDICATIONS)
    return replace(stored, cancers=cancers_among(stored.parents, stored.names))


def _symptom_reports(
    snapshot: SnapshotFiles, conditions: Sequence[Condition], drugs: Names
) -> dict[str, tuple[Lead, ...]]:
    symptoms = {fold(symptom) for condition in conditions for symptom in condition.symptoms}
    events = {
        key: event for key, event in _names(snapshot, Label.ADVERSE_EVENT).items() if fold(event.name) in symptoms
    }

    def lead(row: Row) -> Lead:
        counts = {name: row[name] for name in LEAD_COUNTS}
        provenance = provenance_of(Relation.HAS_ADVERSE_EVENT, row)
        return Lead(drug=drugs[row["from_id"]], event=events[row["to_id"]], provenance=provenance, **counts)

    return _by_start(_EVENTS.rows(snapshot, ending_in=sorted(events)), lead)


def _bindings(snapshot: SnapshotFiles, genes: Names) -> dict[str, tuple[Binding, ...]]:
    """Each drug's tightest first."""

    def binding(row: Row) -> Binding:
        return Binding(
            gene=genes[row["to_id"]],
            affinity=row["affinity"],
            measure=row["measure"],
            action_type=row["action_type"],
            provenance=provenance_of(Relation.BINDS, row),
        )

    found = _by_start(_BINDINGS.rows(snapshot), binding)
    return {drug_id: tuple(sorted(leads, key=lambda lead: -lead.affinity)) for drug_id, leads in found.items()}


def _supplied_directions(
    snapshot: SnapshotFiles, condition_ids: Sequence[str]
) -> dict[str, dict[str, tuple[SuppliedDirection, ...]]]:
    def direction(row: Row) -> SuppliedDirection:
        return SuppliedDirection(
            drives=row["type"] == Relation.DRIVES,
            why=row["why"],
            supplied=supplied_by(row),
            provenance=provenance_of(row["type"], row),
        )

    rows = (row | {"type": read.type} for read in _DIRECTIONS for row in read.rows(snapshot, ending_in=condition_ids))
    return _by_end(rows, direction)


def _genetic_directions(
    snapshot: SnapshotFiles, condition_ids: Sequence[str], terms: Names
) -> dict[str, dict[str, tuple[GeneticDirection, ...]]]:
    """A condition's own, with those of its subtypes."""

    def direction(row: Row) -> GeneticDirection:
        return GeneticDirection(
            loss_of_function=row["direction_on_target"] == "loss_of_function",
            raises_risk=row["direction_on_trait"] == "risk",
            datasource=row["datasource"],
            evidence_count=row["evidence_count"],
            score=row["score"],
            term=terms[row["to_id"]],
            provenance=provenance_of(Relation.AFFECTS_RISK_OF, row),
        )

    if not _GENETICS.exists_in(snapshot):
        return {}
    parents = _by_start(EdgeRead(Relation.SUBCLASS_OF, ("id",)).rows(snapshot), lambda row: row["to_id"])
    children = children_of(parents)
    rows_of: defaultdict[str, list[Row]] = defaultdict(list)
    for row in _GENETICS.rows(snapshot, ending_in=sorted(reachable(condition_ids, children))):
        rows_of[row["to_id"]].append(row)
    found = {}
    for condition_id in condition_ids:
        rows = [row for term_id in reachable([condition_id], children) for row in rows_of[term_id]]
        if rows:
            found[condition_id] = _by_start(rows, direction)
    return found
