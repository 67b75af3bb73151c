"""Biolink's knowledge source, knowledge level and agent type for each kind of edge."""

from typing import NamedTuple

from domain.graph import Relation
from knowledge_graph.exports.records import Properties

WHEL_GRAPH = "infores:whel-graph"
NOT_PROVIDED = "not_provided"

# From the most original: Open Targets has its mechanisms from ChEMBL.
_INFORES = {"ChEMBL": "infores:chembl", "Open Targets": "infores:open-targets", "Mondo": "infores:mondo"}


class Knowledge(NamedTuple):
    """`origin` is the primary source, where that is not the one that we read."""

    level: str
    agent: str
    origin: str | None = None


_KNOWLEDGE: dict[str, Knowledge] = {
    Relation.TARGETS: Knowledge("knowledge_assertion", "manual_agent", "infores:chembl"),
    # The score is a weighted sum over evidence, text mining included, and no statistic.
    Relation.ASSOCIATED_WITH: Knowledge("prediction", "computational_model"),
    Relation.IN_PATHWAY: Knowledge("knowledge_assertion", "manual_agent", "infores:reactome"),
    Relation.SUBCLASS_OF: Knowledge("knowledge_assertion", "manual_agent"),
    Relation.HAS_PROXY: Knowledge("knowledge_assertion", "manual_agent"),
    # Indications are partly curated and partly mined, and the sources do not say which.
    Relation.TREATS: Knowledge("knowledge_assertion", NOT_PROVIDED),
    Relation.STUDIED_FOR: Knowledge("knowledge_assertion", NOT_PROVIDED),
}


def provenance(relation: str, edge: Properties) -> Properties:
    if relation == Relation.HAS_ADVERSE_EVENT:
        known = _of_event(edge)
    else:
        known = _KNOWLEDGE.get(relation, Knowledge(NOT_PROVIDED, NOT_PROVIDED))
    read = [infores for name, infores in _INFORES.items() if name in edge["source"].split("; ")]
    primary, *aggregators = dict.fromkeys(filter(None, (known.origin, *read, WHEL_GRAPH)))
    return {
        "primary_knowledge_source": primary,
        "aggregator_knowledge_source": aggregators,
        "knowledge_level": known.level,
        "agent_type": known.agent,
    }


def _of_event(edge: Properties) -> Knowledge:
    if "llr" in edge:
        return Knowledge("statistical_association", "data_analysis_pipeline", "infores:faers")
    if "female_report_count" in edge or "report_count" in edge:
        return Knowledge("observation", "automated_agent", "infores:faers")
    return Knowledge(NOT_PROVIDED, "text_mining_agent", "infores:sider")
