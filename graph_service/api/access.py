"""Who is acting in a request, and the role that a route needs.

The rule is that a reader may GET and a curator may do the rest. A route that differs says so with `needs_role`.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from domain.people import Actor, Role
from knowledge_graph.jobs.runner import JobRunner

ACTOR_KEY = "whel.actor"
STRANGER = Actor(name=None, role=None)

_ROLE_ATTRIBUTE = "whel_needed_role"
_EndpointT = TypeVar("_EndpointT", bound=Callable[..., Any])


def needs_role(role: Role) -> Callable[[_EndpointT], _EndpointT]:
    """Put it under the route's decorator, such as on a POST that spends nothing and changes only the caller's own."""

    def mark(endpoint: _EndpointT) -> _EndpointT:
        setattr(endpoint, _ROLE_ATTRIBUTE, role)
        return endpoint

    return mark


def actor_of(request: Request) -> Actor:
    actor: Actor = request.scope.get(ACTOR_KEY, STRANGER)
    return actor


async def _actor(request: Request) -> Actor:
    return actor_of(request)


async def _jobs(request: Request) -> JobRunner:
    jobs: JobRunner = request.app.state.jobs
    return jobs


ActorDep = Annotated[Actor, Depends(_actor)]
JobsDep = Annotated[JobRunner, Depends(_jobs)]
