"""Who is acting in a request, and the role that a route needs.

The rule is that a reader may GET and a curator may do the rest. A route that differs says so with `needs_role`.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from starlette.types import Scope

from domain.people import STRANGER, Actor, UserRole
from knowledge_graph.jobs.runner import JobRunner
from knowledge_graph.people.sessions import Authenticator

ACTOR_KEY = "whel.actor"
SESSION_COOKIE = "whel_session"
SIGN_IN_PATH = "/sign-in"
READING_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
# These take a body, but store nothing, spend nothing and end quickly. WHEL_PUBLIC_READS opens no other POST.
READING_POSTS = frozenset({"/v1/support", "/v1/resolve", "/v1/score", "/v1/sex-equity"})

_ROLE_ATTRIBUTE = "whel_needed_role"
_EndpointT = TypeVar("_EndpointT", bound=Callable[..., Any])


def needs_role(role: UserRole) -> Callable[[_EndpointT], _EndpointT]:
    """Put it under the route's decorator, such as on a POST that spends nothing and changes only the caller's own."""

    def mark(endpoint: _EndpointT) -> _EndpointT:
        setattr(endpoint, _ROLE_ATTRIBUTE, role)
        return endpoint

    return mark


def only_reads(scope: Scope) -> bool:
    return scope["method"] in READING_METHODS or scope["path"] in READING_POSTS


def is_for_anyone(path: str) -> bool:
    """Signing in and out, and the styles and scripts that their page needs."""
    return path in (SIGN_IN_PATH, "/sign-out") or path.startswith("/static/")


async def check_role(request: Request) -> None:
    """The application applies it to every route. The guards have turned strangers away, unless reads are public."""
    needed: UserRole | None = getattr(request.scope["endpoint"], _ROLE_ATTRIBUTE, None)
    if needed is UserRole.READER and request.scope["path"] in READING_POSTS:
        return
    if needed is None and (only_reads(request.scope) or is_for_anyone(request.scope["path"])):
        return
    needed = needed or UserRole.CURATOR
    actor = actor_of(request)
    if actor.role is None:
        raise HTTPException(401, "This needs a signed-in user, or a token.", {"WWW-Authenticate": "Bearer"})
    if not actor.has_role(needed):
        raise HTTPException(403, f"This needs the {needed} role, and yours is {actor.role}. An admin can change it.")


def actor_of(request: Request) -> Actor:
    actor: Actor = request.scope.get(ACTOR_KEY, STRANGER)
    return actor


def address_of(request: Request) -> str:
    return request.client.host if request.client else "unknown"


async def _actor(request: Request) -> Actor:
    return actor_of(request)


async def _authenticator(request: Request) -> Authenticator:
    authenticator: Authenticator = request.app.state.authenticator
    return authenticator


async def _jobs(request: Request) -> JobRunner:
    jobs: JobRunner = request.app.state.jobs
    return jobs


ActorDep = Annotated[Actor, Depends(_actor)]
AuthenticatorDep = Annotated[Authenticator, Depends(_authenticator)]
JobsDep = Annotated[JobRunner, Depends(_jobs)]
