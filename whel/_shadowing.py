"""Importing this module fails if a user's own file hides one of Whel Graph's packages."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGES = (
    *("adapters", "claim_verdicts", "domain", "graph_service", "knowledge_graph"),
    *("scoring", "stores", "systematic_review", "validation"),
)
_INSTALLED_IN = Path(__file__).resolve().parent.parent

for _name in _PACKAGES:
    _found = find_spec(_name)
    if _found and _found.origin and Path(_found.origin).resolve() != _INSTALLED_IN / _name / "__init__.py":
        raise ImportError(
            f"{_found.origin} is in the way: Python finds it before Whel Graph's own package `{_name}`. "
            "Rename it, or move it out of your script's folder."
        )
