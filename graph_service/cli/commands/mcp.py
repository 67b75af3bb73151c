"""`whel mcp`."""

from contextlib import closing
from importlib.util import find_spec

from domain.errors import UnavailableError
from graph_service.cli.app import GRAPH, app, open_service


@app.command(rich_help_panel=GRAPH)
def mcp() -> None:
    """Offer read-only tools to an assistant, by the Model Context Protocol on stdin and stdout."""
    if find_spec("mcp") is None:
        raise UnavailableError("This needs the MCP SDK. In Whel Graph's clone, run: pip install '.[mcp]'")
    from graph_service.mcp.server import create_server

    with closing(open_service()) as service:
        create_server(service).run("stdio")
