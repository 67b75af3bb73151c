"""Hands the graph what the features above it supply: outside graphs, and the handlers of review topics.

The features are imported on use, so that a command loads only what it needs.
"""

from functools import partial
from typing import TYPE_CHECKING

from domain.review_queue import Topic
from domain.support import Thresholds
from knowledge_graph.cypher import running
from knowledge_graph.decisions.evidence_handlers import CITATION, MODEL_OUTPUT
from knowledge_graph.decisions.handlers import TopicHandlers
from knowledge_graph.decisions.topics import GRAPH_HANDLERS
from knowledge_graph.service import Service
from knowledge_graph.signals import views

if TYPE_CHECKING:
    from stores.cypher.caches import StoredGraph


def signal_detail(service: Service, key: str, thresholds: Thresholds) -> views.SignalDetail:
    from validation.outside_graphs.report import signal_validation

    return views.signal_detail(service.graph(), key, thresholds, outside_checks=partial(signal_validation, service))


def run_cypher(service: Service, asked: running.CypherRequest) -> running.CypherResult:
    def outside_graph_file(name: str) -> "StoredGraph":
        from validation.outside_graphs.sources import validation_graph_file

        return validation_graph_file(service, name)

    return running.run_cypher(service, asked, outside_graph_file=outside_graph_file)


def topic_handlers() -> TopicHandlers:
    from claim_verdicts.disputes import DisputeHandler
    from systematic_review.extraction.queue_handler import ExtractionHandler

    return {
        **GRAPH_HANDLERS,
        Topic.CITATION: CITATION,
        Topic.MODEL_OUTPUT: MODEL_OUTPUT,
        Topic.CLAIM_VERDICT: DisputeHandler(),
        Topic.EXTRACTION: ExtractionHandler(),
    }
