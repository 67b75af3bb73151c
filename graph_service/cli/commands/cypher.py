"""`whel cypher`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from domain.errors import InputError
from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, progress, say

_MAX_FILE_BYTES = 2**20


@app.command(rich_help_panel=ASK)
def cypher(
    query: Annotated[str | None, typer.Argument(help="One statement that only reads; - takes it from stdin.")] = None,
    file: Annotated[Path | None, typer.Option(help="Take the query from this file.")] = None,
    recipe: Annotated[str | None, typer.Option(help="Run a query of the cookbook, by its id.")] = None,
    cookbook: Annotated[bool, typer.Option("--cookbook", help="List the cookbook's questions.")] = False,
    param: Annotated[
        list[str] | None, typer.Option(help="NAME=VALUE, where the value is JSON or else text. May be repeated.")
    ] = None,
    graph: Annotated[str | None, typer.Option(help="A loaded outside graph, in place of the main one.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most rows.")] = 1000,
    as_json: JsonFlag = False,
) -> None:
    """Run a read-only query in Neo4j's Cypher, on either store."""
    if sum((query is not None, file is not None, recipe is not None, cookbook)) != 1:
        raise InputError("Give one of a query, --file, --recipe and --cookbook.")
    if cookbook:
        return _list_recipes(as_json)
    from graph_service.wiring import run_cypher
    from knowledge_graph.cypher.running import CypherRequest
    from knowledge_graph.signals.rows import json_cells
    from stores.cypher import cookbook as book

    parameters = dict(map(_parameter, param or ()))
    note = None
    if recipe is None:
        text = query if query not in (None, "-") else _read(file)
    else:
        chosen = book.recipe(recipe)
        unknown = parameters.keys() - chosen.parameters.keys()
        if unknown:
            raise InputError(f"{chosen.id} has no parameter {min(unknown)}; it has {list(chosen.parameters)}.")
        text = chosen.query
        parameters = chosen.parameters | parameters
        note = chosen.note
    result = run_cypher(open_service(), CypherRequest(query=text, parameters=parameters, graph=graph, limit=limit))
    if result.truncated:
        remedy = "--limit, up to WHEL_CYPHER_MAX_ROWS" if result.truncated_by == "rows" else "WHEL_CYPHER_MAX_BYTES"
        progress(f"Truncated to {len(result.rows):,} rows. For more, raise {remedy}.")
    if as_json:
        return print_json(result)
    for warning in result.warnings:
        progress(f"Note: {warning}")
    if result.rows:
        print_table(result.columns, map(json_cells, result.rows))
    else:
        say("No rows.")
    return say(note) if note else None


def _list_recipes(as_json: bool) -> None:
    from domain.paging import page_of
    from stores.cypher.cookbook import recipes

    if as_json:
        return print_json(page_of(recipes()))
    print_table(
        ["recipe", "question", "parameters"], [(recipe.id, recipe.question, recipe.parameters) for recipe in recipes()]
    )
    return say("Run one with `whel cypher --recipe ID --param NAME=VALUE`. --json shows the queries.")


def _read(file: Path | None) -> str:
    from adapters.tables import read_text

    return sys.stdin.read(_MAX_FILE_BYTES) if file is None else read_text(file, _MAX_FILE_BYTES)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, text = given.partition("=")
    name = name.strip().removeprefix("$")
    if not equals or not name:
        raise InputError(f"--param {given[:50]!r} is not NAME=VALUE. Write it like --param drug=danazol.")
    try:
        return name, json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return name, text
