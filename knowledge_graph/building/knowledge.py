"""Knowledge tables on their way into the graph: each statement's names are resolved, and it becomes an edge."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from adapters.contract import UNSTATED_LICENCE, Scope
from adapters.drug_warnings import WarningReport, WarningsAdapter
from adapters.knowledge_tables import KnowledgeTable, Predicate, Statement
from domain.biology import WarningKind
from domain.drugs import Drug, NameKind
from domain.graph import Edge, Origin, Relation, edge
from domain.identifiers import DRUG_PREFIX, fold, parse_drug_id
from domain.resolution import EntityKind, Resolution, ResolutionStatus, ReviewReason
from domain.review_queue import Flag, Topic
from knowledge_graph.building.gene_names import GeneNames
from knowledge_graph.resolution.gate import flag_for
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.resolution.resolver import Resolver

PIPELINE = "knowledge"

_RELATIONS = {
    Predicate.ASSOCIATED_WITH: Relation.ASSOCIATED_WITH,
    Predicate.DRIVES: Relation.DRIVES,
    Predicate.PROTECTS_AGAINST: Relation.PROTECTS_AGAINST,
}
# People write verbs where ChEMBL has action types.
_ACTION_TYPES = {
    "INHIBITS": "INHIBITOR",
    "INHIBITION": "INHIBITOR",
    "BLOCKS": "BLOCKER",
    "ACTIVATES": "ACTIVATOR",
    "ACTIVATION": "ACTIVATOR",
}


@dataclass(frozen=True, slots=True)
class Names:
    """Where each kind of name is looked up."""

    resolver: Resolver
    conditions: ListedConditions
    genes: GeneNames


class _LeftOutError(Exception):
    """A statement cannot become an edge. The arguments are the reason and the name at fault."""


class KnowledgeAdapter(WarningsAdapter):
    """`flags` holds the names in doubt, once `get_edges` has run. Their rows are counted, and stop no build."""

    def __init__(self, table: KnowledgeTable, origin: Origin, names: Names) -> None:
        super().__init__()
        self._table = table
        self._origin = origin
        self._names = names
        self.flags: list[Flag] = []

    @property
    def notes(self) -> list[str]:
        ignored = ", ".join(self._table.ignored_columns)
        return [f"These columns of {self._origin.dataset} were ignored: {ignored}."] if ignored else []

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        for statement in self._table.statements:
            try:
                yield from self.edges_of(statement, scope)
            except _LeftOutError as error:
                reason, name = error.args
                scope.rejections.add(self._origin.dataset, reason, f"{name} (line {statement.line})")

    def edges_of(self, statement: Statement, scope: Scope) -> list[Edge]:
        if statement.predicate is Predicate.HAS_WARNING:
            return self._warnings(statement, scope)
        if statement.predicate is Predicate.TARGETS:
            return self._targets(statement, scope)
        return [self.gene_edge(statement)]

    def gene_edge(self, statement: Statement, **properties: Any) -> Edge:
        gene_id = self._gene(statement.subject)
        condition_id = self._condition(statement.object)
        if statement.predicate is Predicate.ASSOCIATED_WITH:
            properties |= {"score": statement.score}
        else:
            properties |= {"why": statement.detail}
        return self._edge(_RELATIONS[statement.predicate], gene_id, condition_id, statement, **properties)

    def _targets(self, statement: Statement, scope: Scope) -> list[Edge]:
        drug_ids = self._drugs(statement.subject).ids
        gene_id = self._gene(statement.object)
        symbol = scope.genes.symbols[gene_id]
        written = (statement.detail or "").upper().replace("_", " ")
        action_type = _ACTION_TYPES.get(written, written) or None
        properties = {
            "action_type": action_type,
            "mechanism": f"{symbol} {action_type.lower()}" if action_type else None,
            "target_name": symbol,
        }
        return [
            self._edge(Relation.TARGETS, drug_id, gene_id, statement, annotated_on=[drug_id], **properties)
            for drug_id in drug_ids
        ]

    def _warnings(self, statement: Statement, scope: Scope) -> list[Edge]:
        resolution = self._drugs(statement.subject)
        edges = []
        for drug_id in resolution.ids:
            drug = scope.drugs[drug_id]
            is_itself = _names_the_drug_itself(resolution, drug)
            report = WarningReport(
                drug_id=drug_id,
                reported_for=drug.name if is_itself else statement.subject,
                reported_for_id=drug_id if is_itself else None,
                kind=WarningKind(statement.object),
                origin=self._origin_of(statement),
                text=statement.detail,
            )
            edges.append(self.warning_edge(report, *statement.identity, supplied=True, citation=statement.citation))
        return edges

    def _edge(self, relation: Relation, start: str, end: str, statement: Statement, **properties: Any) -> Edge:
        properties |= {"supplied": True, "citation": statement.citation}
        return edge(relation, start, end, self._origin_of(statement), statement.identity, **properties)

    def _origin_of(self, statement: Statement) -> Origin:
        # "; " parts the sources of an edge that has several.
        return self._origin._replace(source=statement.source.replace("; ", ", "))

    def _drugs(self, name: str) -> Resolution:
        """One drug, or the members of a class. What holds for a combination need not hold for each of its drugs."""
        resolution = self._names.resolver.drug(name)
        if resolution.status is ResolutionStatus.NEEDS_REVIEW:
            self.flags.append(flag_for(resolution, Topic.DRUG_NAME, [PIPELINE], ()))
            raise _LeftOutError("drug's name is in doubt", name)
        if resolution.kind not in (EntityKind.DRUG, EntityKind.CLASS):
            raise _LeftOutError("subject is not one drug or class", name)
        return resolution

    def _gene(self, name: str) -> str:
        if gene_id := self._names.genes.find(name):
            return gene_id
        candidates = self._names.genes.candidates(name)
        flag = Flag(
            topic=Topic.GENE_NAME,
            key=fold(name),
            text=name,
            reason=ReviewReason.NO_MATCH,
            detail="This is not the current symbol or the Ensembl id of one gene in the sources.",
            pipelines=(PIPELINE,),
            candidates=candidates,
        )
        self.flags.append(flag)
        raise _LeftOutError("gene's name is in doubt", name)

    def _condition(self, name: str) -> str:
        if condition := self._names.conditions.get(name):
            return condition.id
        resolution = self._names.resolver.condition(name)
        if resolution.status is ResolutionStatus.NEEDS_REVIEW:
            self.flags.append(flag_for(resolution, Topic.CONDITION_NAME, [PIPELINE], ()))
            raise _LeftOutError("condition's name is in doubt", name)
        if any(resolution.ids[:1] == (proxy,) for listed in self._names.conditions for proxy in listed.proxies):
            return resolution.ids[0]
        raise _LeftOutError("condition is not in conditions.yaml", name)


def knowledge_origin(number: int) -> Origin:
    """Of the user's first, second or later table. Each edge names its own row's source in place of this one."""
    dataset = "knowledge" if number == 1 else f"knowledge/{number}"
    return Origin("User's knowledge table", "as supplied", UNSTATED_LICENCE, dataset)


def _names_the_drug_itself(resolution: Resolution, drug: Drug) -> bool:
    """As against one of its salts, one product of it ("oral ketoconazole"), or a class that holds it."""
    if resolution.kind is not EntityKind.DRUG or resolution.qualifiers:
        return False
    if molecule_id := parse_drug_id(resolution.name):
        return molecule_id == drug.id or not molecule_id.startswith(DRUG_PREFIX)
    written = fold(resolution.name)
    is_salt = any(name.kind is NameKind.SALT and fold(name.text) == written for name in drug.names)
    return not (is_salt or resolution.method == "salt" or written.startswith(fold(drug.name) + " "))
