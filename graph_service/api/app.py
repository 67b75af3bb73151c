"""The FastAPI application."""

import importlib
import pkgutil

from fastapi import FastAPI

from graph_service.api import routes
from graph_service.api.problems import install_handlers
from graph_service.service import Service


def create_app(service: Service) -> FastAPI:
    app = FastAPI(title="Whel Graph")
    app.state.service = service
    install_handlers(app)
    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(importlib.import_module(f"{routes.__name__}.{module.name}").router)
    return app
