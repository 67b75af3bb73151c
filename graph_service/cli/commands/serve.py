"""`whel serve` and `whel health`."""

from typing import Annotated

import typer

from domain.errors import UnavailableError
from graph_service.cli.app import GRAPH, JsonFlag, app, open_service
from graph_service.cli.output import print_json, progress, say


@app.command(rich_help_panel=GRAPH)
def serve(
    host: Annotated[str, typer.Option(help="Any but a loopback address needs users or WHEL_API_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    example: Annotated[
        bool, typer.Option("--example", help="Build and serve the example, leaving any graph of your own as it is.")
    ] = False,
) -> None:
    """Serve the API and the explorer.

    A new snapshot goes live without a restart.
    """
    from graph_service.api import server
    from graph_service.api.app import create_app
    from graph_service.api.guards import is_loopback
    from knowledge_graph.people.sessions import Authenticator

    service = open_service()
    listener = server.listen(service, host, port)
    # The example has a workspace of its own, but the same people may see it.
    authenticator = Authenticator(service.workspace, service.settings, exposed=not is_loopback(host))
    if example:
        from knowledge_graph.building.example.workspace import example_service

        service = example_service(service, progress)
    server.serve(create_app(service, authenticator), listener, progress)


@app.command(rich_help_panel=GRAPH)
def health(as_json: JsonFlag = False) -> None:
    """Check that the live snapshot is whole and can be served."""
    from graph_service.operation.health import health

    state = health(open_service(), wait=True)
    if as_json:
        print_json(state)
    if not state.ready:
        raise UnavailableError(state.detail)
    if not as_json:
        say(f"Snapshot {state.snapshot} is ready in the {state.store} store (Whel Graph {state.version}).")
