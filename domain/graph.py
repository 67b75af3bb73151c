"""Nodes and edges, each with where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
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


class Node(NamedTuple):
    id: str
    label: Label
    properties: dict[str, Any]
    origins: tuple[Origin, ...]


class Edge(NamedTuple):
    id: str
    start: str
    end: str
    relation: Relation
    properties: dict[str, Any]
    origins: tuple[Origin, ...]


def edge_id(relation: Relation, start: str, end: str, *distinct_by: str) -> str:
    """An id that depends on the fact alone, so that two sources that state it give the same one."""
    return "WHEL.EDGE:" + content_id(relation, start, end, *distinct_by)


def edge(
    relation: Relation, start: str, end: str, origin: Origin, distinct_by: Sequence[str] = (), /, **properties: Any
) -> Edge:
    return Edge(edge_id(relation, start, end, *distinct_by), start, end, relation, properties, (origin,))


@dataclass(frozen=True, slots=True)
class TypeSchema:
    """A node or edge type as schema_config.yaml declares it. `start` and `end` are None for a node."""

    name: str
    biolink: str
    description: str | None
    start: str | None
    end: str | None
    properties: dict[str, str]


@dataclass(frozen=True, slots=True)
class GraphSchema:
    nodes: tuple[TypeSchema, ...]
    edges: tuple[TypeSchema, ...]
