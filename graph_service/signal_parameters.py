"""Declares the fields of `SignalFilter` as parameters, for FastAPI, Typer and MCP, which all read a signature."""

import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from domain.signal_filter import FILTER_PARAMETERS, FilterParameter, SignalFilter

T = TypeVar("T")


def with_signal_filter(
    annotation_of: Callable[[FilterParameter], object], without: Iterable[str] = ()
) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Replace a function's parameter `wanted` by one parameter for each filter."""
    filters = [parameter for name, parameter in FILTER_PARAMETERS.items() if name not in without]
    declared = [
        inspect.Parameter(
            parameter.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation_of(parameter)
        )
        for parameter in filters
    ]

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @functools.wraps(function)
        def call(*positional: Any, **arguments: Any) -> T:
            given = {parameter.name: arguments.pop(parameter.name, None) for parameter in filters}
            return function(*positional, wanted=SignalFilter.of(**given), **arguments)

        own = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "wanted"]
        parameters = sorted([*own, *declared], key=lambda parameter: parameter.kind)
        call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return call

    return decorate


def value_or_list(parameter: FilterParameter) -> Any:
    """The type of a filter in JSON or in a query. Clients of the first release send one value."""
    value: Any = parameter.value_type
    return value | list[value] | None if parameter.repeats else value | None
