"""conditions.yaml and biocypher_config.yaml, checked."""

import re
from collections import Counter
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from adapters.yaml_files import parse_yaml
from domain.conditions import Condition
from domain.errors import InputError
from domain.identifiers import fold, parse_term_id

CONDITIONS = "conditions.yaml"
SCHEMA = "schema_config.yaml"
BIOCYPHER = "biocypher_config.yaml"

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


def parse_conditions(text: str) -> tuple[Condition, ...]:
    entries = parse_yaml(text, CONDITIONS, _Conditions).conditions
    conditions = tuple(
        Condition(name=entry.name or entry.slug.replace("-", " "), **entry.model_dump(exclude={"name"}))
        for entry in entries
    )
    names: Counter[str] = Counter()
    for condition in conditions:
        spellings = (condition.slug, condition.id, condition.name, *condition.aliases, *condition.xrefs)
        names.update(set(map(fold, spellings)))
    if repeated := [name for name, count in names.items() if count > 1]:
        raise InputError(f"{CONDITIONS}: {repeated[0]!r} names more than one condition. Keep it under one.")
    for condition in conditions:
        if set(condition.proxies) & {condition.id, *condition.xrefs}:
            raise InputError(
                f"{CONDITIONS}: {condition.slug} lists itself as a proxy. A proxy is a different, related term."
            )
    return conditions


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
