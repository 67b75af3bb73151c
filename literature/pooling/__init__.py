"""Meta-analysis: effect records in; their checks and the pooled result out. `plots` draws the result."""

from literature.pooling.analysis import pool
from literature.pooling.options import Model, PoolingOptions
from literature.pooling.results import MetaAnalysis
from literature.pooling.spreadsheet import parse_records

__all__ = ["MetaAnalysis", "Model", "PoolingOptions", "parse_records", "pool"]
