"""Properties, keys and labels of nodes, relationships and maps."""

from collections.abc import Mapping

from stores.cypher.dialect import syntax, types
from stores.cypher.dialect.context import Context, Value
from stores.cypher.dialect.types import ENTITIES, Kind
from stores.cypher.spelling import did_you_mean
from stores.cypher.stored_keys import ID, PREFIX, stored_key

HAS_KEYS = frozenset({Kind.MAP, *ENTITIES})
_TIME_FIELDS = {Kind.DATE: ("year", "month", "day"), Kind.DURATION: ("months", "days")}


def fields_of(context: Context, of_type: types.Type) -> Mapping[str, types.Type]:
    stored = types.map_of(context.catalog.properties(of_type.labels))
    return types.union([stored, types.map_of(of_type.fields)]).fields


def property_of(context: Context, subject: Value, key: str, at: int) -> Value:
    for kind, names in _TIME_FIELDS.items():
        if subject.type.kinds == {kind}:
            if key not in names:
                raise context.refuse(
                    at, f"The embedded store has no {key} of {subject.type}", f"Use {', '.join(names)}."
                )
            return Value(f"{subject.text}.{key}", types.INTEGER)
    subject = context.require(subject, HAS_KEYS, at, f".{key[:50]}")
    fields = fields_of(context, subject.type)
    if key not in fields:
        _note_unknown(context, subject.type, key, at)
        return Value("null", types.NULL)
    if key == ID and subject.type.may_be(Kind.RELATIONSHIP):
        # For a relationship that has no id, kglite would give its own number.
        return Value(
            f"properties({subject.text}).{ID}" if _lacks_id(context, subject) else f"{subject.text}.{ID}", fields[key]
        )
    return Value(f"{subject.text}.{stored_key(key)}", fields[key])


def _lacks_id(context: Context, subject: Value) -> bool:
    return not context.catalog.all_have(subject.type.labels, ID)


def _note_unknown(context: Context, of_type: types.Type, key: str, at: int) -> None:
    if not of_type.labels or of_type.may_be(Kind.MAP):
        return
    owner = min(of_type.labels) if len(of_type.labels) == 1 else str(of_type).split(" ", 1)[1]
    message = f"No {owner} has the property {key[:50]}"
    if context.catalog.any_has(key):
        context.warn(at, message)
    else:
        context.unknown_name(at, message, did_you_mean(key, context.catalog.properties(of_type.labels)))


def properties(context: Context, subject: Value) -> Value:
    is_whole = subject.type.has_every_field and subject.type.only(Kind.MAP)
    result = types.map_of(fields_of(context, subject.type), has_every_field=is_whole)
    return Value(subject.text if subject.type.only(Kind.MAP) else f"properties({subject.text})", result)


def by_key(context: Context, subject: Value, key: Value, at: int) -> Value:
    if isinstance(key.constant, str):
        return property_of(context, subject, key.constant, at)
    values = properties(context, subject)
    stored = context.let(key, lambda name: f"CASE WHEN {name} = '{ID}' THEN {name} ELSE '{PREFIX}' + {name} END")
    return Value(f"{values.text}[{stored}]", types.union(values.type.fields.values()))


def keys(context: Context, subject: Value) -> Value:
    key = context.variable(types.STRING).text
    shown = f"CASE WHEN {key} = '{ID}' THEN {key} ELSE substring({key}, {len(PREFIX)}) END"
    return Value(f"[{key} IN keys({subject.text}) | {shown}]", types.list_of(types.STRING))


def map_of(context: Context, entries: Mapping[str, Value], at: int) -> Value:
    result = types.map_of({key: value.type for key, value in entries.items()})
    context.count_step(at, result)
    return Value("{" + _written(context, entries, at) + "}", result)


def _written(context: Context, entries: Mapping[str, Value], at: int) -> str:
    if any("`" in key for key in entries):
        raise context.refuse(at, "The embedded store takes no backtick within a key", "Leave it out.")
    return ", ".join(f"{stored_key(key)}: {value.text}" for key, value in entries.items())


def projection(context: Context, part: syntax.MapProjection, subject: Value, entries: Mapping[str, Value]) -> Value:
    subject = context.require(subject, HAS_KEYS, part.at, "A map projection")
    if not part.all_properties:
        result = map_of(context, entries, part.at)
    elif not entries:
        return properties(context, subject)
    elif subject.type.only(Kind.NODE):
        fields = {**fields_of(context, subject.type), **{key: value.type for key, value in entries.items()}}
        text = f"{subject.text} {{.*, {_written(context, entries, part.at)}}}"
        result = Value(text, types.map_of(fields, has_every_field=False))
    elif subject.type.only(Kind.MAP) and subject.type.has_every_field:
        kept = {key: property_of(context, subject, key, part.at) for key in subject.type.fields}
        result = map_of(context, {**kept, **entries}, part.at)
    else:
        reason = f"The embedded store cannot add keys to .* of {subject.type}"
        raise context.refuse(part.at, reason, "Name each property, or write {properties: properties(x), more: …}.")
    return Value(f"(CASE WHEN {subject.text} IS NULL THEN null ELSE {result.text} END)", result.type)


def matching_labels(context: Context, labels: syntax.Labels, every: types.Type) -> frozenset[str]:
    """Those of `every` that fit. Each node has exactly one label, so an expression comes down to a set."""
    if labels.operator == "name":
        if labels.name not in every.labels:
            what = "relationship type" if every.only(Kind.RELATIONSHIP) else "label"
            suggestion = did_you_mean(labels.name, every.labels)
            context.unknown_name(labels.at, f"The graph has no {what} {labels.name[:50]}", suggestion)
        return every.labels & {labels.name}
    operands = [matching_labels(context, operand, every) for operand in labels.operands]
    if labels.operator == "!":
        return every.labels - operands[0]
    if labels.operator == "|":
        return frozenset().union(*operands)
    return every.labels.intersection(*operands)


def has_labels(context: Context, part: syntax.HasLabels, subject: Value) -> Value:
    catalog = context.catalog
    if subject.type.only(Kind.RELATIONSHIP):
        every = catalog.any_relationship
        label = f"type({subject.text})"
    else:
        every = catalog.any_node
        label = f"head(labels({context.require(subject, {Kind.NODE}, part.at, 'A test of a label').text}))"
    if not subject.type.kinds:
        return Value("null", types.BOOLEAN)
    names = context.parameter(sorted(matching_labels(context, part.labels, every)))
    return Value(f"(CASE WHEN {subject.text} IS NULL THEN null ELSE {label} IN {names} END)", types.BOOLEAN)
