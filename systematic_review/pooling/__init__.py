"""Meta-analysis: effect records in; their checks and the pooled result out. `plots` draws the result."""

from systematic_review.pooling.analysis import pool
from systematic_review.pooling.options import Model, PoolingOptions
from systematic_review.pooling.results import MetaAnalysis
from systematic_review.pooling.spreadsheet import parse_records

__all__ = ["MetaAnalysis", "Model", "PoolingOptions", "parse_records", "pool"]
