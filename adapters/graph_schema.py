"""schema_config.yaml: a user's file laid over the shipped one, and the result checked."""

from functools import lru_cache
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, StringConstraints

from adapters.configuration import SCHEMA
from adapters.yaml_files import parse_yaml
from domain.errors import InputError
from domain.graph import OWNER_PROPERTY, GraphSchema, TypeSchema

_PROVENANCE = dict.fromkeys(("source", "version", "licence"), "str")

_Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
_TypeName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_ ]*$")]
_Entry = dict[str, Any]


class _Type(BaseModel):
    represented_as: Literal["node", "edge"]
    biolink: str
    input_label: str
    description: str | None = None
    source: str | None = None
    target: str | None = None
    properties: dict[_Identifier, Literal["str", "int", "float", "bool", "str[]"]]
    knowledge_level: str | None = None
    agent_type: str | None = None
    primary_knowledge_source: str | None = None


def overlaid_schema(shipped_text: str, edited_text: str) -> str:
    """The complete schema. A type or a setting that the edited file leaves out is as shipped."""
    if edited_text == shipped_text:
        return shipped_text
    entries = parse_yaml(shipped_text, SCHEMA, dict[str, _Entry])
    edited = parse_yaml(edited_text, SCHEMA, dict[_TypeName, _Entry] | None)  # type: ignore[arg-type]
    for key, entry in (edited or {}).items():
        entries[key] = _overlaid_type(entries[key], entry) if key in entries else entry
    return yaml.safe_dump(entries, sort_keys=False, allow_unicode=True)


def _overlaid_type(shipped: _Entry, edited: _Entry) -> _Entry:
    """A part of an entry adds properties. A whole entry lists them, and so can drop one.

    It still gets the `newer_properties`, which its author may never have seen.
    """
    own = edited.get("properties", {})
    if not isinstance(own, dict):
        return shipped | edited  # checking the result reports it
    is_whole = "input_label" in edited and "properties" in edited
    kept = shipped.get("newer_properties", ()) if is_whole else shipped["properties"]
    properties = {name: kind for name, kind in shipped["properties"].items() if name in kept or name in own}
    return shipped | edited | {"properties": properties | own}


@lru_cache(maxsize=2)
def parse_schema(text: str) -> GraphSchema:
    entries = parse_yaml(text, SCHEMA, dict[_TypeName, _Type])
    nodes = []
    edges = []
    for key, entry in entries.items():
        is_node = entry.represented_as == "node"
        if entry.input_label != _stored_name(key):
            raise InputError(f"{SCHEMA}: the input_label of {key!r} must be {_stored_name(key)}.")
        if missing := {OWNER_PROPERTY, *(["name"] if is_node else [])} - entry.properties.keys():
            raise InputError(f"{SCHEMA}: {key!r} must declare the property {min(missing)}: str.")
        if is_node:
            nodes.append(_type_schema(entry, start=None, end=None))
        elif entry.source in entries and entry.target in entries:
            edges.append(_type_schema(entry, start=_stored_name(entry.source), end=_stored_name(entry.target)))
        else:
            raise InputError(f"{SCHEMA}: the source and target of {key!r} must be node types of this file.")
    return GraphSchema(tuple(nodes), tuple(edges))


def _type_schema(entry: _Type, *, start: str | None, end: str | None) -> TypeSchema:
    return TypeSchema(
        name=entry.input_label,
        biolink=entry.biolink,
        description=entry.description,
        start=start,
        end=end,
        properties={"id": "str", **entry.properties, **_PROVENANCE},
        knowledge_level=entry.knowledge_level,
        agent_type=entry.agent_type,
        primary_knowledge_source=entry.primary_knowledge_source,
    )


def _stored_name(key: str) -> str:
    """The label that BioCypher gives a schema key."""
    return "".join(word[0].upper() + word[1:] for word in key.split())
