"""The handlers of the topics that a build raises. Features above the graph add theirs."""

from domain.review_queue import Topic
from knowledge_graph.decisions.evidence_handlers import EVIDENCE, TEXTBOOK
from knowledge_graph.decisions.handlers import TopicHandlers
from knowledge_graph.decisions.name_handlers import GeneNameHandler, NameHandler

GRAPH_HANDLERS: TopicHandlers = {
    Topic.DRUG_NAME: NameHandler(),
    Topic.CONDITION_NAME: NameHandler(),
    Topic.GENE_NAME: GeneNameHandler(),
    Topic.EVIDENCE: EVIDENCE,
    Topic.TEXTBOOK: TEXTBOOK,
}
