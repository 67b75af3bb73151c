"""The one HTTP layer: rate limits, time-outs, retries and size limits. adapters.downloads adds large files.

A 404 raises `RemoteNotFoundError`. Everything else that goes wrong is an `UnavailableError`, so that an outage can
never be taken for "does not exist". No message or log line holds a query string or a secret.
"""

from adapters.http.client import HttpClient, Params
from adapters.http.pacing import HttpPolicy
from adapters.http.replies import OutageError, RefusedError, RemoteNotFoundError, Reply, TransientError

__all__ = [
    "HttpClient",
    "HttpPolicy",
    "OutageError",
    "Params",
    "RefusedError",
    "RemoteNotFoundError",
    "Reply",
    "TransientError",
]
