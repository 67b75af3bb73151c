"""Whel Graph's public Python interface. Answers have the same fields as the routes' answers.

>>> import whel
>>> graph = whel.Graph()
>>> graph.support("danazol", "endometriosis").via
('AR', 'PGR')
"""

from whel import _shadowing  # noqa: F401

# isort: split
from adapters.version import VERSION
from domain.errors import InputError, NotFoundError, StorageError, UnavailableError, WhelError
from domain.resolution import Resolution
from domain.support import Support
from knowledge_graph.cypher.running import CypherResult
from knowledge_graph.exports.job import Export
from knowledge_graph.hypotheses.results import Hypotheses
from knowledge_graph.hypotheses.shortlist.results import Shortlist
from knowledge_graph.profiles.conditions import ConditionProfile, ConditionSummary
from knowledge_graph.profiles.drugs import DrugProfile
from knowledge_graph.profiles.genes import GeneProfile
from knowledge_graph.signals.views import SignalDetail, SignalView
from knowledge_graph.snapshots.results import Diff
from systematic_review.pooling import MetaAnalysis
from whel._graph import Graph
from whel._values import as_json, pool

__version__ = VERSION

__all__ = [
    "ConditionProfile",
    "ConditionSummary",
    "CypherResult",
    "Diff",
    "DrugProfile",
    "Export",
    "GeneProfile",
    "Graph",
    "Hypotheses",
    "InputError",
    "MetaAnalysis",
    "NotFoundError",
    "Resolution",
    "Shortlist",
    "SignalDetail",
    "SignalView",
    "StorageError",
    "Support",
    "UnavailableError",
    "WhelError",
    "as_json",
    "pool",
]
