"""The kinds of job that a server runs. Each module here names a feature's kinds in `KINDS`."""

import importlib
import pkgutil
from typing import Any

from knowledge_graph.jobs.kinds import JobKind


def job_kinds() -> list[JobKind[Any]]:
    modules = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return [kind for module in modules for kind in module.KINDS]
