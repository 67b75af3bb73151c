"""Reading a snapshot's drug warnings."""

from collections import defaultdict
from collections.abc import Mapping

from domain.biology import DrugWarning, Named, WarningKind
from domain.graph import Label, Relation
from domain.warning_wording import warning_summary
from stores.provenance_reads import PROVENANCE, SUPPLIED, by_id, provenance_of, supplied_by
from stores.reads import EdgeRead, NodeRead, Row
from stores.snapshots import SnapshotFiles

_CLASSES = NodeRead(Label.WARNING, ("kind", "toxicity_class"))
_REPORTS = EdgeRead(
    Relation.HAS_WARNING,
    (*PROVENANCE, *SUPPLIED, "reported_for", "reported_for_id", "text", "concerns_pregnancy", "countries", "year"),
)
READS = (_CLASSES, _REPORTS)

_KIND_RANK = {kind: rank for rank, kind in enumerate(WarningKind)}


def read_warnings(snapshot: SnapshotFiles, drugs: Mapping[str, Named]) -> dict[str, tuple[DrugWarning, ...]]:
    classes = {row["id"]: row for row in _CLASSES.rows(snapshot)}
    found: defaultdict[str, list[DrugWarning]] = defaultdict(list)
    for row in by_id(_REPORTS.rows(snapshot)):
        found[row["from_id"]].append(_warning(row, classes[row["to_id"]], drugs[row["from_id"]]))
    return {
        drug_id: tuple(sorted(warnings, key=lambda warning: (_KIND_RANK[warning.kind], warning.summary)))
        for drug_id, warnings in found.items()
    }


def sources_of(warnings: Mapping[str, tuple[DrugWarning, ...]]) -> tuple[str, ...]:
    joined = {warning.provenance.source for of_drug in warnings.values() for warning in of_drug}
    return tuple(sorted({source for sources in joined for source in sources.split("; ")}))


def _warning(report: Row, warning_class: Row, drug: Named) -> DrugWarning:
    kind = WarningKind(warning_class["kind"])
    return DrugWarning(
        kind=kind,
        summary=warning_summary(
            kind,
            molecule=report["reported_for"],
            sources=report["source"].split("; "),
            toxicity_class=warning_class["toxicity_class"],
            countries=report["countries"] or (),
            year=report["year"],
            text=report["text"],
        ),
        concerns_pregnancy=report["concerns_pregnancy"],
        drug=drug,
        # A salt or a class that a table names in words has no id of its own.
        reported_for=Named(report["reported_for_id"] or report["reported_for"], report["reported_for"]),
        toxicity_class=warning_class["toxicity_class"],
        text=report["text"],
        provenance=provenance_of(Relation.HAS_WARNING, report),
        supplied=supplied_by(report) if report["supplied"] else None,
    )
