"""The reads that fill the support index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from sys import intern

from domain.biology import LEAD_COUNTS, Association, Biology, Indication, Lead, Named, Pathway, Provenance, Targeting
from domain.conditions import Condition
from domain.graph import DATATYPES, Label, Relation
from domain.identifiers import fold
from stores.reads import EdgeRead, NodeRead
from stores.snapshots import Snapshot
from stores.store import Row

_PROVENANCE = ("id", "source", "version", "licence")

_NAMES = {label: NodeRead(label, ("name",)) for label in (Label.DRUG, Label.GENE, Label.CONDITION, Label.ADVERSE_EVENT)}
_PATHWAYS = NodeRead(Label.PATHWAY, ("name", "gene_count"))
_TARGETS = EdgeRead(Relation.TARGETS, (*_PROVENANCE, "action_type", "mechanism", "target_name", "annotated_on"))
_ASSOCIATIONS = EdgeRead(Relation.ASSOCIATED_WITH, (*_PROVENANCE, "score", *DATATYPES))
_MEMBERSHIPS = EdgeRead(Relation.IN_PATHWAY, _PROVENANCE)
_INDICATIONS = [EdgeRead(relation, (*_PROVENANCE, "stage")) for relation in (Relation.STUDIED_FOR, Relation.TREATS)]
_EVENTS = EdgeRead(Relation.HAS_ADVERSE_EVENT, (*_PROVENANCE, *LEAD_COUNTS))

READS: tuple[NodeRead | EdgeRead, ...] = (
    *_NAMES.values(),
    _PATHWAYS,
    _TARGETS,
    _ASSOCIATIONS,
    _MEMBERSHIPS,
    *_INDICATIONS,
    _EVENTS,
)


def read_biology(snapshot: Snapshot, conditions: Sequence[Condition]) -> Biology:
    """Associations, indications and adverse events are read for the listed conditions and their proxies alone."""
    condition_ids = sorted({term for condition in conditions for term in (condition.id, *condition.proxies)})
    names = {
        label: {row["id"]: Named(row["id"], row["name"]) for row in q.rows(snapshot)} for label, q in _NAMES.items()
    }
    symptoms = {fold(symptom) for condition in conditions for symptom in condition.symptoms}
    events = {key: event for key, event in names[Label.ADVERSE_EVENT].items() if fold(event.name) in symptoms}

    associations: defaultdict[str, dict[str, Association]] = defaultdict(dict)
    for row in _ASSOCIATIONS.rows(snapshot, ending_in=condition_ids):
        datatypes = {name: row[name] for name in DATATYPES if row[name] is not None}
        association = Association(row["score"], datatypes, _provenance(_ASSOCIATIONS, row))
        associations[row["to_id"]][intern(row["from_id"])] = association
    memberships: defaultdict[str, dict[str, Provenance]] = defaultdict(dict)
    for row in _MEMBERSHIPS.rows(snapshot):
        memberships[intern(row["from_id"])][intern(row["to_id"])] = _provenance(_MEMBERSHIPS, row)
    indications: defaultdict[str, dict[str, Indication]] = defaultdict(dict)
    for query in _INDICATIONS:
        for row in query.rows(snapshot, ending_in=condition_ids):
            indications[row["to_id"]][row["from_id"]] = Indication(row["stage"], _provenance(query, row))
    reports: defaultdict[str, list[Lead]] = defaultdict(list)
    for row in _by_id(_EVENTS.rows(snapshot, ending_in=sorted(events))):
        ends = names[Label.DRUG][row["from_id"]], events[row["to_id"]]
        reports[row["from_id"]].append(
            Lead(*ends, **{n: row[n] for n in LEAD_COUNTS}, provenance=_provenance(_EVENTS, row))
        )

    return Biology(
        drugs=names[Label.DRUG],
        genes=names[Label.GENE],
        conditions=names[Label.CONDITION],
        pathways={row["id"]: Pathway(row["id"], row["name"], row["gene_count"]) for row in _PATHWAYS.rows(snapshot)},
        targets=_targets(snapshot),
        associations=dict(associations),
        memberships=dict(memberships),
        indications=dict(indications),
        symptom_reports={drug_id: tuple(leads) for drug_id, leads in reports.items()},
    )


def _targets(snapshot: Snapshot) -> dict[str, tuple[Targeting, ...]]:
    targets: defaultdict[str, list[Targeting]] = defaultdict(list)
    for row in _by_id(_TARGETS.rows(snapshot)):
        texts = (row[name] or None for name in ("action_type", "mechanism", "target_name"))
        action_type, mechanism, target_name = texts
        annotated_on, provenance = tuple(row["annotated_on"] or ()), _provenance(_TARGETS, row)
        targets[row["from_id"]].append(
            Targeting(intern(row["to_id"]), action_type, mechanism, target_name, annotated_on, provenance)
        )
    return {drug_id: tuple(edges) for drug_id, edges in targets.items()}


def _by_id(rows: Iterator[Row]) -> list[Row]:
    """An order that does not depend on how the files were split."""
    return sorted(rows, key=lambda row: row["id"])


def _provenance(query: EdgeRead, row: Row) -> Provenance:
    return Provenance(row["id"], query.type, intern(row["source"]), intern(row["version"]), intern(row["licence"]))
