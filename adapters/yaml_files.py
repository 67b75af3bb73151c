"""YAML and JSON files that users edit, read into typed models with errors that point at the fault."""

from collections.abc import Hashable
from typing import Any, TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from domain.errors import InputError

T = TypeVar("T")

MAX_CHARACTERS = 2_000_000
_MAX_DEPTH = 20
_PLAINLY = {"model_type": "write it as names with values", "extra_forbidden": "there is no such setting"}
_FAULTS_SHOWN = 5
_BaseLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_BaseLoader):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        """Refuse a repeated key, of which PyYAML would silently keep the last."""
        seen = set()
        for key_node, _ in node.value:
            key = self.construct_object(key_node, deep=True)
            if isinstance(key, Hashable):
                if key in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key!r} appears twice", problem_mark=key_node.start_mark)
                seen.add(key)
        return super().construct_mapping(node, deep)


def parse_yaml(text: str, file_name: str, shape: type[T]) -> T:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{file_name} is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        _check_nesting(text)
        value = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{file_name}{line}: {error.problem}. Mend the YAML; indent with spaces, and quote text that holds ': '."
        ) from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{file_name} is not valid YAML: {error}") from None
    return validated(value, file_name, shape)


def validated(value: object, file_name: str, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        faults = [f"{_place(e['loc'])}: {_PLAINLY.get(e['type'], e['msg'])}" for e in error.errors()[:_FAULTS_SHOWN]]
        more = f" (and {rest} more)" if (rest := error.error_count() - len(faults)) else ""
        raise InputError(f"{file_name} needs mending. {'; '.join(faults)}{more}.") from None


def _place(location: tuple[int | str, ...]) -> str:
    return " > ".join(f"entry {part + 1}" if isinstance(part, int) else part for part in location) or "the whole file"


def _check_nesting(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            problem = f"aliases (*name) and nesting deeper than {_MAX_DEPTH} are not read"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
