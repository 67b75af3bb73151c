"""Running the API."""

import gc
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn
from fastapi import FastAPI

from domain.errors import InputError, UnavailableError
from graph_service.api.guards import is_loopback
from graph_service.operation.logs import configure_logs
from knowledge_graph.service import Service

_SHUTDOWN_SECONDS = 20


def listen(service: Service, host: str, port: int) -> socket.socket:
    """Claim the address first, so that a mistake in it is not found after a long load."""
    if not is_loopback(host) and service.settings.api_token is None and not service.workspace.people.has_users():
        raise InputError(
            f"Other machines can reach {host!r}. Add a user with `whel users add`, "
            "set WHEL_API_TOKEN to a long secret, or leave out --host."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Choose another --port or --host."
        ) from None
    return listener


def serve(app: FastAPI, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Without a snapshot, or with Neo4j down, it starts all the same and answers 503 until that changes."""
    configure_logs()
    with suppress(UnavailableError):
        app.state.service.graph().warm_up()
    gc.freeze()  # the index is millions of long-lived objects, and each full collection would stall all requests
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=_SHUTDOWN_SECONDS)
    host, port = listener.getsockname()[:2]
    # uvicorn finishes the open requests and then raises the signal again, which should end us with status 0.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(listener), suppress(KeyboardInterrupt):
        listener.listen(config.backlog)
        announce(
            f"Whel Graph is at http://{f'[{host}]' if ':' in host else host}:{port} (the API is described at /docs)."
        )
        uvicorn.Server(config).run([listener])
