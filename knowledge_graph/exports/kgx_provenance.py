"""Biolink's knowledge source, knowledge level and agent type for an edge."""

from dataclasses import replace
from functools import cache

from adapters.configuration import SCHEMA
from adapters.graph_schema import parse_schema
from domain.graph import Relation, TypeSchema
from knowledge_graph.editable_files import shipped_text
from knowledge_graph.exports.records import Properties

WHEL_GRAPH = "infores:whel-graph"
NOT_PROVIDED = "not_provided"

# From the most original: Open Targets has its mechanisms from ChEMBL.
_INFORES = {
    "ChEMBL": "infores:chembl",
    "Open Targets": "infores:open-targets",
    "DrugCentral": "infores:drugcentral",
    "Mondo": "infores:mondo",
}


def provenance(kind: TypeSchema, edge: Properties) -> Properties:
    """The schema says what holds for the type. A few edges differ from their type."""
    declared = kind if kind.knowledge_level else _shipped_types().get(kind.name, kind)
    read_from = [infores for name, infores in _INFORES.items() if name in edge["source"].split("; ")]
    if edge.get("supplied") or edge.get("model_labelled"):
        # A knowledge table's own `source` is free text, and stands in whel_source.
        read_from = []
        declared = replace(
            declared,
            primary_knowledge_source=None,
            knowledge_level="prediction" if edge.get("model_labelled") else "knowledge_assertion",
            agent_type="computational_model" if edge.get("model_labelled") else NOT_PROVIDED,
        )
    elif read_from == [_INFORES["DrugCentral"]]:
        declared = replace(declared, primary_knowledge_source=None)
    elif kind.name == Relation.HAS_ADVERSE_EVENT:
        declared = _of_adverse_event(declared, edge)
    sources = filter(None, (declared.primary_knowledge_source, *read_from, WHEL_GRAPH))
    primary, *aggregators = dict.fromkeys(sources)
    return {
        "primary_knowledge_source": primary,
        "aggregator_knowledge_source": aggregators,
        "knowledge_level": declared.knowledge_level or NOT_PROVIDED,
        "agent_type": declared.agent_type or NOT_PROVIDED,
    }


@cache
def _shipped_types() -> dict[str, TypeSchema]:
    """For snapshots from before the schema held provenance."""
    return {kind.name: kind for kind in parse_schema(shipped_text(SCHEMA)).edges}


def _of_adverse_event(declared: TypeSchema, edge: Properties) -> TypeSchema:
    if "llr" in edge:
        return replace(declared, knowledge_level="statistical_association", agent_type="data_analysis_pipeline")
    if "female_report_count" in edge or "report_count" in edge:
        return declared
    return replace(
        declared, knowledge_level=NOT_PROVIDED, agent_type="text_mining_agent", primary_knowledge_source="infores:sider"
    )
