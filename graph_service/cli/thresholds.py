"""The options of the support rule, which several commands share."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer


def _option(name: str, kind: type, text: str) -> inspect.Parameter:
    annotation = Annotated[kind | None, typer.Option(help=text)]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


_OPTIONS = (
    _option("min_score", float, "The least association of a target with the condition (0.1)."),
    _option("pathway_min_score", float, "The least association of a gene that shares a pathway (0.3)."),
    _option("max_pathway_size", int, "The most genes that a shared pathway may have (25)."),
    _option("levels", str, "One or more of target, interaction and pathway (target,pathway)."),
    _option("max_paths", int, "How many paths to list (100). It never changes a tag."),
    _option("interaction_min_score", float, "The least association of a gene that interacts with a target (0.3)."),
    _option("max_partners", int, "The most interaction partners that either of the two genes may have (50)."),
)


def with_thresholds(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options, and pass them to it as its first argument."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        from domain.support import Thresholds, parse_levels

        options = {option.name: arguments.pop(option.name) for option in _OPTIONS}
        given = {name: value for name, value in options.items() if value is not None}
        if "levels" in given:
            given["levels"] = parse_levels(given["levels"])
        command(Thresholds(**given), **arguments)

    parameters = [*list(inspect.signature(command).parameters.values())[1:], *_OPTIONS]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
