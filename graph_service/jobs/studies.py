"""The jobs of systematic reviews."""

from systematic_review.jobs import KINDS

__all__ = ["KINDS"]
