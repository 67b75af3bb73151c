"""The analyses of a Cochrane review, from the files that RevMan and the Cochrane Library export."""

from systematic_review.pooling.revman.analyses import Analysis, records_of
from systematic_review.pooling.revman.rm5 import is_rm5, read_rm5
from systematic_review.pooling.revman.tables import read_revman_table

__all__ = ["Analysis", "is_rm5", "read_revman_table", "read_rm5", "records_of"]
