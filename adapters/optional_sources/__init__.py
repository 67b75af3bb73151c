"""Sources that a build reads if the source folder holds them.

Each module here has `find(sources) -> Adapter | None`, and is discovered by itself. So a new edge type takes a module
here and its entry in schema_config.yaml.
"""

import importlib
import pkgutil

from adapters.contract import Adapter, SourceFolder


def find_optional_sources(sources: SourceFolder) -> dict[str, Adapter | None]:
    """By module name, with None for a source that is absent."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: importlib.import_module(f"{__name__}.{name}").find(sources) for name in names}
