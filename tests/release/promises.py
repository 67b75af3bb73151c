"""What a release promises, in one shape for routes, commands and Python, and what a later state breaks of it.

A surface maps each route, command or name to what it `takes` (parameters, each with `required`, `position` and a
JSON `schema`) and what it `gives` (a JSON schema for each kind of answer).
"""

import inspect
import typing
from contextlib import suppress

import typer.main
from pydantic import PydanticUserError, TypeAdapter

import whel
from graph_service.cli.main import app

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_PROTOCOLS = ("__enter__", "__exit__", "__iter__", "__len__")


def routes(document):
    surface = {}
    for path, methods in document["paths"].items():
        for method, spec in methods.items():
            takes = {
                f"{each['in']} {each['name']}": _parameter(_inlined(each["schema"], document), each.get("required"))
                for each in spec.get("parameters", ())
            }
            for media_type, content in (body := spec.get("requestBody", {})).get("content", {}).items():
                takes[media_type] = _parameter(_inlined(content["schema"], document), body.get("required"))
            gives = {
                f"{status} {media_type}": _inlined(content.get("schema", {}), document)
                for status, response in spec["responses"].items()
                for media_type, content in response.get("content", {"": {}}).items()
            }
            surface[f"{method.upper()} {path}"] = {"takes": takes, "gives": gives}
    return surface


def commands(command=None, name="whel"):
    command = command or typer.main.get_command(app)
    takes, position = {}, 0
    for each in command.params:
        schema = _schema(each.type_descriptor.annotation) | {"default": str(each.default)}
        lists = [form for form in _forms(schema) if form.get("type") == "array"]
        if lists and each.param_type_name == "option":  # an option that can be repeated still takes one value
            schema = {"anyOf": [*_forms(schema), lists[0]["items"]], "default": schema["default"]}
        schema |= {key: limit for key, limit in (("minimum", each.min), ("maximum", each.max)) if limit is not None}
        if each.param_type_name == "argument":
            position += 1
            takes[f"argument {position}"] = _parameter(schema, each.required)
        else:
            takes |= {flag: _parameter(schema, each.required) for flag in each.opts[:1]}
            takes |= {flag: _parameter(schema, False) for flag in (*each.opts[1:], *each.secondary_opts)}
    surface = {name: {"takes": takes, "gives": {}}}
    for word, inner in getattr(command, "commands", {}).items():
        surface |= commands(inner, f"{name} {word}")
    return surface


def package():
    surface = {}
    for name in whel.__all__:
        value = getattr(whel, name)
        if not inspect.isclass(value):
            surface[name] = _function(value)
            continue
        surface[name] = _function(value.__init__) if value is whel.Graph else {"takes": {}, "gives": {}}
        surface[name]["gives"] = {"fields": _schema(value, "serialization")}
        if issubclass(value, Exception):
            surface[name]["gives"] = {f"caught as {base.__name__}": {} for base in value.__mro__}
        for member, attribute in vars(value).items():
            if member in _PROTOCOLS or not member.startswith(("_", "model_")):
                surface[f"{name}.{member}"] = _function(attribute) if inspect.isfunction(attribute) else _ATTRIBUTE
    return surface


_ATTRIBUTE = {"takes": {}, "gives": {"attribute": {}}}


def _function(function):
    hints, takes = {}, {}
    with suppress(NameError, TypeError):  # a type that is imported only for the type checker
        hints = typing.get_type_hints(function)
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        has_default = each.default is not each.empty
        schema = _schema(hints.get(each.name, typing.Any)) | ({"default": repr(each.default)} if has_default else {})
        required = not has_default and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        takes[each.name] = _parameter(schema, required, position if each.kind < each.KEYWORD_ONLY else None)
    return {"takes": takes, "gives": {"result": _schema(hints.get("return", typing.Any), "serialization")}}


def _parameter(schema, required, position=None):
    return {"schema": schema, "required": bool(required), "position": position}


def _schema(annotation, mode="validation"):
    try:
        schema = TypeAdapter(annotation).json_schema(mode=mode)
    except PydanticUserError:  # JSON has no word for it
        return {}
    return _inlined(schema, schema)


def _inlined(schema, root, within=()):
    """Without references, whose names are no promise, and without prose."""
    if not isinstance(schema, dict):
        return schema
    plain = {key: value for key, value in schema.items() if key not in ("$defs", "title", "description", "examples")}
    for key in ("items", "additionalProperties"):
        if key in plain:
            plain[key] = _inlined(plain[key], root, within)
    for key in ("anyOf", "oneOf", "prefixItems"):
        if key in plain:
            plain[key] = [_inlined(each, root, within) for each in plain[key]]
    if "properties" in plain:
        plain["properties"] = {name: _inlined(each, root, within) for name, each in plain["properties"].items()}
    if (reference := plain.pop("$ref", None)) and reference not in within:
        target = root
        for step in reference.split("/")[1:]:
            target = target[step]
        return _inlined(target, root, (*within, reference)) | plain
    return plain


def broken(old, new):
    """Each way in which something that worked with the surface `old` would not work with `new`."""
    found = [f"{name} is gone" for name in old if name not in new]
    for name in (name for name in old if name in new):
        was, now = old[name], new[name]
        for kind in ("takes", "gives"):
            found += [f"{name}: {key} is gone" for key in was[kind] if key not in now[kind]]
        for key, parameter in now["takes"].items():
            before = was["takes"].get(key)
            if parameter["required"] and not (before and before["required"]):
                found.append(f"{name}: {key} is now required")
            if before and before["position"] not in (None, parameter["position"]):
                found.append(f"{name}: {key} has moved")
            if before:
                found += _changes(before["schema"], parameter["schema"], f"{name}: {key}", taken=True)
        for key in (key for key in was["gives"] if key in now["gives"]):
            found += _changes(was["gives"][key], now["gives"][key], f"{name}: {key}", taken=False)
    return found


def _forms(schema):
    alternatives = schema.get("anyOf") or schema.get("oneOf")
    shared = {key: schema[key] for key in (*_FLOORS, *_CEILINGS) if key in schema}
    return [form | shared for each in alternatives for form in _forms(each)] if alternatives else [schema]


def _covers(wide, narrow):
    return wide.get("type") in (None, narrow.get("type")) or (wide["type"], narrow.get("type")) == ("number", "integer")


def _changes(old, new, place, *, taken):
    """What is taken may widen. What is given may gain fields and values, but not types: null would surprise."""
    found = []
    if taken and "default" in old and old["default"] != new.get("default"):
        found.append(f"{place} has another default")
    if not taken and not all(any(_covers(was, now) for was in _forms(old)) for now in _forms(new)):
        found.append(f"{place} may now be of another type")
    for was in _forms(old):
        like = [now for now in _forms(new) if _covers(now, was) or (not taken and _covers(was, now))]
        if like:
            found += min((list(_form_changes(was, now, place, taken)) for now in like), key=len)
        elif taken:
            found.append(f"{place} no longer takes {was.get('type', 'everything')}")
    return found


def _values(schema):
    return schema.get("enum", [schema["const"]] if "const" in schema else None)


def _form_changes(old, new, place, taken):
    if _values(new) is not None and (_values(old) or taken):
        yield from (
            f"{place} has lost {value!r}" for value in _values(old) or ["free values"] if value not in _values(new)
        )
    if taken:
        for key, sign in (dict.fromkeys(_FLOORS, 1) | dict.fromkeys(_CEILINGS, -1)).items():
            if key in new and (key not in old or sign * new[key] > sign * old[key]):
                yield f"{place} has a tighter {key}"
        yield from (
            f"{place} has another {key}" for key in ("pattern", "format") if new.get(key, old.get(key)) != old.get(key)
        )
        yield from (
            f"{place}.{key} is now required" for key in new.get("required", ()) if key not in old.get("required", ())
        )
    for name, field in old.get("properties", {}).items():
        if name not in new.get("properties", {}):
            yield f"{place}.{name} is gone"
            continue
        yield from _changes(field, new["properties"][name], f"{place}.{name}", taken=taken)
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from _changes(old[key], new[key], f"{place}[]", taken=taken)
    if len(was := old.get("prefixItems", ())) == len(now := new.get("prefixItems", was)):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from _changes(*pair, f"{place}[{index}]", taken=taken)
