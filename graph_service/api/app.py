"""The FastAPI application."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import Depends, FastAPI
from starlette.middleware.cors import CORSMiddleware

from adapters.version import VERSION
from graph_service.api import routes
from graph_service.api.access import check_role
from graph_service.api.caching import install_caching
from graph_service.api.contract import EXPOSED_HEADERS, install_contract
from graph_service.api.guards import Guards
from graph_service.api.observation import Observation
from graph_service.api.openapi import complete
from graph_service.api.problems import install_handlers
from graph_service.jobs import job_kinds
from graph_service.operation.metrics import Metrics
from graph_service.web.site import install_explorer
from knowledge_graph.jobs.runner import JobRunner
from knowledge_graph.people.sessions import Authenticator
from knowledge_graph.service import Service

_DESCRIPTION = (
    "Says whether shared biology supports a drug-repurposing signal, and what that support is worth. "
    "Support is not benefit, and silence is not evidence against. This is research, not medical advice."
)


def create_app(service: Service, authenticator: Authenticator | None = None) -> FastAPI:
    authenticator = authenticator or Authenticator(service.workspace, service.settings)
    jobs = JobRunner(service, job_kinds())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with service.watching(), jobs.running():
            yield
        service.close()

    app = FastAPI(
        title="Whel Graph",
        version=VERSION,
        description=_DESCRIPTION,
        lifespan=lifespan,
        dependencies=[Depends(check_role)],
        docs_url=None,
        redoc_url=None,
    )
    app.state.service = service
    app.state.authenticator = authenticator
    app.state.jobs = jobs
    app.state.metrics = Metrics(service)
    # Routes are tried in order, and support is asked for most.
    others = [module.name for module in pkgutil.iter_modules(routes.__path__) if module.name != "support"]
    for name in ["support", *others]:
        app.include_router(importlib.import_module(f"{routes.__name__}.{name}").router)
    generated = app.openapi
    app.openapi = cache(lambda: complete(generated()))  # type: ignore[method-assign]

    install_handlers(app)
    install_explorer(app)
    install_caching(app)
    install_contract(app)
    app.add_middleware(Guards, settings=service.settings, authenticator=authenticator)
    if service.settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=service.settings.cors_origins,
            allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
            allow_headers=["Authorization", "Content-Type", "If-None-Match", "X-Request-ID"],
            expose_headers=list(EXPOSED_HEADERS),
        )
    app.add_middleware(Observation, metrics=app.state.metrics)
    return app
