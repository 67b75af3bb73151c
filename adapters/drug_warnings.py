"""What every source of drug warnings shares: a Warning node for each kind and class, and an edge for each report."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from adapters.contract import Adapter, Scope
from domain.biology import WarningKind
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.identifiers import content_id, fold, local_id

# ChEMBL's warning types, which Open Targets repeats.
_KINDS = {"withdrawn": WarningKind.WITHDRAWN, "black box warning": WarningKind.BOXED_WARNING}
# Word stems by which a warning's class or text speaks of harm to a pregnancy.
_PREGNANCY = re.compile(r"terato|pregnan|embryo|\bfo?et(al|us|o)|birth defect|congenital|phocomelia|miscarriage")


@dataclass(frozen=True, slots=True)
class WarningReport:
    """`reported_for` is the name that the source gives. Its id is that of the drug or a salt, where it is known."""

    drug_id: str
    reported_for: str
    reported_for_id: str | None
    kind: WarningKind
    origin: Origin
    toxicity_class: str | None = None
    text: str | None = None
    countries: tuple[str, ...] = ()
    year: int | None = None


class WarningsAdapter(Adapter):
    """A subclass makes its edges with `warning_edge`, and their Warning nodes follow."""

    def __init__(self) -> None:
        self._warning_nodes: list[Node] = []

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        return iter(self._warning_nodes)

    def warning_edge(self, report: WarningReport, *distinct_by: str, **properties: Any) -> Edge:
        toxicity_class = fold(report.toxicity_class or "") or None
        name = ": ".join(filter(None, (report.kind.replace("_", " "), toxicity_class)))
        node_id = "WHEL.WARNING:" + content_id(name)
        described = {"name": name, "kind": report.kind, "toxicity_class": toxicity_class}
        self._warning_nodes.append(Node(node_id, Label.WARNING, described, (report.origin,)))
        text = fold(report.text or "")
        return edge(
            Relation.HAS_WARNING,
            report.drug_id,
            node_id,
            report.origin,
            (report.reported_for_id or fold(report.reported_for), text, *distinct_by),
            reported_for=report.reported_for,
            reported_for_id=report.reported_for_id,
            text=report.text,
            concerns_pregnancy=bool(_PREGNANCY.search(f"{name} {text}")),
            countries=list(report.countries) or None,
            year=report.year,
            **properties,
        )

    def chembl_edges(
        self,
        scope: Scope,
        origin: Origin,
        molecule_id: str,
        warning_type: str | None,
        *,
        toxicity_class: str | None = None,
        text: str | None = None,
        countries: str | None = None,
        year: int | None = None,
    ) -> Iterator[Edge]:
        """The edge for one of ChEMBL's warnings, unless its molecule is unknown. ChEMBL joins countries by `;`."""
        drug_id = scope.parent(molecule_id, origin)
        if drug_id is None:
            return
        report = WarningReport(
            drug_id=drug_id,
            reported_for=scope.molecule_names.get(molecule_id) or local_id(molecule_id),
            reported_for_id=molecule_id,
            kind=_KINDS.get(fold(warning_type or ""), WarningKind.OTHER),
            origin=origin,
            toxicity_class=toxicity_class,
            text=text or None,
            countries=tuple(sorted(filter(None, map(str.strip, (countries or "").split(";"))))),
            year=year,
        )
        yield self.warning_edge(report)
