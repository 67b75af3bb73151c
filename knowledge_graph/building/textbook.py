"""The shipped knowledge table of textbook directions. Its rows are model-labelled until a curator accepts them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adapters.contract import Scope
from adapters.knowledge_tables import KnowledgeTable, Statement
from adapters.knowledge_textbook import SHIPPED_SOURCE, TEXTBOOK, TEXTBOOK_ORIGIN
from domain.graph import Edge
from domain.identifiers import content_id, fold
from domain.review_queue import Action, Flag, Topic
from knowledge_graph.building.knowledge import KnowledgeAdapter, Names


class TextbookAdapter(KnowledgeAdapter):
    """`decided` holds what curators did with each row, by the key of its review item."""

    def __init__(self, table: KnowledgeTable, names: Names, decided: Mapping[str, Any]) -> None:
        # The file serves every graph, and a graph need not have all its conditions and genes.
        self._unused = [statement for statement in table.statements if _is_out_of_scope(statement, names)]
        used = tuple(statement for statement in table.statements if statement not in self._unused)
        super().__init__(replace(table, statements=used), TEXTBOOK_ORIGIN, names)
        self._decided = decided

    @property
    def notes(self) -> list[str]:
        if not self._unused:
            return super().notes
        lines = ", ".join(str(statement.line) for statement in self._unused)
        return [*super().notes, f"{TEXTBOOK} names a gene or a condition that this graph lacks, on lines {lines}."]

    def edges_of(self, statement: Statement, scope: Scope) -> list[Edge]:
        if statement.source != SHIPPED_SOURCE:
            return [self.gene_edge(statement)]
        flag = self._flag(statement)
        self.flags.append(flag)
        action = self._decided.get(flag.key, {}).get("action")
        if action == Action.REJECT:
            scope.rejections.add(TEXTBOOK, "a curator rejected it", flag.text)
            return []
        return [self.gene_edge(statement, model_labelled=action != Action.ACCEPT)]

    def _flag(self, statement: Statement) -> Flag:
        """The key covers all that the row says, so that an edited row must be accepted again."""
        text = f"{statement.subject} {statement.predicate.replace('_', ' ')} {statement.object}"
        citation = f"Citation: {statement.citation}" if statement.citation else "It has no citation."
        detail = " ".join(filter(None, (statement.detail, citation)))
        return Flag(
            topic=Topic.TEXTBOOK,
            key=f"{fold(text)} {content_id(detail)}",
            text=text,
            reason="model_labelled",
            detail=detail,
            conditions=(self._names.conditions.find(statement.object).slug,),
        )


def _is_out_of_scope(statement: Statement, names: Names) -> bool:
    if statement.source != SHIPPED_SOURCE:
        return False
    return not (names.genes.find(statement.subject) and names.conditions.get(statement.object))
