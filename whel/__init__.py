"""Whel Graph's public Python interface. Answers have the same fields as the routes' answers.

>>> import whel
>>> graph = whel.Graph()
>>> graph.support("danazol", "endometriosis").via
('AR', 'PGR')
"""

from domain.errors import InputError, NotFoundError, StorageError, UnavailableError, WhelError
from domain.resolution import Resolution
from domain.support import Support
from graph_service.changes.results import Diff
from graph_service.cypher import CypherResult
from graph_service.exports.job import Export
from graph_service.hypotheses.results import Hypotheses
from graph_service.signal_views import SignalDetail, SignalView
from graph_service.version import VERSION
from literature.pooling import MetaAnalysis
from whel._graph import Graph
from whel._values import as_json, pool

__version__ = VERSION

__all__ = [
    "CypherResult",
    "Diff",
    "Export",
    "Graph",
    "Hypotheses",
    "InputError",
    "MetaAnalysis",
    "NotFoundError",
    "Resolution",
    "SignalDetail",
    "SignalView",
    "StorageError",
    "Support",
    "UnavailableError",
    "WhelError",
    "as_json",
    "pool",
]
