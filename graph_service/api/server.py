"""Running the API."""

import logging
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn

from domain.errors import InputError, UnavailableError
from graph_service.api.app import create_app
from graph_service.api.guards import is_loopback
from graph_service.service import Service

_SHUTDOWN_SECONDS = 20


def listen(service: Service, host: str, port: int) -> socket.socket:
    """Claim the address first, so that a mistake in it is not found after a long load."""
    if not is_loopback(host) and service.settings.api_token is None:
        raise InputError(
            f"Other machines can reach {host!r}. Set WHEL_API_TOKEN to a long secret, or leave out --host."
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


def serve(service: Service, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Without a snapshot, or with Neo4j down, it starts all the same and answers 503 until that changes."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger("whel").setLevel(logging.INFO)
    with suppress(UnavailableError):
        service.graph().warm_up()
    config = uvicorn.Config(
        create_app(service), log_config=None, access_log=False, timeout_graceful_shutdown=_SHUTDOWN_SECONDS
    )
    host, port = listener.getsockname()[:2]
    with closing(listener), suppress(KeyboardInterrupt):
        listener.listen(config.backlog)
        announce(
            f"Whel Graph is at http://{f'[{host}]' if ':' in host else host}:{port} (the API is described at /docs)."
        )
        uvicorn.Server(config).run([listener])
