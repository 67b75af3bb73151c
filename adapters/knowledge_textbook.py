"""textbook_knowledge.csv: the shipped knowledge table, which sets directions and nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from adapters.contract import UNSTATED_LICENCE
from adapters.knowledge_tables import KnowledgeTable, Predicate, parse_knowledge
from domain.biology import Biology, Provenance, SuppliedBy, SuppliedDirection
from domain.conditions import Condition
from domain.errors import InputError
from domain.graph import Origin, Relation, edge_id
from domain.identifiers import fold

TEXTBOOK = "textbook_knowledge.csv"
TEXTBOOK_ORIGIN = Origin(TEXTBOOK, "as edited", UNSTATED_LICENCE, TEXTBOOK)
# A row that a user adds under a source of their own is theirs, and not model-labelled.
SHIPPED_SOURCE = "Textbook knowledge"

_RELATIONS = {Predicate.DRIVES: Relation.DRIVES, Predicate.PROTECTS_AGAINST: Relation.PROTECTS_AGAINST}


def parse_textbook(text: str) -> KnowledgeTable:
    table = parse_knowledge(text, TEXTBOOK)
    for statement in table.statements:
        if statement.predicate not in _RELATIONS:
            raise InputError(
                f"{TEXTBOOK}, line {statement.line}: this file only sets directions, by drives or protects_against. "
                f"Put a {statement.predicate} row into a table of your own, and give that to --knowledge."
            )
    return table


def with_textbook(biology: Biology, conditions: Sequence[Condition], text: str) -> Biology:
    """For a snapshot from before this file, which would otherwise offer estrogens for adenomyosis until it is rebuilt.

    The rows are no edges of that snapshot, so Cypher does not see them.
    """
    gene_ids = {gene.name: gene.id for gene in biology.genes.values()}
    condition_ids = {
        fold(name): condition.id
        for condition in conditions
        for name in (condition.slug, condition.name, *condition.aliases)
    }
    directions: defaultdict[str, dict[str, tuple[SuppliedDirection, ...]]] = defaultdict(dict)
    for statement in parse_textbook(text).statements:
        gene_id = gene_ids.get(statement.subject)
        condition_id = condition_ids.get(fold(statement.object))
        if gene_id and condition_id:
            relation = _RELATIONS[statement.predicate]
            fact_id = edge_id(relation, gene_id, condition_id, *statement.identity)
            direction = SuppliedDirection(
                drives=relation is Relation.DRIVES,
                why=statement.detail,
                supplied=SuppliedBy(statement.source, statement.citation, model_labelled=True),
                provenance=Provenance(fact_id, relation, statement.source, "as shipped", UNSTATED_LICENCE),
            )
            directions[condition_id][gene_id] = (direction,)
    return replace(biology, supplied_directions=dict(directions))
