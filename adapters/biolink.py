"""Checks a schema's terms against the pinned Biolink model, offline. BioCypher runs without Biolink and checks none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from domain.graph import GraphSchema, TypeSchema

TERMS_FILE = Path(__file__).with_name("biolink_terms.json")
# Biolink gives participates_in a domain that leaves out genes, though its own GeneToPathwayAssociation has one there.
_CUSTOMARY_SUBJECTS = {("biolink:Gene", "biolink:participates_in")}


@dataclass(frozen=True, slots=True)
class Biolink:
    """`parents` takes a class to those that it is a kind of, and `predicates` a predicate to its domain and range."""

    version: str
    parents: dict[str, list[str]]
    predicates: dict[str, tuple[str, str]]
    enums: dict[str, list[str]]

    def is_a(self, child: str, ancestor: str) -> bool:
        return child == ancestor or any(self.is_a(parent, ancestor) for parent in self.parents.get(child, ()))


@cache
def pinned_biolink() -> Biolink:
    return TypeAdapter(Biolink).validate_json(TERMS_FILE.read_bytes())


def biolink_problems(schema: GraphSchema) -> list[str]:
    """A sentence for each term that Biolink lacks, or that does not fit the types which it joins."""
    biolink = pinned_biolink()
    class_of = {node.name: node.biolink for node in schema.nodes}
    problems = [
        _unknown(node.name, node.biolink, "class", known=biolink.parents)
        for node in schema.nodes
        if node.biolink not in biolink.parents
    ]
    for edge in schema.edges:
        problems += _edge_problems(edge, class_of)
    return problems


def _edge_problems(edge: TypeSchema, class_of: dict[str, str]) -> Iterator[str]:
    biolink = pinned_biolink()
    if edge.biolink not in biolink.predicates:
        yield _unknown(edge.name, edge.biolink, "predicate", known=biolink.predicates)
    else:
        ends = zip(("source", "target"), (edge.start, edge.end), biolink.predicates[edge.biolink], strict=True)
        for role, node_type, wanted in ends:
            actual = class_of[node_type or ""]
            is_customary = (actual, edge.biolink) in _CUSTOMARY_SUBJECTS and role == "source"
            if actual in biolink.parents and not is_customary and not biolink.is_a(actual, wanted):
                yield f"{edge.name}: the {role} of {edge.biolink} must be a {wanted}, and {node_type} is a {actual}."
    for value, enum, what in (
        (edge.knowledge_level, "KnowledgeLevelEnum", "knowledge level"),
        (edge.agent_type, "AgentTypeEnum", "agent type"),
    ):
        if value and value not in biolink.enums[enum]:
            yield _unknown(edge.name, value, what, known=biolink.enums[enum])


def _unknown(type_name: str, term: str, what: str, *, known: Iterable[str]) -> str:
    hint = "".join(f" Did you mean {near}?" for near in get_close_matches(term, list(known), n=1, cutoff=0.8))
    return f"{type_name}: {term} is no {what} of Biolink {pinned_biolink().version}.{hint}"
