"""Nodes and edges, each with where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from domain.identifiers import content_id

# Every node and edge that we write has this property, which tells it from users' own in a shared Neo4j.
OWNER_PROPERTY = "managed_by"
OWNER = "whel"

DATATYPES = (
    "genetic_association",
    "genetic_literature",
    "somatic_mutation",
    "animal_model",
    "rna_expression",
    "affected_pathway",
    "clinical",
    "literature",
)


class Label(StrEnum):
    """The node types that the code names. schema_config.yaml declares them all, and may declare more."""

    DRUG = "Drug"
    GENE = "Gene"
    CONDITION = "Condition"
    PATHWAY = "Pathway"
    ADVERSE_EVENT = "AdverseEvent"
    SIGNAL = "Signal"
    ARM_READING = "ArmReading"
    CLAIM = "Claim"
    DOCUMENT = "Document"
    TRIAL = "Trial"
    WARNING = "Warning"


class Relation(StrEnum):
    """The edge types that the code names. One that only an adapter writes needs no entry here."""

    TARGETS = "TARGETS"
    ASSOCIATED_WITH = "ASSOCIATED_WITH"
    IN_PATHWAY = "IN_PATHWAY"
    SUBCLASS_OF = "SUBCLASS_OF"
    HAS_PROXY = "HAS_PROXY"
    TREATS = "TREATS"
    STUDIED_FOR = "STUDIED_FOR"
    HAS_ADVERSE_EVENT = "HAS_ADVERSE_EVENT"
    ABOUT_DRUG = "ABOUT_DRUG"
    ABOUT_CONDITION = "ABOUT_CONDITION"
    RESOLVES_LIKE = "RESOLVES_LIKE"
    HAS_READING = "HAS_READING"
    HAS_CLAIM = "HAS_CLAIM"
    RESTS_ON = "RESTS_ON"
    QUOTED_FROM = "QUOTED_FROM"
    CONTRADICTS = "CONTRADICTS"
    HAS_TRIAL = "HAS_TRIAL"
    REPORTS_ON = "REPORTS_ON"
    INTERACTS_WITH = "INTERACTS_WITH"
    BINDS = "BINDS"
    HAS_WARNING = "HAS_WARNING"
    AFFECTS_RISK_OF = "AFFECTS_RISK_OF"
    DRIVES = "DRIVES"
    PROTECTS_AGAINST = "PROTECTS_AGAINST"


class Origin(NamedTuple):
    """One input of a build: `dataset` names it in the manifest."""

    source: str
    version: str
    licence: str
    dataset: str


@lru_cache(maxsize=1024)
def credits_of(origins: tuple[Origin, ...]) -> tuple[str, str, str]:
    """The source, version and licence of a node or edge. Several stand side by side, in the same order in all three."""
    distinct = sorted({(origin.source, origin.version, origin.licence) for origin in origins})
    sources, versions, licences = zip(*distinct, strict=True)
    return "; ".join(sources), "; ".join(versions), "; ".join(licences)


class Node(NamedTuple):
    id: str
    label: str
    properties: dict[str, Any]
    origins: tuple[Origin, ...]


class Edge(NamedTuple):
    id: str
    start: str
    end: str
    relation: str
    properties: dict[str, Any]
    origins: tuple[Origin, ...]


def edge_id(relation: str, start: str, end: str, *distinct_by: str) -> str:
    """An id that depends on the fact alone, so that two sources that state it give the same one."""
    return "WHEL.EDGE:" + content_id(relation, start, end, *distinct_by)


def edge(
    relation: str, start: str, end: str, origin: Origin, distinct_by: Sequence[str] = (), /, **properties: Any
) -> Edge:
    fact_id = edge_id(relation, start, end, *distinct_by)
    return Edge(fact_id, start, end, relation, properties=properties, origins=(origin,))


@dataclass(frozen=True, slots=True)
class TypeSchema:
    """A node or edge type as schema_config.yaml declares it. `start` and `end` are None for a node.

    The last three are Biolink's provenance for an edge type. They are None in a snapshot from before they existed.
    """

    name: str
    biolink: str
    description: str | None
    start: str | None
    end: str | None
    properties: dict[str, str]
    knowledge_level: str | None = None
    agent_type: str | None = None
    primary_knowledge_source: str | None = None


@dataclass(frozen=True, slots=True)
class GraphSchema:
    nodes: tuple[TypeSchema, ...]
    edges: tuple[TypeSchema, ...]
