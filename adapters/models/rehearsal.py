"""The former name of `dry_run`, until its last importer has switched."""

from adapters.models.dry_run import DryRun as Rehearsal
from adapters.models.dry_run import Plan

__all__ = ["Plan", "Rehearsal"]
