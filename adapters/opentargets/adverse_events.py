"""The BioCypher adapter for the adverse events that Open Targets finds significant in openFDA's reports."""

from collections.abc import Collection, Iterator

from adapters.contract import Adapter, Scope, adverse_event_id
from adapters.opentargets.datasets import Dataset
from domain.graph import Edge, Label, Node, Relation, edge
from domain.identifiers import drug_curie


class AdverseEventsAdapter(Adapter):
    """An event brings no drug into the graph: only those of `drug_ids` are kept."""

    def __init__(self, dataset: Dataset, drug_ids: Collection[str]) -> None:
        self._dataset = dataset
        self._drug_ids = drug_ids
        self._events: dict[str, Node] = {}

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        origin = self._dataset.origin
        for row in self._dataset.rows(["chembl_id", "event"], ["count", "llr", "meddraCode"]):
            drug_id = scope.parent(drug_curie(row["chembl_id"] or ""), origin)
            if not row["event"]:
                scope.rejections.add(origin.dataset, "event is missing", str(row["chembl_id"]))
            elif drug_id and drug_id in self._drug_ids:
                event_id = adverse_event_id(row["event"])
                code = row.get("meddraCode")
                properties = {"name": row["event"].lower(), "meddra_code": code and str(code)}
                self._events.setdefault(event_id, Node(event_id, Label.ADVERSE_EVENT, properties, (origin,)))
                counts = {"report_count": row.get("count"), "llr": row.get("llr")}
                yield edge(Relation.HAS_ADVERSE_EVENT, drug_id, event_id, origin, **counts)

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        return (node for node in self._events.values() if node.id in wanted)
