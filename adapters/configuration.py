"""conditions.yaml, schema_config.yaml and biocypher_config.yaml, checked."""

import re
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from adapters.yaml_files import parse_yaml
from domain.conditions import Condition
from domain.errors import InputError
from domain.graph import OWNER_PROPERTY, GraphSchema, TypeSchema
from domain.identifiers import fold, parse_term_id

CONDITIONS = "conditions.yaml"
SCHEMA = "schema_config.yaml"
BIOCYPHER = "biocypher_config.yaml"

_PROVENANCE = dict.fromkeys(("source", "version", "licence"), "str")
_BIOCYPHER_NEEDS = {
    ("biocypher", "dbms"): "neo4j",
    ("biocypher", "offline"): True,
    ("biocypher", "strict_mode"): True,
    ("biocypher", "head_ontology"): None,
    ("neo4j", "file_format"): "parquet",
}


def _curie(text: str) -> str:
    if curie := parse_term_id(text):
        return curie
    raise ValueError("write an ontology id with its prefix, such as MONDO:0005133")


def _slug(text: str) -> str:
    if re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", text):
        return text
    raise ValueError("use lower-case letters, digits and hyphens, such as hot-flushes")


_Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=300),
    AfterValidator(lambda text: " ".join(text.split())),
]
_Curie = Annotated[str, AfterValidator(_curie)]
_AsList = BeforeValidator(lambda value: [value] if isinstance(value, str) else value or [])
_Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
_TypeName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_ ]*$")]


class _Condition(BaseModel):
    model_config = ConfigDict(extra="forbid")

    slug: Annotated[_Text, AfterValidator(_slug)]
    id: _Curie
    name: _Text | None = None
    aliases: Annotated[tuple[_Text, ...], _AsList] = ()
    xrefs: Annotated[tuple[_Curie, ...], _AsList] = ()
    proxies: Annotated[tuple[_Curie, ...], _AsList] = ()
    symptoms: Annotated[tuple[_Text, ...], _AsList] = ()
    indication_terms: Annotated[tuple[_Curie, ...], _AsList] = ()
    related: Annotated[tuple[_Curie, ...], _AsList] = ()


class _Conditions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    conditions: list[_Condition] = Field(min_length=1)


class _Type(BaseModel):
    represented_as: Literal["node", "edge"]
    biolink: str
    input_label: str
    description: str | None = None
    source: str | None = None
    target: str | None = None
    properties: dict[_Identifier, Literal["str", "int", "float", "bool", "str[]"]]


def parse_conditions(text: str) -> tuple[Condition, ...]:
    entries = parse_yaml(text, CONDITIONS, _Conditions).conditions
    conditions = tuple(
        Condition(**entry.model_dump() | {"name": entry.name or entry.slug.replace("-", " ")}) for entry in entries
    )
    names = Counter(
        name for c in conditions for name in {fold(n) for n in (c.slug, c.id, c.name, *c.aliases, *c.xrefs)}
    )
    if repeated := [name for name, count in names.items() if count > 1]:
        raise InputError(f"{CONDITIONS}: {repeated[0]!r} names more than one condition. Keep it under one.")
    if own := [c.slug for c in conditions if set(c.proxies) & {c.id, *c.xrefs}]:
        raise InputError(f"{CONDITIONS}: {own[0]} lists itself as a proxy. A proxy is a different, related term.")
    return conditions


def parse_schema(text: str) -> GraphSchema:
    entries = parse_yaml(text, SCHEMA, dict[_TypeName, _Type])
    nodes, edges = [], []
    for key, entry in entries.items():
        name, is_node = _stored_name(key), entry.represented_as == "node"
        if entry.input_label != name:
            raise InputError(f"{SCHEMA}: the input_label of {key!r} must be {name}.")
        if missing := {OWNER_PROPERTY, *(["name"] if is_node else [])} - entry.properties.keys():
            raise InputError(f"{SCHEMA}: {key!r} must declare the property {min(missing)}: str.")
        properties = {"id": "str", **entry.properties, **_PROVENANCE}
        if is_node:
            nodes.append(TypeSchema(name, entry.biolink, entry.description, None, None, properties))
        elif entry.source in entries and entry.target in entries:
            ends = _stored_name(entry.source), _stored_name(entry.target)
            edges.append(TypeSchema(name, entry.biolink, entry.description, *ends, properties))
        else:
            raise InputError(f"{SCHEMA}: the source and target of {key!r} must be node types of this file.")
    return GraphSchema(tuple(nodes), tuple(edges))


def parse_biocypher_config(text: str) -> dict[str, dict[str, Any]]:
    config = parse_yaml(text, BIOCYPHER, dict[str, dict[str, Any]])
    for (section, key), needed in _BIOCYPHER_NEEDS.items():
        if config.setdefault(section, {}).setdefault(key, needed) != needed:
            written = "null" if needed is None else str(needed).lower()
            raise InputError(
                f"{BIOCYPHER}: set {section} > {key} to {written}. "
                "A snapshot is Parquet, written in strict mode and without the network."
            )
    return config


def _stored_name(key: str) -> str:
    """The label that BioCypher gives a schema key."""
    return "".join(word[0].upper() + word[1:] for word in key.split())
